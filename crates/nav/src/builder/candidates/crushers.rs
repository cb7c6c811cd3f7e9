//! Dashes through the path of a mover that never rests.
//!
//! In play, the bot's prediction of the traversal finds the moment for one.

use fragmind_world::Aabb;

use super::LinkCandidate;
use crate::builder::level_query::LevelQuery;
use crate::builder::plan::Plan;
use crate::builder::sampling::times_in_cycle;
use crate::graph::LinkKind;
use crate::grid::{CellFlags, Direction, Grid};
use crate::ids::CellId;
use crate::parallel::flat_map_in_order;
use crate::traversal::Action;

/// A dash is tried at this many moments in the mover's cycle.
const SAMPLES_PER_CYCLE: u8 = 16;
const MAX_DASH_CELLS: usize = 48;
const MIN_CELLS_PER_BATCH: usize = 1024;

/// Returns the candidates that start beside such a path in `new_cells` and lead straight across it.
pub(super) fn find(
    query: &LevelQuery<'_>,
    grid: &Grid,
    new_cells: &[CellId],
) -> Vec<LinkCandidate> {
    flat_map_in_order(query.level, new_cells, MIN_CELLS_PER_BATCH, |&cell| {
        Direction::ALL
            .into_iter()
            .filter_map(move |direction| dash(query, grid, cell, direction))
    })
}

fn dash(
    query: &LevelQuery<'_>,
    grid: &Grid,
    from: CellId,
    direction: Direction,
) -> Option<LinkCandidate> {
    let is_in_path = |&cell: &CellId| grid[cell].flags.contains(CellFlags::CRUSHER_PATH);
    if is_in_path(&from) {
        return None;
    }
    let first = grid[from].neighbour(direction).filter(is_in_path)?;
    let line = std::iter::successors(Some(first), |&cell| grid[cell].neighbour(direction))
        .take(MAX_DASH_CELLS);
    // One more cell at either end, where there is one, leaves room to wait and to stop.
    let end = line
        .skip_while(is_in_path)
        .take(2)
        .filter(|cell| !is_in_path(cell))
        .last()?;
    let start = grid[from]
        .neighbour(direction.opposite())
        .filter(|cell| !is_in_path(cell))
        .unwrap_or(from);

    let cycle_seconds =
        query.longest_crusher_cycle_in(Aabb::around([grid[from].origin, grid[end].origin]));
    let run = Action::Walk.with_target(grid[end].origin);
    let plan = Plan::new(LinkKind::Timed, start, vec![run]).with_max_wait(cycle_seconds);
    times_in_cycle(cycle_seconds, SAMPLES_PER_CYCLE)
        .find_map(|time| LinkCandidate::simulate(query, grid, plan.clone().with_start_time(time)))
}
