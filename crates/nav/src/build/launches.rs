//! Jump pads and teleporters: how to get into each, and where steering can take a player afterwards.

use std::ops::Range;

use fragmind_game::MovementProfile;
use fragmind_movement::Body;
use fragmind_world::{Aabb, Angles, TriggerId, Vec3, flat};

use super::approach;
use super::flood::Flood;
use super::hop::{Hop, Way};
use super::proof::Plan;
use super::terrain::{Edge, Terrain};
use crate::LinkKind;
use crate::course::Action;
use crate::grid::{CellId, Footing, Grid, SPACING, Side};
use crate::threads::gather;

/// Ways in from one side lie at least this far apart.
const ENTRY_SPREAD: f32 = 160.0;
/// Launchers in a row that one course may take.
const LONGEST_CHAIN: usize = 5;

/// A course as far as a launch.
pub(super) struct Flight {
    pub plan: Plan,
    /// Just after the launch.
    body: Body,
    seconds: f32,
    /// It is the first of its launcher, and explores all the ways to steer on behalf of the others.
    is_pioneer: bool,
}

impl Flight {
    fn of(terrain: &Terrain<'_>, grid: &Grid, mut plan: Plan) -> Option<Self> {
        let trial = plan.start(terrain, grid, |_| {})?;
        let teleports = terrain.level.triggers[usize::from(trial.body.launcher?)].teleports();
        if !matches!(plan.kind, LinkKind::JumpPad | LinkKind::Teleporter) {
            plan.kind = if teleports { LinkKind::Teleporter } else { LinkKind::JumpPad };
        }
        // A wind works slowly, so the flight is judged by about the speed that it will have given.
        let wind = trial.body.wind;
        let body = Body {
            velocity: trial.body.velocity + wind.with_z((wind.z - terrain.profile.gravity).max(0.0)),
            ..trial.body
        };
        Some(Self { plan, body, seconds: trial.seconds, is_pioneer: false })
    }

    /// From the launch, or only near the top, which clears an overhang.
    pub fn steering_delays(&self, profile: &MovementProfile) -> impl Iterator<Item = f32> + use<> {
        let to_apex = self.body.velocity.z / profile.gravity;
        [0.0, 0.5 * to_apex, 0.85 * to_apex].into_iter().take(if to_apex > 0.4 { 3 } else { 1 })
    }

    /// Where an unsteered flight comes down through a height, or its apex if it stays below.
    pub fn position_at_height(&self, profile: &MovementProfile, z: f32) -> Vec3 {
        let seconds = profile.flight_time(self.body.velocity.z, z - self.body.origin.z);
        (self.body.origin + self.body.velocity * seconds.unwrap_or(self.body.velocity.z / profile.gravity)).with_z(z)
    }

    /// Whether steering could take the flight into `spot`, if nothing is in the way.
    pub fn may_reach(&self, profile: &MovementProfile, spot: Aabb, rising: bool) -> bool {
        let (origin, velocity) = (self.body.origin, self.body.velocity);
        let is_near = |z: f32| {
            let Some(falling) = profile.flight_time(velocity.z, z - origin.z) else { return false };
            let seconds = if rising { 2.0 * velocity.z / profile.gravity - falling } else { falling };
            let unsteered = origin + velocity * seconds;
            let leeway = 0.5 * profile.air_control() * seconds * seconds + SPACING;
            seconds > 0.0 && flat(spot.nearest(unsteered) - unsteered).length() < leeway
        };
        self.is_pioneer && [spot.min.z, spot.centre().z, spot.max.z].into_iter().any(is_near)
    }
}

#[derive(Default)]
pub(super) struct Launches {
    pub flights: Vec<Flight>,
}

impl Launches {
    /// The hops that start with a launch from the `fresh` cells.
    pub fn hops(&mut self, terrain: &Terrain<'_>, flood: &Flood, fresh: Range<CellId>) -> Vec<Hop> {
        let (grid, first) = (&flood.grid, self.flights.len());
        let walk_ins = walk_ins(terrain, flood, fresh.clone());
        self.admit(gather(terrain.level, walk_ins, 1, |plan| Flight::of(terrain, grid, plan)), grid);
        let mut continued = first;
        for round in 0..LONGEST_CHAIN {
            let flights = &self.flights[std::mem::replace(&mut continued, self.flights.len())..];
            let may_start =
                |cell: CellId| round == 0 && fresh.contains(&cell) && !grid[cell].footing.contains(Footing::HARMFUL);
            let enter = |(id, trigger): (usize, &fragmind_world::Trigger)| {
                let is_entered = self.flights.iter().any(|flight| flight.body.launcher == Some(id as TriggerId));
                if is_entered || !trigger.launches() || trigger.hurts() || (round > 0 && flights.is_empty()) {
                    return None;
                }
                let spot = trigger.volume.bounds.touched_by(&terrain.profile.standing);
                let plans = approach::plans(terrain, grid, may_start, flights, spot, Action::Launch).into_iter();
                plans
                    .filter_map(|plan| Flight::of(terrain, grid, plan))
                    .find(|flight| flight.body.launcher == Some(id as TriggerId))
            };
            let mut found = gather(terrain.level, Vec::from_iter(terrain.level.triggers.iter().enumerate()), 1, enter);
            // A flight that runs into the next launcher by itself goes on from there.
            let onwards = |flight: &Flight| {
                Flight::of(terrain, grid, flight.plan.then(Action::Launch.at(flight.body.origin).coasting()))
            };
            found.extend(flights.iter().filter(|flight| flight.is_pioneer).filter_map(onwards));
            self.admit(found, grid);
        }
        let explore = |index: usize| explore(terrain, grid, &self.flights[index], index);
        gather(terrain.level, first..self.flights.len(), 1, explore)
    }

