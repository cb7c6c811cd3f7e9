//! Finding cells by position, and by their neighbours.

use fragmind_world::{Aabb, Vec2, Vec3};

use super::column::TILE_COLUMNS;
use super::{CELL_SIZE, CellFlags, Column, Direction, Grid, SAME_FLOOR_HEIGHT};
use crate::ids::CellId;

impl Grid {
    /// Returns the cell of a column that is at height `z`, give or take `tolerance`.
    #[inline]
    pub fn cell_at_height(&self, column: Column, z: f32, tolerance: f32) -> Option<CellId> {
        self.cells_in_column(column)
            .find(|&id| (self[id].origin.z - z).abs() < tolerance)
    }

    /// Returns the cell that a player at `origin` is in, or is at most `max_height` above.
    pub fn locate(&self, origin: Vec3, max_height: f32) -> Option<CellId> {
        /// On a slope, a neighbouring column's cell can be this far above or below the player.
        const SLOPE_TOLERANCE: f32 = SAME_FLOOR_HEIGHT + CELL_SIZE;

        if let Some(id) = self.cell_at_height(Column::nearest(origin), origin.z, SAME_FLOOR_HEIGHT)
        {
            return Some(id);
        }
        let heights = -SLOPE_TOLERANCE..=max_height.max(SLOPE_TOLERANCE);
        let candidates = Column::around(origin)
            .into_iter()
            .flat_map(|column| self.cells_in_column(column))
            .filter(|&id| heights.contains(&(origin.z - self[id].origin.z)));
        self.nearest_of(origin, candidates)
    }

    /// Returns the cell that a player at `origin` stands in, if that is `last` or one that touches it.
    /// It reads less memory than [`Self::locate`].
    #[inline]
    pub fn locate_beside(&self, last: CellId, origin: Vec3) -> Option<CellId> {
        const HALF_CELL: f32 = CELL_SIZE / 2.0;

        // The cell of a tight gap is not in the middle of its column, and a removed one is in none.
        let is_regular = |id: CellId| {
            !self[id].flags.contains(CellFlags::TIGHT) && self[id].all_neighbours().next().is_some()
        };
        let offset = origin - self[last].origin;
        let mut cell = last;
        for axis in 0..2 {
            if offset[axis].abs() >= HALF_CELL {
                cell = self[cell].neighbour(Direction::along_axis(axis, offset[axis] > 0.0))?;
            }
        }
        let limits = Vec3::new(HALF_CELL, HALF_CELL, SAME_FLOOR_HEIGHT);
        let is_inside = (origin - self[cell].origin).abs().cmplt(limits).all();
        (is_inside && is_regular(cell)).then_some(cell)
    }

    /// Returns whichever of `cells` is nearest to `point`.
    pub fn nearest_of(&self, point: Vec3, cells: impl Iterator<Item = CellId>) -> Option<CellId> {
        let distance_squared = |id: CellId| self[id].origin.distance_squared(point);
        cells.min_by(|&a, &b| distance_squared(a).total_cmp(&distance_squared(b)))
    }

    /// Returns `cells` with the nearest to `point` first.
    pub fn sorted_by_distance(
        &self,
        point: Vec3,
        cells: impl Iterator<Item = CellId>,
    ) -> Vec<CellId> {
        let distance = |id: CellId| self[id].origin.distance(point);
        let mut cells: Vec<CellId> = cells.collect();
        cells.sort_by(|&a, &b| distance(a).total_cmp(&distance(b)));
        cells
    }

    /// Returns the part of a region in which there can be cells.
    pub fn covered_part_of(&self, region: Aabb) -> Aabb {
        let tile_size = TILE_COLUMNS as f32 * CELL_SIZE;
        let first_tile = Vec2::new(self.first_tile.x as f32, self.first_tile.y as f32);
        let tile_count = Vec2::new(self.tile_count_x as f32, self.tile_count_y as f32);
        let min = first_tile * tile_size - CELL_SIZE;
        let max = (first_tile + tile_count) * tile_size;
        Aabb::new(
            region.min.max(min.extend(f32::MIN)),
            region.max.min(max.extend(f32::MAX)),
        )
    }

    /// Returns the cells whose origins lie within `bounds`, row by row.
    pub fn cells_within(&self, bounds: Aabb) -> impl Iterator<Item = CellId> {
        let low = Column::nearest(bounds.min);
        let high = Column::nearest(bounds.max);
        let first_x = self.first_tile.x * TILE_COLUMNS;
        let first_y = self.first_tile.y * TILE_COLUMNS;
        let x_range = low.x.max(first_x)..=high.x.min(first_x + self.tile_count_x * TILE_COLUMNS);
        let y_range = low.y.max(first_y)..=high.y.min(first_y + self.tile_count_y * TILE_COLUMNS);
        y_range
            .flat_map(move |y| x_range.clone().map(move |x| Column { x, y }))
            .flat_map(|column| self.cells_in_column(column))
            .filter(move |&id| bounds.contains(self[id].origin))
    }

    /// Returns a cell with the same flags, up to two steps from `start`, that is further from walls
    /// and hazards and so safer to aim for.
    pub fn away_from_edges(&self, start: CellId) -> CellId {
        const MAX_STEPS: usize = 2;

        let safety = |&id: &CellId| {
            let safe_edges = 4 - self[id].hazard_edges.count_ones();
            (self[id].clearance, safe_edges)
        };
        let mut cell = start;
        for _ in 0..MAX_STEPS {
            let alike = self[cell]
                .all_neighbours()
                .filter(|&neighbour| self[neighbour].flags == self[cell].flags);
            // The cell itself comes last, so that it wins ties.
            cell = alike.chain([cell]).max_by_key(safety).unwrap_or(cell);
        }
        cell
    }

    /// Returns the neighbour in a direction, if a player can also walk back from it.
    #[inline]
    pub fn two_way_neighbour(&self, id: CellId, direction: Direction) -> Option<CellId> {
        let back = direction.opposite().index();
        self[id]
            .neighbour(direction)
            .filter(|&neighbour| self[neighbour].neighbours[back] == id)
    }
}
