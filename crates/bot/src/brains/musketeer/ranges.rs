//! The distances that divide a soldier's kinds of combat.

pub(super) const MELEE_RANGE: f32 = 140.0;
pub(super) const MEDIUM_RANGE: f32 = 850.0;
pub(super) const LONG_RANGE: f32 = 1680.0;
/// Enemies within this distance are a threat, and teammates a refuge.
pub(super) const NEARBY_RANGE: f32 = 800.0;
