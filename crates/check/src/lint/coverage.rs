//! What the waypoints leave out.

use fragmind_bot::Venue;
use fragmind_game::Gives;
use fragmind_world::{Layout, Waypoints};

use super::places::ITEM_RANGE;
use super::{Lint, Rule};

/// A pathway should start within this distance of a spawn point.
const SPAWN_RANGE: f32 = 768.0;
/// A bot on a link looks round about this often.
const SAMPLING: f32 = 24.0;

pub(super) fn check(waypoints: &Waypoints, venue: &Venue, lint: &mut Lint) {
    let (level, world) = (&venue.level, &*venue.level.collision);
    for (index, spawn) in level.spawns.iter().enumerate().filter(|(_, spawn)| spawn.in_play) {
        let mut starts = waypoints.live().filter(|&(id, _)| !waypoints.next(id).is_empty()).map(|(_, point)| point);
        let is_served = starts
            .any(|point| point.origin.distance(spawn.origin) < SPAWN_RANGE && point.is_seen_from(spawn.origin, world));
        if !is_served && venue.nav.spawn_area(index).is_some() {
            let (problem, remedy) =
                ("no Waypoint is near and in sight, only Endpoints at most", "start a pathway here");
            lint.at_place(Rule::SPAWN_WITHOUT_PATHWAY, ("spawn point", spawn.origin), problem, remedy);
        }
    }
    // A soldier who sees no navpoint finds the way to the nearest.
    for spot in venue.nav.blind_spots(level, waypoints).into_iter().filter(|_| waypoints.layout != Layout::Navpoints) {
        let problem =
            format!("no General Waypoint is in sight of about {0:.0} by {0:.0} units of floor", spot.size.sqrt());
        lint.at_place(Rule::UNCOVERED_AREA, ("floor", spot.middle), problem, "lead a general pathway through here");
    }
    for (index, pickup) in level.pickups.iter().enumerate().filter(|&(index, _)| venue.nav.obstacle(index).is_none()) {
        let is_special = |gives: Gives| matches!(gives, Gives::Health { .. } | Gives::Powerup(_) | Gives::Holdable(_));
        let passes = |(from, to): (usize, usize)| {
            let (from, to) = (waypoints[from].origin, waypoints[to].origin);
            let steps = (from.distance(to) / SAMPLING).ceil().max(1.0);
            let mut along = (0..=steps as u32).map(|step| from.lerp(to, step as f32 / steps));
            along.any(|place| place.distance(pickup.origin) < ITEM_RANGE && world.line_of_sight(place, pickup.origin))
        };
        if venue.item(index).is_some_and(|(item, _)| is_special(item.gives)) && !waypoints.links().any(passes) {
            let (problem, remedy) =
                ("no pathway passes in sight of it within 200 units, so bots never take it", "lead a pathway past it");
            lint.at_place(Rule::SPECIAL_OFF_PATH, (&pickup.classname, pickup.origin), problem, remedy);
        }
    }
}
