//! Moving to a higher spot from which the enemy is still in sight.

use fragmind_nav::{Goal, Progress};
use fragmind_world::Vec3;

use super::fight::Fight;
use super::nearby_spots::{is_hidden_from, random_spots};
use super::situation::{Enemy, Situation};
use super::{Blackboard, THINK_DELAY_SECONDS};
use crate::behaviours::stack::{Behaviour, Transition};
use crate::context::BotContext;

/// A difference in height of less than this is no advantage.
const HEIGHT_ADVANTAGE: f32 = 32.0;
/// The bot looks for higher ground in at most this share of its updates.
const MAX_SEARCH_CHANCE: f32 = 0.2;
const SEARCH_RANGE: f32 = 256.0;
const TIMEOUT_SECONDS: f32 = 1.5;

pub(super) struct TakeHighGround {
    spot: Vec3,
    until: f64,
}

impl Behaviour<Blackboard> for TakeHighGround {
    fn name(&self) -> &'static str {
        "take high ground"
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
                let progress = bot.travel(Goal::Place(self.spot));
                let is_over = bot.time > self.until || progress != Progress::Underway;
                if is_over {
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

impl TakeHighGround {
    /// Returns the tactic, by chance, if the bot is not above its enemy and a higher spot is near.
    pub fn consider(bot: &mut BotContext<'_>, enemy: Enemy) -> Option<Self> {
        let height = bot.origin().z;
        let is_above_enemy = enemy.position.z <= height - HEIGHT_ADVANTAGE;
        if is_above_enemy {
            return None;
        }
        let searches = bot
            .random
            .chance(MAX_SEARCH_CHANCE * bot.params.height * bot.abilities.finesse);
        if !searches {
            return None;
        }
        let spots = random_spots(bot, SEARCH_RANGE);
        let is_better = |spot: &Vec3| {
            spot.z > height + HEIGHT_ADVANTAGE && !is_hidden_from(bot, *spot, enemy.position)
        };
        let spot = spots.into_iter().find(is_better)?;
        Some(Self {
            spot,
            until: bot.time_after(TIMEOUT_SECONDS),
        })
    }
}
