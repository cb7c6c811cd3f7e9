//! The checks of what the waypoints leave out: spawn points, stretches of floor, health and
//! specials.

use fragmind_bot::Venue;
use fragmind_game::ItemEffect;
use fragmind_world::{Vec3, WaypointLayout, Waypoints};

use super::finding::LintReport;
use super::item_pathways::ITEM_SEARCH_RANGE;
use super::rule::Rule;

/// A pathway should start within this distance of each spawn point.
const MAX_SPAWN_DISTANCE: f32 = 768.0;
/// A bot on a link looks around for items about once in this distance.
const LOOK_AROUND_SPACING: f32 = 24.0;

pub(super) fn check(waypoints: &Waypoints, venue: &Venue, report: &mut LintReport) {
    check_spawn_points(waypoints, venue, report);
    check_floors(waypoints, venue, report);
    check_specials(waypoints, venue, report);
}

fn check_spawn_points(waypoints: &Waypoints, venue: &Venue, report: &mut LintReport) {
    for (index, spawn) in venue.level.spawns.iter().enumerate() {
        let is_usable = spawn.in_play && venue.nav.spawn_area(index).is_some();
        if is_usable && !has_pathway_start_near(waypoints, venue, spawn.origin) {
            report.add_at_position(
                Rule::SPAWN_WITHOUT_PATHWAY,
                "spawn point",
                spawn.origin,
                "no Waypoint is near and in sight, only Endpoints at most",
                "start a pathway here",
            );
        }
    }
}

fn has_pathway_start_near(waypoints: &Waypoints, venue: &Venue, origin: Vec3) -> bool {
    waypoints.live().any(|(id, waypoint)| {
        let is_endpoint = waypoints.successors(id).is_empty();
        !is_endpoint
            && waypoint.origin.distance(origin) < MAX_SPAWN_DISTANCE
            && waypoint.is_seen_from(origin, &*venue.level.collision)
    })
}

fn check_floors(waypoints: &Waypoints, venue: &Venue, report: &mut LintReport) {
    // A Battle Grounds soldier who sees no navpoint finds a route to the nearest.
    if waypoints.layout == WaypointLayout::Navpoints {
        return;
    }
    for blind_spot in venue.nav.blind_spots(&venue.level, waypoints) {
        let side = blind_spot.floor_area.sqrt();
        let problem = format!(
            "no General Waypoint is in sight of about {side:.0} by {side:.0} units of floor"
        );
        let remedy = "lead a general pathway through here";
        report.add_at_position(
            Rule::UNCOVERED_AREA,
            "floor",
            blind_spot.middle,
            &problem,
            remedy,
        );
    }
}

fn check_specials(waypoints: &Waypoints, venue: &Venue, report: &mut LintReport) {
    for (index, pickup) in venue.level.pickups.iter().enumerate() {
        let Some((item, _)) = venue.item(index) else {
            continue;
        };
        let is_taken_on_the_fly = matches!(
            item.gives,
            ItemEffect::Health { .. } | ItemEffect::Powerup(_) | ItemEffect::Holdable(_)
        );
        if !is_taken_on_the_fly || venue.nav.unreachable_reason(index).is_some() {
            continue;
        }
        let is_passed = waypoints.links().any(|(from, to)| {
            link_passes(
                venue,
                waypoints[from].origin,
                waypoints[to].origin,
                pickup.origin,
            )
        });
        if !is_passed {
            report.add_at_position(
                Rule::SPECIAL_OFF_PATH,
                &pickup.classname,
                pickup.origin,
                "no pathway passes in sight of it within 200 units, so bots never take it",
                "lead a pathway past it",
            );
        }
    }
}

/// Tells whether a bot that goes from `start` to `end` comes near enough to notice an item.
fn link_passes(venue: &Venue, start: Vec3, end: Vec3, item: Vec3) -> bool {
    let step_count = (start.distance(end) / LOOK_AROUND_SPACING).ceil().max(1.0);
    (0..=step_count as u32).any(|step| {
        let position = start.lerp(end, step as f32 / step_count);
        position.distance(item) < ITEM_SEARCH_RANGE
            && venue.level.collision.line_of_sight(position, item)
    })
}
