//! What a map's entities mean. Each file reads one kind of entity, and `level` puts the results
//! together.

mod chargers;
mod counters;
mod counts;
mod definitions;
mod effects;
mod faults;
mod flag_stands;
mod industry;
mod key_faults;
mod known_classes;
mod ladders;
mod level;
mod logic_entities;
mod made_for;
mod mover_activation;
mod mover_motion;
mod movers;
mod nav_volumes;
mod objectives;
mod pickups;
mod reader;
mod relays;
mod riding_pickups;
mod signals;
mod spawn_points;
mod start_up;
mod static_geometry;
mod switched_walls;
mod target_chains;
mod team_rules;
mod trains;
mod triggers;
mod unmodelled;
mod waypoint_classes;

pub use self::counts::EntityCounts;
pub use self::definitions::{Editor, EntityClass, entity_definitions};
pub(crate) use self::faults::{map_faults, waypoint_faults};
pub(crate) use self::known_classes::{is_known_class, unplayed_classes};
pub(crate) use self::level::{LevelInput, build_level};
pub(crate) use self::made_for::{certain_mode, likely_mode};
pub(crate) use self::pickups::is_item;
pub(crate) use self::spawn_points::is_spawn_point;
pub(crate) use self::waypoint_classes::{
    NAVPOINT_CLASS, PATHWAY_CLASS, holds_only_waypoints, is_waypoint,
};
