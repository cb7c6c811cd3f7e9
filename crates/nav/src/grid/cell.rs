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
        /// The cell is in lava or slime, or where a mover may crush.
        const HARMFUL = 1 << 3;
        /// The cell is inside a door when that is shut.
        const DOORWAY = 1 << 4;
        /// The floor is a mover at rest.
        const ON_MOVER = 1 << 5;
        /// The cell is shifted from the middle of its column to fit a tight gap.
        const OFF_CENTRE = 1 << 6;
        /// The cell is better avoided: it is at a ladder, under a lift, or where a door swings.
        const AVOID = 1 << 7;
        /// The cell is in the path of a mover that never rests. It is also `HARMFUL`.
        const CRUSHER_PATH = 1 << 8;

        const WATER = Self::AFLOAT.bits() | Self::SUBMERGED.bits();
    }
}

impl CellFlags {
    /// Returns whether the flags describe dry floor that stays put and does no harm.
    #[inline]
    pub fn is_plain(self) -> bool {
        (self - Self::OFF_CENTRE).is_empty()
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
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
    /// The number of cells to the nearest wall or edge.
    pub clearance: u8,
    /// Whether the square between this cell and the one to its north-east is plain floor, with no
    /// hazard edge at any corner.
    pub has_open_square: bool,
}

impl Cell {
    pub fn new(origin: Vec3, flags: CellFlags, mover: MoverId) -> Self {
        Self {
            origin,
            neighbours: [NO_CELL; 4],
            area: NO_AREA,
            flags,
            mover,
            hazard_edges: 0,
            clearance: 0,
            has_open_square: false,
        }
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
