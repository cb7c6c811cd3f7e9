//! Playing for objectives, whichever brain a bot has. Each file here plays one kind of objective.
//!
//! While a task is pressing it suspends the brain, which is left to fight the battles that the task
//! can wait for.

mod assignment;
mod carry;
mod destroy;
mod hold;
mod mission;
mod neutral_carry;
mod play_objective;
mod run;
mod squad_order;
mod task;
mod team_flag;
mod team_orders;
mod use_objective;

use self::assignment::Assignment;
pub(crate) use self::hold::{nearest_open_point, nearest_own_point, open_point_at};
pub use self::mission::{Mission, Role};
pub(crate) use self::play_objective::PlayObjective;
pub use self::squad_order::{SquadOrder, SquadTask};
pub(crate) use self::task::Task;
pub use self::team_orders::{Post, TeamOrders};
use crate::ScriptDirectives;
use crate::behaviours::tactical;
use crate::context::{BotContext, Pace};

/// A bot leaves its task for an enemy within this range.
const BATTLE_START_RANGE: f32 = 900.0;
/// The battle goes on within this range. It is wider, so that the bot does not dither at the edge.
pub(crate) const BATTLE_END_RANGE: f32 = 1050.0;
/// An enemy counts for this long after they were last seen.
const BATTLE_MEMORY_SECONDS: f32 = 1.0;
/// The bot keeps firing at an enemy who has been out of sight for less than this.
const TARGET_MEMORY_SECONDS: f32 = 0.5;

/// What a bot is to do about the objectives now. Either way there is a reason.
pub(crate) enum Verdict {
    Do(Task, &'static str),
    LeaveToBrain(&'static str),
}

/// A task that can wait does so for an enemy within `battle_range`.
pub(crate) fn choose_task(bot: &BotContext<'_>, battle_range: f32) -> Verdict {
    if bot.is_intermission {
        return Verdict::LeaveToBrain("play has stopped");
    }
    if bot.directives.ignore_flags & ScriptDirectives::IGNORE_OBJECTIVES != 0 {
        return Verdict::LeaveToBrain("ignores the mode's goals");
    }
    let for_team = |team| {
        if squad_order::is_bomb_round(bot) {
            return squad_order::choose(bot);
        }
        team_flag::choose(bot, team)
            .or_else(|| neutral_carry::choose(bot, team))
            .or_else(|| mission::choose(bot))
            .or_else(|| hold::choose(bot))
    };
    let choice = bot
        .status
        .team
        .and_then(for_team)
        .or_else(|| destroy::choose_prey(bot));
    match choice {
        None => Verdict::LeaveToBrain("has no objective to play for"),
        Some(choice) if choice.can_wait && is_in_battle(bot, battle_range) => {
            Verdict::LeaveToBrain("an enemy is near")
        }
        Some(choice) => Verdict::Do(choice.task, choice.reason),
    }
}

/// Plays one tick of a task.
fn carry_out(assignment: &mut Assignment, bot: &mut BotContext<'_>) {
    bot.intent.keep_only_target();
    let enemy = bot.keep_or_find_target(TARGET_MEMORY_SECONDS);
    bot.intent.pace = if enemy.is_none() {
        Pace::Fast
    } else {
        Pace::Run
    };
    if enemy.is_none() {
        bot.intent.shoot_at = bot.sentry_in_sight();
    }
    if bot.uses_cover {
        bot.intent.fires_when_steady = true;
        tactical::keep_weapon_ready(bot);
    }
    match assignment.task {
        Task::TeamFlag(task) => team_flag::play(assignment, bot, task),
        Task::Neutral(task) => neutral_carry::play(assignment, bot, task),
        Task::Hunt => destroy::hunt(assignment, bot),
        Task::TakePoint => hold::take(assignment, bot),
        Task::HoldPoint => hold::defend(assignment, bot),
        Task::Steal => assignment.on_mission_after_items(bot, carry::take),
        Task::PickUp => assignment.on_mission(bot, carry::take),
        Task::Deliver => assignment.on_mission(bot, carry::deliver),
        Task::Escort => assignment.on_mission(bot, carry::escort),
        Task::Intercept => assignment.on_mission(bot, carry::intercept),
        Task::GuardDropped => assignment.on_mission(bot, carry::guard_dropped),
        Task::Destroy => assignment.on_mission_after_items(bot, destroy::attack),
        Task::Use => assignment.on_mission(bot, use_objective::work),
        Task::Squad(_) => squad_order::play(assignment, bot),
        Task::Patrol => mission::patrol(assignment, bot),
    }
}

fn is_in_battle(bot: &BotContext<'_>, range: f32) -> bool {
    if bot.uses_cover {
        return tactical::wants_to_begin(bot);
    }
    // Where guns kill at any range, no enemy in sight can be ignored.
    let range = if bot.venue.favours_cover {
        f32::INFINITY
    } else {
        range
    };
    bot.memory.contacts.iter().any(|contact| {
        contact.is_enemy
            && contact.seconds_unseen(bot.time) < BATTLE_MEMORY_SECONDS
            && contact.position.distance(bot.origin()) < range
    })
}
