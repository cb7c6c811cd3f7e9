//! Dashes through the path of a mover that never rests. In play, rehearsing one finds the moment for it.

use std::ops::Range;

use fragmind_world::Aabb;

use super::hop::Hop;
use super::proof::Plan;
use super::terrain::Terrain;
use crate::LinkKind;
use crate::course::Action;
use crate::grid::{CellId, Footing, Grid, Side};
use crate::threads::gather;

/// Moments in a cycle at which a dash is tried.
const PHASES: u8 = 16;
/// In cells.
const LONGEST_DASH: usize = 48;

/// The hops that start beside such a path in the `fresh` cells, and lead straight across it.
pub(super) fn hops(terrain: &Terrain<'_>, grid: &Grid, fresh: Range<CellId>) -> Vec<Hop> {
    let is_swept = |cell: &CellId| grid[*cell].footing.contains(Footing::SWEPT);
    let dash = |from: CellId, side: Side| {
        let line = std::iter::successors(grid[from].towards(side), |&cell| grid[cell].towards(side)).take(LONGEST_DASH);
        line.clone().next().filter(is_swept)?;
        // A cell back at either end leaves room to wait and to stop.
        let end = line.skip_while(is_swept).take(2).filter(|cell| !is_swept(cell)).last()?;
        let start = grid[from].towards(side.opposite()).filter(|cell| !is_swept(cell)).unwrap_or(from);
        let cycle = terrain.longest_cycle_in(Aabb::around([grid[from].origin, grid[end].origin]));
        let plan = Plan::new(LinkKind::Timed, start, vec![Action::Walk.at(grid[end].origin)]);
        let clocks = (0..PHASES).map(|phase| cycle * f32::from(phase) / f32::from(PHASES));
        clocks.into_iter().find_map(|clock| Hop::known(terrain, grid, plan.clone().waiting(clock, cycle), false))
    };
    let dashes =
        |from: CellId| Side::ALL.into_iter().filter(move |_| !is_swept(&from)).filter_map(move |side| dash(from, side));
    gather(terrain.level, fresh, 1024, dashes)
}
