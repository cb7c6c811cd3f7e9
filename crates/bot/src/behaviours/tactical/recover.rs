//! Reloading, and waiting for health to come back, out of the enemy's sight.

use fragmind_world::Vec3;

use super::stance::{
    health_share, is_magazine_low, look_for_enemy, magazine_share, stand_out_of_the_way,
};
use super::take_cover::TakeCover;
use super::threat::Threat;
use super::{THINK_DELAY_SECONDS, choice};
use crate::behaviours::stack::{Behaviour, Transition};
use crate::context::BotContext;

/// A bot with less than this share of its health waits to heal, in a game in which that works.
const WOUNDED_SHARE: f32 = 0.55;
const HEALED_SHARE: f32 = 0.85;
/// The bot goes at most this far for cover to recover in.
const MAX_RUN_SECONDS: f32 = 3.0;
/// It gives up after this long, in case the game does not reload or heal as its figures say.
const MAX_RELOAD_SECONDS: f32 = 8.0;
const MAX_HEALING_SECONDS: f32 = 15.0;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Need {
    Rounds,
    Health,
}

pub(super) struct Recover {
    need: Need,
    /// The bot watches for an enemy from here.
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
        if let Some(enemy) = danger
            && !bot
                .venue
                .terrain()
                .is_hidden(&bot.world(), bot.origin(), true, enemy)
            && bot.time >= bot.memory.firefight.next_cover_at
            && let Some(take_cover) = TakeCover::start(bot, enemy, MAX_RUN_SECONDS, reason)
        {
            return Some(take_cover);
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
            return choice::settle(bot, "has waited for long enough");
        }
        // Left to itself, the bot might draw another gun in place of filling this one.
        bot.intent.weapon =
            Some(bot.status.weapon).filter(|&weapon| bot.venue.game.weapons[weapon].is_gun());
        bot.intent.reloads = Some(magazine_share(bot) < 1.0);
        stand_out_of_the_way(bot);
        bot.intent.crouches = true;
        bot.intent.expected_enemy_position = self.danger;
        bot.intent.uses_sights = self.need == Need::Health;
        Transition::Continue
    }
}
