//! Weapons, from the pull of the trigger to the hit.
//!
//! A *fire mode* is a weapon's primary or secondary fire. The game lists each as a weapon of its
//! own, so both are given by a `WeaponId`.

mod actions;
mod blasts;
mod hunters;
mod mines;
mod missile_flight;
mod missiles;
mod shots;
mod smoke;
mod trigger;

pub(crate) use self::blasts::Blast;
pub(crate) use self::missiles::Missiles;
pub(super) use self::shots::Shot;
