//! Errors in meshes and their side files.

use fragmind_support::settings_file::SettingsError;
use fragmind_support::text::UnknownName;

use super::MapError;

#[derive(Debug, thiserror::Error)]
pub(crate) enum MeshError {
    #[cfg(feature = "gltf")]
    #[error("the glTF is damaged or cut short ({0}); export it again")]
    DamagedGltf(gltf::Error),
    #[error("the file is cut short, or not the length that its header says; export it again")]
    WrongLength,
    #[error("the glTF needs {extension}; export it without that")]
    UnsupportedExtension { extension: String },
    #[error("the glTF is damaged (a mesh names an accessor that is not there); export it again")]
    MissingAccessor,
    #[error("the glTF lacks its binary part; export it again")]
    MissingBinaryChunk,
    #[cfg(feature = "gltf")]
    #[error("a buffer is damaged ({0})")]
    DamagedBuffer(base64::DecodeError),
    #[error("node {node} lies below itself, or below two others; export the glTF again")]
    NodeReachedTwice { node: usize },
    #[error("the mesh of node `{node}` is damaged or compressed; export it again, plain")]
    DamagedPrimitive { node: String },
    #[cfg(feature = "obj")]
    #[error("the OBJ is damaged or cut short ({0}); export it again")]
    DamagedObj(tobj::LoadError),
    #[error("the mesh has more than {limit} triangles; export a simpler one for collision")]
    TooManyTriangles { limit: usize },
    #[error(
        "{object} lies more than {limit} of the mesh's units from the origin; is the unit right?"
    )]
    OutOfRange { object: String, limit: f32 },
    #[error("it needs {file_name}, which is not in its folder")]
    CompanionOutsideFolder { file_name: String },
    #[error(transparent)]
    UnreadableCompanion(#[from] MapError),
    #[error("{file_name}, {cause}")]
    InSideFile {
        file_name: String,
        cause: SideFileError,
    },
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum SideFileError {
    #[error(transparent)]
    Settings(#[from] SettingsError),
    #[error("`unit`: {0}")]
    Unit(UnknownMeshUnit),
    #[error(transparent)]
    UpAxis(UnknownName),
    #[error("line {line}: an entity's `class` is empty")]
    EmptyClass { line: usize },
    #[error("line {line}: no such class as {given}; did you mean {meant}?")]
    MisspeltClass {
        line: usize,
        given: String,
        meant: &'static str,
    },
    #[error("line {line}: no such key as {given}; did you mean {meant}?")]
    MisspeltKey {
        line: usize,
        given: String,
        meant: &'static str,
    },
    #[error("line {line}: {class} has neither a `position` nor `bounds`")]
    NoPosition { line: usize, class: String },
}

/// A mesh's unit is neither a usable number nor a known name.
#[derive(Debug, thiserror::Error)]
#[error("give a number of game units, or a name: {0}")]
pub struct UnknownMeshUnit(pub(crate) UnknownName);
