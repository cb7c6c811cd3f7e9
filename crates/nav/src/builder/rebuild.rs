//! Bringing navigation up to date with a level that has changed, a slice at a time.
//!
//! The cells around each change are cut out of a copy, and the copy is extended again from the rim
//! of the hole. Bots use the old navigation until the new one is whole.

use std::pin::Pin;
use std::sync::{Arc, Mutex, PoisonError};
use std::task::{Context, Poll, Waker};

use fragmind_game::Game;
use fragmind_world::{Aabb, Level, Vec3};

use super::TooMuchFloor;
use super::extension::{Builder, Frontier};
use super::level_query::LevelQuery;
use super::pace::{Budget, MeteredCollision, Pace, QUERY_WORK};
use crate::graph::Nav;
use crate::grid::CELL_SIZE;
use crate::ids::{AreaId, CellId, NO_AREA};

/// Cells this near to where a player would touch a change are made again.
const CUT_MARGIN: Vec3 = Vec3::new(2.0 * CELL_SIZE, 2.0 * CELL_SIZE, 2.0 * CELL_SIZE);
/// From an edge this near, a jump or a drop may end on what has changed.
const JUMP_MARGIN: Vec3 = Vec3::new(256.0, 256.0, 512.0);
/// A region is searched in squares of this side, and the slice may end after each.
const BLOCK_SIZE: f32 = 16.0 * CELL_SIZE;
const WORK_PER_BLOCK: usize = 256;
/// Taking one cell out counts as this much work.
const WORK_PER_REMOVAL: usize = 6;

type Task = Pin<Box<dyn Future<Output = Result<Nav, TooMuchFloor>> + Send>>;

/// Navigation that is being brought up to date.
pub struct Rebuild {
    /// The lock is never contended. It lets a match that holds this be shared between threads.
    task: Mutex<Task>,
    budget: Budget,
}

impl Rebuild {
    /// Starts on a copy of `nav`. Within `regions` the collision and the volumes of `level` may
    /// differ from what it was built for. The declared links and the pickups may differ anywhere.
    pub fn start(nav: &Nav, level: &Level, game: &Game, regions: Vec<Aabb>) -> Self {
        let budget = Budget::default();
        let level = Level {
            collision: Arc::new(MeteredCollision {
                collision: Arc::clone(&level.collision),
                budget: budget.clone(),
            }),
            is_single_threaded: true,
            ..level.clone()
        };
        let pace = Pace::Sliced(budget.clone());
        let task: Task = Box::pin(rebuild(nav.clone(), level, game.clone(), regions, pace));
        Self {
            task: task.into(),
            budget,
        }
    }

    /// Works for about as long as `queries` sweeps through the level take. Returns the result once
    /// it is whole, and must not be called again after that.
    pub fn run_slice(&mut self, queries: u32) -> Option<Result<Nav, TooMuchFloor>> {
        self.budget
            .refill(queries.max(1).saturating_mul(QUERY_WORK));
        let task = self.task.get_mut().unwrap_or_else(PoisonError::into_inner);
        match task.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(result) => Some(result),
            Poll::Pending => None,
        }
    }
}

async fn rebuild(
    mut nav: Nav,
    level: Level,
    game: Game,
    regions: Vec<Aabb>,
    pace: Pace,
) -> Result<Nav, TooMuchFloor> {
    // The builder plans routes, and the table would lead those along links that are gone.
    nav.route_table = Default::default();
    nav.deadly_edge_bounds = Default::default();
    let query = LevelQuery::new(&level, &game);
    let mut builder = Builder::new(nav, &query, &pace, &|_| {});
    let frontier = builder.cut_out(&regions).await;
    let changed_regions = frontier.changed_regions.clone();
    builder.extend(frontier).await?;
    builder.update_destinations(&changed_regions).await;
    builder.nav.reset_routing(&level, &game);
    Ok(builder.nav)
}

impl Builder<'_> {
    /// Removes the cells around the regions, and returns where to explore from to fill the holes.
    async fn cut_out(&mut self, regions: &[Aabb]) -> Frontier {
        let mut frontier = Frontier::default();
        for &region in regions {
            frontier
                .changed_regions
                .push(self.query.touching_origins(region));
        }
        for &region in &frontier.changed_regions {
            for cell in self.cells_in(region.grown(CUT_MARGIN)).await {
                // Floor that the change has cut off from the rest is kept, as a bot may be on it.
                frontier.seeds.push(self.nav.grid[cell].origin);
                self.remove_cell(cell).await;
            }
        }
        self.retain_cells_without_area(is_waiting_for_area);

        for &region in &frontier.changed_regions {
            for cell in self.cells_in(region.grown(CUT_MARGIN + JUMP_MARGIN)).await {
                if self.nav.grid[cell].edge_count() > 0 {
                    frontier.cells.push(cell);
                }
                self.pace.spend_and_yield(1).await;
            }
        }
        frontier.cells.sort_unstable();
        frontier.cells.dedup();
        frontier.seeds.extend(self.level_seeds());
        frontier
    }

    async fn remove_cell(&mut self, cell: CellId) {
        /// Any id will do for a removed cell, as long as it can be looked up.
        const PLACEHOLDER_AREA: AreaId = 0;

        self.dissolve_area(self.nav.grid[cell].area).await;
        let entrances: Vec<_> = self.nav.grid.cells_leading_into(cell).collect();
        for (neighbour, direction) in entrances {
            self.dissolve_area(self.nav.grid[neighbour].area).await;
            self.nav.grid.disconnect(neighbour, direction);
        }
        self.nav.grid.remove(cell);
        self.nav.grid[cell].area = PLACEHOLDER_AREA;
        self.pace.spend_and_yield(WORK_PER_REMOVAL).await;
    }

    async fn cells_in(&self, region: Aabb) -> Vec<CellId> {
        let region = self.nav.grid.covered_part_of(region);
        let mut cells = Vec::new();
        let mut corner = region.min;
        while corner.y < region.max.y {
            let far_corner = (corner + BLOCK_SIZE).min(region.max).with_z(region.max.z);
            // A cell on the border between two blocks belongs to the second.
            let is_in_block = |origin: Vec3| origin.x < far_corner.x && origin.y < far_corner.y;
            let grid = &self.nav.grid;
            cells.extend(
                grid.cells_within(Aabb::new(corner, far_corner))
                    .filter(|&cell| is_in_block(grid[cell].origin)),
            );
            corner = if far_corner.x < region.max.x {
                corner.with_x(far_corner.x)
            } else {
                region.min.with_y(far_corner.y)
            };
            self.pace.spend_and_yield(WORK_PER_BLOCK).await;
        }
        cells
    }
}

fn is_waiting_for_area(nav: &Nav, cell: CellId) -> bool {
    nav.grid[cell].area == NO_AREA
}
