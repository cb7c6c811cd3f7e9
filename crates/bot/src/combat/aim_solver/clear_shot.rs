//! Most shots are at a target in the open. Once that is known, the next few ticks take no sweeps.

use fragmind_game::WeaponId;
use fragmind_world::{PlayerId, Vec3, flat};
use serde::{Deserialize, Serialize};

use super::AimSolver;
use super::prediction::Lead;
use crate::memory::Contact;

/// A shot is taken to stay clear for this long.
const TRUST_SECONDS: f64 = 0.17;
/// A slow weapon that is ready within this time gets an exact solution in every tick.
const ABOUT_TO_FIRE_SECONDS: f32 = 0.15;
/// A point that is further than this to the side of the target's course has been moved by a wall.
const MAX_DEFLECTION: f32 = 1.0;

/// The finding that no wall is in a target's way, or between the bot and them.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct ClearShot {
    target: PlayerId,
    fire_mode: WeaponId,
    expires_at: f64,
    /// The point to aim at is this far above where the target's origin is heading.
    height: f32,
}

impl AimSolver<'_> {
    /// Returns the point to aim at, with a [`ClearShot`] if nothing is in the way. While `last` still
    /// holds, that takes no sweeps.
    pub(super) fn find_or_keep_point(
        &self,
        contact: &Contact,
        lead: &Lead,
        last: Option<ClearShot>,
    ) -> (Vec3, Option<ClearShot>) {
        let unhindered = self.unhindered_origin(lead);
        if let Some(last) = last.filter(|last| self.still_holds(last, contact)) {
            return (unhindered + Vec3::Z * last.height, Some(last));
        }
        let origin = self.extrapolate(lead);
        let is_crouched = lead.player.crouched;
        // Only a splash gets at someone of whom nothing shows.
        let can_be_hit = contact.is_in_sight() || self.weapon().splash_radius() > 0.0;
        let point = can_be_hit.then(|| self.aim_point(origin, is_crouched));
        let Some(point) = point.flatten() else {
            let hull = self.venue.game.movement.hull(is_crouched);
            return (hull.at(origin).centre(), None);
        };
        let is_about_to_land = !lead.player.on_ground && origin.z > unhindered.z + MAX_DEFLECTION;
        let is_clear = flat(point - unhindered).length() < MAX_DEFLECTION && !is_about_to_land;
        let clear_shot = is_clear.then_some(ClearShot {
            target: contact.id,
            fire_mode: self.fire_mode,
            expires_at: self.time + TRUST_SECONDS,
            height: point.z - unhindered.z,
        });
        (point, clear_shot)
    }

    fn still_holds(&self, shot: &ClearShot, contact: &Contact) -> bool {
        let must_be_exact = !self.is_rapid_fire() && self.status.reload < ABOUT_TO_FIRE_SECONDS;
        shot.target == contact.id
            && shot.fire_mode == self.fire_mode
            && self.time < shot.expires_at
            && contact.is_in_sight()
            && !must_be_exact
    }
}
