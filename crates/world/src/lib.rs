//! What a level is: geometry to collide with, and the things placed in it.
//!
//! Z is up and distances are Quake units. This crate is internal to fragmind and has no stable interface.

mod brush;
mod brushes;
mod bvh;
mod collision;
mod compound;
mod device;
mod entity;
mod entity_keys;
mod geometry;
mod hulls;
mod ladder;
mod level;
mod mover;
mod neighbours;
#[warn(missing_docs)]
mod objective;
mod placed_entity;
mod site;
mod surfaces;
mod team;
mod trigger;
mod visibility;
mod waypoint_origin;
mod waypoints;
mod ways;

pub use brush::{Brush, Face};
pub use brushes::Brushes;
pub use collision::{Collision, Contents, Hit, Surface, Sweep};
pub use compound::{Compound, Part};
pub use device::{Connection, Device, name_matches};
pub use entity::Entity;
pub use entity_keys::Keys;
pub use geometry::{Aabb, Angles, Plane, flat};
pub use glam::{Mat4, Quat, Vec2, Vec3};
pub use hulls::{Branch, ClipHulls, HullNode, HullTree};
pub use ladder::Ladder;
pub use level::{FlagStand, Level, Pickup, Spawn};
pub use mover::{Crush, Motion, Mover, MoverKind, Slide, Stop, Turn};
pub use neighbours::Neighbours;
pub use objective::{Carry, Delivery, Hold, Objective, ObjectiveKind, ObjectiveState, Staffing};
pub use placed_entity::{PlacedEntity, standing_at};
pub use site::{BuildingKind, Site, SiteKind};
pub use surfaces::{Polygon, open_surfaces};
pub use team::Team;
pub use trigger::{Action, Effect, Push, Trigger, Volume};
pub use visibility::{Cluster, Side, Visibility};
pub use waypoint_origin::{FileVersion, WaypointOrigin};
pub use waypoints::{ITEM_CODES, Layout, Marks, Navpoint, Waypoint, WaypointId, Waypoints};
pub use ways::Ways;

/// No coordinate of a map may be further than this from the origin.
pub const LARGEST_COORDINATE: f32 = 262_144.0;

/// A player's slot in the host.
pub type PlayerId = u16;
/// An index into [`Level::movers`].
pub type MoverId = u16;
/// An index into [`Level::triggers`].
pub type TriggerId = u16;
