//! What to do while no enemy is in sight: collect items, lie in wait, hunt, or patrol.

use fragmind_world::Vec3;

use super::Blackboard;
use super::ambush::Ambush;
use super::collect::Collect;
use super::enemy_tracker::EnemyTracker;
use super::hunt::{self, Hunt};
use super::item_route::{self, ItemRoute, PlannedRoute};
use super::odds::{odds_needed_to_fight, strength_ratio};
use super::patrol::Patrol;
use crate::behaviours::stack::Transition;
use crate::context::BotContext;

const PLANNING_INTERVAL_SECONDS: f32 = 0.6;

/// Better odds than these do not make a hunt worth more.
const MAX_USEFUL_ODDS: f32 = 3.0;
const TRAIL_DECAY_PER_SECOND: f32 = 0.3;
/// A hunt for whoever spawns next is worth this share of one for a known enemy.
const UNKNOWN_ENEMY_CERTAINTY: f32 = 0.4;
/// A hunt keeps its destination until the new one is this far from it.
const HUNT_REPLAN_DISTANCE: f32 = 200.0;

/// At this item value per second, collecting beats hunting.
const MIN_RATE_OVER_HUNT: f32 = 2.0;
/// At this item value per second, collecting beats patrolling.
const MIN_RATE_OVER_PATROL: f32 = 1.0;
/// A pickup that is this near is taken whatever it brings.
const AT_HAND_SECONDS: f32 = 0.5;

const AMBUSH_SECONDS: f32 = 3.0;
/// The pause between ambushes is the shorter, the more the bot likes to camp.
const MAX_AMBUSH_COOLDOWN_SECONDS: f32 = 6.0;
/// An enemy is expected any moment if more than this share of the guesses are within that range.
const MIN_SHARE_FOR_AMBUSH: f32 = 0.5;
const AMBUSH_RANGE: f32 = 700.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Plan {
    Collect { pickup: usize },
    Ambush { until: f64 },
    Hunt { place: Vec3 },
    Patrol { place: Vec3 },
}

impl Plan {
    /// Returns the change to the tactic that carries the plan out.
    pub fn start(self) -> Transition<Blackboard> {
        match self {
            Self::Collect { pickup } => Transition::change_to(
                Collect { pickup },
                "this route has the best items for its time",
            ),
            Self::Ambush { until } => {
                Transition::change_to(Ambush { until }, "the enemy is likely to come this way")
            }
            Self::Hunt { place } => Transition::change_to(Hunt { place }, "the odds are good"),
            Self::Patrol { place } => {
                Transition::change_to(Patrol { place }, "needs nothing, and has no lead")
            }
        }
    }
}

/// Returns the plan to go on with. That is the current one, unless it is over or a better one turns
/// up when it is time to think again.
pub(super) fn review(
    bot: &mut BotContext<'_>,
    blackboard: &mut Blackboard,
    current: Plan,
    is_over: bool,
) -> Plan {
    if is_over {
        choose(bot, blackboard, None)
    } else if is_due(bot, blackboard) {
        choose(bot, blackboard, Some(current))
    } else {
        current
    }
}

pub(super) fn is_due(bot: &BotContext<'_>, blackboard: &Blackboard) -> bool {
    bot.time >= blackboard.next_plan
}

/// Makes a plan. An `ongoing` one is favoured a little, so that the bot does not dither.
pub(super) fn choose(
    bot: &mut BotContext<'_>,
    blackboard: &mut Blackboard,
    ongoing: Option<Plan>,
) -> Plan {
    blackboard.next_plan = bot.next_thought_after(PLANNING_INTERVAL_SECONDS);
    let plan = best_plan(bot, blackboard, ongoing);
    let keeps_pickup = matches!(plan, Plan::Collect { .. }) && ongoing == Some(plan);
    if !keeps_pickup {
        blackboard.set_out_at = bot.time;
    }
    plan
}

