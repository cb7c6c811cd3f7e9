//! Turns the objects of a mesh into world geometry and entities, according to their names.

use std::sync::Arc;

use fragmind_support::text;
use fragmind_world::{Aabb, Brush, Contents, Entity, MAX_COORDINATE, TriangleMesh, Vec3};

use super::axes::MeshAxes;
use super::companions::Companions;
use super::object::{MeshObject, Triangle, class_of, is_point_class};
use crate::error::MeshError;
use crate::limits;
use crate::map_data::{Dialect, MapData, MapFormat, ladder_volume};

/// A marker is on the floor, and an entity's origin is this far above it.
const ORIGIN_HEIGHT: f32 = 24.0;
/// A solid whose name starts almost like one of these gets a fault.
const MEANINGFUL_PREFIXES: [&str; 7] = [
    "spawn", "ladder", "trigger_", "weapon_", "item_", "ammo_", "info_",
];
/// A shorter word is too easily one letter away from a prefix.
const MIN_TYPO_LENGTH: usize = 5;
const ASSUMED_AXES_FAULT: &str = "OBJ states no unit or up axis, so metres and Y are assumed where --unit, --up and the side file say nothing";

/// Converts a mesh's objects, and those of its side file.
pub(super) fn to_map_data(
    format: MapFormat,
    objects: Vec<MeshObject>,
    companions: &mut Companions<'_>,
) -> Result<MapData, MeshError> {
    let side_file = companions.read_side_file()?;
    let axes = companions.requested_axes.or(side_file.axes);
    // The same mesh is another level with other axes, and must not share its cached navigation.
    companions.add_to_fingerprint(format!("{axes:?}").as_bytes());

    let mut converter = Converter {
        data: MapData::new(format, Dialect::Quake3),
        world_triangles: Vec::new(),
        world_brushes: Vec::new(),
        entities: Vec::new(),
    };
    if format == MapFormat::Obj && (axes.unit.is_none() || axes.up.is_none()) {
        converter.data.faults.push(ASSUMED_AXES_FAULT.to_owned());
    }
    for object in objects.into_iter().chain(side_file.objects) {
        converter.add_object(to_game_space(object, axes)?);
    }
    Ok(converter.finish())
}

fn to_game_space(mut object: MeshObject, axes: MeshAxes) -> Result<MeshObject, MeshError> {
    let corners = object.triangles.iter_mut().flatten();
    for point in corners.chain(&mut object.position) {
        *point = axes.to_game_space(*point);
        if !limits::is_within_map(*point) {
            return Err(MeshError::OutOfRange {
                object: object.name,
                limit: MAX_COORDINATE,
            });
        }
    }
    Ok(object)
}

struct Converter {
    data: MapData,
    world_triangles: Vec<Triangle>,
    world_brushes: Vec<Brush>,
    /// These are added to the map at the end, since the world must come first.
    entities: Vec<PendingEntity>,
}

struct PendingEntity {
    entity: Entity,
    brushes: Vec<Brush>,
}

impl Converter {
    fn add_object(&mut self, mut object: MeshObject) {
        let class = class_of(&object.name);
        let bounds = Aabb::around(object.triangles.iter().flatten().copied());
        if class == "ladder" {
            if !bounds.is_empty() {
                self.data.ladders.push(ladder_volume(bounds));
            }
        } else if let Some(contents) = volume_contents(&class) {
            self.world_brushes.extend(box_brush(bounds, contents));
        } else if class.starts_with("trigger_") || class.starts_with("func_") {
            let brushes = Vec::from_iter(box_brush(bounds, Contents::SOLID));
            self.add_entity(class, object.keys, brushes);
        } else if is_point_class(&class) {
            let marker = object
                .position
                .unwrap_or(bounds.centre().with_z(bounds.min.z));
            let height = if class == "target_position" {
                0.0
            } else {
                ORIGIN_HEIGHT
            };
            let origin = marker + Vec3::Z * height;
            object.keys.push((
                "origin".to_owned(),
                format!("{} {} {}", origin.x, origin.y, origin.z),
            ));
            self.add_entity(class, object.keys, Vec::new());
        } else {
            self.add_solid(&object, &class);
        }
    }

    fn add_entity(&mut self, class: String, mut keys: Vec<(String, String)>, brushes: Vec<Brush>) {
        keys.insert(0, ("classname".to_owned(), class));
        self.entities.push(PendingEntity {
            entity: Entity::from_pairs(keys),
            brushes,
        });
    }

    fn add_solid(&mut self, object: &MeshObject, class: &str) {
        self.data
            .faults
            .extend(misspelling_fault(&object.name, class));
        self.data.geometry.triangles += object.triangles.len();
        self.world_triangles.extend(&object.triangles);
    }

    fn finish(mut self) -> MapData {
        self.data.mesh = Some(Arc::new(TriangleMesh::new(self.world_triangles)));
        let worldspawn =
            Entity::from_pairs(vec![("classname".to_owned(), "worldspawn".to_owned())]);
        self.data
            .add_entity(worldspawn, Vec3::ZERO, self.world_brushes);
        for PendingEntity { entity, brushes } in self.entities {
            self.data.add_entity(entity, Vec3::ZERO, brushes);
        }
        self.data
    }
}

/// Returns what an object of this class fills its bounds with, if it is such a volume.
fn volume_contents(class: &str) -> Option<Contents> {
    match class {
        "water" => Some(Contents::WATER),
        "slime" => Some(Contents::SLIME),
        "lava" => Some(Contents::LAVA),
        "clip" => Some(Contents::PLAYER_CLIP),
        _ => None,
    }
}

fn box_brush(bounds: Aabb, contents: Contents) -> Option<Brush> {
    if bounds.is_empty() {
        None
    } else {
        Some(Brush::cuboid(bounds, contents))
    }
}

/// Returns a fault for an object that seems to be solid only because its name is misspelt.
fn misspelling_fault(object_name: &str, class: &str) -> Option<String> {
    let prefix_length = class
        .find('_')
        .map_or(class.len(), |underscore| underscore + 1);
    if prefix_length < MIN_TYPO_LENGTH {
        return None;
    }
    let (prefix, rest) = class.split_at(prefix_length);
    let meant = text::typo_of(prefix, MEANINGFUL_PREFIXES)?;
    Some(format!(
        "{object_name} is taken as a solid; did you mean {meant}{rest}?"
    ))
}
