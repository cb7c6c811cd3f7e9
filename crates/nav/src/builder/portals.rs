//! Links between areas that touch.

use fragmind_world::{Vec3, flat};

use super::level_query::LevelQuery;
use super::pace::Pace;
use crate::graph::{Connection, Link, LinkKind, Nav};
use crate::grid::{Cell, CellFlags, Direction, Grid};
use crate::ids::{AreaId, CellId, LinkId};
use crate::traversal::{Action, COARSE_TICK_SECONDS, TraversalController};

/// The costs that are added for crossing right beside a drop, and for wading into harm.
const LEDGE_COST_SECONDS: f32 = 0.25;
const HARM_COST_SECONDS: f32 = 5.0;
/// A tight gap is taken at about this fraction of the running speed.
const TIGHT_SPEED_FRACTION: f32 = 0.5;
const MIN_CELLS_PER_BATCH: usize = 256;
const WORK_PER_LINK: usize = 4;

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

/// Adds the portals into and out of `new_areas`, whose cells are `cells`. Returns their ids.
pub(super) async fn add_links(
    nav: &mut Nav,
    query: &LevelQuery<'_>,
    pace: &Pace,
    cells: &[CellId],
    new_areas: &[AreaId],
) -> Vec<LinkId> {
    let has_old_areas = nav.areas.len() > new_areas.len();
    let portals_at = |index: usize| {
        let grid = &nav.grid;
        let cell = cells[index];
        let exits = Direction::ALL.map(|direction| (cell, direction));
        let entrances = has_old_areas.then(|| grid.cells_leading_into(cell));
        let entrances_from_old_areas = entrances
            .into_iter()
            .flatten()
            .filter(|&(near, _)| new_areas.binary_search(&grid[near].area).is_err());
        let crossings = exits.into_iter().chain(entrances_from_old_areas);
        Vec::from_iter(
            crossings.filter_map(|(near, direction)| portal_from(nav, query, near, direction)),
        )
    };
    let links = pace
        .flat_map(query.level, cells.len(), MIN_CELLS_PER_BATCH, portals_at)
        .await;
    let mut ids = Vec::new();
    for link in links {
        ids.push(nav.add_link(link));
        pace.spend_and_yield(WORK_PER_LINK).await;
    }
    ids
}

/// Returns the portal of a border, if `near` is the cell at its right end.
fn portal_from(
    nav: &Nav,
    query: &LevelQuery<'_>,
    near: CellId,
    direction: Direction,
) -> Option<Link> {
    let grid = &nav.grid;
    let far = grid[near].neighbour(direction)?;
    let enters_forbidden = grid[far].is_forbidden() && !grid[near].is_forbidden();
    if grid[near].area == grid[far].area || enters_forbidden {
        return None;
    }
    let border = border_starting_at(grid, CellPair { near, far }, direction)?;
    make_portal(nav, query, &border, direction)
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
fn make_portal(
    nav: &Nav,
    query: &LevelQuery<'_>,
    border: &[CellPair],
    direction: Direction,
) -> Option<Link> {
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

    let is_tight = (near.flags | far.flags).contains(CellFlags::TIGHT);
    let bends = if is_tight {
        query.find_bends(near, far, direction)?
    } else {
        Vec::new()
    };
    let door_entered = far.door().filter(|&door| near.door() != Some(door));
    let mut crossing_seconds = time_crossing(query, near, &bends, far, DoorState::AsFound);
    let mut locked_door = None;
    if crossing_seconds.is_none() && door_entered.is_some() {
        crossing_seconds = time_crossing(query, near, &bends, far, DoorState::HeldOpen);
        locked_door = door_entered;
    }
    let seconds_at_area_cost =
        near.origin.distance(far.origin) * nav.area(near.area).seconds_per_unit;
    let mut crossing_seconds = crossing_seconds?;
    if is_tight && door_entered.is_none() {
        // The simulation starts from a standstill, which a bot that is under way does not.
        crossing_seconds = seconds_at_area_cost / TIGHT_SPEED_FRACTION;
    }
    let cost_seconds = crossing_seconds.max(seconds_at_area_cost) + risk_cost_seconds(near, far);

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
        connection: Connection::Portal {
            span,
            locked_door,
            bends,
        },
    })
}

/// Returns the time that it takes to run from one cell into the next, if that can be done.
fn time_crossing(
    query: &LevelQuery<'_>,
    near: &Cell,
    bends: &[Vec3],
    far: &Cell,
    door_state: DoorState,
) -> Option<f32> {
    const MAX_SECONDS: f32 = 2.0;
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
    let crouch = near.needs_crouch() || far.needs_crouch();
    let line_ups = bends.iter().map(|&bend| Action::LineUp.with_target(bend));
    let steps: Vec<_> = line_ups
        .chain([action.with_target(far.origin)])
        .map(|step| step.with_crouch(crouch))
        .collect();
    let max_seconds = if far.door().is_some() {
        MAX_SECONDS_AT_DOOR
    } else {
        MAX_SECONDS
    };
    let controller = TraversalController::new(&simulation.body);
    simulation
        .run(controller, &steps, max_seconds, |_| {})
        .ok()?;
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
