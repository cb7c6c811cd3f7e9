//! Turns the objects of a mesh into world geometry and entities, according to their names.

use std::sync::Arc;

use fragmind_world::{
    Aabb, Brush, Contents, Entity, EntityKeys, MAX_COORDINATE, MeshSpace, TriangleMesh, Vec3,
};

use super::names::{Meaning, fault_of_solid};
use super::object::{MeshObject, Triangle};
use super::spawn_placement::FloorSamples;
use crate::companions::Companions;
use crate::entities::{is_item, is_spawn_point};
use crate::error::MeshError;
use crate::limits;
use crate::map_data::{Dialect, MapData, MapFormat, ladder_volume};

/// The solids under a marker count as its display model if they are at most this many game units
/// across.
const MAX_MARKER_SIZE: f32 = 128.0;

/// Converts a mesh's objects, and those of its side file.
pub(super) fn to_map_data(
    format: MapFormat,
    mut objects: Vec<MeshObject>,
    companions: &mut Companions<'_>,
) -> Result<MapData, MeshError> {
    let side_file = companions.read_side_file()?;
    let axes = companions.requested_axes().or(side_file.axes);
    // The same mesh is another level with other axes, and must not share its cached navigation.
    companions.add_to_fingerprint(format!("{axes:?}").as_bytes());
    objects.extend(side_file.objects);
    for object in &mut objects {
        move_to_game_space(object, axes.space())?;
    }

    let mut converter = Converter {
        data: MapData::new(format, Dialect::Quake3),
        world_triangles: Vec::new(),
        world_brushes: Vec::new(),
        entities: Vec::new(),
    };
    converter.data.mesh_space = Some(axes.space());
    if format == MapFormat::Obj {
        converter
            .data
            .faults
            .extend(assumed_axes_fault(axes.unit.is_some(), axes.up.is_some()));
    }
    let meanings = meanings_of(&objects);
    for (object, meaning) in objects.into_iter().zip(meanings) {
        converter.add_object(object, meaning);
    }
    Ok(converter.finish())
}

fn assumed_axes_fault(has_unit: bool, has_up_axis: bool) -> Option<String> {
    let fault = match (has_unit, has_up_axis) {
        (false, false) => {
            "unit or up axis, so metres and Y are assumed where --unit, --up and the side file say nothing"
        }
        (false, true) => "unit, so metres are assumed where --unit and the side file say nothing",
        (true, false) => "up axis, so Y is assumed where --up and the side file say nothing",
        (true, true) => return None,
    };
    Some(format!("OBJ states no {fault}"))
}

fn move_to_game_space(object: &mut MeshObject, space: MeshSpace) -> Result<(), MeshError> {
    let corners = object.triangles.iter_mut().flatten();
    for point in corners.chain(&mut object.position) {
        *point = space.to_game(*point);
        if !limits::is_within_map(*point) {
            return Err(MeshError::OutOfRange {
                object: object.name.clone(),
                limit: (MAX_COORDINATE / space.scale).floor(),
            });
        }
    }
    Ok(())
}

/// Returns what each object is, by its own name and by the names of those that it hangs from.
fn meanings_of(objects: &[MeshObject]) -> Vec<Meaning> {
    let mut meanings: Vec<Meaning> = objects.iter().map(Meaning::of).collect();
    leave_out_subtrees(objects, &mut meanings);
    leave_out_marker_models(objects, &mut meanings);
    meanings
}

fn leave_out_subtrees(objects: &[MeshObject], meanings: &mut [Meaning]) {
    let mut left_out_until = 0;
    for (index, object) in objects.iter().enumerate() {
        if index < left_out_until {
            meanings[index] = Meaning::LeftOut;
        } else if matches!(meanings[index], Meaning::LeftOut) {
            left_out_until = index + 1 + object.descendants;
        }
    }
}

/// Leaves out small solids under a point entity, which are only its display model. Large ones make
/// it a group, unless it has triangles of its own.
fn leave_out_marker_models(objects: &[MeshObject], meanings: &mut [Meaning]) {
    let solid_bounds = solid_bounds_of_subtrees(objects, meanings);
    let mut model_until = 0;
    for (index, object) in objects.iter().enumerate() {
        if matches!(meanings[index], Meaning::Solid) && index < model_until {
            meanings[index] = Meaning::LeftOut;
        }
        if !matches!(meanings[index], Meaning::PointEntity(_)) {
            continue;
        }
        let bounds = solid_bounds[index];
        if bounds.is_empty() || bounds.size().max_element() <= MAX_MARKER_SIZE {
            model_until = model_until.max(index + 1 + object.descendants);
        } else if object.triangles.is_empty() {
            meanings[index] = Meaning::Group;
        }
    }
}

