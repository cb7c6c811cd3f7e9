//! What time does to an inventory: ammunition grows back, power-ups run out, and health and armour
//! regenerate or decay.

use fragmind::native::Inventory;
use fragmind_game::{Game, Playfield, Powerup};
use fragmind_world::PlayerId;

use super::{CLOCK_TOLERANCE_SECONDS, Match, MatchPlayer};

/// Health and armour regenerate or decay in steps that are this far apart.
pub(super) const REGENERATION_INTERVAL_SECONDS: f64 = 1.0;
/// The regeneration power-up stops at this multiple of full health.
const MAX_REGENERATION_SCALE: i32 = 2;
/// Adding up ticks is not exact, so a round that lacks only this much has grown back.
const REGROWTH_TOLERANCE_SECONDS: f64 = 1e-4;

impl Match {
    pub(super) fn update_inventory(&mut self, playfield: &Playfield, id: PlayerId, dt: f32) {
        let game = &playfield.game;
        let player = &mut self.players[usize::from(id)];
        regrow_ammo(game, &mut player.inventory, self.time, dt);
        heal(game, player, self.time, dt);
        for seconds_left in &mut player.inventory.powerups {
            *seconds_left = (*seconds_left - dt).max(0.0);
        }
        if self.time + CLOCK_TOLERANCE_SECONDS >= player.life.next_regeneration_at {
            player.life.next_regeneration_at += REGENERATION_INTERVAL_SECONDS;
            regenerate_or_decay(game, &mut player.inventory);
        }
    }
}

fn heal(game: &Game, player: &mut MatchPlayer, time: f64, dt: f32) {
    let Some(healing) = game.player.healing else {
        return;
    };
    let missing_health = player.inventory.full_health(game) - player.inventory.health;
    if missing_health <= 0 || time < player.life.hurt_at + f64::from(healing.delay_seconds) {
        return;
    }
    let points = player.life.healing_remainder + healing.points_per_second * dt;
    player.life.healing_remainder = points.fract();
    player.inventory.health += (points as i32).min(missing_health);
}

fn regrow_ammo(game: &Game, inventory: &mut Inventory, time: f64, dt: f32) {
    for (rounds, ammo) in inventory.ammo.iter_mut().zip(&game.ammo) {
        let Some(seconds_per_round) = ammo.regeneration_seconds else {
            continue;
        };
        let rounds_grown_by =
            |time: f64| ((time + REGROWTH_TOLERANCE_SECONDS) / f64::from(seconds_per_round)) as i32;
        let new_rounds = rounds_grown_by(time) - rounds_grown_by(time - f64::from(dt));
        let max_rounds = ammo.limit.max(*rounds);
        *rounds = (*rounds + new_rounds).min(max_rounds);
    }
}

fn regenerate_or_decay(game: &Game, inventory: &mut Inventory) {
    let full_health = inventory.full_health(game);
    if let Some(research) = inventory.research {
        let missing_health = full_health - inventory.health;
        inventory.health += research.regeneration.min(missing_health).max(0);
    }
    if game.player.armour_decays && inventory.armour > full_health {
        inventory.armour -= 1;
    }

    if !inventory.has_powerup(Powerup::Regeneration) {
        if inventory.health > full_health {
            inventory.health -= 1;
        }
    } else if inventory.health < full_health {
        inventory.health += game.powerups.regeneration.below_full;
    } else {
        let regenerated = (inventory.health + game.powerups.regeneration.above_full)
            .min(MAX_REGENERATION_SCALE * full_health);
        inventory.health = inventory.health.max(regenerated);
    }
}
