//! One place at which a player can stand or float.

use bitflags::bitflags;
use fragmind_world::{MoverId, Vec3};
use serde::{Deserialize, Serialize};

use super::direction::Direction;
use crate::ids::{AreaId, CellId, NO_AREA, NO_CELL};

bitflags! {
    /// What being in a cell is like. All the cells of an area have the same flags.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
    pub(crate) struct CellFlags: u16 {
        /// There is no room to stand upright.
        const CROUCH = 1;
        /// The player treads water, with the head out.
        const AFLOAT = 1 << 1;
        /// The player is on the bottom, at least waist deep.
        const SUBMERGED = 1 << 2;
        /// The cell is in lava, slime or a forbidden volume, or where a mover may crush.
        const HARMFUL = 1 << 3;
        /// The cell is inside a door when that is shut.
        const DOORWAY = 1 << 4;
        /// The floor is a mover at rest.
        const ON_MOVER = 1 << 5;
        /// The cell is in a tight gap. It may be shifted from the middle of its column, and the way
        /// to a neighbour may have bends.
        const TIGHT = 1 << 6;
        /// The cell is better avoided: it is at a ladder, under a lift, or where a door swings.
        const AVOID = 1 << 7;
        /// The cell is in the path of a mover that never rests. It is also `HARMFUL`.
        const CRUSHER_PATH = 1 << 8;
        /// The cell is in a volume that bots must not enter. It is also `HARMFUL`.
        const FORBIDDEN = 1 << 9;
        /// The cell is in a volume that makes distance cost more.
        const COSTLY = 1 << 10;

        const WATER = Self::AFLOAT.bits() | Self::SUBMERGED.bits();
    }
}

impl CellFlags {
    /// Returns whether the flags describe dry floor that stays put and does no harm.
    #[inline]
    pub fn is_plain(self) -> bool {
        (self - Self::TIGHT).is_empty()
    }
}

/// [`Cell::cost_quarters`] counts in these fractions of the usual cost.
const QUARTERS: f32 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Cell {
    /// The origin of a player who is in the cell.
    pub origin: Vec3,
    /// For each [`Direction`], the cell that a player walks into, or [`NO_CELL`].
    pub neighbours: [CellId; 4],
    pub area: AreaId,
    pub flags: CellFlags,
    /// The mover that a `DOORWAY` or `ON_MOVER` flag refers to.
    pub mover: MoverId,
    /// One bit for each direction in which a player would fall, burn or be launched.
    pub hazard_edges: u8,
    /// The number of cells to the nearest wall or edge, up to [`Self::MAX_CLEARANCE`].
    pub clearance: u8,
    /// The factor that volumes put on the cost of distance here, in quarters.
    pub cost_quarters: u8,
    /// Whether the square between this cell and the one to its north-east is plain floor, with no
    /// hazard edge at any corner.
    pub has_open_square: bool,
}

impl Cell {
    /// No use of the clearance tells greater ones apart.
    pub const MAX_CLEARANCE: u8 = 2;

    pub fn new(origin: Vec3, flags: CellFlags, mover: MoverId) -> Self {
        Self {
            origin,
            neighbours: [NO_CELL; 4],
            area: NO_AREA,
            flags,
            mover,
            hazard_edges: 0,
            clearance: Self::MAX_CLEARANCE,
            cost_quarters: QUARTERS as u8,
            has_open_square: false,
        }
    }

    pub fn with_cost_factor(mut self, factor: f32) -> Self {
        self.cost_quarters = (factor * QUARTERS).round() as u8;
        self.flags.set(CellFlags::COSTLY, self.cost_factor() > 1.0);
        self
    }

    pub fn cost_factor(&self) -> f32 {
        f32::from(self.cost_quarters) / QUARTERS
    }

    /// Returns the number of directions in which the floor ends.
    pub fn edge_count(&self) -> usize {
        Direction::ALL.len() - self.all_neighbours().count()
    }

    /// Returns whether a player has to line up to get through: the cell is tight, or has a wall on
    /// either side.
    #[inline]
    pub fn is_narrow(&self) -> bool {
        let is_wall =
            |side: Direction| self.neighbour(side).is_none() && !self.has_hazard_edge(side);
        let is_walled_in = |side: Direction| is_wall(side) && is_wall(side.opposite());
        self.flags.contains(CellFlags::TIGHT)
            || is_walled_in(Direction::EAST)
            || is_walled_in(Direction::NORTH)
    }

    #[inline]
    pub fn is_forbidden(&self) -> bool {
        self.flags.contains(CellFlags::FORBIDDEN)
    }

    #[inline]
    pub fn neighbour(&self, direction: Direction) -> Option<CellId> {
        existing_cell(self.neighbours[direction.index()])
    }

    /// Returns the cells that a player can walk into, in the order of [`Direction::ALL`].
    pub fn all_neighbours(&self) -> impl Iterator<Item = CellId> + use<> {
        self.neighbours.into_iter().filter_map(existing_cell)
    }

    /// Returns the neighbour unless a hazard edge lies in between.
    pub(super) fn safe_neighbour(&self, direction: Direction) -> Option<CellId> {
        if self.has_hazard_edge(direction) {
            None
        } else {
            self.neighbour(direction)
        }
    }

    #[inline]
    pub fn has_hazard_edge(&self, direction: Direction) -> bool {
        self.hazard_edges >> direction.index() & 1 != 0
    }

    #[inline]
    pub fn is_beside_hazard(&self) -> bool {
        self.hazard_edges != 0
    }

    #[inline]
    pub fn is_harmful(&self) -> bool {
        self.flags.contains(CellFlags::HARMFUL)
    }

    #[inline]
    pub fn is_water(&self) -> bool {
        self.flags.intersects(CellFlags::WATER)
    }

    #[inline]
    pub fn is_afloat(&self) -> bool {
        self.flags.contains(CellFlags::AFLOAT)
    }

    #[inline]
    pub fn needs_crouch(&self) -> bool {
        self.flags.contains(CellFlags::CROUCH)
    }

    /// Returns whether a player can wait here: the cell is neither harmful nor in a doorway.
    pub fn is_safe_to_wait_in(&self) -> bool {
        !self
            .flags
            .intersects(CellFlags::HARMFUL | CellFlags::DOORWAY)
    }

    /// Returns whether a player can stand about here without being in the way of any mover.
    pub fn is_out_of_harms_way(&self) -> bool {
        self.is_safe_to_wait_in()
            && !self
                .flags
                .intersects(CellFlags::AVOID | CellFlags::ON_MOVER)
    }

    /// Returns the door that fills this cell when it is shut.
    pub fn door(&self) -> Option<MoverId> {
        self.flags
            .contains(CellFlags::DOORWAY)
            .then_some(self.mover)
    }
}

/// Turns the [`NO_CELL`] sentinel into `None`.
#[inline]
pub(super) fn existing_cell(id: CellId) -> Option<CellId> {
    (id != NO_CELL).then_some(id)
}
