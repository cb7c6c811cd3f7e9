//! Choosing a weapon, aiming it and pulling the trigger.
//!
//! A *fire mode* is a weapon or its secondary fire. The game lists both as weapons, so each has a
//! `WeaponId`, and `Game::holder` gives the weapon that must be in hand to use one.

pub(crate) mod aim_solver;
mod damage_model;
pub(crate) mod ordnance;
pub(crate) mod throwing;
mod trigger_discipline;
pub(crate) mod weapon_choice;
pub(crate) mod weapon_control;
pub(crate) mod weapon_rating;
