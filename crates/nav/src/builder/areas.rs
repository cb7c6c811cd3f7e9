//! Merging cells into rectangular areas.

use std::cmp::Reverse;
use std::collections::{BTreeMap, VecDeque};

use fragmind_game::MovementProfile;
use fragmind_world::Aabb;

use super::level_query::LevelQuery;
use super::pace::Pace;
use crate::graph::{Area, Nav};
use crate::grid::{Cell, CellFlags, Column, Direction, Grid};
use crate::ids::{AreaId, CellId, NO_AREA};

/// Each pass over the cells of a tile counts as this much work for each cell.
const WORK_PER_CELL: usize = 3;

/// Makes areas of `cells`, which are all that have none. Returns the new areas' ids in order.
///
/// Rectangles grow from the most open floor outwards, which leaves the slivers along the walls and
/// off the routes.
pub(super) async fn merge_cells(
    nav: &mut Nav,
    query: &LevelQuery<'_>,
    pace: &Pace,
    cells: &[CellId],
) -> Vec<AreaId> {
    let mut cells_by_tile = BTreeMap::<_, Vec<CellId>>::new();
    for &id in cells {
        let tile = Column::nearest(nav.grid[id].origin).tile();
        cells_by_tile.entry(tile).or_default().push(id);
        pace.spend_and_yield(1).await;
    }
    let mut new_areas = Vec::new();
    for mut cells in cells_by_tile.into_values() {
        measure_clearance(&mut nav.grid, &cells);
        cells.sort_by_key(|&id| Reverse(nav.grid[id].clearance));
        pace.spend_and_yield(WORK_PER_CELL * cells.len()).await;

        for &id in &cells {
            let grid = &mut nav.grid;
            grid[id].clearance = grid[id].clearance.min(Cell::MAX_CLEARANCE);
            grid[id].has_open_square = is_open_square(grid, id);
            grid.refresh_offsets(id);
        }
        pace.spend_and_yield(WORK_PER_CELL * cells.len()).await;

        for &seed in &cells {
            if nav.grid[seed].area == NO_AREA {
                let id = nav.next_area_id();
                let members = grow_rectangle(&mut nav.grid, seed, id);
                nav.add_area(make_area(&nav.grid, seed, &members, query.profile));
                new_areas.push(id);
            }
        }
        pace.spend_and_yield(WORK_PER_CELL * cells.len()).await;
    }
    new_areas.sort_unstable();
    new_areas
}

fn make_area(grid: &Grid, seed: CellId, cells: &[CellId], profile: &MovementProfile) -> Area {
    let bounds = Aabb::around(cells.iter().map(|&id| grid[id].origin));
    let middle_cell = grid
        .nearest_of(bounds.centre(), cells.iter().copied())
        .unwrap_or(seed);
    let flags = grid[seed].flags;
    Area {
        bounds,
        centre: grid[middle_cell].origin,
        is_reachable: false,
        trick_needed: None,
        is_trap: false,
        is_removed: false,
        flags,
        door: grid[seed].door(),
        seconds_per_unit: seconds_per_unit(flags, profile) * grid[seed].cost_factor(),
        reachable_landmarks: 0,
        exits: Vec::new(),
        entrances: Vec::new(),
    }
}

/// Returns the cost of distance, with an allowance for what makes a place worth avoiding.
fn seconds_per_unit(flags: CellFlags, profile: &MovementProfile) -> f32 {
    const SUBMERGED_FACTOR: f32 = 1.5;
    const ON_MOVER_FACTOR: f32 = 3.0;
    const AVOID_FACTOR: f32 = 3.0;
    const HARMFUL_FACTOR: f32 = 20.0;

    let factor_if = |flag: CellFlags, factor: f32| if flags.contains(flag) { factor } else { 1.0 };
    let factor = factor_if(CellFlags::CROUCH, 1.0 / profile.crouch_speed)
        * factor_if(CellFlags::AFLOAT, 1.0 / profile.swim_speed)
        * factor_if(CellFlags::SUBMERGED, SUBMERGED_FACTOR / profile.swim_speed)
        * factor_if(CellFlags::ON_MOVER, ON_MOVER_FACTOR)
        * factor_if(CellFlags::AVOID, AVOID_FACTOR)
        * factor_if(CellFlags::HARMFUL, HARMFUL_FACTOR);
    factor / profile.speed
}

