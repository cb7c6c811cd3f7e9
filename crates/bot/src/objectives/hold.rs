//! Objectives that are taken by standing at them, such as control points and hills.

use fragmind_world::{Hold, Objective, ObjectiveState, Vec3};

use super::assignment::{Assignment, Detour, stand_and_fight};
use super::mission::Role;
use super::run::seconds_from_pickup;
use super::task::{Task, TaskChoice};
use crate::context::BotContext;

/// These are the ranges of a patrol, in radii of the point. A taker must stay inside, but a
/// defender need not.
const TAKER_RANGE: f32 = 0.55;
const DODGING_RANGE: f32 = 0.85;
const DEFENDER_RANGE: f32 = 2.0;
/// An item is worth a detour if it has this much weight for each second of the way, up to the
/// longest such way.
const ITEM_WEIGHT_PER_SECOND: f32 = 15.0;
const LONGEST_DETOUR_SECONDS: f32 = 3.0;

/// An objective of this kind that is in play.
#[derive(Clone, Copy)]
pub(crate) struct Point {
    pub origin: Vec3,
    pub rules: Hold,
}

impl Point {
    fn contains(&self, place: Vec3) -> bool {
        self.origin.distance(place) < self.rules.radius
    }
}

/// Returns the nearest point that the bot's team holds.
pub(crate) fn nearest_own_point(bot: &BotContext<'_>) -> Option<Point> {
    let team = bot.status.team?;
    nearest_point(bot, |objective, _| objective.owner == Some(team))
}

/// Returns the nearest point that the bot's team could take.
pub(crate) fn nearest_open_point(bot: &BotContext<'_>) -> Option<Point> {
    nearest_point(bot, |objective, rules| could_take(bot, objective, rules))
}

/// Returns the point at `place`, if the bot's team could take it.
pub(crate) fn open_point_at(bot: &BotContext<'_>, place: Vec3) -> Option<Point> {
    nearest_point(bot, |objective, rules| {
        objective.home == place && could_take(bot, objective, rules)
    })
}

fn could_take(bot: &BotContext<'_>, objective: &Objective, rules: &Hold) -> bool {
    let is_open_to = |team| objective.owner != Some(team) && rules.is_open_to(team);
    bot.status.team.is_some_and(is_open_to)
}

fn nearest_point(
    bot: &BotContext<'_>,
    is_wanted: impl Fn(&Objective, &Hold) -> bool,
) -> Option<Point> {
    let in_play = bot
        .memory
        .objectives
        .all()
        .iter()
        .filter(|objective| objective.state == ObjectiveState::Home);
    let wanted = in_play.filter_map(|objective| {
        let rules = *objective.hold()?;
        is_wanted(objective, &rules).then_some(Point {
            origin: objective.home,
            rules,
        })
    });
    wanted.min_by_key(|point| point.origin.distance(bot.origin()) as u32)
}

pub(super) fn choose(bot: &BotContext<'_>) -> Option<TaskChoice> {
    let has_own_point = nearest_own_point(bot).is_some();
    let attacks = bot.role == Role::Attack || !has_own_point;
    if attacks && let Some(point) = nearest_open_point(bot) {
        let can_wait = !point.contains(bot.origin());
        return Some(TaskChoice {
            task: Task::TakePoint,
            reason: "a flag is there to be taken",
            can_wait,
        });
    }
    has_own_point.then_some(TaskChoice {
        task: Task::HoldPoint,
        reason: "its role is to defend",
        can_wait: true,
    })
}

/// Returns the point that the team has sent the bot to.
fn assigned_point(bot: &BotContext<'_>) -> Option<Point> {
    let objective = bot.mission?.objective(bot.memory.objectives.all())?;
    Some(Point {
        origin: objective.home,
        rules: *objective.hold()?,
    })
}

pub(super) fn take(assignment: &mut Assignment, bot: &mut BotContext<'_>) {
    let Some(point) = assigned_point(bot).or_else(|| nearest_open_point(bot)) else {
        return;
    };
    if !point.contains(bot.origin()) {
        assignment.is_in_place = false;
        return assignment.run_to(bot, point.origin);
    }
    // The bot dodges freely until it nears the edge, and then goes well back in.
    let offset = point.origin.distance(bot.origin()) / point.rules.radius;
    let allowed_offset = if assignment.is_in_place {
        DODGING_RANGE
    } else {
        TAKER_RANGE
    };
    assignment.is_in_place = offset < allowed_offset;
    if !assignment.is_in_place {
        assignment.pursue(bot, point.origin);
    } else if bot.intent.target.is_some() {
        stand_and_fight(bot);
    } else {
        assignment.patrol(bot, point.origin, TAKER_RANGE * point.rules.radius);
    }
}

pub(super) fn defend(assignment: &mut Assignment, bot: &mut BotContext<'_>) {
    let Some(point) = assigned_point(bot).or_else(|| nearest_own_point(bot)) else {
        return;
    };
    let detour = assignment.detour_for_item(bot, |bot, item| {
        let is_by_point =
            seconds_from_pickup(bot, item.pickup, point.origin)? < LONGEST_DETOUR_SECONDS;
        (is_by_point && item.seconds < LONGEST_DETOUR_SECONDS)
            .then_some(item.value - ITEM_WEIGHT_PER_SECOND * item.seconds)
    });
    if detour == Detour::None {
        assignment.keep_watch(bot, point.origin, DEFENDER_RANGE * point.rules.radius);
    }
}
