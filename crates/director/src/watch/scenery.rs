//! A level's geometry, sorted for a picture in which one can see the floors from above.

use fragmind_bot::Venue;
use fragmind_world::{Aabb, Contents, Polygon, Vec3, open_surfaces};
use serde_json::{Value, json};

use super::place;

pub(super) fn of(venue: &Venue) -> Value {
    let (level, feet) = (&venue.level, Vec3::Z * venue.game.movement.standing.min.z);
    let floors = venue.nav.areas().iter().filter(|area| area.is_reachable).map(|area| area.floor().at(feet));
    let floors = Vec::from_iter(floors);
    let inside = level.spawns.first().map_or(Vec3::ZERO, |spawn| spawn.origin);
    let mut polygons = open_surfaces(&*level.collision, inside);
    if polygons.is_empty() {
        // A host's own collision shows no faces, so the floor that has been found in it is drawn.
        polygons.extend(floors.iter().map(top_of));
    }
    let mut surfaces = json!({ "solid": [], "roof": [], "water": [], "slime": [], "lava": [] });
    for polygon in &polygons {
        let list = class(polygon, &floors).and_then(|class| surfaces[class].as_array_mut());
        list.into_iter().for_each(|list| list.push(corners(polygon)));
    }
    let movers = level.movers.iter().map(|mover| Vec::from_iter(mover.shape.polygons().iter().map(corners)));
    let bounds = floors.iter().copied().fold(Aabb::around([inside]), Aabb::union);
    json!({ "map": level.name, "bounds": [place(bounds.min), place(bounds.max)], "surfaces": surfaces, "movers": Vec::from_iter(movers) })
}

/// A roof is whatever hangs over a floor and has none on or beside it.
fn class(polygon: &Polygon, floors: &[Aabb]) -> Option<&'static str> {
    let bounds = Aabb::around(polygon.corners.iter().copied());
    let is_near = |floor: &Aabb| floor.overlaps(&bounds.grown(Vec3::new(40.0, 40.0, 56.0)));
    let shadow = Aabb::new(bounds.min.with_z(f32::MIN), bounds.max.with_z(bounds.min.z - 56.0));
    let is_roof = || !floors.iter().any(is_near) && floors.iter().any(|floor| floor.overlaps(&shadow));
    let liquids = [(Contents::LAVA, "lava"), (Contents::SLIME, "slime"), (Contents::WATER, "water")];
    match liquids.into_iter().find(|&(liquid, _)| polygon.contents.contains(liquid)) {
        Some((_, name)) => (polygon.normal.z > 0.7).then_some(name),
        None if !polygon.contents.contains(Contents::SOLID) => None,
        None => Some(if is_roof() { "roof" } else { "solid" }),
    }
}

fn top_of(&Aabb { min, max }: &Aabb) -> Polygon {
    let corners = [min, min.with_y(max.y), max, min.with_x(max.x)].map(|corner| corner.with_z(max.z)).into();
    Polygon { corners, normal: Vec3::Z, contents: Contents::SOLID }
}

fn corners(polygon: &Polygon) -> Value {
    polygon.corners.iter().rev().copied().flat_map(place).collect()
}
