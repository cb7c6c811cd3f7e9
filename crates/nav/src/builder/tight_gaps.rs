//! Finding the openings that the body fits but the columns miss: narrow doors, corridors, stairs
//! and ledges, at any offset and angle.
//!
//! The places where the body fits form a thin band through such an opening. That band must cross
//! the borders between columns, so those are searched finely. The band is followed from border to
//! border until it leads somewhere new, and each column on the way gets a cell where it is entered.

use fragmind_world::{Aabb, Contents};

use super::flood_fill::FloodFill;
use super::level_query::{Boundary, LevelQuery};
use crate::grid::{CELL_SIZE, Cell, CellFlags, Column, Direction, Grid, SAME_FLOOR_HEIGHT};
use crate::ids::CellId;

/// A band is followed for this many columns. If it still skirts known floor then, it is only the
/// fringe of that floor.
const SEARCH_RADIUS_COLUMNS: u32 = 2;
/// A cell that the grid leads to within this many columns needs no gap to get to.
const DETOUR_RADIUS_COLUMNS: u32 = SEARCH_RADIUS_COLUMNS + 1;

/// One step through a gap, into the next column.
#[derive(Clone, Copy)]
pub(super) struct GapStep {
    pub direction: Direction,
    /// This is a copy if the grid has a cell there already.
    pub cell: Cell,
    pub is_two_way: bool,
}

/// A column that the search has got to.
struct Visit {
    cell: Cell,
    /// The index of the visit before, and the direction from there. The start has none.
    came_from: Option<(usize, Direction)>,
}

/// Returns the steps from a cell through a gap, if one leads to floor that is new or out of reach.
pub(super) fn find(flood: &FloodFill<'_>, start: CellId) -> Option<Vec<GapStep>> {
    if !may_be_at_gap(flood, start) {
        return None;
    }
    let grid = &*flood.grid;
    let start_column = Column::nearest(grid[start].origin);
    let connected = cells_connected_near(grid, start);
    let mut visits = vec![Visit {
        cell: grid[start],
        came_from: None,
    }];
    let mut index = 0;
    while let Some(&Visit { cell, .. }) = visits.get(index) {
        for direction in Direction::ALL {
            let column = Column::nearest(cell.origin).next(direction);
            let is_visited = visits
                .iter()
                .any(|visit| Column::nearest(visit.cell.origin) == column);
            if is_visited
                || cell.neighbour(direction).is_some()
                || column.steps_to(start_column) > SEARCH_RADIUS_COLUMNS
            {
                continue;
            }
            let known_at = |z: f32| grid.cell_at_height(column, z, SAME_FLOOR_HEIGHT);
            let is_connected_at = |z: f32| known_at(z).is_some_and(|id| connected.contains(&id));
            if is_connected_at(cell.origin.z) {
                continue;
            }
            let Some(entry) = flood.query.cross_border(&cell, direction) else {
                continue;
            };
            if is_connected_at(entry.origin.z) || (entry.is_harmful() && !cell.is_harmful()) {
                continue;
            }
            let known = known_at(entry.origin.z).map(|id| grid[id]);
            if known.is_some_and(|known| flood.query.find_bends(&cell, &known, direction).is_none())
            {
                continue;
            }
            visits.push(Visit {
                cell: known.unwrap_or(entry),
                came_from: Some((index, direction)),
            });
            let skirts_known_floor = connected
                .iter()
                .any(|&id| Column::nearest(grid[id].origin).steps_to(column) <= 1);
            if known.is_some() || !skirts_known_floor {
                return Some(steps_to_last(flood.query, &visits));
            }
        }
        index += 1;
    }
    None
}

/// Rules out the cells along a straight ledge or a solid wall, which are most of the edge.
fn may_be_at_gap(flood: &FloodFill<'_>, id: CellId) -> bool {
    let cell = &flood.grid[id];
    let edge_count = cell.edge_count();
    if edge_count == 0 || cell.flags.contains(CellFlags::HARMFUL) {
        return false;
    }
    let has_hole_in_wall = |direction: Direction| {
        flood.boundary(id, direction) == Some(Boundary::Wall)
            && is_open_ahead(flood.query, cell, direction, CELL_SIZE)
    };
    edge_count > 1
        || cell.flags.contains(CellFlags::TIGHT)
        || Direction::ALL.into_iter().any(has_hole_in_wall)
}

/// Returns `false` if no body can get `distance` ahead of the centre of the cell's column, at any
/// sideways offset. One ray is enough: the body is wider than a column, so it would hit that too.
pub(super) fn is_open_ahead(
    query: &LevelQuery<'_>,
    cell: &Cell,
    direction: Direction,
    distance: f32,
) -> bool {
    const HEADROOM: f32 = 1.0;

    let collider = query.profile.collider(true);
    let half_width = collider.bounds.max.x;
    let body_reach = match collider.capsule() {
        Some(_) => (half_width.powi(2) - (CELL_SIZE / 2.0).powi(2))
            .max(0.0)
            .sqrt(),
        None => half_width,
    };
    let height = cell.origin.z + collider.bounds.max.z - HEADROOM;
    let start = Column::nearest(cell.origin).at_height(height);
    let heading = direction.heading();
    // From an off-centre cell, the middle of the column may be in a wall that the body clears.
    let from = if cell.flags.contains(CellFlags::TIGHT) {
        start + heading * CELL_SIZE / 2.0
    } else {
        start
    };
    let to = start + heading * (distance + body_reach);
    let collision = &query.level.collision;
    collision
        .sweep(from, to, &Aabb::POINT, Contents::STOPS_PLAYERS)
        .hit
        .is_none()
}

/// Lists the cells that a player can walk to from `start` without going far from it.
fn cells_connected_near(grid: &Grid, start: CellId) -> Vec<CellId> {
    let start_column = Column::nearest(grid[start].origin);
    let mut cells = vec![start];
    let mut index = 0;
    while let Some(&cell) = cells.get(index) {
        for neighbour in grid[cell].all_neighbours() {
            let column = Column::nearest(grid[neighbour].origin);
            if column.steps_to(start_column) <= DETOUR_RADIUS_COLUMNS && !cells.contains(&neighbour)
            {
                cells.push(neighbour);
            }
        }
        index += 1;
    }
    cells
}

fn steps_to_last(query: &LevelQuery<'_>, visits: &[Visit]) -> Vec<GapStep> {
    let mut steps = Vec::new();
    let mut visit = &visits[visits.len() - 1];
    while let Some((index, direction)) = visit.came_from {
        let previous = &visits[index];
        let way_back = query.find_bends(&visit.cell, &previous.cell, direction.opposite());
        steps.push(GapStep {
            direction,
            cell: visit.cell,
            is_two_way: way_back.is_some(),
        });
        visit = previous;
    }
    steps.reverse();
    steps
}