/// Fills in the distance from the edge of the floor (the distance field in Recast) for `cells`,
/// which are those of one tile that have no area.
fn measure_clearance(grid: &mut Grid, cells: &[CellId]) {
    let is_at_edge = |cell: &Cell| cell.is_beside_hazard() || cell.edge_count() > 0;
    let mut queue = VecDeque::new();
    for &id in cells {
        let is_next_to_edge = grid[id]
            .all_neighbours()
            .any(|next| is_at_edge(&grid[next]));
        grid[id].clearance = if is_at_edge(&grid[id]) {
            0
        } else if is_next_to_edge {
            queue.push_back(id);
            1
        } else {
            u8::MAX
        };
    }
    // Other cells have at most the greatest clearance that is kept, so this stays among `cells`.
    while let Some(id) = queue.pop_front() {
        let neighbour_clearance = grid[id].clearance.saturating_add(1);
        for neighbour in grid[id].all_neighbours() {
            if grid[neighbour].clearance > neighbour_clearance {
                grid[neighbour].clearance = neighbour_clearance;
                queue.push_back(neighbour);
            }
        }
    }
}

fn is_open_square(grid: &Grid, south_west: CellId) -> bool {
    let is_open =
        |cell: &Cell| !cell.is_beside_hazard() && (cell.flags - CellFlags::WATER).is_empty();
    square_corners(grid, south_west)
        .is_some_and(|corners| corners.iter().all(|&corner| is_open(&grid[corner])))
}

/// Returns the corners of a square, if a player can walk both ways along each of its sides.
fn square_corners(grid: &Grid, south_west: CellId) -> Option<[CellId; 4]> {
    let south_east = grid.two_way_neighbour(south_west, Direction::EAST)?;
    let north_west = grid.two_way_neighbour(south_west, Direction::NORTH)?;
    let north_east = grid.two_way_neighbour(south_east, Direction::NORTH)?;
    let is_closed = grid.two_way_neighbour(north_west, Direction::EAST) == Some(north_east);
    is_closed.then_some([south_west, south_east, north_west, north_east])
}

/// Adds whole rows on each side in turn for as long as any fits, and returns the cells taken.
fn grow_rectangle(grid: &mut Grid, seed: CellId, area: AreaId) -> Vec<CellId> {
    grid[seed].area = area;
    let mut cells = vec![seed];
    // Tight cells are out of line with each other, so a straight walk between two may fail.
    if grid[seed].flags.contains(CellFlags::TIGHT) {
        return cells;
    }
    // For each side, this holds the cell at its right end as seen from inside.
    let mut corners = [seed; 4];
    let mut can_grow = [true; 4];
    while can_grow.contains(&true) {
        for side in Direction::ALL {
            if !can_grow[side.index()] {
                continue;
            }
            let row_start = cells.len();
            let has_grown = append_row(grid, corners[side.index()], side, &mut cells);
            if !has_grown {
                can_grow[side.index()] = false;
                continue;
            }
            let row = &cells[row_start..];
            for &id in row {
                grid[id].area = area;
            }
            corners[side.index()] = row[0];
            corners[side.left().index()] = row[row.len() - 1];
        }
    }
    cells
}

/// Appends the cells beyond one side of a rectangle, if they are all free, like it, in its tile and
/// connected. Returns whether they are.
fn append_row(grid: &Grid, corner: CellId, side: Direction, cells: &mut Vec<CellId>) -> bool {
    let model = &grid[corner];
    let tile = |cell: &Cell| Column::nearest(cell.origin).tile();
    let can_join = |cell: &Cell| {
        cell.area == NO_AREA
            && cell.flags == model.flags
            && cell.mover == model.mover
            && cell.cost_quarters == model.cost_quarters
            && tile(cell) == tile(model)
    };
    let next_along_side = |&id: &CellId| {
        grid[id]
            .neighbour(side.left())
            .filter(|&next| grid[next].area == model.area)
    };

    let row_start = cells.len();
    let mut previous: Option<CellId> = None;
    for inner in std::iter::successors(Some(corner), next_along_side) {
        if let Some(outer) = grid.two_way_neighbour(inner, side)
            && can_join(&grid[outer])
            && previous
                .is_none_or(|previous| grid.two_way_neighbour(previous, side.left()) == Some(outer))
        {
            cells.push(outer);
            previous = Some(outer);
        } else {
            cells.truncate(row_start);
            return false;
        }
    }
    true
}