    fn admit(&mut self, flights: Vec<Flight>, grid: &Grid) {
        for mut flight in flights {
            let start = |flight: &Flight| grid[flight.plan.start].origin;
            let is_twin = |other: &Flight| {
                other.is_pioneer
                    && other.body.launcher == flight.body.launcher
                    && start(other).distance(start(&flight)) < 2.0 * ENTRY_SPREAD
            };
            flight.is_pioneer = !self.flights.iter().any(is_twin);
            self.flights.push(flight);
        }
    }
}

/// Plans to walk into each launcher that the fresh cells border on, from the middle of each of its sides.
fn walk_ins(terrain: &Terrain<'_>, flood: &Flood, fresh: Range<CellId>) -> Vec<Plan> {
    let grid = &flood.grid;
    let spot =
        |id: TriggerId| terrain.level.triggers[usize::from(id)].volume.bounds.touched_by(&terrain.profile.standing);
    let mut entries: Vec<(TriggerId, Side, CellId)> = Vec::new();
    for cell in fresh {
        let edges = Side::ALL.into_iter().zip(flood.edges[cell as usize]);
        entries.extend(
            edges.filter_map(|(side, edge)| if let Edge::Launcher(id) = edge? { Some((id, side, cell)) } else { None }),
        );
    }
    let off_centre = |&(id, side, cell): &(TriggerId, Side, CellId)| {
        (spot(id).centre() - grid[cell].origin).dot(side.left().heading()).abs()
    };
    entries.sort_by(|a, b| (a.0, a.1).cmp(&(b.0, b.1)).then(off_centre(a).total_cmp(&off_centre(b))));
    let mut plans = Vec::new();
    for of_one_side in entries.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
        let mut chosen: Vec<Vec3> = Vec::new();
        for &(id, side, cell) in of_one_side {
            let origin = grid[cell].origin;
            if chosen.iter().all(|other| other.distance(origin) >= ENTRY_SPREAD) {
                chosen.push(origin);
                let core = spot(id).grown(-(spot(id).size() * 0.5).min(Vec3::splat(3.0 * SPACING)));
                let start = grid.walk(cell, origin, origin - side.heading() * SPACING).last;
                plans.push(Plan::new(
                    LinkKind::Walk,
                    start,
                    vec![Action::Launch.at(core.nearest(origin).with_z(origin.z))],
                ));
            }
        }
    }
    plans
}

/// Flies a launch unsteered and steered every way, and offers each landing and each floor passed over.
fn explore(terrain: &Terrain<'_>, grid: &Grid, flight: &Flight, index: usize) -> Vec<Hop> {
    let (profile, walker) = (terrain.profile, terrain.walker(None, false));
    let (from, launches) = (flight.plan.start, flight.body.launches);
    let mut hops = Vec::new();
    let mut fly = |aim: Vec3, delay: f32| {
        let plan = flight.plan.then(Action::Land.at(aim).steering_after(delay));
        let mut sampled = flight.body.origin;
        let flown = plan.fly(terrain, grid, |body| {
            if flight.is_pioneer && body.launches == launches && flat(body.origin - sampled).length() > 3.0 * SPACING {
                sampled = body.origin;
                if let Ok(to) = terrain.fall(&walker, body.origin) {
                    let fall = profile.flight_time(flight.body.velocity.z, to.z - flight.body.origin.z);
                    hops.push(Hop { from, to, seconds: flight.seconds + fall.unwrap_or(0.0), way: Way::Flight(index) });
                }
            }
        })?;
        let way = Way::Known { plan: Box::new(plan), essential: delay.is_infinite() };
        hops.push(Hop { from, to: terrain.resting_place(&flown.body)?, seconds: flown.seconds, way });
        Some(flown.seconds - flight.seconds)
    };
    let unsteered = fly(flight.body.origin, f32::INFINITY);
    if unsteered.is_none_or(|seconds| flight.is_pioneer && seconds > 0.5) {
        for delay in flight.steering_delays(profile).take(2) {
            for octant in 0..8_u8 {
                fly(flight.body.origin + Angles::level(f32::from(octant) * 45.0).heading() * 16_384.0, delay);
            }
        }
    }
    hops
}