fn best_plan(bot: &mut BotContext<'_>, blackboard: &mut Blackboard, ongoing: Option<Plan>) -> Plan {
    let tracker = &blackboard.tracker;
    let odds = strength_ratio(bot, tracker.enemy);
    let odds_needed = odds_needed_to_fight(bot);
    let lead = if odds >= odds_needed {
        tracker.likeliest().copied()
    } else {
        None
    };

    let wariness = if odds < odds_needed {
        bot.params.wariness
    } else {
        0.0
    };
    let current_pickup = if let Some(Plan::Collect { pickup }) = ongoing {
        Some(pickup)
    } else {
        None
    };
    let best_route = item_route::best_route(bot, tracker, wariness, current_pickup);
    blackboard.planned_route = best_route.map(|route| PlannedRoute {
        route,
        time: bot.time,
    });
    if let Some(route) = best_route
        && is_worth_collecting(route, hunt_value(bot, tracker, odds), lead.is_some())
    {
        return Plan::Collect {
            pickup: route.first_pickup,
        };
    }

    if let Some(lead) = lead {
        let ambush = plan_ambush(bot, blackboard);
        if let Some(plan) =
            ambush.or_else(|| hunt::intercept(bot, &lead).map(|place| plan_hunt(place, ongoing)))
        {
            return plan;
        }
    }
    if let Some(patrol @ Plan::Patrol { .. }) = ongoing {
        patrol
    } else {
        Plan::Patrol {
            place: bot.wander_destination(),
        }
    }
}

/// A hunt is worth more the better the odds and the fresher the trail.
fn hunt_value(bot: &BotContext<'_>, tracker: &EnemyTracker, odds: f32) -> f32 {
    let trail_age = (bot.time - tracker.trail_time) as f32;
    let staleness = 1.0 + TRAIL_DECAY_PER_SECOND * trail_age;
    let certainty = if tracker.enemy.is_some() {
        1.0
    } else {
        UNKNOWN_ENEMY_CERTAINTY
    };
    bot.params.hunting * odds.min(MAX_USEFUL_ODDS) / staleness * certainty
}

fn is_worth_collecting(route: ItemRoute, hunt_value: f32, can_hunt: bool) -> bool {
    let beats_hunt = route.rate > hunt_value.max(MIN_RATE_OVER_HUNT);
    let beats_patrol = !can_hunt && route.rate > MIN_RATE_OVER_PATROL;
    beats_hunt || beats_patrol || route.seconds_to_first < AT_HAND_SECONDS
}

fn plan_ambush(bot: &mut BotContext<'_>, blackboard: &mut Blackboard) -> Option<Plan> {
    let tracker = &blackboard.tracker;
    let is_enemy_close = tracker.enemy.is_some()
        && tracker.share_near(bot.origin(), AMBUSH_RANGE) > MIN_SHARE_FOR_AMBUSH;
    let can_wait_here = || {
        bot.area()
            .is_some_and(|area| bot.venue.nav.area(area).is_plain())
    };
    if !is_enemy_close || bot.time <= blackboard.next_ambush || !can_wait_here() {
        return None;
    }
    let camps = bot.random.chance(bot.params.camping);
    if !camps {
        return None;
    }
    let cooldown = MAX_AMBUSH_COOLDOWN_SECONDS * (1.0 - bot.params.camping);
    blackboard.next_ambush = bot.time_after(AMBUSH_SECONDS + cooldown);
    Some(Plan::Ambush {
        until: bot.time_after(AMBUSH_SECONDS),
    })
}

fn plan_hunt(place: Vec3, ongoing: Option<Plan>) -> Plan {
    if let Some(Plan::Hunt { place: old_place }) = ongoing
        && old_place.distance(place) < HUNT_REPLAN_DISTANCE
    {
        return Plan::Hunt { place: old_place };
    }
    Plan::Hunt { place }
}
