//! What a mode finds wrong with a map's objectives, for the map's verdict.

use fragmind::native::Vec3;
use fragmind_world::{EntityKeys, PlacedEntity};

/// A fault in how a map sets up its objectives.
#[derive(Clone, Debug)]
pub struct ModeFault {
    pub origin: Vec3,
    pub message: String,
    /// The objective can never be won. Otherwise it is only played differently than in its own game.
    pub is_fatal: bool,
}

/// Reports an entity that waits for the map's logic to switch it on, which the arena does not play.
pub(super) fn switched_off(entity: &PlacedEntity, key: &str) -> Option<ModeFault> {
    entity.keys.non_zero(key)?;
    Some(ModeFault {
        origin: entity
            .bounds
            .map_or(entity.keys.origin(), |bounds| bounds.centre()),
        message: format!(
            "a {} has {key} set, but is in play from the start here",
            entity.class
        ),
        is_fatal: false,
    })
}
