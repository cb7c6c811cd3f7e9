//! The readers of brush-based maps, one file a format, and the helpers that they share.

pub(crate) mod quake3_bsp;
pub(crate) mod quake_goldsrc_bsp;
pub(crate) mod quake_map;
pub(crate) mod source_bsp;
pub(crate) mod vmf;

mod brush_rules;
mod bspx;
mod displacement;
mod entity_lump;
pub(crate) mod entity_writer;
mod instances;
mod lump;
mod materials;
mod models;
mod patch;
pub(crate) mod quake_directory;
mod source_directory;
mod static_props;
mod tokens;
