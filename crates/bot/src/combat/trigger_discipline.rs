//! Firing in bursts, and from a halt: holding fire while the spread is too wide for the range.

use fragmind_game::{Recoil, Weapon};
use fragmind_world::flat;
use serde::{Deserialize, Serialize};

use super::weapon_choice::WeaponContext;

/// A shot is worth firing if its spread at the target is at most this many half widths of a player.
const MAX_SPREAD_IN_HALF_WIDTHS: f32 = 3.0;
/// A burst may build up at least this many shots' worth of recoil, however far off the target is.
const MIN_BURST_RECOIL_SHOTS: f32 = 0.8;
/// Within this distance a bot fires without coming to a halt.
const POINT_BLANK_RANGE: f32 = 500.0;
/// A bot has come to a halt below this share of the running speed.
const STEADY_SPEED_SHARE: f32 = 0.1;
/// A host's timer may let a shot go this share of the interval early.
const REFIRE_TOLERANCE: f32 = 0.05;

#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct TriggerDiscipline {
    /// This is the bot's own estimate of the recoil, since the host does not report it.
    recoil: Recoil,
    is_between_bursts: bool,
}

impl TriggerDiscipline {
    /// Returns whether a shot at a target this far off would be accurate enough.
    pub fn allows_shot(
        &mut self,
        context: WeaponContext<'_>,
        weapon: &Weapon,
        distance: f32,
    ) -> bool {
        let movement = &context.game.movement;
        let body = &context.status.body;
        let recoil = self.recoil.degrees(weapon, context.time);
        let still_spread = weapon.spread_when(context.intent.uses_sights, body.crouched, 0.0);
        let half_width = movement.standing.max.x;
        let useful_spread = (MAX_SPREAD_IN_HALF_WIDTHS * half_width / distance).to_degrees();
        let max_recoil = (useful_spread - still_spread).max(MIN_BURST_RECOIL_SHOTS * weapon.recoil);
        if recoil == 0.0 {
            self.is_between_bursts = false;
        } else if recoil > max_recoil && self.is_ready(weapon, context.time) {
            self.is_between_bursts = true;
        }

        let is_moving =
            body.is_falling() || flat(body.velocity).length() > STEADY_SPEED_SHARE * movement.speed;
        let must_halt = context.intent.fires_when_steady
            && weapon.moving_spread.is_some()
            && distance > POINT_BLANK_RANGE;
        let waits_for_halt = must_halt && is_moving;
        !self.is_between_bursts && !waits_for_halt
    }

    /// Counts a shot, unless the last one was too recent for the weapon to have fired again.
    pub fn note_trigger_pulled(&mut self, weapon: &Weapon, time: f64) {
        if self.is_ready(weapon, time) {
            self.recoil.add_shot(weapon, time);
        }
    }

    fn is_ready(&self, weapon: &Weapon, time: f64) -> bool {
        let seconds_since_shot = (time - self.recoil.last_shot_at()) as f32;
        seconds_since_shot >= (1.0 - REFIRE_TOLERANCE) * weapon.refire_seconds
    }
}
