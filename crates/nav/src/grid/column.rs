//! The horizontal coordinates of the grid: columns of cells, and square tiles of columns.

use fragmind_world::Vec3;

use super::direction::Direction;

/// The distance between columns. It is less than a player's width, so that no obstacle fits between
/// two cells.
pub(crate) const CELL_SIZE: f32 = 16.0;
/// The number of columns along one side of a tile.
pub(crate) const TILE_COLUMNS: i32 = 32;

/// A vertical line of the grid. It holds one cell for each floor that it passes through.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Column {
    pub x: i32,
    pub y: i32,
}

/// A square of columns. Memory is allocated by the tile, and no area spans two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Tile {
    pub x: i32,
    pub y: i32,
}

impl Column {
    #[inline]
    pub fn nearest(point: Vec3) -> Self {
        Self::south_west_of(point + CELL_SIZE / 2.0)
    }

    #[inline]
    pub(super) fn south_west_of(point: Vec3) -> Self {
        Self {
            x: floor_to_int(point.x / CELL_SIZE),
            y: floor_to_int(point.y / CELL_SIZE),
        }
    }

    /// Returns the four columns around a point.
    pub fn around(point: Vec3) -> [Self; 4] {
        let Self { x: west, y: south } = Self::south_west_of(point);
        let east = west.saturating_add(1);
        let north = south.saturating_add(1);
        [
            Self { x: west, y: south },
            Self { x: east, y: south },
            Self { x: west, y: north },
            Self { x: east, y: north },
        ]
    }

    pub fn at_height(self, z: f32) -> Vec3 {
        Vec3::new(self.x as f32 * CELL_SIZE, self.y as f32 * CELL_SIZE, z)
    }

    pub fn next(self, direction: Direction) -> Self {
        let step = direction.heading().as_ivec3();
        Self {
            x: self.x + step.x,
            y: self.y + step.y,
        }
    }

    /// Returns the number of steps to another column, if a step may be diagonal.
    pub fn steps_to(self, other: Self) -> u32 {
        self.x.abs_diff(other.x).max(self.y.abs_diff(other.y))
    }

    /// Returns whether the column is among those that sample the grid every `interval` columns.
    pub fn is_on_lattice(self, interval: i32) -> bool {
        self.x % interval == 0 && self.y % interval == 0
    }

    pub fn tile(self) -> Tile {
        Tile {
            x: self.x.div_euclid(TILE_COLUMNS),
            y: self.y.div_euclid(TILE_COLUMNS),
        }
    }
}

/// On a baseline x86-64, `f32::floor` is a call into the C library, and this is a few instructions.
#[inline]
fn floor_to_int(value: f32) -> i32 {
    let truncated = value as i32;
    truncated.saturating_sub(i32::from(truncated as f32 > value))
}
