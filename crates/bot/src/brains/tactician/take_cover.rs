//! Stepping out of the enemy's sight while a slow weapon cycles.

use fragmind_nav::Goal;
use fragmind_world::Vec3;

use super::fight::Fight;
use super::nearby_spots::{is_hidden_from, random_spots};
use super::situation::{Enemy, Situation};
use super::{Blackboard, THINK_DELAY_SECONDS};
use crate::behaviours::stack::{Behaviour, Transition};
use crate::context::BotContext;

/// A weapon that takes longer than this to be ready is worth waiting for out of sight.
const MIN_RELOAD_SECONDS: f32 = 0.7;
/// The bot comes out this long before its weapon is ready.
const RETURN_SECONDS: f32 = 0.3;

pub(super) struct TakeCover {
    spot: Vec3,
    until: f64,
}

impl Behaviour<Blackboard> for TakeCover {
    fn name(&self) -> &'static str {
        "take cover"
    }

    fn think_delay(&self) -> f32 {
        THINK_DELAY_SECONDS
    }

    fn update(
        &mut self,
        bot: &mut BotContext<'_>,
        blackboard: &mut Blackboard,
    ) -> Transition<Blackboard> {
        let situation = Situation::assess(bot, blackboard);
        match situation {
            Situation::Battle(_) => {
                bot.travel(Goal::Place(self.spot));
                if bot.time > self.until {
                    Transition::change_to(Fight, "is ready")
                } else {
                    Transition::Continue
                }
            }
            Situation::Quiet if bot.time < self.until => {
                bot.travel(Goal::Place(self.spot));
                Transition::Continue
            }
            Situation::Quiet | Situation::ShutIn | Situation::Intermission => {
                situation.default_response(bot, blackboard)
            }
        }
    }
}

impl TakeCover {
    /// Returns the tactic, by chance, if the bot can get to cover and back while its weapon cycles.
    pub fn consider(bot: &mut BotContext<'_>, enemy: Enemy) -> Option<Self> {
        let reload_seconds = bot.status.reload;
        if reload_seconds <= MIN_RELOAD_SECONDS {
            return None;
        }
        let looks_for_cover = bot.random.chance(bot.params.cover * bot.abilities.finesse);
        if !looks_for_cover {
            return None;
        }
        let one_way_seconds = 0.5 * reload_seconds;
        let spots = random_spots(bot, one_way_seconds * bot.venue.game.movement.speed);
        let spot = spots
            .into_iter()
            .find(|&spot| is_hidden_from(bot, spot, enemy.position))?;
        Some(Self {
            spot,
            until: bot.time_after(reload_seconds - RETURN_SECONDS),
        })
    }
}
