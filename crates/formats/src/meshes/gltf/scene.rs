//! Reads the nodes of a glTF scene as objects, with their triangles in world space.

use fragmind_world::{Mat4, Quat, Vec3};
use gltf::mesh::Mode;
use gltf::{Document, Node, Primitive, Semantic};

use super::accessors::Buffers;
use crate::error::MeshError;
use crate::meshes::object::{MeshObject, Triangle, check_triangle_count};

pub(super) const INSTANCING_EXTENSION: &str = "EXT_mesh_gpu_instancing";

struct PendingNode<'a> {
    node: Node<'a>,
    /// This is an index into the objects.
    parent: Option<usize>,
    parent_transform: Mat4,
}

struct SceneReader<'a> {
    document: &'a Document,
    buffers: Buffers<'a>,
    triangle_count: usize,
}

/// Returns an object for each node of the default scene, depth first.
pub(super) fn read_scene(
    document: &Document,
    buffers: &[Vec<u8>],
) -> Result<Vec<MeshObject>, MeshError> {
    let Some(scene) = document.default_scene().or(document.scenes().next()) else {
        return Ok(Vec::new());
    };
    let mut reader = SceneReader {
        document,
        buffers: Buffers(buffers),
        triangle_count: 0,
    };
    let mut stack = Vec::new();
    push_nodes(&mut stack, scene.nodes(), None, Mat4::IDENTITY);

    let mut objects = Vec::new();
    let mut parents = Vec::new();
    let mut visited = vec![false; document.nodes().len()];
    while let Some(pending) = stack.pop() {
        let node = pending.node;
        if visited[node.index()] {
            return Err(MeshError::NodeReachedTwice { node: node.index() });
        }
        visited[node.index()] = true;

        let transform =
            pending.parent_transform * Mat4::from_cols_array_2d(&node.transform().matrix());
        push_nodes(&mut stack, node.children(), Some(objects.len()), transform);
        objects.push(reader.read_node(&node, transform)?);
        parents.push(pending.parent);
    }
    for (child, parent) in parents.into_iter().enumerate().rev() {
        if let Some(parent) = parent {
            objects[parent].descendants += 1 + objects[child].descendants;
        }
    }
    Ok(objects)
}

/// Pushes the nodes so that the first is popped first.
fn push_nodes<'a>(
    stack: &mut Vec<PendingNode<'a>>,
    nodes: impl Iterator<Item = Node<'a>>,
    parent: Option<usize>,
    parent_transform: Mat4,
) {
    let first_new = stack.len();
    stack.extend(nodes.map(|node| PendingNode {
        node,
        parent,
        parent_transform,
    }));
    stack[first_new..].reverse();
}

