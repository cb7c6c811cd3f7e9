//! What a map's entities mean. Each file reads one kind of entity, and `level` puts the results
//! together.

mod chargers;
mod counts;
mod definitions;
mod effects;
mod faults;
mod flag_stands;
mod industry;
mod key_faults;
mod ladders;
mod level;
mod logic_entities;
mod mover_activation;
mod mover_motion;
mod movers;
mod nav_volumes;
mod objectives;
mod pickups;
mod reader;
mod spawn_points;
mod static_geometry;
mod target_chains;
mod trains;
mod triggers;
mod waypoint_classes;

pub use self::counts::EntityCounts;
pub use self::definitions::{Editor, EntityClass, entity_definitions};
pub(crate) use self::faults::{map_faults, waypoint_faults};
pub(crate) use self::level::{LevelInput, build_level};
pub(crate) use self::waypoint_classes::{
    NAVPOINT_CLASS, PATHWAY_CLASS, holds_only_waypoints, is_waypoint,
};
