//! Choosing the next step of a firefight.

use super::flank::Flank;
use super::hold_angle::HoldAngle;
use super::peek::Peek;
use super::recover::Recover;
use super::search::Search;
use super::stance::look_for_enemy;
use super::stop_and_aim::StopAndAim;
use super::suppress::Suppress;
use super::take_cover::TakeCover;
use super::threat::Threat;
use super::throw_grenade::ThrowGrenade;
use crate::behaviours::stack::Transition;
use crate::context::BotContext;
use crate::objectives::SquadTask;

/// A bot pauses its task to throw a grenade only at an enemy who was sensed within this time.
const MAX_RECENT_THREAT_SECONDS: f32 = 1.0;

/// Tells whether a firefight is under way, or there is cause for one.
pub(crate) fn wants_to_begin(bot: &BotContext<'_>) -> bool {
    if bot.memory.firefight.is_active || bot.enemies_in_sight().next().is_some() {
        return true;
    }
    let Some(threat) = Threat::most_pressing(bot) else {
        return false;
    };
    let has_orders = bot.team_orders.squad.is_some() || !bot.memory.objectives.all().is_empty();
    let may_engage = !has_orders || threat.seen_at.is_some() || threat.is_unseen_attacker;
    may_engage && !is_in_a_hurry(bot)
}

/// Returns the first behaviour of a firefight, to run on top of the brain's own.
pub(crate) fn begin<State>(bot: &mut BotContext<'_>) -> Transition<State> {
    if !wants_to_begin(bot) {
        return Transition::Continue;
    }
    let transition = next(bot);
    let Transition::ChangeTo(first, reason) = transition else {
        return Transition::Continue;
    };
    bot.memory.firefight.is_active = true;
    Transition::SuspendFor(first, reason)
}

/// Returns the change to the behaviour that suits the moment, or else the end of the firefight.
pub(super) fn next<State>(bot: &mut BotContext<'_>) -> Transition<State> {
    let target = look_for_enemy(bot);
    if let Some((_, enemy)) = target {
        bot.memory.throw = None;
        bot.memory.firefight.has_peeked = false;
        bot.memory.firefight.has_flanked = false;
        return TakeCover::under_fire(bot, enemy)
            .unwrap_or_else(|| Transition::change_to(StopAndAim::new(bot), "sees an enemy"));
    }
    let threat = Threat::most_pressing(bot);
    if is_in_a_hurry(bot) {
        return end_firefight(bot, "the objective cannot wait");
    }
    let recovery = Recover::consider(bot, threat);
    if let Some(recovery) = recovery {
        return recovery;
    }
    let Some(threat) = threat else {
        return end_firefight(bot, "no enemy is about");
    };
    let holds_ground = bot
        .team_orders
        .squad
        .is_some_and(|order| order.task.holds_ground());
    let tactic = TakeCover::from_unseen_attacker(bot, threat)
        .or_else(|| ThrowGrenade::consider(bot, threat))
        .or_else(|| Suppress::consider(bot, threat))
        .or_else(|| Peek::consider(bot, threat));
    if let Some(tactic) = tactic {
        return tactic;
    }
    if holds_ground {
        return Transition::change_to(HoldAngle::new(bot, threat), "lets the enemy come");
    }
    if threat.is_worth_waiting_for(bot) {
        return Transition::change_to(
            HoldAngle::from_best_place(bot, threat),
            "hears the enemy coming",
        );
    }
    let flank = Flank::consider(bot, threat);
    if let Some(flank) = flank {
        return flank;
    }
    if !bot.memory.objectives.all().is_empty() {
        return end_firefight(bot, "has lost the enemy, and goes back to the objective");
    }
    Transition::change_to(Search::new(bot, threat), "has lost the enemy")
}

/// Ends the firefight. The enemies that the bot knows of now do not start another.
pub(super) fn end_firefight<State>(
    bot: &mut BotContext<'_>,
    reason: &'static str,
) -> Transition<State> {
    bot.memory.firefight.settled_until = bot.time;
    bot.memory.firefight.is_active = false;
    Transition::Done(reason)
}

/// Tells whether the bot has time only for the enemies in sight. A bot that is to plant the bomb leaves
/// unseen enemies to its squad.
pub(super) fn is_in_a_hurry(bot: &BotContext<'_>) -> bool {
    bot.team_orders
        .squad
        .is_some_and(|order| order.is_urgent || order.task == SquadTask::Plant)
}

/// Throws a frag at an enemy who has just been sensed or called out, without ending the bot's task.
pub(crate) fn throw_at_recent_threat(bot: &mut BotContext<'_>) {
    if let Some(threat) = Threat::most_pressing(bot)
        && threat.age < MAX_RECENT_THREAT_SECONDS
        && !is_in_a_hurry(bot)
    {
        ThrowGrenade::start_frag(bot, threat);
    }
}
