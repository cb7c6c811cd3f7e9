//! Links between areas that touch.

use fragmind_world::{Vec3, flat};

use super::level_query::LevelQuery;
use crate::graph::{Connection, Link, LinkKind, Nav};
use crate::grid::{Cell, Direction, Grid};
use crate::ids::{AreaId, CellId};
use crate::parallel::flat_map_in_order;
use crate::traversal::{Action, COARSE_TICK_SECONDS};

/// The costs that are added for crossing right beside a drop, and for wading into harm.
const LEDGE_COST_SECONDS: f32 = 0.25;
const HARM_COST_SECONDS: f32 = 5.0;
const MIN_CELLS_PER_BATCH: usize = 256;

/// Two neighbouring cells on either side of a border.
#[derive(Clone, Copy)]
struct CellPair {
    near: CellId,
    far: CellId,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum DoorState {
    AsFound,
    HeldOpen,
}

/// Adds the portals that have, on either side, an area with an id of `first_new_area` or more.
pub(super) fn add_links(nav: &mut Nav, query: &LevelQuery<'_>, first_new_area: AreaId) {
    let portal_from = |cell: CellId, direction: Direction| {
        let grid = &nav.grid;
        let first = CellPair {
            near: cell,
            far: grid[cell].neighbour(direction)?,
        };
        let near_area = grid[first.near].area;
        let far_area = grid[first.far].area;
        if near_area == far_area || near_area.max(far_area) < first_new_area {
            return None;
        }
        make_portal(nav, query, &border_starting_at(grid, first, direction)?)
    };
    let links = flat_map_in_order(query.level, nav.grid.ids(), MIN_CELLS_PER_BATCH, |cell| {
        Direction::ALL
            .into_iter()
            .filter_map(move |direction| portal_from(cell, direction))
    });
    for link in links {
        nav.add_link(link);
    }
}

/// Returns the pairs along a border that is crossed in `direction`, if `first` is at its right end.
fn border_starting_at(grid: &Grid, first: CellPair, direction: Direction) -> Option<Vec<CellPair>> {
    let next_pair = |pair: CellPair, along: Direction| {
        let next_in_area = |id: CellId| {
            grid[id]
                .neighbour(along)
                .filter(|&next| grid[next].area == grid[id].area)
        };
        let near = next_in_area(pair.near)?;
        let far = next_in_area(pair.far)?;
        (grid[near].neighbour(direction) == Some(far)).then_some(CellPair { near, far })
    };
    if next_pair(first, direction.right()).is_some() {
        return None;
    }
    Some(std::iter::successors(Some(first), |&pair| next_pair(pair, direction.left())).collect())
}

/// Returns the link across a border, if a simulated player gets across its middle.
fn make_portal(nav: &Nav, query: &LevelQuery<'_>, border: &[CellPair]) -> Option<Link> {
    let grid = &nav.grid;
    // Keeping a cell away from either end takes routes round corners and drops with room to spare.
    let border = if border.len() >= 3 {
        &border[1..border.len() - 1]
    } else {
        border
    };
    let middle = border[border.len() / 2];
    let near = &grid[middle.near];
    let far = &grid[middle.far];

    let door_entered = far.door().filter(|&door| near.door() != Some(door));
    let mut crossing_seconds = time_crossing(query, near, far, DoorState::AsFound);
    let mut locked_door = None;
    if crossing_seconds.is_none() && door_entered.is_some() {
        crossing_seconds = time_crossing(query, near, far, DoorState::HeldOpen);
        locked_door = door_entered;
    }
    let seconds_at_area_cost =
        near.origin.distance(far.origin) * nav.area(near.area).seconds_per_unit;
    let cost_seconds = crossing_seconds?.max(seconds_at_area_cost) + risk_cost_seconds(near, far);

    let start = &grid[border[0].near];
    let end = &grid[border[0].far];
    let span = grid[border[border.len() - 1].near].origin - start.origin;
    Some(Link {
        kind: if door_entered.is_some() {
            LinkKind::Door
        } else {
            kind_without_door(near, far)
        },
        from: start.area,
        to: end.area,
        start: start.origin,
        end: end.origin,
        cost_seconds,
        connection: Connection::Portal { span, locked_door },
    })
}

/// Returns the time that it takes to run from one cell into the next, if that can be done.
fn time_crossing(
    query: &LevelQuery<'_>,
    near: &Cell,
    far: &Cell,
    door_state: DoorState,
) -> Option<f32> {
    const MAX_SECONDS: f32 = 1.5;
    const MAX_SECONDS_AT_DOOR: f32 = 8.0;

    let mut simulation = query.simulate_from(near, 0.0, COARSE_TICK_SECONDS);
    if door_state == DoorState::HeldOpen {
        simulation.machinery = query.machinery_for(far, 0.0);
    }
    let is_plain_run = (near.flags | far.flags).is_empty();
    if is_plain_run {
        simulation.body.velocity =
            flat(far.origin - near.origin).normalize_or(Vec3::X) * query.profile.speed;
    }
    let action = far.door().map_or(Action::Walk, Action::EnterDoor);
    let step = action
        .with_target(far.origin)
        .with_crouch(near.needs_crouch() || far.needs_crouch());
    let max_seconds = if far.door().is_some() {
        MAX_SECONDS_AT_DOOR
    } else {
        MAX_SECONDS
    };
    simulation.run_step(step, max_seconds).ok()?;
    Some(simulation.seconds)
}

fn risk_cost_seconds(near: &Cell, far: &Cell) -> f32 {
    if far.is_harmful() && !near.is_harmful() {
        HARM_COST_SECONDS
    } else if near.is_beside_hazard() || far.is_beside_hazard() {
        LEDGE_COST_SECONDS
    } else {
        0.0
    }
}

fn kind_without_door(near: &Cell, far: &Cell) -> LinkKind {
    const MIN_STEP_HEIGHT: f32 = 4.0;

    if near.is_water() || far.is_water() {
        LinkKind::Swim
    } else if near.needs_crouch() || far.needs_crouch() {
        LinkKind::Crouch
    } else if (far.origin.z - near.origin.z).abs() > MIN_STEP_HEIGHT {
        LinkKind::Step
    } else {
        LinkKind::Walk
    }
}
