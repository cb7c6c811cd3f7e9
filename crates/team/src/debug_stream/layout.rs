//! The `layout` message: a level's navigation, items, waypoints and scripted places.

use fragmind_bot::Venue;
use fragmind_game::ItemEffect;
use fragmind_nav::{Area, CoverHeight, LinkKind, Nav, Terrain};
use fragmind_world::{Level, SiteKind, Vec3, Waypoints};
use serde_json::{Value, json};

use super::encoding::point;

pub(super) fn describe(venue: &Venue) -> Value {
    let movement = &venue.game.movement;
    let reachable_areas = venue.nav.areas().filter(|area| area.is_reachable);
    json!({
        "mode": venue.mode.name(),
        "body": {
            "feet": movement.standing.min.z,
            "size": movement.standing.size(),
            "eyes": [movement.eye_standing, movement.eye_crouching],
            "speed": movement.speed,
            "jump": movement.jump_speed,
            "gravity": movement.gravity,
            "acceleration": [movement.ground_acceleration, movement.air_acceleration],
            "friction": movement.ground_friction,
            "step": movement.step_height,
        },
        "weapons": Vec::from_iter(venue.game.weapons.iter().map(|weapon| &weapon.name)),
        "areas": Vec::from_iter(reachable_areas.map(area)),
        "links": special_links(&venue.nav),
        "pickups": Vec::from_iter((0..venue.level.pickups.len()).map(|id| pickup(venue, id))),
        "waypoints": waypoints(&venue.level.waypoints),
        "markers": markers(&venue.level),
        "cover": venue.favours_cover.then(|| cover(venue.terrain())),
    })
}

fn cover(terrain: Terrain<'_>) -> Value {
    /// The direction of cover is sent as a point that is this far towards it.
    const FACING_LENGTH: f32 = 20.0;

    let spots = terrain.cover_spots().map(|spot| {
        let height = match spot.height {
            CoverHeight::Low => "low",
            CoverHeight::High => "high",
        };
        let towards = spot.origin + spot.facing * FACING_LENGTH;
        json!([height, point(spot.origin), point(towards), point(spot.peek)])
    });
    let chokepoints = terrain
        .chokepoints()
        .into_iter()
        .map(|chokepoint| chokepoint.ends.map(point));
    json!({ "spots": Vec::from_iter(spots), "chokepoints": Vec::from_iter(chokepoints) })
}

fn area(area: &Area) -> Value {
    let kind = if area.is_harmful() {
        "harmful"
    } else if area.is_water() {
        "water"
    } else {
        "floor"
    };
    json!([kind, point(area.floor().min), point(area.floor().max)])
}

/// Walking links are left out, since the areas show them.
fn special_links(nav: &Nav) -> Vec<Value> {
    nav.links()
        .filter(|link| nav.area(link.from).is_reachable && link.kind != LinkKind::Walk)
        .map(|link| json!([link.kind.name(), point(link.start), point(link.end)]))
        .collect()
}

fn pickup(venue: &Venue, id: usize) -> Value {
    let kind = venue.item(id).map(|(item, _)| match item.gives {
        ItemEffect::Health { .. } => "health",
        ItemEffect::Armour { .. } | ItemEffect::ReplacementArmour { .. } => "armour",
        ItemEffect::Weapon(_) | ItemEffect::Crate(_) => "weapon",
        ItemEffect::Ammo(_) => "ammo",
        ItemEffect::LongJump
        | ItemEffect::Powerup(_)
        | ItemEffect::Holdable(_)
        | ItemEffect::Nothing => "powerup",
    });
    let pickup = &venue.level.pickups[id];
    let problem = venue.why_unreachable(id).filter(|_| venue.is_counted(id));
    json!({ "name": pickup.classname, "kind": kind, "at": point(pickup.origin), "problem": problem })
}

fn waypoints(waypoints: &Waypoints) -> Vec<Value> {
    let described = waypoints.live().map(|(id, waypoint)| {
        let successors = waypoints.successors(id).iter().map(|&next| point(waypoints[next].origin));
        json!({ "name": waypoint.name, "at": point(waypoint.origin), "next": Vec::from_iter(successors) })
    });
    described.collect()
}

/// Lists the spawn points, generators and action points.
fn markers(level: &Level) -> Vec<Value> {
    let mut markers = Vec::new();
    for (id, spawn) in level.spawns.iter().enumerate() {
        if let Some(generator) = level
            .logic_entities
            .iter()
            .find(|entity| entity.spawn == Some(id))
        {
            markers.push(marker("generator", &generator.name, spawn.origin, None));
        } else if spawn.in_play {
            markers.push(marker("spawn", "", spawn.origin, None));
        }
    }
    for site in &level.sites {
        if let SiteKind::ActionPoint { next, .. } = site.kind {
            let next_origin = next.map(|next| level.sites[next].origin);
            markers.push(marker("action point", &site.name, site.origin, next_origin));
        }
    }
    markers
}

fn marker(kind: &str, name: &str, origin: Vec3, next: Option<Vec3>) -> Value {
    json!({ "kind": kind, "name": name, "at": point(origin), "next": next.map(point) })
}
