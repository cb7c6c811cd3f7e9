//! Building navigation, one stage to a file:
//!
//! 1. [`flood`] spreads cells from the spawn points, asking [`terrain`] where a step leads.
//! 2. [`probes`], [`launches`], [`rides`], [`ladders`], [`crushers`] and [`hints`] look for ways on. Each is a
//!    [`Hop`](hop::Hop), and where one lands on unknown floor the flood goes on.
//! 3. [`areas`] merges the cells, and [`borders`] links the areas that touch.
//! 4. [`select`] proves the hops that save time, and [`buttons`] the ways through locked doors.
//! 5. [`pickups`] finds how each is touched, and how far it is from everywhere.
//!
//! Work is spread over threads only where the order of the results is fixed, so any thread count builds the same.

mod approach;
mod areas;
mod borders;
mod buttons;
mod crushers;
mod flood;
mod hints;
mod hop;
mod ladders;
mod launches;
mod pickups;
mod probes;
mod proof;
mod revise;
mod rides;
mod select;
mod switches;
mod terrain;

use fragmind_game::Game;
use fragmind_world::Level;

use self::flood::Flood;
use self::hop::Hop;
use self::launches::Launches;
use self::terrain::Terrain;
use crate::Nav;
use crate::graph::Access;

/// How far a build has got.
#[derive(Clone, Copy, Debug)]
pub struct BuildProgress {
    pub stage: &'static str,
    /// Of the whole build, from 0 to 1.
    pub share: f32,
}

/// A level has more floor than navigation is built for.
#[derive(Clone, Copy, Debug)]
pub struct TooMuchFloor;

impl std::fmt::Display for TooMuchFloor {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let side = (flood::MOST_CELLS as f32).sqrt() * crate::grid::SPACING;
        write!(f, "the level has more floor than a square of {side} units, which is the limit; is its unit right?")
    }
}

impl std::error::Error for TooMuchFloor {}

impl Nav {
    /// Builds navigation for `game`'s movement on all the threads of the current pool.
    pub fn build(level: &Level, game: &Game, report: &(dyn Fn(BuildProgress) + Sync)) -> Result<Self, TooMuchFloor> {
        let report = |stage: &'static str, share: f32| report(BuildProgress { stage, share });
        let terrain = Terrain::new(level, game);
        // Nothing tells how much floor is left to find, so the share only approaches its limit.
        let (flood, launches, hops) = explore(&terrain, |cells| report("exploring", 0.5 * cells / (cells + 40_000.0)))?;
        let mut nav = Self { grid: flood.grid, ..Self::default() };
        report("merging areas", 0.5);
        areas::merge(&mut nav, &game.movement);
        borders::link(&mut nav, &terrain, 0);
        select::link(&mut nav, &terrain, &launches.flights, hops, |share| report("proving links", 0.55 + 0.35 * share));
        buttons::link(&mut nav, &terrain);
        report("finding pickups", 0.9);
        pickups::find(&mut nav, &terrain, &launches.flights, |_| None);
        nav.put_up_signposts(level);
        let numbers = nav.grid.tidy();
        for target in nav.targets.iter_mut().chain(&mut nav.flag_stands) {
            if let Ok(Access::Standing(cell)) = &mut target.access {
                *cell = numbers[*cell as usize];
            }
        }
        Ok(nav)
    }
}

fn explore(terrain: &Terrain<'_>, report: impl Fn(f32)) -> Result<(Flood, Launches, Vec<Hop>), TooMuchFloor> {
    let mut flood = Flood::new(terrain);
    let (mut launches, mut hops) = (Launches::default(), Vec::new());
    let mut seeds: Vec<_> =
        terrain.level.spawns.iter().filter_map(|spawn| terrain.landing_from(spawn.origin)).collect();
    let mut explored = 0;
    loop {
        for seed in seeds {
            flood.spread_from(terrain, seed, &report);
        }
        if flood.grid.cells.len() >= flood::MOST_CELLS {
            return Err(TooMuchFloor);
        }
        let fresh = explored..flood.grid.ids().end;
        if fresh.is_empty() {
            flood.mark_perils(flood.grid.ids());
            return Ok((flood, launches, hops));
        }
        flood.mark_perils(fresh.clone());
        let first_hop = hops.len();
        hops.extend(probes::hops(terrain, &flood, fresh.clone()));
        hops.extend(launches.hops(terrain, &flood, fresh.clone()));
        hops.extend(rides::hops(terrain, &flood.grid, fresh.clone()));
        hops.extend(ladders::hops(terrain, &flood.grid, fresh.clone()));
        hops.extend(crushers::hops(terrain, &flood.grid, fresh.clone()));
        hops.extend(hints::hops(terrain, &flood.grid, fresh.clone()));
        seeds = hops[first_hop..].iter().map(|hop| hop.to).collect();
        explored = fresh.end;
    }
}
