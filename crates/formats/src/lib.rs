//! Map files and the archives that hold them. Nothing outside this crate knows a file's layout.
//!
//! A [`SearchPath`] finds a [`Map`], and [`Map::level`] sets it up for a game mode.
//! This crate is internal to fragmind and has no stable interface.

mod archive;
mod built_in;
mod error;
mod interpret;
mod map;
mod patch;
mod pk3;
mod quake3_bsp;
mod quake_map;
mod search;
mod tokens;

pub use archive::Archive;
pub use built_in::DEFAULT_MAP;
pub use error::MapError;
pub use map::{Format, Map};
pub use search::SearchPath;

/// No map comes near this, so a larger file or archive entry is refused unread.
const LARGEST_FILE: u64 = 512 << 20;
/// No coordinate of a map may be further than this from the origin.
const LARGEST_COORDINATE: f32 = 262_144.0;
