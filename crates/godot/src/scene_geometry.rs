//! Collecting the triangles of a scene's fixed collision.

use fragmind::Vec3;
use godot::classes::navigation_mesh::{ParsedGeometryType, SourceGeometryMode};
use godot::classes::{
    AnimatableBody3D, CollisionShape3D, CsgShape3D, NavigationMesh,
    NavigationMeshSourceGeometryData3D, NavigationServer3D, StaticBody3D, WorldBoundaryShape3D,
};
use godot::prelude::*;

use crate::convert::to_array;
use crate::nodes::FragmindDoor;

/// A user leaves a node out of the level, with all that is under it, by adding it to this group.
const IGNORED_GROUP: &str = "fragmind_ignore";
/// The nodes that Godot is to parse are in this group meanwhile.
const PARSED_GROUP: &str = "_fragmind_parsed";
/// Corners are rounded to this, so that another machine's arithmetic still fits the baked navigation.
const PRECISION_METRES: f32 = 1.0 / 1024.0;
/// An endless plane is taken to reach this far beyond everything else.
const BOUNDARY_MARGIN_METRES: f32 = 30.0;

/// Lists the static bodies, CSG shapes and grid maps under `root` that have collision in `mask`.
pub fn collision_nodes(root: &Gd<Node>, mask: u32) -> Vec<Gd<Node3D>> {
    let children: Vec<Gd<Node>> = root.get_children().iter_shared().collect();
    let is_body = root.is_class("CollisionObject3D") || root.is_class("CSGShape3D");
    let is_door_body = is_body && children.iter().any(is_a::<FragmindDoor>);
    let moves = is_a::<AnimatableBody3D>(root)
        || root.is_class("CharacterBody3D")
        || root.is_class("RigidBody3D");
    if root.is_in_group(IGNORED_GROUP) || is_a::<FragmindDoor>(root) || is_door_body || moves {
        return Vec::new();
    }
    let has_collision = match root.clone().try_cast::<CsgShape3D>() {
        Ok(shape) => shape.is_root_shape() && shape.is_using_collision(),
        Err(_) => is_a::<StaticBody3D>(root) || root.is_class("GridMap"),
    };
    let mut nodes = Vec::new();
    if has_collision && root.get("collision_layer").to::<u32>() & mask != 0 {
        nodes.push(root.clone().cast());
    }
    nodes.extend(
        children
            .iter()
            .flat_map(|child| collision_nodes(child, mask)),
    );
    nodes
}

fn is_a<T: Inherits<Node>>(node: &Gd<Node>) -> bool {
    node.clone().try_cast::<T>().is_ok()
}

/// Returns the nodes' triangles in global space. Endless planes are cut to fit the rest.
pub fn triangles(level: &Gd<Node3D>, nodes: &[Gd<Node3D>]) -> Vec<[Vec3; 3]> {
    let mut corners = parse_shapes(level, nodes);
    for shape in nodes
        .iter()
        .filter_map(|node| node.clone().try_cast::<CsgShape3D>().ok())
    {
        corners.extend(csg_corners(shape));
    }
    let finite_points = corners.iter().filter(|point| point.is_finite());
    let bounds = finite_points
        .map(|&point| Aabb::new(point, Vector3::ZERO))
        .reduce(Aabb::merge);
    for plane in nodes.iter().flat_map(boundary_planes) {
        corners.extend(plane_corners(plane, bounds.unwrap_or_default()));
    }

    let (triangles, _) = corners.as_chunks::<3>();
    // A height map has corners that are not numbers where it has holes.
    let solid = triangles
        .iter()
        .filter(|triangle| triangle.iter().all(|corner| corner.is_finite()));
    let step = Vector3::splat(PRECISION_METRES);
    // Adding zero turns -0 into 0, which would otherwise be hashed differently.
    solid
        .map(|triangle| triangle.map(|corner| to_array(corner.snapped(step) + Vector3::ZERO)))
        .collect()
}

/// Has Godot's own navigation turn the shapes of bodies and grid maps into triangles.
fn parse_shapes(level: &Gd<Node3D>, nodes: &[Gd<Node3D>]) -> Vec<Vector3> {
    let mut settings = NavigationMesh::new_gd();
    settings.set_parsed_geometry_type(ParsedGeometryType::STATIC_COLLIDERS);
    settings.set_source_geometry_mode(SourceGeometryMode::GROUPS_EXPLICIT);
    settings.set_source_group_name(PARSED_GROUP);

    let mut parsed: Vec<Gd<Node3D>> = nodes
        .iter()
        .filter(|node| !node.is_class("CSGShape3D"))
        .cloned()
        .collect();
    for node in &mut parsed {
        node.add_to_group(PARSED_GROUP);
    }
    let geometry = NavigationMeshSourceGeometryData3D::new_gd();
    NavigationServer3D::singleton().parse_source_geometry_data(&settings, &geometry, level);
    for node in &mut parsed {
        node.remove_from_group(PARSED_GROUP);
    }

    let to_global = level.get_global_transform();
    let coordinates = geometry.get_vertices();
    let (vertices, _) = coordinates.as_slice().as_chunks::<3>();
    let corner = |&index: &i32| to_global * Vector3::from_array(vertices[index as usize]);
    geometry
        .get_indices()
        .as_slice()
        .iter()
        .map(corner)
        .collect()
}

/// Godot's parser would read a CSG shape's mesh back from the graphics card, and warn of that.
fn csg_corners(mut shape: Gd<CsgShape3D>) -> Vec<Vector3> {
    let to_global = shape.get_global_transform();
    let corners = shape
        .bake_collision_shape()
        .map(|baked| baked.get_faces())
        .unwrap_or_default();
    corners
        .as_slice()
        .iter()
        .map(|&corner| to_global * corner)
        .collect()
}

fn boundary_planes(body: &Gd<Node3D>) -> Vec<Plane> {
    let plane_of = |child: Gd<Node>| {
        let node = child
            .try_cast::<CollisionShape3D>()
            .ok()
            .filter(|node| !node.is_disabled())?;
        let shape = node.get_shape()?.try_cast::<WorldBoundaryShape3D>().ok()?;
        Some(node.get_global_transform() * shape.get_plane())
    };
    body.get_children()
        .iter_shared()
        .filter_map(plane_of)
        .collect()
}

fn plane_corners(plane: Plane, bounds: Aabb) -> [Vector3; 6] {
    let centre = plane.project(bounds.center());
    let reach = bounds.size.length() / 2.0 + BOUNDARY_MARGIN_METRES;
    let [along, across] = {
        let other_axis = if plane.normal.x.abs() < plane.normal.y.abs() {
            Vector3::RIGHT
        } else {
            Vector3::UP
        };
        let along = plane.normal.cross(other_axis).normalized();
        [along * reach, plane.normal.cross(along) * reach]
    };
    let [a, b, c, d] = [
        along + across,
        along - across,
        -along - across,
        across - along,
    ]
    .map(|offset| centre + offset);
    [a, b, c, a, c, d]
}
