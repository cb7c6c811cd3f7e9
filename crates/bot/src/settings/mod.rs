//! What makes one bot play differently from another.

pub(crate) mod adaptive_skill;
pub(crate) mod combat_params;
pub(crate) mod personality;
pub(crate) mod personality_error;
pub(crate) mod tuning;
pub(crate) mod weapon_preferences;
