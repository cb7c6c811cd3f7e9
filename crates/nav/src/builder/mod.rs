//! Building navigation, one stage to a file:
//!
//! 1. [`flood_fill`] spreads cells from the spawn points, asking [`level_query`] about each step.
//! 2. [`candidates`] looks for jumps, rides and other links that might lead on. Where one ends on
//!    unknown floor, the flood fill goes on from there.
//! 3. [`areas`] merges the cells into rectangles, and [`portals`] links those that touch.
//! 4. [`link_selection`] validates the candidates that save time, and [`locked_doors`] adds the
//!    links that work a switch.
//! 5. [`pickup_access`] finds how each pickup is touched, and [`destinations`] how far it is from
//!    everywhere.
//!
//! Work is spread over threads only where the order of the results is fixed, so any number of
//! threads builds the same navigation.

mod areas;
mod candidates;
mod destinations;
mod flight;
mod flood_fill;
mod level_query;
mod link_selection;
mod locked_doors;
mod pickup_access;
mod plan;
mod portals;
mod reach_in_air;
mod revision;
mod run_up;
mod sampling;
mod switches;

use fragmind_game::Game;
use fragmind_world::{Level, Vec3};

use self::candidates::LinkCandidate;
use self::flight::Flight;
use self::flood_fill::{FloodFill, MAX_CELLS};
use self::level_query::LevelQuery;
use crate::graph::{Access, Nav};
use crate::grid::{CELL_SIZE, Grid};

/// The fraction of a build that each stage stands for, or that is done when it starts.
const EXPLORING_FRACTION: f32 = 0.5;
const LINKING_START_FRACTION: f32 = 0.55;
const LINKING_FRACTION: f32 = 0.35;
const PICKUPS_START_FRACTION: f32 = 0.9;
/// Nothing tells how much floor is left to find, so the progress of exploring only approaches its
/// limit. It is halfway there at this many cells.
const TYPICAL_CELL_COUNT: f32 = 40_000.0;

/// How far a build has got.
#[derive(Clone, Copy, Debug)]
pub struct BuildProgress {
    /// What the builder is doing, in words for a progress bar.
    pub stage: &'static str,
    /// The fraction of the whole build that is done, from 0 to 1.
    pub fraction: f32,
}

/// A level has more floor than navigation is built for.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error(
    "the level has more floor than a square of {} units, which is the limit; is its unit right?",
    max_floor_side()
)]
pub struct TooMuchFloor;

fn max_floor_side() -> f32 {
    (MAX_CELLS as f32).sqrt() * CELL_SIZE
}

impl Nav {
    /// Builds navigation for `game`'s movement, on all the threads of the current pool.
    ///
    /// # Errors
    /// Fails if the level has too much floor, which usually means that its unit is wrong.
    pub fn build(
        level: &Level,
        game: &Game,
        report: &(dyn Fn(BuildProgress) + Sync),
    ) -> Result<Self, TooMuchFloor> {
        let report = |stage: &'static str, fraction: f32| report(BuildProgress { stage, fraction });
        let query = LevelQuery::new(level, game);
        let Exploration {
            grid,
            flights,
            candidates,
        } = explore(&query, |cell_count| {
            report(
                "exploring",
                EXPLORING_FRACTION * cell_count / (cell_count + TYPICAL_CELL_COUNT),
            );
        })?;
        let mut nav = Self {
            grid,
            ..Self::default()
        };

        report("merging areas", EXPLORING_FRACTION);
        areas::merge_cells(&mut nav, &game.movement);
        portals::add_links(&mut nav, &query, 0);
        link_selection::add_links(&mut nav, &query, &flights, candidates, |fraction| {
            report(
                "proving links",
                LINKING_START_FRACTION + LINKING_FRACTION * fraction,
            );
        });
        locked_doors::add_links(&mut nav, &query);

        report("finding pickups", PICKUPS_START_FRACTION);
        destinations::build(&mut nav, &query, &flights, |_| None);
        nav.build_route_table(level);
        nav.sort_cells_for_locality();
        Ok(nav)
    }

    fn sort_cells_for_locality(&mut self) {
        let new_ids = self.grid.sort_for_locality();
        for destination in self.pickups.iter_mut().chain(&mut self.flag_stands) {
            if let Ok(Access::Standing(cell)) = &mut destination.access {
                *cell = new_ids[*cell as usize];
            }
        }
    }
}

/// All the floor that a player might get to, and the links that might lead there.
struct Exploration {
    grid: Grid,
    flights: Vec<Flight>,
    candidates: Vec<LinkCandidate>,
}

/// Floods from the spawn points, and then from the ends of new candidates, until nothing new is
/// found. `report` is given the number of cells so far.
fn explore(query: &LevelQuery<'_>, report: impl Fn(f32)) -> Result<Exploration, TooMuchFloor> {
    let mut flood = FloodFill::new(query);
    let mut flights = Vec::new();
    let mut candidates = Vec::new();
    let mut seeds: Vec<Vec3> = query
        .level
        .spawns
        .iter()
        .filter_map(|spawn| query.spawn_landing(spawn.origin))
        .collect();
    loop {
        let first_new_cell = flood.grid.cell_count();
        for seed in seeds {
            flood.spread_from(query, seed, &report);
        }
        if flood.is_full() {
            return Err(TooMuchFloor);
        }
        let new_cells = first_new_cell..flood.grid.cell_count();
        if new_cells.is_empty() {
            flood.mark_hazard_edges(flood.grid.ids());
            return Ok(Exploration {
                grid: flood.grid,
                flights,
                candidates,
            });
        }
        flood.mark_hazard_edges(new_cells.clone());
        let new_candidates = candidates::find_all(query, &flood, &new_cells, &mut flights);
        seeds = new_candidates
            .iter()
            .map(|candidate| candidate.end)
            .collect();
        candidates.extend(new_candidates);
    }
}
