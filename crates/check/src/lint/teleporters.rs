//! The checks that each teleporter is entered by a jump from an Endpoint a little way in front of
//! it.

use fragmind_bot::Venue;
use fragmind_world::{Aabb, Vec3, Waypoints, flat};

use super::finding::LintReport;
use super::links::{LinkWalk, endpoints};
use super::rule::Rule;

/// A player on the way to an Endpoint that is nearer than this to a teleporter is teleported first.
const MIN_ENDPOINT_GAP: f32 = 32.0;
/// A player is level with a teleporter within this height of it.
const MAX_HEIGHT_DIFFERENCE: f32 = 40.0;
/// A link that passes this near to a teleporter takes a player's body into it.
const PLAYER_RADIUS: f32 = 16.0;
/// A walk that was teleported has entered a teleporter this near to its start, or this near if it
/// began with a jump.
const MAX_WALK_IN_GAP: f32 = 4.0 * MIN_ENDPOINT_GAP;
const MAX_JUMP_IN_DISTANCE: f32 = 256.0;

const MISSING_ENDPOINT_REMEDY: &str =
    "end a pathway 40 or 50 units in front of it, at an Endpoint that jumps in";

pub(super) fn check(
    walks: &[LinkWalk<'_>],
    waypoints: &Waypoints,
    venue: &Venue,
    report: &mut LintReport,
) {
    for trigger in venue
        .level
        .triggers
        .iter()
        .filter(|trigger| trigger.teleports())
    {
        check_teleporter(trigger.volume.bounds, walks, waypoints, venue, report);
    }
}

fn check_teleporter(
    teleporter: Aabb,
    walks: &[LinkWalk<'_>],
    waypoints: &Waypoints,
    venue: &Venue,
    report: &mut LintReport,
) {
    let mut is_used = false;
    for endpoint in endpoints(waypoints) {
        let gap = horizontal_gap(teleporter, endpoint.origin);
        if gap < MIN_ENDPOINT_GAP {
            is_used = true;
            let problem =
                format!("it is {gap:.0} units from a teleporter, which takes a bot first");
            let remedy = "move it 40 or 50 units back, and let it jump in";
            report.add_at_waypoint(Rule::ENDPOINT_NEAR_TELEPORTER, endpoint, &problem, remedy);
        }
    }
    for walk in walks.iter().filter(|walk| enters(walk, teleporter)) {
        is_used = true;
        if let Some(next) = walk.to {
            let problem = format!(
                "it leads through a teleporter, and then on to {}",
                next.name
            );
            report.add_at_waypoint(
                Rule::TELEPORTER_WITHOUT_ENDPOINT,
                walk.from,
                &problem,
                MISSING_ENDPOINT_REMEDY,
            );
        }
    }
    if !is_used && is_reachable(venue, teleporter) {
        report.add_at_position(
            Rule::TELEPORTER_WITHOUT_ENDPOINT,
            "trigger_teleport",
            teleporter.centre(),
            "no pathway leads into this teleporter",
            MISSING_ENDPOINT_REMEDY,
        );
    }
}

fn is_reachable(venue: &Venue, teleporter: Aabb) -> bool {
    venue
        .nav
        .area_near(teleporter.centre())
        .is_some_and(|area| venue.nav.area(area).is_reachable)
}

/// Returns the gap between a teleporter and a player who is level with it, or else infinity.
fn horizontal_gap(teleporter: Aabb, origin: Vec3) -> f32 {
    let offset = teleporter.nearest(origin) - origin;
    if offset.z.abs() < MAX_HEIGHT_DIFFERENCE {
        flat(offset).length()
    } else {
        f32::INFINITY
    }
}

fn enters(walk: &LinkWalk<'_>, teleporter: Aabb) -> bool {
    let start = walk.from.origin;
    let touch_box = teleporter.grown(Vec3::splat(PLAYER_RADIUS));
    let crosses_it = walk
        .to
        .is_some_and(|to| touch_box.entry(start, to.origin).is_some());
    if crosses_it {
        return true;
    }
    let was_teleported = walk.result.is_ok_and(|walked| walked.was_teleported);
    let could_jump_in = walk.from.jump_velocity().is_some()
        && teleporter.nearest(start).distance(start) < MAX_JUMP_IN_DISTANCE;
    let could_walk_in = horizontal_gap(teleporter, start) < MAX_WALK_IN_GAP;
    was_teleported && (could_jump_in || could_walk_in)
}
