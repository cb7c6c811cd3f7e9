//! The map's entities as a game mode reads them.

use glam::Vec3;

use crate::{Aabb, Collision, Contents, Entity, EntityKeys};

/// A player's origin is this far above the floor.
const ORIGIN_HEIGHT: f32 = 24.0;
/// The search for a floor starts this far up, in case an entity has been placed a little below it.
const FLOOR_SEARCH_LIFT: f32 = 8.0;
const FLOOR_SEARCH_DEPTH: f32 = 512.0;
/// These are the control points of Battle Grounds, Team Fortress 2, OpenArena and Day of Defeat.
const CONTROL_POINT_CLASSES: [&str; 4] = [
    "flag",
    "team_control_point",
    "domination_point",
    "dod_control_point",
];

/// An entity that is in play, with what has been worked out about it.
#[derive(Clone, Debug)]
pub struct PlacedEntity {
    /// The classname is in lower case.
    pub class: String,
    pub keys: Entity,
    /// Only an entity with brushes has bounds.
    pub bounds: Option<Aabb>,
    /// The map's script addresses the entity by this index into the level's sites.
    pub site: Option<usize>,
}

impl PlacedEntity {
    pub fn targetname(&self) -> Option<&str> {
        self.keys.get("targetname").filter(|name| !name.is_empty())
    }

    /// Returns the middle of the entity's brushes, or else its origin.
    pub fn position(&self) -> Vec3 {
        self.bounds
            .map_or(self.keys.origin(), |bounds| bounds.centre())
    }

    pub fn is_bomb_site(&self) -> bool {
        matches!(self.class.as_str(), "func_bomb_target" | "info_bomb_target")
    }

    pub fn is_control_point(&self) -> bool {
        CONTROL_POINT_CLASSES.contains(&self.class.as_str())
    }

    /// Returns the name that players know a control point by.
    pub fn control_point_name(&self) -> &str {
        self.keys
            .get("FlagName")
            .or(self.targetname())
            .or(self.keys.get("message"))
            .unwrap_or("flag")
    }
}

/// Returns the origin of a player on the floor under `place`, or `place` itself if there is no
/// floor.
pub fn standing_at(place: Vec3, world: &dyn Collision) -> Vec3 {
    let start = place + Vec3::Z * FLOOR_SEARCH_LIFT;
    let fall = world.sweep(
        start,
        start - Vec3::Z * FLOOR_SEARCH_DEPTH,
        &Aabb::POINT,
        Contents::SOLID,
    );
    if fall.hit.is_some() && !fall.starts_solid {
        fall.end + Vec3::Z * ORIGIN_HEIGHT
    } else {
        place
    }
}
