//! The check that `swim_flag` is on the waypoints that are swum to, and on no others.

use fragmind_bot::Venue;
use fragmind_world::{Aabb, Contents, Marks, Vec3, Waypoint, WaypointId, Waypoints};

use super::finding::LintReport;
use super::rule::Rule;

/// A standing player's origin is this far above the floor.
pub(super) const STANDING_ORIGIN_HEIGHT: f32 = 24.0;
/// A player on the floor reaches a waypoint up to this far above it.
pub(super) const MAX_REACHABLE_HEIGHT: f32 = STANDING_ORIGIN_HEIGHT + Waypoint::REACH_DISTANCE;

const BOTTOM_PROBE_DEPTH: f32 = 256.0;
/// A link is cut into this many steps, and tested for water at each.
const STEPS_PER_LINK: u8 = 32;
const REMEDY: &str = "put swim_flag on the point that is swum to, not on the one before it";

/// A bot acts on the flag as soon as it reads the waypoint, so it is the way there that must be
/// wet.
pub(super) fn check(waypoints: &Waypoints, id: WaypointId, venue: &Venue, report: &mut LintReport) {
    let waypoint = &waypoints[id];
    if waypoint.marks.contains(Marks::SWIM) {
        if !is_approached_through_water(waypoints, id, venue) {
            let problem = "it has a swim_flag, but the way to it is dry";
            report.add_at_waypoint(Rule::MISPLACED_SWIM_FLAG, waypoint, problem, REMEDY);
        }
        return;
    }

    let has_wet_feet = is_in_water(venue, waypoint.origin - Vec3::Z * STANDING_ORIGIN_HEIGHT);
    if has_wet_feet
        && let Some(height) = height_above_pool_bottom(venue, waypoint.origin)
        && height > MAX_REACHABLE_HEIGHT
    {
        let problem = format!(
            "it is {height:.0} above the bottom, out of a wader's reach, and has no swim_flag"
        );
        report.add_at_waypoint(Rule::MISPLACED_SWIM_FLAG, waypoint, &problem, REMEDY);
    }
}

pub(super) fn is_in_water(venue: &Venue, position: Vec3) -> bool {
    !venue
        .level
        .collision
        .contents(position, Contents::WATER | Contents::SLIME)
        .is_empty()
}

/// Tells whether there is water at the waypoint, or along any link that leads to it.
fn is_approached_through_water(waypoints: &Waypoints, id: WaypointId, venue: &Venue) -> bool {
    let end = waypoints[id].origin;
    let link_starts = waypoints
        .links()
        .filter(|&(_, to)| to == id)
        .map(|(from, _)| waypoints[from].origin);
    link_starts
        .chain([end])
        .any(|start| crosses_water(venue, start, end))
}

fn crosses_water(venue: &Venue, start: Vec3, end: Vec3) -> bool {
    (0..=STEPS_PER_LINK).any(|step| {
        let position = start.lerp(end, f32::from(step) / f32::from(STEPS_PER_LINK));
        height_above_pool_bottom(venue, position).is_some()
    })
}

/// Returns how far `position` is above the bottom, if it is in water or over it.
fn height_above_pool_bottom(venue: &Venue, position: Vec3) -> Option<f32> {
    let probe_end = position - Vec3::Z * BOTTOM_PROBE_DEPTH;
    let bottom = venue
        .level
        .collision
        .sweep(position, probe_end, &Aabb::POINT, Contents::SOLID)
        .end;
    let wader_origin = bottom + Vec3::Z * STANDING_ORIGIN_HEIGHT;
    if is_in_water(venue, position) || is_in_water(venue, wader_origin) {
        Some(position.z - bottom.z)
    } else {
        None
    }
}
