//! The four directions in which cells neighbour each other.

use fragmind_world::Vec3;

/// East, north, west or south, numbered in that order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Direction(u8);

impl Direction {
    pub const EAST: Self = Self(0);
    pub const NORTH: Self = Self(1);
    pub const WEST: Self = Self(2);
    pub const SOUTH: Self = Self(3);
    pub const ALL: [Self; 4] = [Self::EAST, Self::NORTH, Self::WEST, Self::SOUTH];

    /// Returns a direction along the x axis (0) or the y axis (1).
    pub(super) fn along_axis(axis: usize, is_positive: bool) -> Self {
        Self(axis as u8 + if is_positive { 0 } else { 2 })
    }

    /// Returns the index into an array with one entry for each direction.
    pub fn index(self) -> usize {
        // The mask lets the compiler drop bounds checks.
        usize::from(self.0 & 3)
    }

    pub fn is_along_x(self) -> bool {
        self == Self::EAST || self == Self::WEST
    }

    pub fn heading(self) -> Vec3 {
        [Vec3::X, Vec3::Y, Vec3::NEG_X, Vec3::NEG_Y][self.index()]
    }

    pub fn left(self) -> Self {
        Self((self.0 + 1) & 3)
    }

    pub fn opposite(self) -> Self {
        self.left().left()
    }

    pub fn right(self) -> Self {
        self.opposite().left()
    }
}
