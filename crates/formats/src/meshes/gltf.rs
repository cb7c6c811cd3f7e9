//! Reads glTF meshes, as JSON (`.gltf`) or binary (`.glb`).

use base64::Engine;
use fragmind_support::text;
use fragmind_world::{Mat4, Vec3};
use gltf::accessor::{DataType, Dimensions};
use gltf::buffer::Source;
use gltf::mesh::Mode;
use gltf::{Accessor, Document, Gltf, Node, Primitive, Semantic};

use super::companions::Companions;
use super::conversion;
use super::object::{MeshObject, Triangle, check_triangle_count, class_of, is_point_class};
use crate::binary::Record;
use crate::error::MeshError;
use crate::map_data::{MapData, MapFormat};

const BINARY_TAG: &[u8] = b"glTF";
const BINARY_HEADER_BYTES: usize = 12;
const BINARY_HEADER_FILE_LENGTH: usize = 2;
/// A larger offset is damage, and could overflow in the glTF library.
const MAX_VIEW_OFFSET: usize = (1 << 40) - 1;

pub(crate) fn read(bytes: &[u8], companions: &mut Companions<'_>) -> Result<MapData, MeshError> {
    let Gltf { document, blob } = parse(bytes)?;
    let buffers = load_buffers(&document, blob, companions)?;
    let objects = read_scene(&document, &buffers)?;
    conversion::to_map_data(MapFormat::Gltf, objects, companions)
}

/// Parses and validates the document. Extensions that only change the looks are no reason to refuse
/// a file, so whatever concerns the looks is dropped first.
fn parse(bytes: &[u8]) -> Result<Gltf, MeshError> {
    if bytes.starts_with(BINARY_TAG) && !has_declared_length(bytes) {
        return Err(MeshError::WrongLength);
    }
    let Gltf { document, blob } =
        Gltf::from_slice_without_validation(bytes).map_err(MeshError::DamagedGltf)?;
    let mut root = document.into_json();
    let changes_geometry =
        |name: &&String| name.contains("compression") || name.contains("quantization");
    if let Some(extension) = root.extensions_required.iter().find(changes_geometry) {
        return Err(MeshError::UnsupportedExtension {
            extension: extension.clone(),
        });
    }

    // The library's validation looks these accessors up before it has checked their indices.
    let primitives = root.meshes.iter().flat_map(|mesh| &mesh.primitives);
    let mut accessors = primitives.flat_map(|primitive| primitive.attributes.values());
    if accessors.any(|accessor| accessor.value() >= root.accessors.len()) {
        return Err(MeshError::MissingAccessor);
    }

    root.extensions_required.clear();
    root.textures.clear();
    root.materials.fill_with(Default::default);
    let document = Document::from_json(root).map_err(MeshError::DamagedGltf)?;
    Ok(Gltf { document, blob })
}

fn has_declared_length(file: &[u8]) -> bool {
    let Some(header) = file.get(..BINARY_HEADER_BYTES) else {
        return false;
    };
    Record(header).unsigned_int(BINARY_HEADER_FILE_LENGTH) as usize == file.len()
}

fn load_buffers(
    document: &Document,
    mut binary_chunk: Option<Vec<u8>>,
    companions: &mut Companions<'_>,
) -> Result<Vec<Vec<u8>>, MeshError> {
    let mut buffers = Vec::new();
    for buffer in document.buffers() {
        let bytes = match buffer.source() {
            Source::Bin => binary_chunk.take().ok_or(MeshError::MissingBinaryChunk)?,
            Source::Uri(uri) => load_uri(uri, companions)?,
        };
        buffers.push(bytes);
    }
    Ok(buffers)
}

fn load_uri(uri: &str, companions: &mut Companions<'_>) -> Result<Vec<u8>, MeshError> {
    match uri.split_once(";base64,") {
        Some((_, data)) => base64::engine::general_purpose::STANDARD
            .decode(data)
            .map_err(MeshError::DamagedBuffer),
        None => companions.read(&percent_decode(uri)),
    }
}

/// Undoes the escapes of a URI, such as `%20`.
fn percent_decode(uri: &str) -> String {
    let mut pieces = uri.split('%');
    let mut bytes = pieces.next().unwrap_or_default().as_bytes().to_vec();
    for piece in pieces {
        let escaped_byte = piece
            .get(..2)
            .and_then(|digits| u8::from_str_radix(digits, 16).ok());
        if let Some(byte) = escaped_byte {
            bytes.push(byte);
            bytes.extend(&piece.as_bytes()[2..]);
        } else {
            bytes.push(b'%');
            bytes.extend(piece.as_bytes());
        }
    }
    text::decode(&bytes)
}

struct PendingNode<'a> {
    node: Node<'a>,
    parent_transform: Mat4,
}

