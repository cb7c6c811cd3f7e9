//! Where each point lies.

use fragmind::native::{Angles, Machinery, Vec3};
use fragmind_bot::Venue;
use fragmind_world::{Aabb, Collision, Contents, Hit, Marks, Waypoint, WaypointId, Waypoints, Ways};

use super::{Lint, Rule};
use crate::faults::place;

/// A standing player's origin is this far above the floor.
const STANDING: f32 = 24.0;
/// The guide asks for 5 to 10 more.
const LOWEST: f32 = STANDING + 4.0;
const LEDGE_GAP: f32 = 12.0;
/// How far from its Endpoint an item is looked for, and a special from a pathway.
pub(super) const ITEM_RANGE: f32 = 200.0;

pub(super) fn check(waypoints: &Waypoints, venue: &Venue, lint: &mut Lint) {
    let machinery = Machinery::new(&venue.level, 0.0);
    for (id, point) in waypoints.live() {
        let is_buried = |at: Vec3| !venue.level.collision.contents(at + Vec3::Z, Contents::SOLID).is_empty();
        if let Some(camp) = point.camp.filter(|&camp| is_buried(camp)) {
            let problem = format!("its camp at {} is inside a wall or the floor", place(camp));
            lint.at_point(Rule::IN_SOLID, point, problem, "move view_ofs into the open");
        }
        if is_buried(point.origin) {
            lint.at_point(Rule::IN_SOLID, point, "it is inside a wall or the floor", "move it into the open");
            continue;
        }
        if !is_wet(venue, point.origin) {
            check_floor(point, &machinery.scene(&venue.level), venue.game.movement.step_height, lint);
        }
        if waypoints.may_end_at(id) {
            check_item(point, venue, lint);
        } else if point.item_class().is_some() && is_in_endless_loop(waypoints, id) {
            lint.at_point(
                Rule::ITEM_OUT_OF_REACH,
                point,
                "its item pathway goes round and never ends",
                "end it at an Endpoint by the item",
            );
        }
        check_swimming(
            point,
            waypoints.links().filter(|&(_, to)| to == id).map(|(from, _)| &waypoints[from]),
            venue,
            lint,
        );
    }
}

/// True for the first point of such a loop.
fn is_in_endless_loop(waypoints: &Waypoints, id: WaypointId) -> bool {
    let mut ways = Ways::default();
    ways.survey(waypoints, Some(id), |_| true);
    let onwards = || waypoints.live().filter(|&(other, _)| ways.length_to(other).is_some());
    let is_own = |(other, point): (WaypointId, &Waypoint)| {
        other >= id && !waypoints.may_end_at(other) && point.item_code == waypoints[id].item_code
    };
    onwards().all(is_own) && onwards().any(|(other, _)| waypoints.next(other).contains(&id))
}

fn check_floor(point: &Waypoint, scene: &impl Collision, step: f32, lint: &mut Lint) {
    let probe = |from: Vec3, by: Vec3| scene.sweep(from, from + by, &Aabb::POINT, Contents::SOLID);
    let floor = probe(point.origin + Vec3::Z, Vec3::NEG_Z * (STANDING + Waypoint::REACH_DISTANCE));
    let height = point.origin.z - floor.end.z;
    if floor.hit.is_some() && height < LOWEST - 0.5 {
        let problem = format!("it is only {:.0} above the floor, so low things hide it", height.max(0.0));
        lint.at_point(
            Rule::TOO_LOW,
            point,
            problem,
            "put it 5 to 10 above a standing player's origin, or about 32 above the floor",
        );
    }
    let has_drop = |side: &f32| {
        let beside = probe(point.origin, Angles::level(*side).heading() * LEDGE_GAP);
        beside.hit.is_none() && probe(beside.end, Vec3::NEG_Z * (height + step + 1.0)).hit.is_none()
    };
    let ledge = (0..8_u8).map(|turn| f32::from(turn) * 45.0).find(has_drop);
    if let Some(side) = ledge.filter(|_| floor.hit == Some(Hit::World) && point.jump().is_none()) {
        let problem = format!("the floor ends within {LEDGE_GAP} units, towards angle {side}");
        lint.at_point(Rule::NEAR_LEDGE, point, problem, "move it back from the ledge, or make it a jump");
    }
}

fn check_item(endpoint: &Waypoint, venue: &Venue, lint: &mut Lint) {
    let Some(class) = endpoint.item_class() else { return };
    let (level, item) = (&venue.level, venue.game.item_id(class));
    let distance = |at: &Vec3| at.distance(endpoint.origin);
    let places = (0..).zip(&level.pickups).filter(|&(pickup, _)| item.is_some() && venue.item_id(pickup) == item);
    let places: Vec<Vec3> =
        places.filter(|&(pickup, _)| venue.nav.obstacle(pickup).is_none()).map(|(_, pickup)| pickup.origin).collect();
    if places.iter().any(|at| distance(at) <= ITEM_RANGE && level.collision.line_of_sight(endpoint.origin, *at)) {
        return;
    }
    let problem = match places.iter().map(distance).min_by(f32::total_cmp) {
        None => format!("its pathway leads to {class}, and the map has none that can be got to"),
        Some(..=ITEM_RANGE) => format!("the {class} near it is out of its sight"),
        Some(distance) => format!("the nearest {class} is {distance:.0} units away"),
    };
    lint.at_point(
        Rule::ITEM_OUT_OF_REACH,
        endpoint,
        problem,
        "end the pathway within 200 units of the item, and in sight of it",
    );
}

/// The flag is acted on when a point is read, so it is the way there that must be wet.
fn check_swimming<'a>(point: &Waypoint, before: impl Iterator<Item = &'a Waypoint>, venue: &Venue, lint: &mut Lint) {
    const SAMPLES: u8 = 32;
    let is_over_water = |at: Vec3| {
        let bottom = venue.level.collision.sweep(at, at - Vec3::Z * 256.0, &Aabb::POINT, Contents::SOLID).end;
        (is_wet(venue, at) || is_wet(venue, bottom + Vec3::Z * STANDING)).then_some(at.z - bottom.z)
    };
    let crosses_water = |from: Vec3| {
        (0..=SAMPLES).any(|step| is_over_water(from.lerp(point.origin, f32::from(step) / f32::from(SAMPLES))).is_some())
    };
    let remedy = "put swim_flag on the point that is swum to, not on the one before it";
    if point.marks.contains(Marks::SWIM) {
        if !before.map(|from| from.origin).chain([point.origin]).any(crosses_water) {
            lint.at_point(Rule::MISPLACED_SWIM_FLAG, point, "it has a swim_flag, but the way to it is dry", remedy);
        }
    } else if let Some(depth) = is_over_water(point.origin).filter(|&depth| depth > STANDING + Waypoint::REACH_DISTANCE)
        && is_wet(venue, point.origin - Vec3::Z * STANDING)
    {
        let problem = format!("it is {depth:.0} above the bottom, out of a wader's reach, and has no swim_flag");
        lint.at_point(Rule::MISPLACED_SWIM_FLAG, point, problem, remedy);
    }
}

fn is_wet(venue: &Venue, at: Vec3) -> bool {
    !venue.level.collision.contents(at, Contents::WATER | Contents::SLIME).is_empty()
}
