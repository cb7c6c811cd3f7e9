//! Reads glTF meshes, as JSON (`.gltf`) or binary (`.glb`).

mod accessors;
mod scene;

use base64::Engine;
use fragmind_support::text;
use gltf::buffer::Source;
use gltf::{Document, Gltf};

use self::scene::{INSTANCING_EXTENSION, read_scene};
use super::conversion;
use crate::binary::Record;
use crate::companions::Companions;
use crate::error::MeshError;
use crate::map_data::{MapData, MapFormat};

const BINARY_TAG: &[u8] = b"glTF";
const BINARY_HEADER_BYTES: usize = 12;
const BINARY_HEADER_FILE_LENGTH: usize = 2;
/// An extension whose name starts with one of these only changes how the scene looks.
const COSMETIC_EXTENSIONS: [&str; 8] = [
    "KHR_materials_",
    "KHR_texture_",
    "KHR_lights_",
    "KHR_xmp",
    "KHR_animation_pointer",
    "EXT_texture_",
    "EXT_lights_",
    "MSFT_texture_",
];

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
    if let Some(extension) = root
        .extensions_required
        .iter()
        .find(|name| !is_understood(name))
    {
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

fn is_understood(extension: &str) -> bool {
    extension == INSTANCING_EXTENSION
        || COSMETIC_EXTENSIONS
            .iter()
            .any(|prefix| extension.starts_with(prefix))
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
