//! The places where a player can be, in columns 16 units apart (a compact heightfield in Recast).
//!
//! This file stores the cells. [`lookup`] finds them by position, and [`raycast`] walks lines over
//! them.

mod cell;
mod column;
mod direction;
mod lookup;
mod raycast;

use std::ops::{Index, IndexMut, Range};

use fragmind_world::{Aabb, Vec3};

use self::cell::existing_cell;
pub(crate) use self::cell::{Cell, CellFlags};
pub(crate) use self::column::{CELL_SIZE, Column};
use self::column::{TILE_COLUMNS, Tile};
pub(crate) use self::direction::Direction;
use crate::ids::{CellId, NO_CELL};

/// Two places in one column that differ in height by less than this are the same cell.
pub(crate) const SAME_FLOOR_HEIGHT: f32 = 20.0;

/// The neighbour offset at which a walk ends.
const OFFSET_BLOCKED: i16 = 0;
/// The neighbour offset of a cell that is too far off in memory. The cell itself has to be read.
const OFFSET_TOO_FAR: i16 = i16::MIN;
/// The start of a tile that has no cells.
const UNALLOCATED_TILE: u32 = u32::MAX;

/// The cells, and an index of their columns that takes memory only for the tiles in use.
#[derive(Clone, Debug, Default)]
pub(crate) struct Grid {
    pub cells: Vec<Cell>,
    /// For each cell and direction, the id of the safe neighbour minus the cell's own. On a large
    /// level walks wait for memory, and these take a fifth of what the cells do. A grid that is
    /// being built has none.
    neighbour_offsets: Vec<[i16; 4]>,
    /// For each cell, the next in its column's linked list.
    next_in_column: Vec<CellId>,
    first_tile: Tile,
    tile_count_x: i32,
    tile_count_y: i32,
    /// For each tile, where its columns start in `column_heads`.
    tile_starts: Vec<u32>,
    /// For each column of an allocated tile, the first cell of its linked list.
    column_heads: Vec<CellId>,
}

/// Where a column is in the index.
struct ColumnSlot {
    tile: usize,
    offset_in_tile: usize,
}

impl Index<CellId> for Grid {
    type Output = Cell;

    #[inline]
    fn index(&self, id: CellId) -> &Cell {
        &self.cells[id as usize]
    }
}

impl IndexMut<CellId> for Grid {
    fn index_mut(&mut self, id: CellId) -> &mut Cell {
        &mut self.cells[id as usize]
    }
}

impl Grid {
    /// Creates an empty grid with room for cells within `bounds`.
    pub fn new(bounds: Aabb) -> Self {
        const MARGIN: f32 = 4.0 * CELL_SIZE;

        let bounds = bounds.grown(Vec3::splat(MARGIN));
        let first_tile = Column::nearest(bounds.min).tile();
        let last_tile = Column::nearest(bounds.max).tile();
        let tile_count_x = (last_tile.x - first_tile.x + 1).max(0);
        let tile_count_y = (last_tile.y - first_tile.y + 1).max(0);
        let tile_starts = vec![UNALLOCATED_TILE; tile_count_x as usize * tile_count_y as usize];
        Self {
            first_tile,
            tile_count_x,
            tile_count_y,
            tile_starts,
            ..Self::default()
        }
    }

    /// Indexes finished cells, which keep their ids.
    pub fn from_cells(cells: &[Cell]) -> Self {
        let origins = cells.iter().map(|cell| cell.origin);
        let mut grid = Self::new(Aabb::around(origins.chain([Vec3::ZERO])));
        for &cell in cells {
            grid.add(cell);
        }
        let offsets_of = |id: CellId| {
            Direction::ALL.map(|direction| grid.compute_neighbour_offset(id, direction))
        };
        grid.neighbour_offsets = grid.ids().map(offsets_of).collect();
        grid
    }

    fn compute_neighbour_offset(&self, id: CellId, direction: Direction) -> i16 {
        match self[id].safe_neighbour(direction) {
            Some(neighbour) => {
                i16::try_from(neighbour.wrapping_sub(id) as i32).unwrap_or(OFFSET_TOO_FAR)
            }
            None => OFFSET_BLOCKED,
        }
    }

