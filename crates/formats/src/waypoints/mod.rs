//! The waypoint formats, and where a map's waypoint file is looked for.

pub(crate) mod entity_list;
mod entity_pairs;
mod file;
mod format;
pub(crate) mod hpb;
pub(crate) mod lookup;
mod marks;
pub(crate) mod native;
mod navpoints;
mod pathways;

pub use self::file::WaypointFile;
pub use self::format::WaypointFormat;
pub use self::hpb::HpbKind;