/// Returns for each object the bounds of the solids among it and its descendants.
fn solid_bounds_of_subtrees(objects: &[MeshObject], meanings: &[Meaning]) -> Vec<Aabb> {
    let mut bounds = vec![Aabb::EMPTY; objects.len()];
    for (index, object) in objects.iter().enumerate().rev() {
        if matches!(meanings[index], Meaning::Solid) {
            bounds[index] = object.bounds();
        }
        let mut child = index + 1;
        while child <= index + object.descendants {
            bounds[index] = bounds[index].union(bounds[child]);
            child += 1 + objects[child].descendants;
        }
    }
    bounds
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
    fn add_object(&mut self, object: MeshObject, meaning: Meaning) {
        let bounds = object.bounds();
        match meaning {
            Meaning::LeftOut | Meaning::Group => {}
            Meaning::Ladder | Meaning::Solid if bounds.is_empty() => {
                self.data
                    .faults
                    .extend(fault_of_solid(&object.name).filter(|_| object.descendants == 0));
            }
            Meaning::Ladder => self.data.ladders.push(ladder_volume(bounds)),
            Meaning::Solid => {
                self.data.faults.extend(fault_of_solid(&object.name));
                self.data.geometry.triangles += object.triangles.len();
                self.world_triangles.extend(object.triangles);
            }
            Meaning::Volume(contents) => self.world_brushes.extend(box_brush(bounds, contents)),
            Meaning::BrushEntity(class) => {
                let brushes = Vec::from_iter(box_brush(bounds, Contents::SOLID));
                self.add_entity(class, object.keys, brushes);
            }
            Meaning::PointEntity(_) if bounds.is_empty() && object.position.is_none() => {
                self.data.faults.push(format!(
                    "{} has no faces to give it a place, so it is left out",
                    object.name
                ));
            }
            Meaning::PointEntity(class) => {
                let marker = object
                    .position
                    .unwrap_or(bounds.centre().with_z(bounds.min.z));
                self.add_point_entity(class, object.keys, marker);
            }
        }
    }

    fn add_point_entity(&mut self, class: String, mut keys: Vec<(String, String)>, marker: Vec3) {
        let height = if class == "target_position" {
            0.0
        } else {
            MeshSpace::MARKER_HEIGHT
        };
        let Vec3 { x, y, z } = marker + Vec3::Z * height;
        keys.push(("origin".to_owned(), format!("{x} {y} {z}")));
        self.add_entity(class, keys, Vec::new());
    }

    fn add_entity(&mut self, class: String, mut keys: Vec<(String, String)>, brushes: Vec<Brush>) {
        keys.insert(0, ("classname".to_owned(), class));
        self.entities.push(PendingEntity {
            entity: Entity::from_pairs(keys),
            brushes,
        });
    }

    fn finish(mut self) -> MapData {
        let mut classes = self
            .entities
            .iter()
            .map(|pending| pending.entity.classname());
        let has_spawn_point = classes.any(|class| is_spawn_point(&class));
        let floor = (!has_spawn_point).then(|| FloorSamples::of(&self.world_triangles));
        let mesh = Arc::new(TriangleMesh::new(std::mem::take(&mut self.world_triangles)));
        if let Some(floor) = floor {
            self.place_spawn_points(floor, &mesh);
        }
        self.data.mesh = Some(mesh);

        let worldspawn =
            Entity::from_pairs(vec![("classname".to_owned(), "worldspawn".to_owned())]);
        self.data
            .add_entity(worldspawn, Vec3::ZERO, self.world_brushes);
        for PendingEntity { entity, brushes } in self.entities {
            self.data.add_entity(entity, Vec3::ZERO, brushes);
        }
        self.data
    }

    fn place_spawn_points(&mut self, floor: FloorSamples, mesh: &TriangleMesh) {
        let entities = self.entities.iter().map(|pending| &pending.entity);
        let items: Vec<Vec3> = entities
            .filter(|entity| is_item(&entity.classname()))
            .map(Entity::origin)
            .collect();
        let markers = floor.spawn_markers(mesh, &self.world_brushes, &items);
        if !markers.is_empty() {
            self.data.faults.push(format!(
                "the mesh has no spawn point, so some were placed on its main floor ({}); name an object `spawn` to choose your own",
                markers.len()
            ));
        }
        for marker in markers {
            self.add_point_entity("info_player_deathmatch".to_owned(), Vec::new(), marker);
        }
    }
}

fn box_brush(bounds: Aabb, contents: Contents) -> Option<Brush> {
    if bounds.is_empty() {
        None
    } else {
        Some(Brush::cuboid(bounds, contents))
    }
}