    pub fn ids(&self) -> Range<CellId> {
        0..self.cell_count()
    }

    pub fn cell_count(&self) -> CellId {
        self.cells.len() as CellId
    }

    /// Adds a cell. Returns `None` if it lies outside the grid's bounds.
    pub fn add(&mut self, cell: Cell) -> Option<CellId> {
        let slot = self.slot(Column::nearest(cell.origin))?;
        if self.tile_starts[slot.tile] == UNALLOCATED_TILE {
            let start = self.column_heads.len();
            self.tile_starts[slot.tile] = start as u32;
            self.column_heads
                .resize(start + (TILE_COLUMNS * TILE_COLUMNS) as usize, NO_CELL);
        }
        let id = self.cell_count();
        let head =
            &mut self.column_heads[self.tile_starts[slot.tile] as usize + slot.offset_in_tile];
        self.next_in_column.push(*head);
        *head = id;
        self.cells.push(cell);
        Some(id)
    }

    /// Removes the connection that leads out of a cell in one direction.
    pub fn disconnect(&mut self, id: CellId, direction: Direction) {
        self[id].neighbours[direction.index()] = NO_CELL;
        if let Some(offsets) = self.neighbour_offsets.get_mut(id as usize) {
            offsets[direction.index()] = OFFSET_BLOCKED;
        }
    }

    /// Renumbers the cells block by block, so that neighbours lie together in memory. Returns each
    /// cell's new id, indexed by its old one.
    pub fn sort_for_locality(&mut self) -> Vec<CellId> {
        const BLOCK_COLUMNS: i32 = 8;

        let mut order: Vec<CellId> = self.ids().collect();
        order.sort_by_cached_key(|&id| {
            let column = Column::nearest(self[id].origin);
            (
                column.x.div_euclid(BLOCK_COLUMNS),
                column.y.div_euclid(BLOCK_COLUMNS),
            )
        });
        let mut new_ids = vec![NO_CELL; order.len()];
        for (new_id, &old_id) in (0..).zip(&order) {
            new_ids[old_id as usize] = new_id;
        }
        let renumber = |old_id: CellId| new_ids.get(old_id as usize).copied().unwrap_or(NO_CELL);
        let cells: Vec<Cell> = order
            .iter()
            .map(|&old_id| Cell {
                neighbours: self[old_id].neighbours.map(renumber),
                ..self[old_id]
            })
            .collect();
        *self = Self::from_cells(&cells);
        new_ids
    }

    /// Reads a cell and its index entries, to bring them into the processor's cache. The result
    /// only keeps the reads from being optimised away.
    pub fn prefetch(&self, id: CellId) -> u32 {
        let offset = self
            .neighbour_offsets
            .get(id as usize)
            .map_or(0, |offsets| offsets[0]);
        let head = self
            .cells_in_column(Column::nearest(self[id].origin))
            .next()
            .unwrap_or(0);
        head ^ offset as u32
    }

    #[inline]
    pub fn cells_in_column(&self, column: Column) -> impl Iterator<Item = CellId> {
        std::iter::successors(self.column_head(column), |&id| {
            existing_cell(self.next_in_column[id as usize])
        })
    }

    #[inline]
    fn column_head(&self, column: Column) -> Option<CellId> {
        let slot = self.slot(column)?;
        let tile_start = self.tile_starts[slot.tile];
        if tile_start == UNALLOCATED_TILE {
            return None;
        }
        existing_cell(self.column_heads[tile_start as usize + slot.offset_in_tile])
    }

    #[inline]
    fn slot(&self, column: Column) -> Option<ColumnSlot> {
        let tile = column.tile();
        let tile_x = tile.x - self.first_tile.x;
        let tile_y = tile.y - self.first_tile.y;
        if !(0..self.tile_count_x).contains(&tile_x) || !(0..self.tile_count_y).contains(&tile_y) {
            return None;
        }
        let x_in_tile = column.x.rem_euclid(TILE_COLUMNS);
        let y_in_tile = column.y.rem_euclid(TILE_COLUMNS);
        Some(ColumnSlot {
            tile: (tile_y * self.tile_count_x + tile_x) as usize,
            offset_in_tile: (y_in_tile * TILE_COLUMNS + x_in_tile) as usize,
        })
    }
}
