//! Whether a bot has the skill for a trick move, and can pay for it.

use fragmind_game::{Abilities, Game, Powerup, RocketBlast};
use fragmind_nav::Trick;

use crate::settings::combat_params::CombatParams;
use crate::{Status, Venue};

/// A bot makes trick moves only if its haste times its finesse is above this.
const MIN_APTITUDE: f32 = 0.3;
/// However hasty, a bot makes none without more finesse than this.
const MIN_FINESSE: f32 = 0.55;
/// A bot that has to make a rocket jump to get somewhere wants this much health left.
const MIN_HEALTH_AFTER_ROCKET_JUMP: i32 = 40;

pub(crate) fn has_skill_for_tricks(params: &CombatParams, abilities: &Abilities) -> bool {
    params.haste * abilities.finesse > MIN_APTITUDE && abilities.finesse > MIN_FINESSE
}

/// Returns how well a bot that has the skill for tricks gains speed by strafing, from 0 to 1.
pub(crate) fn strafing_skill(abilities: &Abilities) -> f32 {
    abilities.finesse * abilities.finesse
}

/// Tells whether a bot that has the skill could make a trick now.
pub(crate) fn can_afford(trick: Trick, venue: &Venue, status: &Status) -> bool {
    match trick {
        Trick::StrafeJump => true,
        Trick::RocketJump => venue.rocket_blast.is_some_and(|blast| {
            let inventory = &status.inventory;
            inventory.has_weapon(blast.launcher)
                && inventory.shots_loaded(&venue.game, blast.launcher) > 0
                && !inventory.has_powerup(Powerup::Quad)
                && health_after(&blast, &venue.game, status) >= MIN_HEALTH_AFTER_ROCKET_JUMP
        }),
    }
}

pub(crate) fn health_after(blast: &RocketBlast, game: &Game, status: &Status) -> i32 {
    let mut inventory = status.inventory;
    inventory.take_damage(game, blast.self_damage as i32);
    inventory.health
}
