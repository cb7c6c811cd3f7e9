//! The check that an item pathway ends near its item, and in sight of it.

use fragmind_bot::Venue;
use fragmind_world::{Vec3, Waypoint, WaypointId, WaypointSearch, Waypoints};

use super::finding::LintReport;
use super::rule::Rule;

/// A bot looks this far for an item from an Endpoint, and for a special from a pathway.
pub(super) const ITEM_SEARCH_RANGE: f32 = 200.0;

pub(super) fn check(waypoints: &Waypoints, id: WaypointId, venue: &Venue, report: &mut LintReport) {
    let waypoint = &waypoints[id];
    let Some(class) = waypoint.item_class() else {
        return;
    };
    if waypoints.may_end_at(id) {
        check_endpoint(waypoint, class, venue, report);
    } else if starts_endless_loop(waypoints, id) {
        let problem = "its item pathway goes round and never ends";
        report.add_at_waypoint(
            Rule::ITEM_OUT_OF_REACH,
            waypoint,
            problem,
            "end it at an Endpoint by the item",
        );
    }
}

fn check_endpoint(endpoint: &Waypoint, class: &str, venue: &Venue, report: &mut LintReport) {
    let items = reachable_item_positions(class, venue);
    let has_item_in_reach = items.iter().any(|&item| {
        item.distance(endpoint.origin) <= ITEM_SEARCH_RANGE
            && venue.level.collision.line_of_sight(endpoint.origin, item)
    });
    if has_item_in_reach {
        return;
    }
    let nearest_distance = items
        .iter()
        .map(|item| item.distance(endpoint.origin))
        .min_by(f32::total_cmp);
    let problem = match nearest_distance {
        None => format!("its pathway leads to {class}, and the map has none that can be got to"),
        Some(distance) if distance <= ITEM_SEARCH_RANGE => {
            format!("the {class} near it is out of its sight")
        }
        Some(distance) => format!("the nearest {class} is {distance:.0} units away"),
    };
    let remedy = "end the pathway within 200 units of the item, and in sight of it";
    report.add_at_waypoint(Rule::ITEM_OUT_OF_REACH, endpoint, &problem, remedy);
}

fn reachable_item_positions(class: &str, venue: &Venue) -> Vec<Vec3> {
    let Some(item) = venue.game.item_id(class) else {
        return Vec::new();
    };
    (0..venue.level.pickups.len())
        .filter(|&pickup| {
            venue.item_id(pickup) == Some(item) && venue.nav.unreachable_reason(pickup).is_none()
        })
        .map(|pickup| venue.level.pickups[pickup].origin)
        .collect()
}

/// Tells whether the pathway from `start` comes back to it, without ending or leaving its item.
/// This holds only for the loop's first waypoint, so that a loop is reported once.
fn starts_endless_loop(waypoints: &Waypoints, start: WaypointId) -> bool {
    let mut search = WaypointSearch::default();
    search.search(waypoints, Some(start), |_| true);

    let mut leads_back = false;
    for (id, waypoint) in waypoints
        .live()
        .filter(|&(id, _)| search.length_to(id).is_some())
    {
        if id < start
            || waypoints.may_end_at(id)
            || waypoint.item_code != waypoints[start].item_code
        {
            return false;
        }
        leads_back |= waypoints.successors(id).contains(&start);
    }
    leads_back
}
