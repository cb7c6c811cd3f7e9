//! What a level is: geometry to collide with, and the things placed in it.
//!
//! Z is up and distances are Quake units. This crate is internal to fragmind and has no stable
//! interface.

mod collision;
mod entity;
mod entity_keys;
mod geometry;
mod ladder;
mod level;
mod logic_entity;
mod mover;
#[warn(missing_docs)]
mod objective;
mod placed_entity;
mod point_grid;
mod site;
mod team;
mod trigger;
mod waypoints;

pub use collision::{
    BoxHull, Branch, Brush, Brushes, ClipHulls, Cluster, Collision, Compound, Contents, Face, Hit, HullNode, HullTree,
    HullTreeError, Part, Polygon, Side, Surface, Sweep, Visibility, VisibilityNode, open_surfaces,
};
pub use entity::Entity;
pub use entity_keys::Keys;
pub use geometry::{Aabb, Angles, Plane, flat};
pub use glam::{Mat4, Quat, Vec2, Vec3};
pub use ladder::Ladder;
pub use level::{FlagStand, Level, LevelTooWide, Pickup, Spawn};
pub use logic_entity::{Connection, Device, EntityTrigger, name_matches};
pub use mover::{Crush, Motion, Mover, MoverKind, Slide, Stop, Turn};
pub use objective::{Carry, Delivery, Hold, Objective, ObjectiveKind, ObjectiveState, Staffing};
pub use placed_entity::{PlacedEntity, standing_at};
pub use point_grid::Neighbours;
pub use site::{BuildingKind, Site, SiteKind};
pub use team::Team;
pub use trigger::{Action, Effect, Push, Trigger, Volume};
pub use waypoints::{
    FileVersion, ITEM_CODES, Layout, Marks, Navpoint, Waypoint, WaypointId, WaypointOrigin, Waypoints, Ways,
};

/// No coordinate of a map may be further than this from the origin.
pub const LARGEST_COORDINATE: f32 = 262_144.0;

/// A player's slot in the host.
pub type PlayerId = u16;
/// An index into [`Level::movers`].
pub type MoverId = u16;
/// An index into [`Level::triggers`].
pub type TriggerId = u16;
