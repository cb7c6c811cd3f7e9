//! Building navigation, one stage to a file:
//!
//! 1. [`flood_fill`] spreads cells from the spawn points, asking [`level_query`] about each step.
//!    Where that stops, [`tight_gaps`] looks for any opening that the body fits.
//! 2. [`candidates`] looks for jumps, rides and other links that might lead on. Where one ends on
//!    unknown floor, the flood fill goes on from there.
//! 3. [`areas`] merges the cells into rectangles, and [`portals`] links those that touch.
//! 4. [`link_selection`] validates the candidates that save time, and [`locked_doors`] adds the
//!    links that work a switch.
//! 5. [`pickup_access`] finds how each pickup is touched, [`island_links`] tries harder for those
//!    that nothing leads to, and [`destinations`] works out how far each is from everywhere.
//!
//! [`extension`] runs the first four on a graph that may exist already. A whole build extends an
//! empty graph, and a [`rebuild`] one that it has cut a piece out of.
//!
//! Work is spread over threads only where the order of the results is fixed, so any number of
//! threads builds the same navigation.

mod areas;
mod candidates;
mod carried_pickups;
mod declared_links;
mod destinations;
mod extension;
mod flight;
mod flood_fill;
mod island_links;
mod level_query;
mod link_selection;
mod locked_doors;
mod open_doors;
mod pace;
mod pickup_access;
mod plan;
mod portals;
mod reach_in_air;
mod reachability;
mod rebuild;
mod run_up;
mod sampling;
mod switch_sequences;
mod switches;
mod tight_gaps;
mod tricks;

use fragmind_game::Game;
use fragmind_world::Level;

use self::extension::{Builder, Frontier};
use self::flood_fill::MAX_CELLS;
use self::level_query::LevelQuery;
use self::pace::{Pace, run_at_once};
pub use self::rebuild::Rebuild;
use crate::graph::{Access, Nav};
use crate::grid::CELL_SIZE;

/// This fraction of a build is done when the pickups' turn comes.
const PICKUPS_START_FRACTION: f32 = 0.9;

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
        let query = LevelQuery::new(level, game);
        let mut builder = Builder::new(Self::default(), &query, &Pace::AtOnce, report);
        run_at_once(builder.build_whole_level())?;
        let mut nav = builder.nav;
        nav.sort_cells_for_locality();
        nav.reset_routing(level, game);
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

impl Builder<'_> {
    async fn build_whole_level(&mut self) -> Result<(), TooMuchFloor> {
        let from_spawns = Frontier::from_seeds(self.level_seeds());
        self.extend(from_spawns).await?;

        self.report("finding pickups", PICKUPS_START_FRACTION);
        self.stop_reporting();
        let unexplored = island_links::unexplored_pickup_floors(&self.nav, self.query);
        if !unexplored.is_empty() {
            self.extend(Frontier::from_seeds(unexplored)).await?;
        }
        self.find_destinations().await;
        Ok(())
    }
}
