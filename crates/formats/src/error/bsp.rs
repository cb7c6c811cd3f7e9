//! Errors in compiled maps.

use fragmind_world::{HullTreeError, Vec3};

use super::map_source::{MapSourceError, ShapeError};
use super::size::LimitError;

#[derive(Debug, thiserror::Error)]
pub enum BspError {
    #[error("the file is cut short: its {file_size} bytes do not hold a header; copy it again")]
    HeaderCutShort { file_size: usize },
    #[error(
        "the file is cut short: the {lump} lump ends at byte {end} of {file_size}; copy it again"
    )]
    LumpCutShort {
        lump: String,
        end: usize,
        file_size: usize,
    },
    #[error("the {lump} lump is damaged: {damage}; copy or compile the map again")]
    DamagedLump {
        lump: &'static str,
        damage: LumpDamage,
    },
    #[error("the {lump} lump unpacks to {size_mib} MiB, which is too large for a map")]
    LumpTooLarge { lump: &'static str, size_mib: usize },
    #[error("the {lump} lump cannot be unpacked ({cause}); copy the map again")]
    DamagedCompression {
        lump: &'static str,
        cause: lzma_rs::error::Error,
    },
    #[error("IBSP version {version} is not supported; Quake III's is 46")]
    UnsupportedQuake3Version { version: i32 },
    #[error("this is a Source map of version {version}; fragmind reads versions 19 to 21")]
    UnsupportedSourceVersion { version: i32 },
    #[error("the nodes or clip nodes are damaged: {0}; copy or compile the map again")]
    DamagedHullTree(HullTreeError),
    #[error(
        "the map has neither clip hulls nor a BSPX brush list, so nothing is solid; compile it with either"
    )]
    NoCollision,
    #[error("surface {index}: {cause}")]
    InSurface { index: i32, cause: Box<BspError> },
    #[error("displacement {index}: {cause}")]
    InDisplacement { index: usize, cause: Box<BspError> },
    #[error("entities lump, {0}")]
    InEntities(MapSourceError),
    #[error(transparent)]
    MissingModel(#[from] MissingModel),
    #[error(transparent)]
    Shape(#[from] ShapeError),
    #[error(transparent)]
    Limit(#[from] LimitError),
}

/// How a lump contradicts itself or another lump.
#[derive(Debug, thiserror::Error)]
pub enum LumpDamage {
    #[error("it has {available} records, but {count} from number {first} are asked for")]
    MissingRecords {
        available: usize,
        first: i32,
        count: i32,
    },
    #[error("{point} is not a place in a map")]
    BadPoint { point: Vec3 },
    #[error("plane {index} is not a plane")]
    BadPlane { index: i32 },
    #[error("brush {brush} has {count} sides")]
    TooManySides { brush: i32, count: usize },
    #[error("node {node} lies below itself, or below two others")]
    NodeReachedTwice { node: i32 },
    #[error("its models have more brushes or surfaces than the map")]
    OverlappingModels,
    #[error("it ends in the middle of a brush")]
    BrushCutShort,
    #[error("it names model {model} of {count}")]
    UnknownModel { model: usize, count: usize },
}

/// An entity names a brush model that the compiled map does not have.
#[derive(Debug, thiserror::Error)]
#[error("line {line}: the entity needs model {model}, but the map has {count}")]
pub struct MissingModel {
    pub line: usize,
    pub model: usize,
    pub count: usize,
}
