//! Mines, which wait where they have come to rest until something trips them.

use fragmind_game::{MineTrigger, Projectile};
use fragmind_world::{Hit, PlayerId};

use super::missiles::MissileState;
use crate::simulation::Match;

const MAX_BEAM_LENGTH: f32 = 2048.0;

impl Match {
    /// Starts the short fuse of a resting missile, if it is an armed mine that has been tripped.
    pub(super) fn update_mine(
        &self,
        missile: &mut MissileState,
        projectile: &Projectile,
        seconds_resting: f64,
    ) {
        let Some(mine) = projectile.mine else { return };
        let is_armed = seconds_resting >= f64::from(mine.arming_seconds);
        if is_armed && self.is_tripped(missile, mine.trigger, projectile.radius) {
            missile.explodes_at = missile
                .explodes_at
                .min(self.time + f64::from(mine.delay_seconds));
        }
    }

    fn is_tripped(&self, missile: &MissileState, trip: MineTrigger, blast_radius: f32) -> bool {
        let origin = missile.visible.origin;
        match trip {
            MineTrigger::Proximity => self.player_ids().any(|id| {
                self.is_living_enemy_of_owner(missile, id)
                    && self.body(id).origin.distance(origin) < blast_radius
            }),
            MineTrigger::Beam => {
                let beam_end = origin + missile.surface_normal * MAX_BEAM_LENGTH;
                matches!(
                    self.trace_shot(origin, beam_end, None).hit,
                    Some(Hit::Player(_))
                )
            }
            MineTrigger::Remote => false,
        }
    }

    /// Tells whether a player is a living enemy of a missile's owner.
    pub(super) fn is_living_enemy_of_owner(&self, missile: &MissileState, id: PlayerId) -> bool {
        let is_friend = |owner| owner == id || self.are_teammates(owner, id);
        self.is_alive(id) && !missile.visible.owner.is_some_and(is_friend)
    }
}