/// Returns an object for each node of the default scene, depth first.
fn read_scene(document: &Document, buffers: &[Vec<u8>]) -> Result<Vec<MeshObject>, MeshError> {
    let Some(scene) = document.default_scene().or(document.scenes().next()) else {
        return Ok(Vec::new());
    };
    let mut stack = Vec::new();
    push_nodes(&mut stack, scene.nodes(), Mat4::IDENTITY);

    let mut objects = Vec::new();
    let mut visited = vec![false; document.nodes().len()];
    let mut triangle_count = 0;
    while let Some(PendingNode {
        node,
        parent_transform,
    }) = stack.pop()
    {
        if visited[node.index()] {
            return Err(MeshError::NodeReachedTwice { node: node.index() });
        }
        visited[node.index()] = true;

        let transform = parent_transform * Mat4::from_cols_array_2d(&node.transform().matrix());
        let object = read_node(&node, transform, buffers, &mut triangle_count)?;
        // What hangs from a visible marker is how it looks, and no part of the level.
        let is_visible =
            !object.triangles.is_empty() || node.children().any(|child| child.mesh().is_some());
        let is_visible_marker = is_visible && is_point_class(&class_of(&object.name));
        if !is_visible_marker {
            push_nodes(&mut stack, node.children(), transform);
        }
        objects.push(object);
    }
    Ok(objects)
}

/// Pushes the nodes so that the first is popped first.
fn push_nodes<'a>(
    stack: &mut Vec<PendingNode<'a>>,
    nodes: impl Iterator<Item = Node<'a>>,
    parent_transform: Mat4,
) {
    let first_new = stack.len();
    stack.extend(nodes.map(|node| PendingNode {
        node,
        parent_transform,
    }));
    stack[first_new..].reverse();
}

/// Reads a node without its children, and adds its triangles to the file's `triangle_count`.
fn read_node(
    node: &Node<'_>,
    transform: Mat4,
    buffers: &[Vec<u8>],
    triangle_count: &mut usize,
) -> Result<MeshObject, MeshError> {
    let name = node.name().unwrap_or_default().to_owned();
    let mut triangles = Vec::new();
    for primitive in node.mesh().iter().flat_map(gltf::Mesh::primitives) {
        // The declared count is checked first, so that no memory is spent on an absurd one.
        let corners = primitive.indices().or(primitive.get(&Semantic::Positions));
        check_triangle_count(corners.map_or(0, |corners| corners.count() / 3))?;

        let Some(local_triangles) = read_triangles(&primitive, buffers) else {
            return Err(MeshError::DamagedPrimitive { node: name });
        };
        *triangle_count += local_triangles.len();
        check_triangle_count(*triangle_count)?;
        for triangle in local_triangles {
            triangles.push(triangle.map(|corner| transform.transform_point3(corner)));
        }
    }
    Ok(MeshObject {
        name,
        triangles,
        position: Some(transform.w_axis.truncate()),
        keys: custom_properties(node),
    })
}

/// Returns `None` if the primitive is damaged or compressed.
fn read_triangles(primitive: &Primitive<'_>, buffers: &[Vec<u8>]) -> Option<Vec<Triangle>> {
    let corners = read_corners(primitive, buffers)?;
    let triangles = match primitive.mode() {
        Mode::Triangles => corners.as_chunks().0.to_vec(),
        Mode::TriangleStrip => corners.array_windows().copied().collect(),
        Mode::TriangleFan => corners
            .array_windows()
            .skip(1)
            .map(|&[b, c]| [corners[0], b, c])
            .collect(),
        Mode::Points | Mode::Lines | Mode::LineLoop | Mode::LineStrip => Vec::new(),
    };
    Some(triangles)
}

/// Returns the primitive's positions, in the order of its indices if it has any.
fn read_corners(primitive: &Primitive<'_>, buffers: &[Vec<u8>]) -> Option<Vec<Vec3>> {
    if !holds_positions(&primitive.get(&Semantic::Positions)?) {
        return None;
    }
    let reader = primitive.reader(|buffer| buffers.get(buffer.index()).map(Vec::as_slice));
    let positions: Vec<Vec3> = reader.read_positions()?.map(Vec3::from).collect();
    let Some(indices) = primitive.indices() else {
        return Some(positions);
    };
    if !holds_indices(&indices) {
        return None;
    }
    reader
        .read_indices()?
        .into_u32()
        .map(|index| positions.get(index as usize).copied())
        .collect()
}

fn holds_positions(accessor: &Accessor<'_>) -> bool {
    is_plainly_stored(accessor)
        && accessor.data_type() == DataType::F32
        && accessor.dimensions() == Dimensions::Vec3
}

fn holds_indices(accessor: &Accessor<'_>) -> bool {
    is_plainly_stored(accessor)
        && accessor.dimensions() == Dimensions::Scalar
        && matches!(
            accessor.data_type(),
            DataType::U8 | DataType::U16 | DataType::U32
        )
}

/// Returns whether an accessor is not sparse, and has sizes that are safe to read with.
fn is_plainly_stored(accessor: &Accessor<'_>) -> bool {
    if accessor.count() == 0 || accessor.sparse().is_some() {
        return false;
    }
    let Some(view) = accessor.view() else {
        return false;
    };
    view.stride().is_none_or(|stride| stride >= accessor.size())
        && accessor.count() <= view.length()
        && accessor.offset() < view.length()
        && view.offset() <= MAX_VIEW_OFFSET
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
