//! Walking a straight line from cell to cell, without any collision query.

use std::hint::{black_box, cold_path, select_unpredictable};

use fragmind_world::{Vec2, Vec3, flat};

use super::{
    CELL_SIZE, Cell, Column, Direction, Grid, OFFSET_BLOCKED, OFFSET_UNKNOWN, OFFSETS_PER_PAGE,
    SAME_FLOOR_HEIGHT,
};
use crate::ids::{AreaId, CellId};

/// An end of a line that is further than this above or below a cell is on another floor.
const MAX_END_HEIGHT_ERROR: f32 = 2.0 * SAME_FLOOR_HEIGHT;

/// How far a straight walk gets.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Raycast {
    pub last_cell: CellId,
    /// The edge of the last cell at which the walk ended early, if it did.
    pub blocked_edge: Option<Direction>,
}

impl Grid {
    /// Follows the line from `from`, which is in `start`, towards `to` for as long as the cells are
    /// connected and no hazard edge is crossed. The line may graze a wall.
    pub fn raycast(&self, start: CellId, from: Vec3, to: Vec3) -> Raycast {
        let mut last_cell = start;
        let mut page = self.neighbour_offsets.page_around(start as usize);
        // Most cells of an area have the same offsets. Stepping by the last one in each direction lets
        // the processor run ahead of the reads that confirm it, so that they wait for memory together.
        let mut guesses = page[start as usize % OFFSETS_PER_PAGE];
        for direction in edges_crossed(self.south_west_corner(start), from, to) {
            let place = last_cell as usize % OFFSETS_PER_PAGE;
            let stored = page[place][direction.index()];
            let mut offset = guesses[direction.index()];
            // `offset` always ends up equal to `stored`. `black_box` keeps the compiler from removing
            // this branch, which the processor predicts.
            if black_box(stored != offset) {
                cold_path();
                offset = stored;
                guesses[direction.index()] = stored;
            }
            // `OFFSET_UNKNOWN` is longer than a page, so it never counts as staying on one.
            let stays_on_page = place.wrapping_add_signed(offset.into()) < OFFSETS_PER_PAGE;
            if offset != OFFSET_BLOCKED && stays_on_page {
                last_cell = last_cell.wrapping_add_signed(offset.into());
                continue;
            }
            let Some(next) = self.safe_neighbour_by_offset(last_cell, direction) else {
                return Raycast {
                    last_cell,
                    blocked_edge: Some(direction),
                };
            };
            last_cell = next;
            page = self.neighbour_offsets.page_around(next as usize);
        }
        Raycast {
            last_cell,
            blocked_edge: None,
        }
    }

    /// Returns the origin of the cell in which [`Self::raycast`] ends.
    #[inline]
    pub fn raycast_end(&self, start: CellId, from: Vec3, to: Vec3) -> Vec3 {
        self[self.raycast(start, from, to).last_cell].origin
    }

    /// Returns the cell in which a straight walk by `offset` from the origin of `start` ends.
    pub fn walk_by(&self, start: CellId, offset: Vec3) -> CellId {
        let origin = self[start].origin;
        self.raycast(start, origin, origin + offset).last_cell
    }

    /// Returns the edge at which [`Self::raycast`] ends early, if that is a hazard and not a wall.
    #[inline]
    pub fn hazard_on_line(&self, start: CellId, from: Vec3, to: Vec3) -> Option<Direction> {
        let (_, edge) = self.hazard_at_end_of(self.raycast(start, from, to))?;
        Some(edge)
    }

    /// Returns the cell and the edge at which a walk has ended early, if that is a hazard.
    #[inline]
    pub fn hazard_at_end_of(&self, raycast: Raycast) -> Option<(&Cell, Direction)> {
        let edge = raycast.blocked_edge?;
        let brink = &self[raycast.last_cell];
        brink.has_hazard_edge(edge).then_some((brink, edge))
    }

    /// Returns whether [`Self::raycast`] gets all the way, or to within a cell, and ends on the
    /// right floor.
    pub fn can_walk(&self, start: CellId, from: Vec3, to: Vec3) -> bool {
        const MAX_SHORTFALL: f32 = 1.5 * CELL_SIZE;

        let shortfall = self.raycast_end(start, from, to) - to;
        flat(shortfall).length() < MAX_SHORTFALL && shortfall.z.abs() < MAX_END_HEIGHT_ERROR
    }

