//! Errors in the text of `.map` files, `.vmf` files and entity lumps.

use super::MapError;
use super::size::LimitError;

#[derive(Debug, thiserror::Error)]
pub enum MapSourceError {
    #[error("line {line}: the file ends where {expected} should follow; it may be cut short")]
    UnexpectedEnd { line: usize, expected: Expected },
    #[error("line {line}: expected {expected}, found `{found}`")]
    UnexpectedToken {
        line: usize,
        expected: Expected,
        found: String,
    },
    #[error("line {line}: a point lies more than {limit} units from the origin")]
    PointOutOfRange { line: usize, limit: f32 },
    #[error("line {line}: blocks are nested more than {limit} deep")]
    NestedTooDeep { line: usize, limit: usize },
    #[error("line {line}: `{key}` should be {count} numbers within the map")]
    BadNumbers {
        line: usize,
        key: String,
        count: usize,
    },
    #[error("line {line}: {cause}")]
    Shape { line: usize, cause: ShapeError },
    #[error(
        "line {line}: files may be included {max_nesting} deep and {max_count} times; does one include itself?"
    )]
    TooManyIncludes {
        line: usize,
        max_nesting: usize,
        max_count: usize,
    },
    #[error("line {line}: {cause}")]
    UnreadableInclude { line: usize, cause: MapError },
    #[error("line {line}: in {name}, {cause}")]
    InInclude {
        line: usize,
        name: String,
        cause: Box<Self>,
    },
    #[error(transparent)]
    Limit(#[from] LimitError),
}

/// What the grammar allows as the next token.
#[derive(Debug, thiserror::Error)]
pub enum Expected {
    #[error("`{0}`")]
    Bracket(&'static str),
    #[error("a number")]
    Number,
    #[error("a texture name")]
    TextureName,
    #[error("a value in quotes")]
    Value,
    #[error("a key in quotes, a brush or `}}`")]
    KeyOrBrush,
    #[error("a key in quotes, a block or `}}`")]
    KeyOrBlock,
}

/// A brush, a patch or a displacement cannot be turned into collision.
#[derive(Debug, thiserror::Error)]
pub enum ShapeError {
    #[error("a brush has more than {limit} faces; split it")]
    TooManyFaces { limit: usize },
    #[error("a patch must be a grid with an odd number of points, 3 to {limit}, on each side")]
    PatchSize { limit: usize },
    #[error("a patch is too large and curved; split it")]
    PatchTooCurved,
    #[error("a displacement has power {power}, but must have 2 to 4")]
    DisplacementPower { power: i32 },
    #[error("a displacement has {count} corners, not 4")]
    DisplacementCorners { count: usize },
    #[error("a displacement reaches out of the map")]
    DisplacementOutOfRange,
}
