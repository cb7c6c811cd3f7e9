//! Withdrawing from a fight at poor odds.

use fragmind_nav::Goal;
use serde::{Deserialize, Serialize};

use super::fight::Fight;
use super::grab_item::take_what_is_at_hand;
use super::manoeuvre::Errand;
use super::odds::{odds_needed_to_fight, strength_ratio};
use super::situation::{Enemy, Situation};
use super::{Blackboard, THINK_DELAY_SECONDS};
use crate::behaviours::stack::{Behaviour, Transition};
use crate::context::BotContext;

/// The bot turns to fight at this many times the odds that it fled at, so that it does not dither.
const ODDS_HYSTERESIS: f32 = 1.25;

/// A bot with no item to run for gives up its retreat if it is still in sight after this long.
const MAX_FLIGHT_SECONDS: f32 = 5.0;
/// After giving up a retreat, the bot starts no other for this long.
const STAND_GROUND_SECONDS: f32 = 15.0;

/// A step towards the refuge is worth this much in a [`Manoeuvre`](super::manoeuvre::Manoeuvre).
const REFUGE_WORTH: f32 = 4.0;

#[derive(Serialize, Deserialize)]
pub(super) struct Retreat {
    refuge: Option<Goal>,
    gives_up_at: f64,
}

impl Behaviour<Blackboard> for Retreat {
    fn name(&self) -> &'static str {
        "withdraw"
    }

    fn think_delay(&self) -> f32 {
        THINK_DELAY_SECONDS
    }

    fn voice_context(&self) -> Option<&'static str> {
        Some("retreat")
    }

    fn update(
        &mut self,
        bot: &mut BotContext<'_>,
        blackboard: &mut Blackboard,
    ) -> Transition<Blackboard> {
        let situation = Situation::assess(bot, blackboard);
        let Situation::Battle(enemy) = situation else {
            return situation.default_response(bot, blackboard);
        };
        if strength_ratio(bot, Some(enemy.id)) > ODDS_HYSTERESIS * odds_needed_to_fight(bot) {
            return Transition::change_to(Fight, "the odds have turned");
        }
        if bot.time > self.gives_up_at && !matches!(self.refuge, Some(Goal::Pickup(_))) {
            return stand_ground(bot, blackboard, "cannot shake the enemy off");
        }
        take_what_is_at_hand(bot, blackboard);
        self.refuge = bot.keep_or_find_retreat_goal(self.refuge, enemy.position);
        let is_cut_off = self
            .refuge
            .is_some_and(|refuge| bot.path_follower.progress_to(refuge).has_failed());
        if is_cut_off {
            return stand_ground(bot, blackboard, "has no way out");
        }
        let errand = self.refuge.map(|goal| Errand {
            goal,
            worth: REFUGE_WORTH,
        });
        blackboard.manoeuvre.update(bot, enemy, errand);
        Transition::Continue
    }
}

fn stand_ground(
    bot: &BotContext<'_>,
    blackboard: &mut Blackboard,
    reason: &'static str,
) -> Transition<Blackboard> {
    blackboard.stands_ground_until = bot.time_after(STAND_GROUND_SECONDS);
    Transition::change_to(Fight, reason)
}

impl Retreat {
    /// Returns the tactic if the odds are poor and there is somewhere to go.
    pub fn consider(
        bot: &mut BotContext<'_>,
        blackboard: &Blackboard,
        enemy: Enemy,
    ) -> Option<Self> {
        let are_odds_poor = strength_ratio(bot, Some(enemy.id)) < odds_needed_to_fight(bot);
        // Where there is nothing to pick up, the odds will be no better later.
        let can_recover = bot
            .venue
            .pickups_to_consider(bot.origin())
            .any(|pickup| bot.venue.item(pickup).is_some());
        if !are_odds_poor || !can_recover || bot.time < blackboard.stands_ground_until {
            return None;
        }
        let refuge = bot.keep_or_find_retreat_goal(None, enemy.position)?;
        Some(Self {
            refuge: Some(refuge),
            gives_up_at: bot.time_after(MAX_FLIGHT_SECONDS),
        })
    }
}
