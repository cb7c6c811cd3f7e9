//! The `scenery` message: a level's geometry, with its roofs told apart so that the viewer can show
//! the floors from above.

use fragmind_bot::Venue;
use fragmind_world::{Aabb, Contents, Polygon, Vec3, open_surfaces};
use serde_json::{Value, json};

use super::encoding::point;

/// A face that is lower than this over a floor is no roof to it.
const MIN_ROOF_HEIGHT: f32 = 56.0;
/// A face with a floor this near belongs to that floor.
const FLOOR_MARGIN: Vec3 = Vec3::new(40.0, 40.0, MIN_ROOF_HEIGHT);
/// Only the top of a liquid is drawn.
const MIN_LIQUID_NORMAL_Z: f32 = 0.7;
const LIQUIDS: [(Contents, &str); 3] = [
    (Contents::LAVA, "lava"),
    (Contents::SLIME, "slime"),
    (Contents::WATER, "water"),
];

pub(super) fn describe(venue: &Venue) -> Value {
    let level = &venue.level;
    let floors = reachable_floors(venue);
    let inside = level
        .spawns
        .first()
        .map_or(Vec3::ZERO, |spawn| spawn.origin);
    let mut polygons = open_surfaces(&*level.collision, inside);
    if polygons.is_empty() {
        // A host's own collision shows no faces, so the floor that has been found in it is drawn.
        polygons.extend(floors.iter().map(top_face));
    }

    let mut surfaces = json!({ "solid": [], "roof": [], "water": [], "slime": [], "lava": [] });
    for polygon in &polygons {
        if let Some(kind) = surface_kind(polygon, &floors)
            && let Some(list) = surfaces[kind].as_array_mut()
        {
            list.push(corners(polygon));
        }
    }
    let movers = level
        .movers
        .iter()
        .map(|mover| Vec::from_iter(mover.shape.polygons().iter().map(corners)));
    let bounds = floors
        .iter()
        .copied()
        .fold(Aabb::around([inside]), Aabb::union);
    json!({
        "map": level.name,
        "bounds": [point(bounds.min), point(bounds.max)],
        "surfaces": surfaces,
        "movers": Vec::from_iter(movers),
    })
}

fn reachable_floors(venue: &Venue) -> Vec<Aabb> {
    let origin_to_feet = Vec3::Z * venue.game.movement.standing.min.z;
    let areas = venue.nav.areas().filter(|area| area.is_reachable);
    areas.map(|area| area.floor().at(origin_to_feet)).collect()
}

/// Returns the list that a face is drawn in, or `None` if it is not drawn.
fn surface_kind(polygon: &Polygon, floors: &[Aabb]) -> Option<&'static str> {
    if let Some((_, liquid)) = LIQUIDS
        .into_iter()
        .find(|&(contents, _)| polygon.contents.contains(contents))
    {
        return (polygon.normal.z > MIN_LIQUID_NORMAL_Z).then_some(liquid);
    }
    if !polygon.contents.contains(Contents::SOLID) {
        return None;
    }
    Some(if is_roof(polygon, floors) {
        "roof"
    } else {
        "solid"
    })
}

/// A roof hangs over a floor, and has none on or beside it.
fn is_roof(polygon: &Polygon, floors: &[Aabb]) -> bool {
    let bounds = Aabb::around(polygon.corners.iter().copied());
    let surroundings = bounds.grown(FLOOR_MARGIN);
    let space_below = Aabb::new(
        bounds.min.with_z(f32::MIN),
        bounds.max.with_z(bounds.min.z - MIN_ROOF_HEIGHT),
    );
    let has_floor_in = |space: &Aabb| floors.iter().any(|floor| floor.overlaps(space));
    !has_floor_in(&surroundings) && has_floor_in(&space_below)
}

fn top_face(&Aabb { min, max }: &Aabb) -> Polygon {
    let outline = [min, min.with_y(max.y), max, min.with_x(max.x)];
    let corners = outline.map(|corner| corner.with_z(max.z)).into();
    Polygon {
        corners,
        normal: Vec3::Z,
        contents: Contents::SOLID,
    }
}

/// The viewer winds its faces the other way round.
fn corners(polygon: &Polygon) -> Value {
    polygon
        .corners
        .iter()
        .rev()
        .copied()
        .flat_map(point)
        .collect()
}
