//! The entity classes that are waypoints. The `waypoints` module reads and writes their keys.

use fragmind_world::Entity;

use crate::map_data::{MapData, MapFormat};

/// Eliminator's pathways are made of this class.
pub(crate) const PATHWAY_CLASS: &str = "cn_wpt";
/// Battle Grounds' routes are made of this class.
pub(crate) const NAVPOINT_CLASS: &str = "bot_navpoint";
pub(super) const WAYPOINT_CLASSES: [&str; 2] = [PATHWAY_CLASS, NAVPOINT_CLASS];

pub(crate) fn is_waypoint(entity: &Entity) -> bool {
    WAYPOINT_CLASSES.contains(&entity.classname().as_str())
}

pub(crate) fn holds_only_waypoints(data: &MapData) -> bool {
    data.format == MapFormat::Entities && data.entities.iter().all(is_waypoint)
}