    /// Returns whether a straight walk from `start` to `to` is on plain floor and ends in `area`.
    pub fn is_plain_walk(&self, start: CellId, to: Vec3, area: AreaId) -> bool {
        let mut cell = start;
        for direction in edges_crossed(self.south_west_corner(start), self[start].origin, to) {
            match self[cell].neighbour(direction) {
                Some(next) if self[next].flags.is_plain() => cell = next,
                _ => return false,
            }
        }
        self[cell].area == area
    }

    /// Returns whether the whole line lies on open squares, so that running along it neither
    /// touches a wall nor skirts a drop. It starts on the floor at `floor_height`.
    pub fn is_open_line(&self, from: Vec3, floor_height: f32, to: Vec3) -> bool {
        /// The line is shortened by this, since either end may lie on the edge of the open floor.
        const END_MARGIN: f32 = 0.5;

        let inwards = flat(to - from).normalize_or_zero() * END_MARGIN;
        let from = from + inwards;
        let to = to - inwards;
        let corner = Column::south_west_of(from);
        let Some(mut square) = self.cell_at_height(corner, floor_height, MAX_END_HEIGHT_ERROR)
        else {
            return false;
        };
        if !self[square].has_open_square {
            return false;
        }
        for direction in edges_crossed(corner.at_height(0.0), from, to) {
            match self[square].neighbour(direction) {
                Some(next) if self[next].has_open_square => square = next,
                _ => return false,
            }
        }
        (self[square].origin.z - to.z).abs() < MAX_END_HEIGHT_ERROR
    }

    /// Returns the lowest corner of the square that has a cell's column in its middle.
    #[inline]
    fn south_west_corner(&self, id: CellId) -> Vec3 {
        Column::nearest(self[id].origin).at_height(0.0) - CELL_SIZE / 2.0
    }

    #[inline]
    fn safe_neighbour_by_offset(&self, id: CellId, direction: Direction) -> Option<CellId> {
        match self.neighbour_offsets[id as usize][direction.index()] {
            OFFSET_BLOCKED => None,
            OFFSET_UNKNOWN => self[id].safe_neighbour(direction),
            offset => Some(id.wrapping_add_signed(offset.into())),
        }
    }
}

/// Returns the edges by which a line leaves one square after another, starting in the square whose
/// lowest corner is `corner`. This is the usual voxel walk (DDA) in two dimensions.
#[inline]
fn edges_crossed(corner: Vec3, from: Vec3, to: Vec3) -> impl Iterator<Item = Direction> {
    /// A line that moves less than this along an axis crosses no edge on that axis.
    const MIN_TRAVEL: f32 = 1e-3;
    /// Fractions of the line are in fixed point, and this is 1.
    const WHOLE_LINE: i64 = 1 << 32;

    let travel = (to - from).truncate();
    let start_in_square = (from - corner).truncate();
    let fraction_per_unit = travel.abs().max(Vec2::splat(MIN_TRAVEL)).recip();
    let distance_to_edge = Vec2::select(
        travel.cmpgt(Vec2::ZERO),
        CELL_SIZE - start_in_square,
        start_in_square,
    );
    let is_parallel = travel.abs().cmplt(Vec2::splat(MIN_TRAVEL));
    let first_edge = Vec2::select(
        is_parallel,
        Vec2::INFINITY,
        distance_to_edge * fraction_per_unit,
    );
    // Fixed-point fractions keep each step to a few cycles. Infinity becomes `i64::MAX`.
    let mut next_edge = (first_edge * WHOLE_LINE as f32).as_i64vec2();
    let per_square = (CELL_SIZE * WHOLE_LINE as f32 * fraction_per_unit).as_i64vec2();
    let along_x = Direction::along_axis(0, travel.x > 0.0);
    let along_y = Direction::along_axis(1, travel.y > 0.0);
    std::iter::from_fn(move || {
        if next_edge.min_element() >= WHOLE_LINE {
            return None;
        }
        // A branch on the axis would be mispredicted in every other square.
        let is_along_y = next_edge.y < next_edge.x;
        next_edge.x += select_unpredictable(is_along_y, 0, per_square.x);
        next_edge.y += select_unpredictable(is_along_y, per_square.y, 0);
        Some(select_unpredictable(is_along_y, along_y, along_x))
    })
}
