//! The damage that the level does to a player: falls, lava and slime, drowning and the void.

use fragmind_game::Playfield;
use fragmind_world::{Contents, PlayerId};

use super::damage::{Damage, LETHAL_DAMAGE};
use super::{DamageCause, Match};

/// A body at this depth has its eyes under water.
pub(super) const SUBMERGED_DEPTH: u8 = 3;
const DROWNING_INTERVAL_SECONDS: f64 = 1.0;
/// Drowning does this much more damage each time.
const DROWNING_DAMAGE_STEP: i32 = 2;
const MAX_DROWNING_DAMAGE: i32 = 15;

impl Match {
    pub(super) fn apply_fall_damage(
        &mut self,
        playfield: &Playfield,
        id: PlayerId,
        impact_speed: f32,
    ) {
        let amount = playfield.game.hazards.fall_damage(impact_speed);
        self.apply_damage(id, Damage::from_world(DamageCause::Fall, amount));
    }

    pub(super) fn apply_hazards(&mut self, playfield: &Playfield, id: PlayerId) {
        self.burn_in_liquid(playfield, id);
        self.update_breath(playfield, id);
        if playfield.level.is_below_world(self.body(id).origin) {
            self.apply_damage(id, Damage::from_world(DamageCause::Void, LETHAL_DAMAGE));
        }
    }

    fn burn_in_liquid(&mut self, playfield: &Playfield, id: PlayerId) {
        let body = self.body(id);
        let Some(burn) = playfield
            .game
            .hazards
            .liquid_damage(body.liquid, body.depth)
        else {
            return;
        };
        let cause = if body.liquid.contains(Contents::LAVA) {
            DamageCause::Lava
        } else {
            DamageCause::Slime
        };
        if self.time >= self.player(id).life.next_burn_at {
            self.player_mut(id).life.next_burn_at = self.time + f64::from(burn.interval);
            self.apply_damage(id, Damage::from_world(cause, burn.damage));
        }
    }

    fn update_breath(&mut self, playfield: &Playfield, id: PlayerId) {
        let can_breathe = self.body(id).depth < SUBMERGED_DEPTH;
        let life = &mut self.players[usize::from(id)].life;
        if can_breathe {
            life.next_drowning_at = self.time + f64::from(playfield.game.hazards.breath_seconds);
            life.drowning_damage = DROWNING_DAMAGE_STEP;
        } else if self.time >= life.next_drowning_at {
            life.next_drowning_at = self.time + DROWNING_INTERVAL_SECONDS;
            life.drowning_damage =
                (life.drowning_damage + DROWNING_DAMAGE_STEP).min(MAX_DROWNING_DAMAGE);
            let damage = Damage::from_world(DamageCause::Drowning, life.drowning_damage);
            self.apply_damage(id, damage);
        }
    }
}
