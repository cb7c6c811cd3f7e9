//! The cells of a grid in about five bytes each.
//!
//! Along a row of one area, cells differ only in their height, so they are stored as runs.

use fragmind_world::{MoverId, Vec2};
use serde::{Deserialize, Serialize};

use crate::grid::{Cell, CellFlags, Column, Grid};
use crate::ids::{AreaId, CellId, NO_CELL};

#[derive(Serialize, Deserialize)]
pub(super) struct CellRuns {
    runs: Vec<Run>,
    /// There is one for each cell.
    heights: Vec<f32>,
}

/// Cells with consecutive ids, each to the east of the last.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Run {
    length: u16,
    /// The first cell's column, counted from the one to the east of the last run.
    column_step: [i32; 2],
    shared: Shared,
}

/// What all the cells of a run have in common.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Shared {
    /// The position of a cell that is not in the middle of its column.
    off_centre: Option<Vec2>,
    /// Each neighbour's id minus the cell's own, or 0 if there is none.
    neighbour_offsets: [i32; 4],
    area: AreaId,
    flags: CellFlags,
    mover: MoverId,
    hazard_edges: u8,
    clearance: u8,
    cost_quarters: u8,
    has_open_square: bool,
}

impl Shared {
    fn of(id: CellId, cell: &Cell) -> Self {
        let position = cell.origin.truncate();
        let column_centre = Column::nearest(cell.origin).at_height(0.0).truncate();
        let offset_to = |neighbour: CellId| match neighbour {
            NO_CELL => 0,
            _ => neighbour.wrapping_sub(id) as i32,
        };
        Self {
            off_centre: (position != column_centre).then_some(position),
            neighbour_offsets: cell.neighbours.map(offset_to),
            area: cell.area,
            flags: cell.flags,
            mover: cell.mover,
            hazard_edges: cell.hazard_edges,
            clearance: cell.clearance,
            cost_quarters: cell.cost_quarters,
            has_open_square: cell.has_open_square,
        }
    }

    #[inline]
    fn cell(&self, id: CellId, column: Column, height: f32) -> Cell {
        let neighbour_at = |offset: i32| match offset {
            0 => NO_CELL,
            _ => id.wrapping_add_signed(offset),
        };
        Cell {
            origin: match self.off_centre {
                Some(position) => position.extend(height),
                None => column.at_height(height),
            },
            neighbours: self.neighbour_offsets.map(neighbour_at),
            area: self.area,
            flags: self.flags,
            mover: self.mover,
            hazard_edges: self.hazard_edges,
            clearance: self.clearance,
            cost_quarters: self.cost_quarters,
            has_open_square: self.has_open_square,
        }
    }
}

impl CellRuns {
    pub fn of(grid: &Grid) -> Self {
        let mut runs: Vec<Run> = Vec::new();
        let mut expected = Column { x: 0, y: 0 };
        for id in grid.ids() {
            let column = Column::nearest(grid[id].origin);
            let shared = Shared::of(id, &grid[id]);
            match runs.last_mut() {
                Some(run) if column == expected && run.shared == shared => run.length += 1,
                Some(_) | None => runs.push(Run {
                    length: 1,
                    column_step: [column.x - expected.x, column.y - expected.y],
                    shared,
                }),
            }
            expected = Column {
                x: column.x + 1,
                ..column
            };
        }
        Self {
            runs,
            heights: grid.ids().map(|id| grid[id].origin.z).collect(),
        }
    }

    pub fn len(&self) -> usize {
        self.heights.len()
    }

    /// Returns whether there is a height for each cell, and every neighbour, area and mover exists.
    pub fn is_sound(&self, area_count: usize, mover_count: usize) -> bool {
        let cell_count = self.len() as i64;
        let mut first_id = 0;
        for run in &self.runs {
            let end_id = first_id + i64::from(run.length);
            let has_neighbours = run.shared.neighbour_offsets.iter().all(|&offset| {
                first_id + i64::from(offset) >= 0 && end_id + i64::from(offset) <= cell_count
            });
            let names_mover = run
                .shared
                .flags
                .intersects(CellFlags::DOORWAY | CellFlags::ON_MOVER);
            let lacks_mover = names_mover && usize::from(run.shared.mover) >= mover_count;
            if !has_neighbours || lacks_mover || run.shared.area as usize >= area_count {
                return false;
            }
            first_id = end_id;
        }
        first_id == cell_count
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        let mut column = Column { x: 0, y: 0 };
        let places = self.runs.iter().flat_map(move |run| {
            let first_x = column.x.wrapping_add(run.column_step[0]);
            let y = column.y.wrapping_add(run.column_step[1]);
            let end_x = first_x.saturating_add(run.length.into());
            column = Column { x: end_x, y };
            (first_x..end_x).map(move |x| (&run.shared, Column { x, y }))
        });
        places
            .zip(&self.heights)
            .zip(0..)
            .map(|(((shared, column), &height), id)| shared.cell(id, column, height))
    }
}
