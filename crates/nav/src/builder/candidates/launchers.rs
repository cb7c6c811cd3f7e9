//! Jump pads and teleporters: how to get into each, and where steering can take a player next.

use fragmind_movement::Body;
use fragmind_world::{Aabb, TriggerId, Vec3, flat};

use super::{CandidateKind, LinkCandidate};
use crate::builder::flight::Flight;
use crate::builder::flood_fill::FloodFill;
use crate::builder::level_query::{Boundary, LevelQuery};
use crate::builder::plan::Plan;
use crate::builder::reach_in_air::{self, inset};
use crate::builder::sampling::distant_targets;
use crate::graph::LinkKind;
use crate::grid::{CELL_SIZE, Direction, Grid};
use crate::ids::CellId;
use crate::parallel::flat_map_in_order;
use crate::traversal::Action;

/// The entrances on one side of a launcher lie at least this far apart.
const MIN_ENTRANCE_SPACING: f32 = 160.0;
/// One traversal may take this many further launchers in a row.
const MAX_CHAIN_LENGTH: usize = 5;

/// Adds the flights that start in `new_cells` to `flights`, and returns where they can end.
pub(super) fn find(
    query: &LevelQuery<'_>,
    flood: &FloodFill<'_>,
    new_cells: &[CellId],
    flights: &mut Vec<Flight>,
) -> Vec<LinkCandidate> {
    let grid = &*flood.grid;
    let first_new_flight = flights.len();
    let walk_ins = walk_in_plans(query, flood, new_cells);
    let walked_in = flat_map_in_order(query.level, walk_ins, 1, |plan| {
        Flight::simulate(query, grid, plan)
    });
    add_flights(flights, walked_in, grid);

    let mut first_to_continue = first_new_flight;
    for round in 0..MAX_CHAIN_LENGTH {
        let to_continue = &flights[first_to_continue..];
        if round > 0 && to_continue.is_empty() {
            break;
        }
        let may_start_in = |cell: CellId| {
            round == 0 && new_cells.binary_search(&cell).is_ok() && !grid[cell].is_harmful()
        };
        let mut found = flat_map_in_order(query.level, 0..query.level.triggers.len(), 1, |index| {
            let launcher = index as TriggerId;
            let is_entered = flights
                .iter()
                .any(|flight| flight.body.launcher == Some(launcher));
            if is_entered {
                None
            } else {
                enter_through_air(query, grid, launcher, may_start_in, to_continue)
            }
        });
        // A flight that runs into the next launcher by itself goes on from there.
        found.extend(
            to_continue
                .iter()
                .filter(|flight| flight.is_primary)
                .filter_map(|flight| {
                    let coast = Action::EnterLauncher
                        .with_target(flight.body.origin)
                        .without_steering();
                    Flight::simulate(query, grid, flight.plan.then(coast))
                }),
        );
        first_to_continue = flights.len();
        add_flights(flights, found, grid);
    }
    flat_map_in_order(query.level, first_new_flight..flights.len(), 1, |index| {
        find_landings(query, grid, &flights[index], index)
    })
}

/// Adds flights, and makes each primary unless one from near by through the same launcher is.
fn add_flights(flights: &mut Vec<Flight>, new_flights: Vec<Flight>, grid: &Grid) {
    const MIN_PRIMARY_SPACING: f32 = 2.0 * MIN_ENTRANCE_SPACING;

    for mut flight in new_flights {
        let start = grid[flight.plan.start].origin;
        flight.is_primary = !flights.iter().any(|other| {
            other.is_primary
                && other.body.launcher == flight.body.launcher
                && grid[other.plan.start].origin.distance(start) < MIN_PRIMARY_SPACING
        });
        flights.push(flight);
    }
}

/// Returns the origins at which a player sets a trigger off.
fn trigger_bounds(query: &LevelQuery<'_>, trigger: TriggerId) -> Aabb {
    query.touching_origins(query.level.triggers[usize::from(trigger)].volume.bounds)
}

/// Returns a flight from a harmless launcher that is entered by a jump, a drop, a swim or one of
/// `flights`.
fn enter_through_air(
    query: &LevelQuery<'_>,
    grid: &Grid,
    launcher: TriggerId,
    may_start_in: impl Fn(CellId) -> bool,
    flights: &[Flight],
) -> Option<Flight> {
    let trigger = &query.level.triggers[usize::from(launcher)];
    if !trigger.launches() || trigger.hurts() {
        return None;
    }
    reach_in_air::plans(
        query,
        grid,
        may_start_in,
        flights,
        trigger_bounds(query, launcher),
        Action::EnterLauncher,
    )
    .into_iter()
    .filter_map(|plan| Flight::simulate(query, grid, plan))
    .find(|flight| flight.body.launcher == Some(launcher))
}

