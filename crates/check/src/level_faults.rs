//! What is wrong with a level's items and waypoints, as far as it shows without playing.

use std::collections::BTreeSet;

use fragmind_bot::Venue;
use fragmind_support::text::{letters_apart, printable, suggestion};
use fragmind_world::{Vec3, Waypoint};

/// An unknown item class is taken for a misspelling of one that differs by this many letters.
const MAX_MISSPELT_LETTERS: usize = 2;
/// A waypoint is astray if it is further than this from any floor.
const MAX_WAYPOINT_FLOOR_DISTANCE: f32 = 256.0;
/// The waypoints may be for another map if more than one in this many is astray.
const WAYPOINTS_PER_TOLERATED_STRAY: usize = 3;
/// More unknown classes than this are taken for another game's items, and are reported in one line.
const MAX_SEPARATE_UNKNOWN_ITEMS: usize = 8;
const MAX_LISTED_POSITIONS: usize = 4;

/// Returns one sentence for each fault of the level.
pub fn level_faults(venue: &Venue) -> Vec<String> {
    let mut faults = unknown_items(venue);
    faults.extend(buried_items(venue));
    faults.extend(stray_waypoints(venue));
    faults
}

fn unknown_items(venue: &Venue) -> Vec<String> {
    let game = &venue.game;
    let unknown_classes: BTreeSet<&str> = venue
        .level
        .pickups
        .iter()
        .map(|pickup| pickup.kind.as_str())
        .filter(|class| game.item_id(class).is_none())
        .collect();

    if unknown_classes.len() > MAX_SEPARATE_UNKNOWN_ITEMS {
        let classes = Vec::from_iter(unknown_classes).join(", ");
        return vec![printable(&format!(
            "{} has none of these items, so they are left out: {classes}",
            game.name
        ))];
    }
    let mut faults = Vec::new();
    for class in unknown_classes {
        let similar_classes = game
            .items
            .iter()
            .map(|item| item.classname.as_str())
            .filter(|known| {
                letters_apart(known, class) <= MAX_MISSPELT_LETTERS || known.contains(class)
            });
        let hint = suggestion(class, similar_classes);
        faults.push(printable(&format!(
            "{} has no item {class}, so it is left out{hint}",
            game.name
        )));
    }
    faults
}

fn buried_items(venue: &Venue) -> Option<String> {
    let positions: Vec<Vec3> = venue
        .level
        .pickups
        .iter()
        .filter(|pickup| pickup.is_buried)
        .map(|pickup| pickup.map_origin)
        .collect();
    list_positions(
        "items are stuck in a wall or the floor, so the game removes them",
        &positions,
        venue,
    )
}

fn stray_waypoints(venue: &Venue) -> Option<String> {
    let is_astray = |waypoint: &Waypoint| {
        let floor = venue.nav.floor_near(waypoint.origin);
        floor.is_none_or(|floor| floor.distance(waypoint.origin) > MAX_WAYPOINT_FLOOR_DISTANCE)
    };
    let waypoints = &venue.level.waypoints;
    let total = waypoints.live().count();
    let astray = waypoints
        .live()
        .filter(|(_, waypoint)| is_astray(waypoint))
        .count();
    if WAYPOINTS_PER_TOLERATED_STRAY * astray <= total {
        return None;
    }
    Some(format!(
        "{astray} of the {total} waypoints are nowhere near a floor; are they for another map?"
    ))
}

/// Returns a sentence that gives the first few positions at which a fault occurs, if there are any.
fn list_positions(fault: &str, positions: &[Vec3], venue: &Venue) -> Option<String> {
    if positions.is_empty() {
        return None;
    }
    let listed: Vec<String> = positions
        .iter()
        .copied()
        .take(MAX_LISTED_POSITIONS)
        .map(|position| venue.level.provenance.coordinates(position))
        .collect();
    let mut sentence = format!("these {fault}: {}", listed.join(", "));
    let unlisted_count = positions.len() - listed.len();
    if unlisted_count > 0 {
        sentence += &format!(" and {unlisted_count} more");
    }
    Some(sentence)
}
