//! Objectives that either team may fetch and deliver, such as the flag of one-flag and harvester's
//! skulls. The owner of one that is being carried is the carrier's team.

use fragmind_world::{Objective, ObjectiveState, Team, Vec3};

use super::assignment::{Assignment, Detour};
use super::carry;
use super::task::{NeutralTask, Task, TaskChoice};
use crate::context::BotContext;

/// A carrier who can take more turns aside for one within this distance.
const GATHERING_RANGE: f32 = 600.0;
const PATROL_RANGE: f32 = 400.0;
/// While there is nothing to fetch, an item must have this much weight for each second of travel.
const ITEM_WEIGHT_PER_SECOND: f32 = 6.0;
/// A waiting bot ignores the items that take longer than this to reach.
const LONGEST_DETOUR_SECONDS: f32 = 5.0;

/// Returns the nearest of these objectives that lies somewhere, or else any.
fn current<'a>(bot: &'a BotContext<'_>) -> Option<&'a Objective> {
    let known = bot.memory.objectives.all().iter();
    let neutral = known.filter(|objective| objective.is_neutral_carry());
    neutral.min_by_key(|objective| {
        (
            !is_lying(objective),
            objective.place().distance(bot.origin()) as u32,
        )
    })
}

fn is_lying(objective: &Objective) -> bool {
    matches!(
        objective.state,
        ObjectiveState::Home | ObjectiveState::Dropped
    )
}

pub(super) fn choose(bot: &BotContext<'_>, team: Team) -> Option<TaskChoice> {
    let objective = current(bot)?;
    let is_near = objective.place().distance(bot.origin()) < GATHERING_RANGE;
    let (task, reason, can_wait) = if is_lying(objective) && (is_near || !bot.status.has_flag) {
        (
            NeutralTask::Fetch,
            "something is there to be fetched",
            false,
        )
    } else if bot.status.has_flag {
        (NeutralTask::Deliver, "has something to deliver", false)
    } else if objective.state == ObjectiveState::Inactive {
        (NeutralTask::Await, "there is nothing to fetch yet", true)
    } else if objective.owner == Some(team) {
        (NeutralTask::Escort, "an ally is carrying something", true)
    } else {
        (
            NeutralTask::Intercept,
            "the enemy is carrying something",
            objective.position.is_none(),
        )
    };
    Some(TaskChoice {
        task: Task::Neutral(task),
        reason,
        can_wait,
    })
}

pub(super) fn play(assignment: &mut Assignment, bot: &mut BotContext<'_>, task: NeutralTask) {
    let Some(objective) = current(bot).cloned() else {
        return;
    };
    match task {
        NeutralTask::Fetch if objective.position.is_some() => {
            carry::take(assignment, bot, &objective)
        }
        NeutralTask::Fetch => assignment.run_to(bot, objective.home),
        NeutralTask::Deliver => carry::deliver(assignment, bot, &objective),
        NeutralTask::Escort if objective.position.is_some() => {
            carry::escort(assignment, bot, &objective)
        }
        NeutralTask::Escort | NeutralTask::Await => wait_at(assignment, bot, objective.home),
        NeutralTask::Intercept => carry::intercept(assignment, bot, &objective),
    }
}

fn wait_at(assignment: &mut Assignment, bot: &mut BotContext<'_>, place: Vec3) {
    let detour = assignment.detour_for_item(bot, |_, item| {
        (item.seconds < LONGEST_DETOUR_SECONDS)
            .then_some(item.value - ITEM_WEIGHT_PER_SECOND * item.seconds)
    });
    if detour == Detour::None {
        assignment.patrol(bot, place, PATROL_RANGE);
    }
}
