//! Which job is the most pressing.

use super::Blackboard;
use super::attack::Attack;
use super::build_nest::{self, BuildNest};
use super::destroy_sentry::DestroySentry;
use super::heal::{self, Heal};
use super::infiltrate::Infiltrate;
use super::resupply::{self, Resupply};
use super::seek_and_destroy::SeekAndDestroy;
use crate::Player;
use crate::behaviours::engineer::BuildSentry;
use crate::behaviours::item_value::ItemFetch;
use crate::behaviours::stack::Transition;
use crate::context::BotContext;

/// The bot fights an enemy who has been out of sight for less than this.
const TARGET_MEMORY_SECONDS: f32 = 1.0;
const MIN_SKILL_LEVEL_TO_DODGE: f32 = 0.5;

/// The variants are in order of priority.
#[derive(Clone, Copy)]
pub(super) enum Job {
    Resupply(ItemFetch),
    Heal(Player),
    BuildNest(BuildSentry),
    Infiltrate,
    Attack,
    DestroySentry,
    SeekAndDestroy,
}

impl Job {
    /// Starts an update: clears the intent, picks a target, and returns the most pressing job.
    pub fn begin_update(bot: &mut BotContext<'_>, blackboard: &mut Blackboard) -> Self {
        bot.intent.keep_only_target();
        let enemy = bot.keep_or_find_target(TARGET_MEMORY_SECONDS);
        if let Some(fetch) = resupply::find_supplies(bot) {
            Self::Resupply(fetch)
        } else if let Some(patient) = heal::find_patient(bot) {
            Self::Heal(patient)
        } else if bot.wrench().is_some() {
            let nest = blackboard
                .nest
                .get_or_insert_with(|| build_nest::plan_nest(bot));
            Self::BuildNest(*nest)
        } else if bot.stealth().is_some() && (bot.status.guise.is_undercover() || enemy.is_none()) {
            Self::Infiltrate
        } else if enemy.is_some() {
            Self::Attack
        } else if bot.sentry_in_sight().is_some() {
            Self::DestroySentry
        } else {
            Self::SeekAndDestroy
        }
    }

    /// Returns the change to this job's behaviour.
    pub fn start(self) -> Transition<Blackboard> {
        match self {
            Self::Resupply(fetch) => {
                Transition::change_to(Resupply(fetch), "needs health or ammunition")
            }
            Self::Heal(_) => Transition::change_to(Heal, "a teammate is near"),
            Self::BuildNest(_) => Transition::change_to(BuildNest, "is an engineer"),
            Self::Infiltrate => {
                Transition::change_to(Infiltrate, "is a spy, and has not been found out")
            }
            Self::Attack => Transition::change_to(Attack, "sees an enemy"),
            Self::DestroySentry => Transition::change_to(DestroySentry, "sees a sentry"),
            Self::SeekAndDestroy => {
                Transition::change_to(SeekAndDestroy::default(), "sees no enemy")
            }
        }
    }
}

/// Keeps beginners, engineers and undercover spies from dodging.
pub(super) fn limit_dodging(bot: &mut BotContext<'_>) {
    let is_beginner = bot.skill.level() < MIN_SKILL_LEVEL_TO_DODGE;
    bot.intent.never_dodges =
        is_beginner || bot.wrench().is_some() || bot.status.guise.is_undercover();
}
