//! What a level is: geometry to collide with, and the things placed in it.
//!
//! Z is up and distances are Quake units. This crate is internal to fragmind and has no stable
//! interface.

mod collision;
#[warn(missing_docs)]
mod concealment;
mod entity;
mod entity_keys;
mod geometry;
mod industry;
mod ladder;
mod level;
mod logic_entity;
mod mover;
mod navigation_hints;
#[warn(missing_docs)]
mod objective;
mod placed_entity;
mod point_grid;
mod provenance;
mod site;
mod switches;
mod team;
mod team_rules;
mod trigger;
mod waypoints;

pub use collision::{
    BodyShape, BoxHull, Brush, Brushes, Capsule, ClipHulls, Cluster, Collider, Collision, Compound,
    CompoundPart, Contents, Face, Hit, HullBranch, HullNode, HullTree, HullTreeError, Leak,
    Polygon, Surface, Sweep, TooIntricate, TriangleMesh, Visibility, VisibilityChild,
    VisibilityNode, find_leak, open_surfaces,
};
pub use concealment::Concealment;
pub use entity::Entity;
pub use entity_keys::EntityKeys;
pub use geometry::{Aabb, Angles, Plane, flat, hypot};
pub use glam::{Affine3A, DVec3, EulerRot, Mat4, Quat, Vec2, Vec3};
pub use industry::IndustryObjectives;
pub use ladder::Ladder;
pub use level::{FlagStand, Level, LevelTooWide, Pickup, PickupRide, Spawn};
pub use logic_entity::{Connection, EntityTrigger, LogicEntity, name_matches};
pub use mover::{Crush, Hinge, Motion, Mover, MoverKind, Slide, TrainStop};
pub use navigation_hints::{DeclaredLink, DeclaredLinkKind, NavVolume, VolumeRule};
pub use objective::{Carry, Delivery, Hold, Objective, ObjectiveKind, ObjectiveState, Staffing};
pub use placed_entity::{PlacedEntity, standing_at};
pub use point_grid::PointGrid;
pub use provenance::{MeshSpace, Provenance, Unmodelled};
pub use site::{BuildingKind, Site, SiteKind};
pub use switches::{Switch, SwitchSequence};
pub use team::Team;
pub use team_rules::{Audience, TeamPart, TeamRule};
pub use trigger::{Action, Counter, Effect, Push, Trigger, Volume};
pub use waypoints::{
    FileVersion, ITEM_CODES, Marks, Navpoint, Waypoint, WaypointId, WaypointLayout, WaypointOrigin,
    WaypointSearch, Waypoints,
};

/// No coordinate of a map may be further than this from the origin.
pub const MAX_COORDINATE: f32 = 262_144.0;

/// A player's slot in the host.
pub type PlayerId = u16;
/// An index into [`Level::movers`].
pub type MoverId = u16;
/// An index into [`Level::triggers`].
pub type TriggerId = u16;
/// An index into a level's counters.
pub type CounterId = u16;