impl SceneReader<'_> {
    /// Reads a node without its children.
    fn read_node(&mut self, node: &Node<'_>, transform: Mat4) -> Result<MeshObject, MeshError> {
        let name = node.name().unwrap_or_default();
        let damaged = || MeshError::DamagedPrimitive {
            node: name.to_owned(),
        };
        let mesh = node.mesh();
        let primitives = mesh.iter().flat_map(gltf::Mesh::primitives);
        let surfaces: Vec<Primitive<'_>> = primitives.filter(is_surface).collect();
        let instances = if surfaces.is_empty() {
            Vec::new()
        } else {
            self.instances(node).ok_or_else(damaged)?
        };
        let mut triangles = Vec::new();
        for primitive in surfaces {
            // The declared count is checked first, so that no memory is spent on an absurd one.
            let corners = primitive.indices().or(primitive.get(&Semantic::Positions));
            check_triangle_count(corners.map_or(0, |corners| corners.count() / 3))?;

            let local_triangles = self.triangles(&primitive).ok_or_else(damaged)?;
            // An empty primitive counts too, or its instances could be read without end.
            self.triangle_count += local_triangles.len().max(1) * instances.len();
            check_triangle_count(self.triangle_count)?;
            for &instance in &instances {
                triangles.extend(transformed(&local_triangles, transform * instance));
            }
        }
        Ok(MeshObject {
            name: name.to_owned(),
            triangles,
            position: Some(transform.w_axis.truncate()),
            keys: custom_properties(node),
            ..MeshObject::default()
        })
    }

    /// Returns where the node's mesh is drawn, relative to the node. Returns `None` if it is damaged.
    fn instances(&self, node: &Node<'_>) -> Option<Vec<Mat4>> {
        let Some(extension) = node.extension_value(INSTANCING_EXTENSION) else {
            return Some(vec![Mat4::IDENTITY]);
        };
        let mut translations = Vec::new();
        let mut rotations = Vec::new();
        let mut scales = Vec::new();
        let mut count = 0;
        for (attribute, index) in extension.get("attributes")?.as_object()? {
            let accessor = self.document.accessors().nth(index.as_u64()? as usize)?;
            match attribute.as_str() {
                "TRANSLATION" => translations = self.buffers.vectors(&accessor)?,
                "ROTATION" => rotations = self.buffers.rotations(&accessor)?,
                "SCALE" => scales = self.buffers.vectors(&accessor)?,
                _ => continue,
            }
            count = accessor.count();
        }
        let instance = |index: usize| {
            let scale = scales.get(index).copied().unwrap_or(Vec3::ONE);
            let rotation = rotations.get(index).copied().unwrap_or(Quat::IDENTITY);
            let translation = translations.get(index).copied().unwrap_or(Vec3::ZERO);
            Mat4::from_scale_rotation_translation(scale, rotation, translation)
        };
        Some((0..count.max(1)).map(instance).collect())
    }

    /// Returns `None` if the primitive is damaged or compressed.
    fn triangles(&self, primitive: &Primitive<'_>) -> Option<Vec<Triangle>> {
        let mut corners = self
            .buffers
            .vectors(&primitive.get(&Semantic::Positions)?)?;
        if let Some(accessor) = primitive.indices() {
            let indices = self.buffers.indices(&accessor)?.into_iter();
            corners = indices
                .map(|index| corners.get(index as usize).copied())
                .collect::<Option<_>>()?;
        }
        let of_strip = |(index, &[a, b, c]): (usize, &Triangle)| {
            if index % 2 == 0 { [a, b, c] } else { [a, c, b] }
        };
        let of_fan = |&[b, c]: &[Vec3; 2]| [corners[0], b, c];
        Some(match primitive.mode() {
            Mode::Triangles => corners.as_chunks().0.to_vec(),
            Mode::TriangleStrip => corners.array_windows().enumerate().map(of_strip).collect(),
            Mode::TriangleFan => corners.array_windows().skip(1).map(of_fan).collect(),
            Mode::Points | Mode::Lines | Mode::LineLoop | Mode::LineStrip => Vec::new(),
        })
    }
}

fn is_surface(primitive: &Primitive<'_>) -> bool {
    [Mode::Triangles, Mode::TriangleStrip, Mode::TriangleFan].contains(&primitive.mode())
}

/// A triangle keeps its front side, also where the transform mirrors it.
fn transformed(triangles: &[Triangle], transform: Mat4) -> impl Iterator<Item = Triangle> {
    let is_mirrored = transform.determinant() < 0.0;
    triangles.iter().map(move |triangle| {
        let [a, b, c] = triangle.map(|corner| transform.transform_point3(corner));
        if is_mirrored { [a, c, b] } else { [a, b, c] }
    })
}

/// Returns a node's `extras` as an entity's keys and values.
fn custom_properties(node: &Node<'_>) -> Vec<(String, String)> {
    let Some(extras) = node.extras() else {
        return Vec::new();
    };
    let properties: serde_json::Map<_, _> = serde_json::from_str(extras.get()).unwrap_or_default();
    let unquoted = |value: serde_json::Value| {
        value
            .as_str()
            .map_or_else(|| value.to_string(), str::to_owned)
    };
    properties
        .into_iter()
        .map(|(key, value)| (key, unquoted(value)))
        .collect()
}
