//! Reloading, and waiting for health to come back, out of the enemy's sight.

use fragmind_world::Vec3;
use serde::{Deserialize, Serialize};

use super::stance::{
    health_share, is_magazine_low, look_for_enemy, magazine_share, stand_out_of_the_way,
};
use super::take_cover::TakeCover;
use super::threat::Threat;
use super::{THINK_DELAY_SECONDS, choice};
use crate::behaviours::stack::{Behaviour, Transition};
use crate::context::BotContext;

/// A bot with less than this share of its health waits to heal, if health regenerates in the game.
const WOUNDED_SHARE: f32 = 0.55;
/// The bot stops waiting once it has this share of its health.
const HEALED_SHARE: f32 = 0.85;
/// The bot runs for at most this long to cover in which to recover.
const MAX_RUN_SECONDS: f32 = 3.0;
/// The bot gives up on a reload after this long, in case the game does not reload as described.
const MAX_RELOAD_SECONDS: f32 = 8.0;
/// The bot gives up on healing after this long, in case the game does not heal as described.
const MAX_HEALING_SECONDS: f32 = 15.0;

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
enum Need {
    Rounds,
    Health,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Recover {
    need: Need,
    /// The bot expects an enemy to appear at this place, and watches it.
    danger: Option<Vec3>,
    deadline: f64,
}

impl Recover {
    /// Returns the change to this behaviour if the bot needs it, or to taking cover for it.
    pub fn consider<State>(
        bot: &mut BotContext<'_>,
        threat: Option<Threat>,
    ) -> Option<Transition<State>> {
        let can_heal = bot.venue.game.player.healing.is_some() && threat.is_some();
        let (need, max_seconds, reason) = if is_magazine_low(bot) || bot.status.is_reloading {
            (Need::Rounds, MAX_RELOAD_SECONDS, "the magazine is low")
        } else if can_heal && health_share(bot) < WOUNDED_SHARE {
            (Need::Health, MAX_HEALING_SECONDS, "is hurt, and will heal")
        } else {
            return None;
        };
        let danger = threat.map(|threat| threat.position);
        if let Some(enemy) = danger {
            let terrain = bot.venue.terrain();
            let is_hidden = terrain.is_hidden(&bot.world(), bot.origin(), true, enemy);
            if !is_hidden && bot.time >= bot.memory.firefight.next_cover_at {
                let take_cover = TakeCover::start(bot, enemy, MAX_RUN_SECONDS, reason);
                if take_cover.is_some() {
                    return take_cover;
                }
            }
        }
        let recover = Self {
            need,
            danger: threat.map(|threat| threat.entrance(bot)),
            deadline: bot.time_after(max_seconds),
        };
        Some(Transition::change_to(recover, reason))
    }
}

impl<State> Behaviour<State> for Recover {
    fn name(&self) -> &'static str {
        match self.need {
            Need::Rounds => "reload",
            Need::Health => "heal",
        }
    }

    fn think_delay(&self) -> f32 {
        THINK_DELAY_SECONDS
    }

    fn can_linger(&self) -> bool {
        false
    }

    fn update(&mut self, bot: &mut BotContext<'_>, _: &mut State) -> Transition<State> {
        let enemy = look_for_enemy(bot);
        let is_done = match self.need {
            Need::Rounds => !is_magazine_low(bot) && !bot.status.is_reloading,
            Need::Health => health_share(bot) >= HEALED_SHARE || choice::is_in_a_hurry(bot),
        };
        if enemy.is_some() || is_done {
            return choice::next(bot);
        }
        if bot.time > self.deadline {
            return choice::end_firefight(bot, "has waited for long enough");
        }
        // Left to itself, the bot might draw another gun in place of filling this one.
        let weapon = bot.status.weapon;
        let holds_gun = bot.venue.game.weapons[weapon].is_gun();
        bot.intent.weapon = holds_gun.then_some(weapon);
        bot.intent.reloads = Some(magazine_share(bot) < 1.0);
        stand_out_of_the_way(bot);
        bot.intent.crouches = true;
        bot.intent.expected_enemy_position = self.danger;
        bot.intent.uses_sights = self.need == Need::Health;
        Transition::Continue
    }
}
