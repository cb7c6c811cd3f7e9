//! Choosing a weapon, aiming it and pulling the trigger.

pub(crate) mod aim;
pub(crate) mod aim_solver;
pub(crate) mod weapon_control;
pub(crate) mod weapon_preferences;
pub(crate) mod weapon_rating;
