//! The checks of where each waypoint lies: in the open, high enough, and back from ledges.

use fragmind::native::Machinery;
use fragmind_bot::Venue;
use fragmind_world::{Aabb, Angles, Collision, Contents, Hit, Vec3, Waypoint, Waypoints};

use super::finding::LintReport;
use super::item_pathways;
use super::rule::Rule;
use super::swimming::{self, MAX_REACHABLE_HEIGHT, STANDING_ORIGIN_HEIGHT, is_in_water};

/// The guide asks for 5 to 10 units more than a standing player's origin has.
const MIN_HEIGHT: f32 = STANDING_ORIGIN_HEIGHT + 4.0;
const HEIGHT_TOLERANCE: f32 = 0.5;
const MIN_LEDGE_DISTANCE: f32 = 12.0;
const LEDGE_PROBE_YAWS_DEGREES: [f32; 8] = [0.0, 45.0, 90.0, 135.0, 180.0, 225.0, 270.0, 315.0];
/// Probes are moved this far off a surface, so that a waypoint that lies just on the floor is not
/// in it.
const SURFACE_CLEARANCE: f32 = 1.0;

pub(super) fn check(waypoints: &Waypoints, venue: &Venue, report: &mut LintReport) {
    let machinery = Machinery::new(&venue.level, 0.0);
    let scene = machinery.scene(&venue.level);
    for (id, waypoint) in waypoints.live() {
        if let Some(camp) = waypoint.camp
            && is_in_solid(venue, camp)
        {
            let problem = format!(
                "its camp at {} is inside a wall or the floor",
                venue.level.provenance.coordinates(camp)
            );
            report.add_at_waypoint(
                Rule::IN_SOLID,
                waypoint,
                &problem,
                "move view_ofs into the open",
            );
        }
        if is_in_solid(venue, waypoint.origin) {
            let problem = "it is inside a wall or the floor";
            report.add_at_waypoint(Rule::IN_SOLID, waypoint, problem, "move it into the open");
            continue;
        }
        if !is_in_water(venue, waypoint.origin) {
            check_floor(waypoint, &scene, venue.game.movement.step_height, report);
        }
        item_pathways::check(waypoints, id, venue, report);
        swimming::check(waypoints, id, venue, report);
    }
}

fn is_in_solid(venue: &Venue, position: Vec3) -> bool {
    let probe = position + Vec3::Z * SURFACE_CLEARANCE;
    !venue
        .level
        .collision
        .contents(probe, Contents::SOLID)
        .is_empty()
}

fn check_floor(
    waypoint: &Waypoint,
    scene: &impl Collision,
    step_height: f32,
    report: &mut LintReport,
) {
    let start = waypoint.origin + Vec3::Z * SURFACE_CLEARANCE;
    let floor = scene.sweep(
        start,
        start + Vec3::NEG_Z * MAX_REACHABLE_HEIGHT,
        &Aabb::POINT,
        Contents::SOLID,
    );
    let height = waypoint.origin.z - floor.end.z;
    if floor.hit.is_some() && height < MIN_HEIGHT - HEIGHT_TOLERANCE {
        let problem = format!(
            "it is only {:.0} above the floor, so low things hide it",
            height.max(0.0)
        );
        let remedy = "put it 5 to 10 above a standing player's origin, or about 32 above the floor";
        report.add_at_waypoint(Rule::TOO_LOW, waypoint, &problem, remedy);
    }

    // A waypoint on a mover, or one with a jump, may well be at an edge.
    if floor.hit != Some(Hit::World) || waypoint.jump_velocity().is_some() {
        return;
    }
    let max_floor_depth = height + step_height + SURFACE_CLEARANCE;
    let ledge_yaw = LEDGE_PROBE_YAWS_DEGREES
        .into_iter()
        .find(|&yaw| has_ledge_towards(scene, waypoint.origin, yaw, max_floor_depth));
    if let Some(yaw) = ledge_yaw {
        let problem =
            format!("the floor ends within {MIN_LEDGE_DISTANCE} units, towards angle {yaw}");
        let remedy = "move it back from the ledge, or make it a jump";
        report.add_at_waypoint(Rule::NEAR_LEDGE, waypoint, &problem, remedy);
    }
}

/// Tells whether there is neither a wall nor a floor a short way from `origin` in this direction.
fn has_ledge_towards(scene: &impl Collision, origin: Vec3, yaw: f32, max_floor_depth: f32) -> bool {
    let trace = |start: Vec3, offset: Vec3| {
        scene.sweep(start, start + offset, &Aabb::POINT, Contents::SOLID)
    };
    let sideways = trace(origin, Angles::level(yaw).heading() * MIN_LEDGE_DISTANCE);
    sideways.hit.is_none()
        && trace(sideways.end, Vec3::NEG_Z * max_floor_depth)
            .hit
            .is_none()
}
