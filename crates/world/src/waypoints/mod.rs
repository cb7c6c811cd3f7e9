//! Points that a person has laid out for bots. One model serves every bot system's files.

mod graph;
mod marks;
mod origin;
mod waypoint;
mod waypoint_search;

pub use graph::{WaypointId, WaypointLayout, Waypoints};
pub use marks::Marks;
pub use origin::{FileVersion, WaypointOrigin};
pub use waypoint::{ITEM_CODES, Navpoint, Waypoint};
pub use waypoint_search::WaypointSearch;
