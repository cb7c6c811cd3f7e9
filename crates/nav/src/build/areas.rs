//! Merging cells into rectangles.

use std::collections::VecDeque;

use fragmind_game::MovementProfile;
use fragmind_world::Aabb;

use crate::grid::{Cell, CellId, Column, Footing, Grid, NONE, Side};
use crate::{Area, AreaId, Nav};

/// Rectangles grow from the most open floor outwards, which leaves the slivers along the walls, off the routes.
pub(super) fn merge(nav: &mut Nav, profile: &MovementProfile) {
    let grid = &mut nav.grid;
    measure_clearance(grid);
    for id in grid.ids() {
        grid[id].is_open = is_open_square(grid, id);
    }
    let mut order: Vec<CellId> = grid.ids().collect();
    order.sort_by_key(|&id| std::cmp::Reverse(grid[id].clearance));
    for seed in order {
        if grid[seed].area == NONE {
            let cells = grow(grid, seed, nav.areas.len() as AreaId);
            let bounds = Aabb::around(cells.iter().map(|&id| grid[id].origin));
            let centre = grid[grid.nearest_of(bounds.centre(), cells.into_iter()).unwrap_or(seed)].origin;
            let (footing, exits, entrances) = (grid[seed].footing, Vec::new(), Vec::new());
            let (pace, gate) = (pace(footing, profile), grid[seed].gate());
            nav.areas.push(Area {
                bounds,
                centre,
                is_reachable: false,
                footing,
                gate,
                pace,
                prospects: 0,
                exits,
                entrances,
            });
        }
    }
}

/// Seconds for each unit, with an allowance for what makes a place worth avoiding.
fn pace(footing: Footing, profile: &MovementProfile) -> f32 {
    let factors = [
        (Footing::CROUCH, 1.0 / profile.crouch_speed),
        (Footing::AFLOAT, 1.0 / profile.swim_speed),
        (Footing::SUBMERGED, 1.5 / profile.swim_speed),
        (Footing::DECK, 3.0),
        (Footing::AWKWARD, 3.0),
        (Footing::HARMFUL, 20.0),
    ];
    factors.iter().filter(|(kind, _)| footing.contains(*kind)).map(|(_, factor)| factor).product::<f32>()
        / profile.speed
}

fn measure_clearance(grid: &mut Grid) {
    let mut queue = VecDeque::new();
    for id in grid.ids() {
        let is_at_edge = grid[id].perils != 0 || grid[id].next.contains(&NONE);
        grid[id].clearance = if is_at_edge { 0 } else { u8::MAX };
        queue.extend(is_at_edge.then_some(id));
    }
    while let Some(id) = queue.pop_front() {
        let Cell { next, clearance, .. } = grid[id];
        for next in next.into_iter().filter(|&next| next != NONE) {
            if grid[next].clearance > clearance.saturating_add(1) {
                grid[next].clearance = clearance + 1;
                queue.push_back(next);
            }
        }
    }
}

fn is_open_square(grid: &Grid, id: CellId) -> bool {
    let corners = || {
        let (east, north) = (grid.joined(id, Side::EAST)?, grid.joined(id, Side::NORTH)?);
        let far = grid.joined(east, Side::NORTH).filter(|&far| grid.joined(north, Side::EAST) == Some(far))?;
        Some([id, east, north, far])
    };
    let is_plain = |cell: &Cell| cell.perils == 0 && (cell.footing - Footing::SWIM).is_empty();
    corners().is_some_and(|corners| corners.iter().all(|&corner| is_plain(&grid[corner])))
}

/// Adds whole rows on each side in turn for as long as any fits, and returns the cells taken.
fn grow(grid: &mut Grid, seed: CellId, area: AreaId) -> Vec<CellId> {
    grid[seed].area = area;
    let mut cells = vec![seed];
    // For each side, the cell at its right end, looking out.
    let mut corners = [seed; 4];
    let mut open = Side::ALL.to_vec();
    while !open.is_empty() {
        open.retain(|&side| {
            let known = cells.len();
            if add_row(grid, corners[side.index()], side, &mut cells).is_none() {
                cells.truncate(known);
                return false;
            }
            cells[known..].iter().for_each(|&id| grid[id].area = area);
            (corners[side.index()], corners[side.left().index()]) = (cells[known], cells[cells.len() - 1]);
            true
        });
    }
    cells
}

/// Appends the cells beyond one side of a rectangle, if they are free, alike, in its tile and joined all along.
fn add_row(grid: &Grid, corner: CellId, side: Side, cells: &mut Vec<CellId>) -> Option<()> {
    let own = &grid[corner];
    let tile = |cell: &Cell| Column::nearest(cell.origin).tile();
    let is_alike =
        |cell: &Cell| (cell.area, cell.footing, cell.mover, tile(cell)) == (NONE, own.footing, own.mover, tile(own));
    // Squeezed cells are out of line with each other, so a straight walk between two of them is not assured.
    let (mut inner, mut previous) = (Some(corner).filter(|_| !own.footing.contains(Footing::SQUEEZED)), None);
    inner?;
    while let Some(id) = inner {
        let outer = grid.joined(id, side).filter(|&outer| is_alike(&grid[outer]))?;
        if previous.is_some_and(|previous| grid.joined(previous, side.left()) != Some(outer)) {
            return None;
        }
        cells.push(outer);
        previous = Some(outer);
        let is_further = |next: &CellId| grid[*next].area == own.area;
        inner = grid[id].towards(side.left()).filter(is_further);
    }
    Some(())
}
