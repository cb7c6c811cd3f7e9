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

use fragmind_support::prefetch;
use fragmind_world::{Aabb, Vec3};

use self::cell::existing_cell;
pub(crate) use self::cell::{Cell, CellFlags};
use self::column::Tile;
pub(crate) use self::column::{CELL_SIZE, Column, TILE_COLUMNS};
pub(crate) use self::direction::Direction;
use crate::ids::{CellId, NO_CELL};
use crate::paged_vec::PagedVec;

/// Two places in one column that differ in height by less than this are the same cell.
pub(crate) const SAME_FLOOR_HEIGHT: f32 = 20.0;

/// The neighbour offset at which a walk ends.
const OFFSET_BLOCKED: i16 = 0;
/// The offset of a neighbour that is too far off in memory, or is still being worked out. The cell
/// itself has to be read.
const OFFSET_UNKNOWN: i16 = i16::MIN;
const OFFSETS_PER_PAGE: usize = 4096;
/// The start of a tile that has no cells.
const UNALLOCATED_TILE: u32 = u32::MAX;
const COLUMNS_PER_TILE: usize = (TILE_COLUMNS * TILE_COLUMNS) as usize;

/// The cells, and an index of their columns that takes memory only for the tiles in use.
#[derive(Clone, Debug, Default)]
pub(crate) struct Grid {
    cells: PagedVec<Cell, 1024>,
    /// The ids of removed cells are used again.
    free_ids: Vec<CellId>,
    /// For each cell and direction, the id of the safe neighbour minus the cell's own. On a large
    /// level walks wait for memory, and these take a fifth of what the cells do.
    neighbour_offsets: PagedVec<[i16; 4], OFFSETS_PER_PAGE>,
    /// For each cell, the next in its column's linked list.
    next_in_column: PagedVec<CellId, 4096>,
    first_tile: Tile,
    tile_count_x: i32,
    tile_count_y: i32,
    /// For each tile, where its columns start in `column_heads`.
    tile_starts: Vec<u32>,
    /// For each column of an allocated tile, the first cell of its linked list.
    column_heads: PagedVec<CellId, COLUMNS_PER_TILE>,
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
    /// Makes room for cells within `bounds`, as well as where there is room already.
    pub fn cover(&mut self, bounds: Aabb) {
        const MARGIN: f32 = 4.0 * CELL_SIZE;

        if bounds.is_empty() {
            return;
        }
        let bounds = bounds.grown(Vec3::splat(MARGIN));
        let mut first = Column::nearest(bounds.min).tile();
        let mut last = Column::nearest(bounds.max).tile();
        if !self.tile_starts.is_empty() {
            first.x = first.x.min(self.first_tile.x);
            first.y = first.y.min(self.first_tile.y);
            last.x = last.x.max(self.first_tile.x + self.tile_count_x - 1);
            last.y = last.y.max(self.first_tile.y + self.tile_count_y - 1);
        }
        let tiles = (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| Tile { x, y }));
        let start_of = |tile: Tile| {
            self.tile_index(tile)
                .map_or(UNALLOCATED_TILE, |index| self.tile_starts[index])
        };
        self.tile_starts = tiles.map(start_of).collect();
        self.first_tile = first;
        self.tile_count_x = last.x - first.x + 1;
        self.tile_count_y = last.y - first.y + 1;
    }

    /// Indexes finished cells, which keep their ids. Returns `None` if one lies outside `bounds`.
    pub fn from_cells(cells: impl Iterator<Item = Cell>, bounds: Aabb) -> Option<Self> {
        let mut grid = Self::default();
        grid.cover(bounds);
        grid.cells = cells.collect();

        let mut column_heads = Vec::new();
        let mut next_in_column = Vec::with_capacity(grid.cells.len());
        for (id, cell) in (0..).zip(grid.cells.iter()) {
            let slot = grid.slot(Column::nearest(cell.origin))?;
            let tile_start = &mut grid.tile_starts[slot.tile];
            if *tile_start == UNALLOCATED_TILE {
                *tile_start = column_heads.len() as u32;
                column_heads.resize(column_heads.len() + COLUMNS_PER_TILE, NO_CELL);
            }
            let head = &mut column_heads[*tile_start as usize + slot.offset_in_tile];
            next_in_column.push(std::mem::replace(head, id));
        }
        grid.column_heads = column_heads.into_iter().collect();
        grid.next_in_column = next_in_column.into_iter().collect();
        grid.neighbour_offsets = grid.ids().map(|id| grid.offsets_of(id)).collect();
        Some(grid)
    }

    #[inline]
    fn offsets_of(&self, id: CellId) -> [i16; 4] {
        let cell = &self[id];
        Direction::ALL.map(|direction| match cell.safe_neighbour(direction) {
            Some(neighbour) => {
                i16::try_from(neighbour.wrapping_sub(id) as i32).unwrap_or(OFFSET_UNKNOWN)
            }
            None => OFFSET_BLOCKED,
        })
    }

    /// Brings walks up to date with a cell's neighbours and hazard edges.
    pub fn refresh_offsets(&mut self, id: CellId) {
        self.neighbour_offsets[id as usize] = self.offsets_of(id);
    }

    /// Returns every id in use, if no cell has been removed.
    pub fn ids(&self) -> Range<CellId> {
        0..self.id_limit() as CellId
    }

    /// Every id is less than this.
    pub fn id_limit(&self) -> usize {
        self.cells.len()
    }

    pub fn cell_count(&self) -> usize {
        self.cells.len() - self.free_ids.len()
    }

    /// Adds a cell. Returns `None` if it lies outside the grid's bounds.
    pub fn add(&mut self, cell: Cell) -> Option<CellId> {
        let slot = self.slot(Column::nearest(cell.origin))?;
        if self.tile_starts[slot.tile] == UNALLOCATED_TILE {
            let start = self.column_heads.len();
            self.tile_starts[slot.tile] = start as u32;
            self.column_heads.grow(start + COLUMNS_PER_TILE, NO_CELL);
        }
        let id = self.free_ids.pop().unwrap_or(self.cells.len() as CellId);
        let head_index = self.tile_starts[slot.tile] as usize + slot.offset_in_tile;
        let next = std::mem::replace(&mut self.column_heads[head_index], id);
        let index = id as usize;
        if index == self.cells.len() {
            self.cells.push(cell);
            self.next_in_column.push(next);
            self.neighbour_offsets.push([OFFSET_UNKNOWN; 4]);
        } else {
            self.cells[index] = cell;
            self.next_in_column[index] = next;
            self.neighbour_offsets[index] = [OFFSET_UNKNOWN; 4];
        }
        Some(id)
    }

    /// Takes a cell out of its column. No other cell may still lead into it. Its id can be looked
    /// up until it is used again, for the sake of bots that remember it.
    pub fn remove(&mut self, id: CellId) {
        let column = Column::nearest(self[id].origin);
        let next = self.next_in_column[id as usize];
        let previous = self
            .cells_in_column(column)
            .find(|&other| self.next_in_column[other as usize] == id);
        if let Some(previous) = previous {
            self.next_in_column[previous as usize] = next;
        } else if let Some(index) = self.head_index(column) {
            self.column_heads[index] = next;
        }
        for direction in Direction::ALL {
            self.disconnect(id, direction);
        }
        self.free_ids.push(id);
    }

    /// Removes the connection that leads out of a cell in one direction.
    pub fn disconnect(&mut self, id: CellId, direction: Direction) {
        self[id].neighbours[direction.index()] = NO_CELL;
        self.neighbour_offsets[id as usize][direction.index()] = OFFSET_BLOCKED;
    }

    /// Lets a player walk from one cell into another, which is in the next column.
    pub fn connect(&mut self, from: CellId, direction: Direction, to: CellId) {
        self[from].neighbours[direction.index()] = to;
        self.neighbour_offsets[from as usize][direction.index()] = OFFSET_UNKNOWN;
    }

    /// Lists the cells that lead into a cell, each with the direction in which it does.
    pub fn cells_leading_into(&self, id: CellId) -> impl Iterator<Item = (CellId, Direction)> {
        let column = Column::nearest(self[id].origin);
        Direction::ALL.into_iter().flat_map(move |direction| {
            self.cells_in_column(column.next(direction.opposite()))
                .filter(move |&other| self[other].neighbour(direction) == Some(id))
                .map(move |other| (other, direction))
        })
    }

    /// Renumbers the cells by tile, area and row. So neighbours lie together in memory, and rows
    /// are alike, which makes them small to store. Returns each cell's new id, by its old one.
    pub fn sort_for_locality(&mut self) -> Vec<CellId> {
        let mut order: Vec<CellId> = self.ids().collect();
        order.sort_by_cached_key(|&id| {
            let column = Column::nearest(self[id].origin);
            let tile = column.tile();
            let row = column.y.rem_euclid(TILE_COLUMNS) as u8;
            let place_in_row = column.x.rem_euclid(TILE_COLUMNS) as u8;
            (
                tile.x as i16,
                tile.y as i16,
                self[id].area,
                row,
                place_in_row,
            )
        });
        let mut new_ids = vec![NO_CELL; order.len()];
        for (new_id, &old_id) in (0..).zip(&order) {
            new_ids[old_id as usize] = new_id;
        }
        let renumber = |old_id: CellId| new_ids.get(old_id as usize).copied().unwrap_or(NO_CELL);
        let cells = order.iter().map(|&old_id| Cell {
            neighbours: self[old_id].neighbours.map(renumber),
            ..self[old_id]
        });
        *self = Self::from_cells(cells, self.bounds()).expect("the bounds hold every cell");
        new_ids
    }

    /// Returns the bounds of the cells' origins.
    pub fn bounds(&self) -> Aabb {
        Aabb::around(self.cells.iter().map(|cell| cell.origin))
    }

    /// Prefetches a cell and its index entries.
    pub fn prefetch_cell(&self, id: CellId) {
        prefetch(&self[id]);
        prefetch(&self.neighbour_offsets[id as usize]);
        prefetch(&self.next_in_column[id as usize]);
    }

    /// Prefetches the head of a cell's column. This reads the cell, so prefetch that first.
    pub fn prefetch_column_of(&self, id: CellId) {
        if let Some(index) = self.head_index(Column::nearest(self[id].origin)) {
            prefetch(&self.column_heads[index]);
        }
    }

    #[inline]
    pub fn cells_in_column(&self, column: Column) -> impl Iterator<Item = CellId> {
        std::iter::successors(self.column_head(column), |&id| {
            existing_cell(self.next_in_column[id as usize])
        })
    }

    #[inline]
    fn column_head(&self, column: Column) -> Option<CellId> {
        existing_cell(self.column_heads[self.head_index(column)?])
    }

    #[inline]
    fn head_index(&self, column: Column) -> Option<usize> {
        let slot = self.slot(column)?;
        let tile_start = self.tile_starts[slot.tile];
        (tile_start != UNALLOCATED_TILE).then(|| tile_start as usize + slot.offset_in_tile)
    }

    #[inline]
    fn tile_index(&self, tile: Tile) -> Option<usize> {
        let x = tile.x - self.first_tile.x;
        let y = tile.y - self.first_tile.y;
        let is_covered = (0..self.tile_count_x).contains(&x) && (0..self.tile_count_y).contains(&y);
        is_covered.then(|| (y * self.tile_count_x + x) as usize)
    }

    #[inline]
    fn slot(&self, column: Column) -> Option<ColumnSlot> {
        let x_in_tile = column.x.rem_euclid(TILE_COLUMNS);
        let y_in_tile = column.y.rem_euclid(TILE_COLUMNS);
        Some(ColumnSlot {
            tile: self.tile_index(column.tile())?,
            offset_in_tile: (y_in_tile * TILE_COLUMNS + x_in_tile) as usize,
        })
    }
}
