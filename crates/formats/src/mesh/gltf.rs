use base64::Engine;
use fragmind_world::{Mat4, Vec3};
use gltf::accessor::{DataType, Dimensions};
use gltf::buffer::Source;
use gltf::mesh::Mode;
use gltf::{Accessor, Gltf, Primitive, Semantic};

use super::{Companions, Object, assemble, check_triangle_count, class_of};
use crate::Format;
use crate::error::Parsed;
use crate::model::Drawing;

pub(crate) fn is_gltf(source: &str) -> bool {
    source.trim_start().starts_with('{') && source.contains("\"asset\"")
}

pub(crate) fn read(bytes: &[u8], companions: &mut Companions<'_>) -> Parsed<Drawing> {
    let Gltf { document, mut blob } = parse(bytes)?;
    let mut buffer = |buffer: gltf::Buffer<'_>| match buffer.source() {
        Source::Bin => blob.take().ok_or("the glTF lacks its binary part; export it again".to_owned()),
        Source::Uri(uri) => match uri.split_once(";base64,") {
            Some((_, data)) => base64::engine::general_purpose::STANDARD
                .decode(data)
                .map_err(|error| format!("a buffer is damaged ({error})")),
            None => companions.read(&unescaped(uri)),
        },
    };
    let buffers: Vec<Vec<u8>> = document.buffers().map(&mut buffer).collect::<Parsed<_>>()?;

    let scene = document.default_scene().or(document.scenes().next());
    let mut open: Vec<_> =
        scene.into_iter().flat_map(|scene| scene.nodes()).map(|node| (node, Mat4::IDENTITY)).collect();
    let (mut objects, mut visited, mut count) = (Vec::new(), vec![false; document.nodes().len()], 0);
    open.reverse();
    while let Some((node, parent)) = open.pop() {
        if std::mem::replace(&mut visited[node.index()], true) {
            return Err(format!("node {} lies below itself, or below two others; export the glTF again", node.index()));
        }
        let (transform, name) =
            (parent * Mat4::from_cols_array_2d(&node.transform().matrix()), node.name().unwrap_or_default());
        let mut object = Object {
            name: name.to_owned(),
            position: Some(transform.w_axis.truncate()),
            keys: extras(node.extras()),
            ..Object::default()
        };
        for primitive in node.mesh().iter().flat_map(gltf::Mesh::primitives) {
            check_triangle_count(
                primitive.indices().or(primitive.get(&Semantic::Positions)).map_or(0, |corners| corners.count() / 3),
            )?;
            let triangles = triangles(&primitive, &buffers)
                .ok_or_else(|| format!("the mesh of node `{name}` is damaged or compressed; export it again, plain"))?;
            count += triangles.len();
            check_triangle_count(count)?;
            object
                .triangles
                .extend(triangles.into_iter().map(|corners| corners.map(|corner| transform.transform_point3(corner))));
        }
        // What hangs from a marker is how it looks, and no part of the level.
        if !super::POINT_CLASSES.iter().any(|prefix| class_of(name).starts_with(prefix))
            || object.triangles.is_empty() && node.children().all(|child| child.mesh().is_none())
        {
            open.extend(node.children().map(|child| (child, transform)).collect::<Vec<_>>().into_iter().rev());
        }
        objects.push(object);
    }
    assemble(Format::Gltf, objects, companions)
}

/// Extensions that only change the looks are no reason to refuse a file.
fn parse(bytes: &[u8]) -> Parsed<Gltf> {
    let damaged = |error: gltf::Error| format!("the glTF is damaged or cut short ({error}); export it again");
    if bytes.starts_with(b"glTF")
        && bytes.get(8..12).is_none_or(|length| {
            u32::from_le_bytes([length[0], length[1], length[2], length[3]]) as usize != bytes.len()
        })
    {
        return Err("the file is cut short, or not the length that its header says; export it again".into());
    }
    let Gltf { document, blob } = Gltf::from_slice_without_validation(bytes).map_err(damaged)?;
    let mut root = document.into_json();
    if let Some(packing) =
        root.extensions_required.iter().find(|name| name.contains("compression") || name.contains("quantization"))
    {
        return Err(format!("the glTF needs {packing}; export it without that"));
    }
    // The crate's own check looks these up before it has checked them.
    let attributes =
        root.meshes.iter().flat_map(|mesh| &mesh.primitives).flat_map(|primitive| primitive.attributes.values());
    if attributes.map(gltf::json::Index::value).any(|accessor| accessor >= root.accessors.len()) {
        return Err("the glTF is damaged (a mesh names an accessor that is not there); export it again".into());
    }
    root.extensions_required.clear();
    root.textures.clear();
    root.materials.iter_mut().for_each(|material| *material = Default::default());
    Ok(Gltf { document: gltf::Document::from_json(root).map_err(damaged)?, blob })
}

fn triangles(primitive: &Primitive<'_>, buffers: &[Vec<u8>]) -> Option<Vec<[Vec3; 3]>> {
    let is_stored = |accessor: &Accessor<'_>| {
        let fits = |view: gltf::buffer::View<'_>| {
            view.stride().is_none_or(|stride| stride >= accessor.size())
                && accessor.count() <= view.length()
                && accessor.offset() < view.length()
                && view.offset() < 1 << 40
        };
        accessor.count() > 0 && accessor.sparse().is_none() && accessor.view().is_some_and(fits)
    };
    primitive.get(&Semantic::Positions).filter(|points| {
        is_stored(points) && (points.data_type(), points.dimensions()) == (DataType::F32, Dimensions::Vec3)
    })?;
    let reader = primitive.reader(|buffer| buffers.get(buffer.index()).map(Vec::as_slice));
    let points: Vec<Vec3> = reader.read_positions()?.map(Vec3::from).collect();
    let corners: Vec<Vec3> = match primitive.indices() {
        None => points,
        Some(indices)
            if is_stored(&indices)
                && indices.dimensions() == Dimensions::Scalar
                && matches!(indices.data_type(), DataType::U8 | DataType::U16 | DataType::U32) =>
        {
            reader.read_indices()?.into_u32().map(|index| points.get(index as usize).copied()).collect::<Option<_>>()?
        }
        Some(_) => return None,
    };
    Some(match primitive.mode() {
        Mode::Triangles => corners.as_chunks().0.to_vec(),
        Mode::TriangleStrip => corners.array_windows().copied().collect(),
        Mode::TriangleFan => corners.array_windows().skip(1).map(|&[b, c]| [corners[0], b, c]).collect(),
        _ => Vec::new(),
    })
}

/// A node's custom properties, as an entity's keys.
fn extras(extras: &gltf::json::Extras) -> Vec<(String, String)> {
    let table: Option<serde_json::Map<_, _>> = extras.as_ref().and_then(|raw| serde_json::from_str(raw.get()).ok());
    let plain = |value: serde_json::Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    table.into_iter().flatten().map(|(key, value)| (key, plain(value))).collect()
}

/// Undoes the `%20` of a URI.
fn unescaped(uri: &str) -> String {
    let mut pieces = uri.split('%');
    let mut bytes = pieces.next().unwrap_or_default().as_bytes().to_vec();
    for piece in pieces {
        match piece.get(..2).and_then(|hex| u8::from_str_radix(hex, 16).ok()) {
            Some(byte) => bytes.extend([byte].iter().chain(&piece.as_bytes()[2..])),
            None => bytes.extend(b"%".iter().chain(piece.as_bytes())),
        }
    }
    String::from_utf8_lossy(&bytes).into_owned()
}
