//! What is wrong with a level's spawn points and items, as far as it shows without playing.

use std::collections::BTreeSet;

use fragmind::native::Vec3;
use fragmind_bot::Venue;
use fragmind_support::text::{letters_apart, printable, suggestion};
use fragmind_world::Waypoint;

/// One sentence for each fault.
pub fn faults(venue: &Venue) -> Vec<String> {
    let (level, game) = (&venue.level, &venue.game);
    let classes = level.pickups.iter().map(|pickup| pickup.kind.as_str());
    let unknown: BTreeSet<&str> = classes.filter(|class| game.item_id(class).is_none()).collect();
    let mut faults = Vec::from_iter(unknown.into_iter().map(|class| {
        let names = game.items.iter().map(|item| item.classname.as_str());
        let near = suggestion(class, names.filter(|name| letters_apart(name, class) <= 2 || name.contains(class)));
        printable(&format!("{} has no item {class}, so it is left out{near}", game.name))
    }));
    faults.extend(summary(
        "items are stuck in a wall or the floor, so the game removes them",
        level.pickups.iter().filter(|pickup| pickup.is_buried).map(|pickup| pickup.placed),
    ));

    let is_astray =
        |point: &Waypoint| venue.nav.floor_near(point.origin).is_none_or(|floor| floor.distance(point.origin) > 256.0);
    let (astray, all) =
        (level.waypoints.live().filter(|(_, point)| is_astray(point)).count(), level.waypoints.live().count());
    faults.extend(
        (3 * astray > all)
            .then(|| format!("{astray} of the {all} waypoints are nowhere near a floor; are they for another map?")),
    );

    let spawns = || level.spawns.iter().enumerate().filter(|(_, spawn)| spawn.in_play);
    let unusable = spawns().filter(|&(spawn, _)| venue.nav.spawn_area(spawn).is_none());
    faults.extend(summary(
        "spawn points are in a wall or over nothing to stand on",
        unusable.map(|(_, spawn)| spawn.origin),
    ));
    let areas = || spawns().filter_map(|(index, spawn)| Some((venue.nav.spawn_area(index)?, spawn.origin)));
    let reachable = (0..level.pickups.len())
        .filter(|&pickup| venue.nav.obstacle(pickup).is_none() && venue.nav.is_known_everywhere(pickup));
    let is_cut_off = |&(area, origin): &(u32, Vec3)| {
        let lost = reachable.clone().filter(|&pickup| venue.nav.seconds_to(pickup, area, origin).is_none());
        lost.count() * 2 >= reachable.clone().count().max(1)
    };
    faults.extend(summary(
        "spawn points are cut off from half of the pickups or more",
        areas().filter(is_cut_off).map(|(_, origin)| origin),
    ));
    faults
}

fn summary(what: &str, places: impl Iterator<Item = Vec3>) -> Option<String> {
    const LISTED: usize = 4;
    let places: Vec<String> = places.map(place).collect();
    let more = places
        .len()
        .checked_sub(LISTED)
        .filter(|&more| more > 0)
        .map_or(String::new(), |more| format!(" and {more} more"));
    (!places.is_empty()).then(|| format!("these {what}: {}{more}", places[..places.len().min(LISTED)].join(", ")))
}

/// As a map editor takes it.
pub(crate) fn place(at: Vec3) -> String {
    format!("{:.0} {:.0} {:.0}", at.x, at.y, at.z)
}
