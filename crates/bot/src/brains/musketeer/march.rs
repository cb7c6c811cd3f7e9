//! Following a map's navpoints. Where those end, the navigation takes over.

use fragmind_nav::Goal;
use fragmind_world::{Navpoint, Team, Vec3, WaypointId, WaypointLayout};

use super::soldier::Soldier;
use crate::objectives::{nearest_open_point, open_point_at};

const NAVPOINT_TIMEOUT_SECONDS: f32 = 45.0;
/// A navpoint is in sight if the place this far above it is.
const NAVPOINT_SIGHT_HEIGHT: f32 = 16.0;
/// A soldier who has no navpoint picks up the items within this distance.
const ITEM_RANGE: f32 = 300.0;
const UNREACHABLE_ITEM_SECONDS: f32 = 20.0;

/// Picks the navpoint to start from. After a fight the old one may be anywhere, but one that is
/// still in sight keeps the soldier on its branch.
pub(super) fn start_march(soldier: &mut Soldier<'_, '_>) {
    let waypoints = &soldier.bot.venue.level.waypoints;
    let old_navpoint = soldier
        .blackboard
        .navpoint
        .filter(|&id| is_in_sight(soldier, waypoints[id].origin));
    let first = old_navpoint.or_else(|| nearest_navpoint(soldier));
    head_for(soldier, first);
}

pub(super) fn march(soldier: &mut Soldier<'_, '_>) {
    match soldier.blackboard.navpoint {
        Some(id) => march_to_navpoint(soldier, id),
        None => roam(soldier),
    }
}

fn march_to_navpoint(soldier: &mut Soldier<'_, '_>, id: WaypointId) {
    let venue = soldier.bot.venue;
    let waypoint = &venue.level.waypoints[id];
    let radius = waypoint
        .navpoint
        .as_ref()
        .map_or(0.0, |navpoint| navpoint.radius);
    let centre = venue
        .nav
        .floor_near(waypoint.origin)
        .unwrap_or(waypoint.origin);
    // Each soldier steers for a spot of its own, so a wide point spreads a column out.
    let spot = soldier
        .blackboard
        .destination
        .unwrap_or_else(|| random_spot_within(soldier, centre, radius));

    let is_inside = centre.distance(soldier.position()) < radius.max(Navpoint::MIN_RADIUS);
    if !is_inside {
        let is_underway = soldier.go_to(spot);
        if is_underway && soldier.bot.time <= soldier.blackboard.deadline {
            return;
        }
    }

    let is_reached = is_inside || spot.distance(soldier.position()) < Navpoint::MIN_RADIUS;
    soldier.bot.decision.reached = is_reached.then_some(id);
    let next = soldier.blackboard.next_navpoint;
    head_for(soldier, next);
    // The soldier keeps moving until its next thought picks a spot.
    if is_inside && let Some(next) = next {
        soldier.go_to(venue.level.waypoints[next].origin);
        soldier.blackboard.destination = None;
    }
}

fn random_spot_within(soldier: &mut Soldier<'_, '_>, centre: Vec3, radius: f32) -> Vec3 {
    let direction = soldier.bot.random.horizontal_direction();
    let share_of_radius = soldier.bot.random.fraction().sqrt();
    soldier
        .bot
        .venue
        .nav
        .walk_towards(centre, centre + direction * radius * share_of_radius)
}

/// Goes to a nearby item, or else to the nearest flag to capture, or else anywhere.
fn roam(soldier: &mut Soldier<'_, '_>) {
    if let Some((loot, _)) = soldier.bot.best_nearby_item(ITEM_RANGE) {
        let progress = soldier.bot.travel(loot.goal());
        if progress.has_failed() {
            soldier.bot.ignore_item(loot, UNREACHABLE_ITEM_SECONDS);
        }
        return;
    }
    // The way to one flag may lead nearer to another, so the soldier keeps to the one that it has chosen.
    let destination = soldier.blackboard.destination;
    let flag = destination
        .and_then(|place| open_point_at(soldier.bot, place))
        .or_else(|| nearest_open_point(soldier.bot))
        .map(|flag| flag.origin);
    let reachable_flag = flag.filter(|&flag| soldier.bot.is_worth_going_to(flag));
    let place = reachable_flag
        .or(soldier.blackboard.destination)
        .unwrap_or_else(|| soldier.bot.wander_destination());
    let is_underway = soldier.go_to(place);
    if !is_underway
        || soldier
            .bot
            .path_follower
            .progress_to(Goal::Place(place))
            .has_failed()
    {
        soldier.blackboard.destination = None;
    }
}

/// Sets off for a navpoint, which itself decides what comes after it.
fn head_for(soldier: &mut Soldier<'_, '_>, navpoint: Option<WaypointId>) {
    let waypoints = &soldier.bot.venue.level.waypoints;
    let team = soldier.bot.status.team.unwrap_or(Team::Red);
    let next =
        navpoint.and_then(|id| waypoints.next_for_team(id, team, soldier.bot.random.fraction()));
    soldier.blackboard.navpoint = navpoint;
    soldier.blackboard.next_navpoint = if next == navpoint { None } else { next };
    soldier.blackboard.destination = None;
    soldier.blackboard.deadline = soldier.bot.time_after(NAVPOINT_TIMEOUT_SECONDS);
}

/// Returns the nearest navpoint in sight, or else the nearest.
fn nearest_navpoint(soldier: &Soldier<'_, '_>) -> Option<WaypointId> {
    let waypoints = &soldier.bot.venue.level.waypoints;
    if waypoints.layout != WaypointLayout::Navpoints {
        return None;
    }
    let (id, _) = waypoints.live().min_by_key(|(_, waypoint)| {
        let is_hidden = !is_in_sight(soldier, waypoint.origin);
        let distance = waypoint.origin.distance(soldier.position()) as u32;
        (is_hidden, distance)
    })?;
    Some(id)
}

fn is_in_sight(soldier: &Soldier<'_, '_>, navpoint: Vec3) -> bool {
    soldier
        .bot
        .has_clear_line_to(navpoint + Vec3::Z * NAVPOINT_SIGHT_HEIGHT)
}