/// A cell from which one step leads into a launcher.
#[derive(Clone, Copy)]
struct Entrance {
    side: LauncherSide,
    cell: CellId,
    /// How far the cell is from the middle of that side.
    distance_from_middle: f32,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct LauncherSide {
    launcher: TriggerId,
    /// The direction in which a player walks in.
    direction: Direction,
}

/// Returns plans to walk into each launcher that `new_cells` border on, from the middle of each of
/// its sides outwards.
fn walk_in_plans(query: &LevelQuery<'_>, flood: &FloodFill<'_>, new_cells: &[CellId]) -> Vec<Plan> {
    const TARGET_MARGIN: f32 = 3.0 * CELL_SIZE;

    let grid = &*flood.grid;
    let mut entrances = find_entrances(query, flood, new_cells);
    entrances.sort_by(|a, b| {
        a.side
            .cmp(&b.side)
            .then(a.distance_from_middle.total_cmp(&b.distance_from_middle))
    });
    let mut plans = Vec::new();
    for on_one_side in entrances.chunk_by(|a, b| a.side == b.side) {
        let mut chosen: Vec<Vec3> = Vec::new();
        for &Entrance { side, cell, .. } in on_one_side {
            let origin = grid[cell].origin;
            if chosen
                .iter()
                .any(|other| other.distance(origin) < MIN_ENTRANCE_SPACING)
            {
                continue;
            }
            chosen.push(origin);
            let interior = inset(trigger_bounds(query, side.launcher), TARGET_MARGIN);
            let enter =
                Action::EnterLauncher.with_target(interior.nearest(origin).with_z(origin.z));
            let start = grid.walk_by(cell, -side.direction.heading() * CELL_SIZE);
            plans.push(Plan::new(LinkKind::Walk, start, vec![enter]));
        }
    }
    plans
}

fn find_entrances(
    query: &LevelQuery<'_>,
    flood: &FloodFill<'_>,
    cells: &[CellId],
) -> Vec<Entrance> {
    let mut entrances = Vec::new();
    for &cell in cells {
        for direction in Direction::ALL {
            if let Some(Boundary::Launcher(launcher)) = flood.boundary(cell, direction) {
                let to_centre = trigger_bounds(query, launcher).centre() - flood.grid[cell].origin;
                let distance_from_middle = to_centre.dot(direction.left().heading()).abs();
                entrances.push(Entrance {
                    side: LauncherSide {
                        launcher,
                        direction,
                    },
                    cell,
                    distance_from_middle,
                });
            }
        }
    }
    entrances
}

/// Simulates a flight unsteered, and steered in every direction if that could matter.
fn find_landings(
    query: &LevelQuery<'_>,
    grid: &Grid,
    flight: &Flight,
    flight_index: usize,
) -> Vec<LinkCandidate> {
    const MIN_STEERABLE_SECONDS: f32 = 0.5;
    const MAX_STEERING_DELAYS: usize = 2;

    let mut search = LandingSearch {
        query,
        grid,
        flight,
        flight_index,
        candidates: Vec::new(),
    };
    let unsteered_seconds = search.fly(flight.body.origin, f32::INFINITY);
    let should_steer = unsteered_seconds
        .is_none_or(|seconds| flight.is_primary && seconds > MIN_STEERABLE_SECONDS);
    if should_steer {
        for delay in flight
            .steering_delays(query.profile)
            .take(MAX_STEERING_DELAYS)
        {
            for target in distant_targets(flight.body.origin) {
                search.fly(target, delay);
            }
        }
    }
    search.candidates
}

struct LandingSearch<'a> {
    query: &'a LevelQuery<'a>,
    grid: &'a Grid,
    flight: &'a Flight,
    flight_index: usize,
    candidates: Vec<LinkCandidate>,
}

impl LandingSearch<'_> {
    /// Simulates the flight, and adds its landing and, for a primary flight, the floors that it
    /// passes over. Returns the time in the air if it lands safely.
    fn fly(&mut self, target: Vec3, steering_delay_seconds: f32) -> Option<f32> {
        const SAMPLE_SPACING: f32 = 3.0 * CELL_SIZE;

        let flight = self.flight;
        let plan = flight.plan.then(
            Action::Land
                .with_target(target)
                .with_steering_delay(steering_delay_seconds),
        );
        let mut last_sample = flight.body.origin;
        let simulation = plan.run_to_rest(self.query, self.grid, |body| {
            let is_in_this_flight = body.launches == flight.body.launches;
            if flight.is_primary
                && is_in_this_flight
                && flat(body.origin - last_sample).length() > SAMPLE_SPACING
            {
                last_sample = body.origin;
                self.add_floor_under(body);
            }
        })?;
        self.candidates.push(LinkCandidate {
            start: plan.start,
            end: self.query.resting_place(&simulation.body)?,
            estimated_seconds: simulation.seconds,
            kind: CandidateKind::Simulated(Box::new(plan)),
            is_essential: steering_delay_seconds.is_infinite(),
        });
        Some(simulation.seconds - flight.seconds)
    }

    fn add_floor_under(&mut self, body: &Body) {
        let Some(floor) = self
            .query
            .fall(&self.query.standing_tracer(None), body.origin)
            .landing()
        else {
            return;
        };
        let launched = &self.flight.body;
        let air_seconds = self
            .query
            .profile
            .flight_time(launched.velocity.z, floor.z - launched.origin.z)
            .unwrap_or(0.0);
        let kind = CandidateKind::SteeredFlight(self.flight_index);
        self.candidates.push(LinkCandidate::new(
            self.flight.plan.start,
            floor,
            self.flight.seconds + air_seconds,
            kind,
        ));
    }
}
