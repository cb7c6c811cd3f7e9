//! What the bots know of a level before they play: its navigation, items, waypoints and scripted places.

use fragmind_bot::Venue;
use fragmind_game::Gives;
use fragmind_nav::{Area, Link, LinkKind};
use fragmind_world::{SiteKind, Vec3};
use serde_json::{Value, json};

use super::place;

pub(super) fn of(venue: &Venue) -> Value {
    let (nav, profile, points) = (&venue.nav, &venue.game.movement, &venue.level.waypoints);
    let is_shown = |link: &&Link| nav.area(link.from).is_reachable && link.kind != LinkKind::Walk;
    let link = |link: &Link| json!([link.kind.name(), place(link.start), place(link.end)]);
    let waypoint = |(id, point): (usize, &fragmind_world::Waypoint)| {
        let next = Vec::from_iter(points.next(id).iter().map(|&next| place(points[next].origin)));
        json!({ "name": point.name, "at": place(point.origin), "next": next })
    };

    json!({
        "mode": venue.mode.name(),
        "body": {
            "feet": profile.standing.min.z,
            "size": profile.standing.size(),
            "eyes": [profile.eye_standing, profile.eye_crouching],
            "speed": profile.speed,
            "jump": profile.jump_speed,
            "gravity": profile.gravity,
        },
        "weapons": Vec::from_iter(venue.game.weapons.iter().map(|weapon| &weapon.name)),
        "areas": Vec::from_iter(nav.areas().iter().filter(|area| area.is_reachable).map(area)),
        "links": Vec::from_iter(nav.links().iter().filter(is_shown).map(link)),
        "pickups": Vec::from_iter((0..venue.level.pickups.len()).map(|id| pickup(venue, id))),
        "waypoints": Vec::from_iter(points.live().map(waypoint)),
        "markers": markers(venue),
    })
}

fn area(area: &Area) -> Value {
    let kind = if area.is_harmful() {
        "harmful"
    } else if area.is_water() {
        "water"
    } else {
        "floor"
    };
    json!([kind, place(area.floor().min), place(area.floor().max)])
}

fn pickup(venue: &Venue, id: usize) -> Value {
    let kind = venue.item(id).map(|(item, _)| match item.gives {
        Gives::Health { .. } => "health",
        Gives::Armour { .. } | Gives::Plate { .. } => "armour",
        Gives::Weapon(_) | Gives::Crate(_) => "weapon",
        Gives::Ammo(_) => "ammo",
        _ => "powerup",
    });
    let (pickup, problem) = (&venue.level.pickups[id], venue.nav.obstacle(id).map(|obstacle| obstacle.to_string()));
    json!({ "name": pickup.classname, "kind": kind, "at": place(pickup.origin), "problem": problem })
}

fn markers(venue: &Venue) -> Vec<Value> {
    let level = &venue.level;
    let marker = |kind: &str, name: &str, at: Vec3, next: Option<Vec3>| json!({ "kind": kind, "name": name, "at": place(at), "next": next.map(place) });
    let spawns = level.spawns.iter().enumerate().filter_map(|(id, spawn)| {
        match level.devices.iter().find(|device| device.spawn == Some(id)) {
            Some(generator) => Some(marker("generator", &generator.name, spawn.origin, None)),
            None => spawn.in_play.then(|| marker("spawn", "", spawn.origin, None)),
        }
    });
    let action_points = level.sites.iter().filter_map(|site| match site.kind {
        SiteKind::ActionPoint { next, .. } => {
            Some(marker("action point", &site.name, site.origin, next.map(|next| level.sites[next].origin)))
        }
        _ => None,
    });
    spawns.chain(action_points).collect()
}
