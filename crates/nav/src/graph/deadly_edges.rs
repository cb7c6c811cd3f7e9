//! The edges with nothing harmless below them, and whether a push would send a player over one.

use std::sync::OnceLock;

use fragmind_world::{Aabb, Vec3};

use super::Nav;
use crate::grid::{CELL_SIZE, Cell, Direction};
use crate::ids::{AreaId, CellId};

/// An area knows of the deadly edges within this distance of it.
const KNOWN_RANGE: f32 = 20.0 * CELL_SIZE;
/// A walk may pass through cells that are this far from its line.
const WALK_MARGIN: f32 = 2.0 * CELL_SIZE;

impl Nav {
    /// Returns whether a player at `from` who is pushed by `offset` goes over an edge with no harmless
    /// floor below it.
    pub fn is_deadly_push(&self, from: Vec3, offset: Vec3) -> bool {
        self.cell_under(from)
            .is_some_and(|cell| self.is_deadly_push_from(cell, from, offset))
    }

    /// Does the same as [`Self::is_deadly_push`] for a player who is known to be in `cell`.
    pub(crate) fn is_deadly_push_from(&self, cell: CellId, from: Vec3, offset: Vec3) -> bool {
        if !self.may_have_deadly_edge_within(cell, offset.abs().max_element()) {
            return false;
        }
        let raycast = self.grid.raycast(cell, from, from + offset);
        self.grid
            .hazard_at_end_of(raycast)
            .is_some_and(|(brink, edge)| self.is_deadly_edge(brink, edge))
    }

    /// Returns `false` only if no walk of up to `range` along each axis gets from a cell to a deadly
    /// edge. Most floor is far from any, so this spares most walks.
    #[inline]
    pub(crate) fn may_have_deadly_edge_within(&self, cell: CellId, range: f32) -> bool {
        let cell = &self.grid[cell];
        let reach = range + WALK_MARGIN;
        let Some(known) = self.deadly_edge_bounds.get(cell.area as usize) else {
            return true;
        };
        let bounds = known.get_or_init(|| self.find_deadly_edges_near(cell.area));
        reach > KNOWN_RANGE || bounds.overlaps(&walkable_region(Aabb::POINT.at(cell.origin), reach))
    }

    /// Forgets where the edges are, which must be done whenever the grid has changed.
    pub(crate) fn reset_deadly_edges(&mut self) {
        self.deadly_edge_bounds = self.area_ids().map(|_| OnceLock::new()).collect();
    }

    fn find_deadly_edges_near(&self, area: AreaId) -> Aabb {
        let region = walkable_region(self.area(area).bounds, KNOWN_RANGE);
        let cells = self.grid.cells_within(region).map(|id| &self.grid[id]);
        let brinks = cells.filter(|cell| cell.is_beside_hazard()).filter(|cell| {
            let mut hazard_edges = Direction::ALL
                .into_iter()
                .filter(|&edge| cell.has_hazard_edge(edge));
            hazard_edges.any(|edge| self.is_deadly_edge(cell, edge))
        });
        Aabb::around(brinks.map(|brink| brink.origin))
    }

    fn is_deadly_edge(&self, brink: &Cell, edge: Direction) -> bool {
        /// The floor is looked for this far past the edge.
        const PAST_EDGE: f32 = 3.0 * CELL_SIZE;
        /// A floor that is further down than this counts as none.
        const MAX_DROP: f32 = 512.0;

        let below = self
            .grid
            .locate(brink.origin + edge.heading() * PAST_EDGE, MAX_DROP);
        below.is_none_or(|cell| {
            self.area_of_cell(cell).is_harmful() || self.area_of_cell(cell).is_trap
        })
    }
}

/// Returns where a walk of up to `reach` from `start` can end. No floor is much steeper than
/// 45 degrees, so the same reach holds for its height.
#[inline]
fn walkable_region(start: Aabb, reach: f32) -> Aabb {
    start.grown(Vec3::splat(reach))
}
