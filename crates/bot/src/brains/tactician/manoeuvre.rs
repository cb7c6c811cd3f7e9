//! Moving in a fight. Several times a second the bot rates a step in each direction, and one along
//! its route if it is going somewhere, and takes the best.

use std::f32::consts::TAU;

use fragmind_nav::{Goal, Progress};
use fragmind_support::Random;
use fragmind_world::{Vec2, Vec3, flat};
use serde::{Deserialize, Serialize};

use super::THINK_DELAY_SECONDS;
use super::foothold::Foothold;
use super::situation::Enemy;
use super::step_rating::{StepRating, is_hidden_from};
use crate::context::{BotContext, Movement};
use crate::locomotion::dodge::sidestep_seconds;

const DIRECTION_COUNT: usize = 8;
/// Each step is worth up to this much more at random, and the personality's `lean` on top of that.
const MAX_JITTER: f32 = 0.25;
/// A free step towards an errand has this share of its worth, since it may lead into a corner.
const OFF_ROUTE_SHARE: f32 = 0.7;

/// The direction of a route is that of a point about this far along it.
const ROUTE_HEADING_DISTANCE: f32 = 80.0;
/// The search for that point goes through at most this many areas.
const MAX_ROUTE_AREAS: usize = 6;
/// A longer stride from one area to the next is through a teleporter.
const MAX_WALKED_STRIDE: f32 = 400.0;

/// The bot looks this far ahead to tell whether it is about to lose sight of the enemy.
const PARTING_LOOK_AHEAD_SECONDS: f32 = 0.3;
/// If it is, it chooses its weapon as if it had this long left to fire.
const PARTING_EXPOSURE_SECONDS: f32 = 0.2;

const ROUTE_RETRY_SECONDS: f32 = 2.0;

/// Somewhere to get to during a fight, and what a step towards it is worth.
#[derive(Clone, Copy)]
pub(super) struct Errand {
    pub goal: Goal,
    pub worth: f32,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Manoeuvre {
    step: Step,
    next_step_at: f64,
    foothold: Foothold,
    /// After a route has failed, the bot takes none to the enemy or in search of room until this time.
    next_route_at: f64,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Step {
    heading: Vec3,
    /// The step is along the route, which the path follower takes with all its jumps and lifts.
    is_on_route: bool,
}

/// A step off the route that is yet to be rated.
#[derive(Clone, Copy)]
struct FreeStep {
    heading: Vec3,
    /// This random bonus keeps the choice from being predictable.
    jitter: f32,
}

impl Manoeuvre {
    /// Sets the bot's movement.
    pub fn update(&mut self, bot: &mut BotContext<'_>, enemy: Enemy, errand: Option<Errand>) {
        let place_to_leave = self.foothold.update(bot.origin(), bot.time);
        let is_cramped = place_to_leave.is_some();
        if bot.time >= self.next_step_at {
            self.step = choose_step(bot, enemy, errand, place_to_leave);
            bot.intent.jumps = bot.random.chance(bot.params.hopping);
            // A step can end only at an update, so it ends at the nearest one.
            let seconds = sidestep_seconds(bot.params, bot.abilities, bot.random);
            self.next_step_at = bot.time_after(seconds - 0.5 * THINK_DELAY_SECONDS);
        }
        let game = &bot.venue.game;
        let is_in_traversal = !bot.path_follower.is_clear_of_traversals();
        let has_route_failed = bot.path_follower.progress().has_failed();
        if has_route_failed && bot.time >= self.next_route_at {
            self.next_route_at = bot.time_after(ROUTE_RETRY_SECONDS);
        }
        let may_take_route = bot.time >= self.next_route_at;
        // Whoever waits for a lift under fire does not stand still for long.
        let is_waiting = bot.path_follower.progress() == Progress::Waiting;
        let errand = errand.filter(|_| !(is_cramped && is_waiting));
        let seeks_room = is_cramped && !is_waiting && may_take_route;
        let has_only_blade = game.weapons[bot.status.weapon].is_melee_range();
        bot.intent.movement = match errand {
            Some(errand) if self.step.is_on_route || is_in_traversal || seeks_room => {
                Movement::Travel(errand.goal)
            }
            None if has_only_blade && may_take_route => charge(bot, enemy),
            None if has_only_blade => Movement::Duel(enemy.id),
            None if seeks_room && can_get_to(bot, enemy) => {
                Movement::Travel(Goal::Place(enemy.position))
            }
            Some(_) | None => {
                Movement::Move(self.step.heading * game.movement.speed * bot.status.body.haste)
            }
        };
        // Only where changing weapons takes no time is there any choice of a parting shot.
        let has_parting_shot =
            game.player.weapon_switch.total_seconds() == 0.0 && is_parting(bot, enemy);
        bot.intent.exposure_seconds = has_parting_shot.then_some(PARTING_EXPOSURE_SECONDS);
    }
}

/// Returns the movement of a bot that has only a blade, and so has to get to the enemy.
fn charge(bot: &BotContext<'_>, enemy: Enemy) -> Movement {
    let is_way_clear = bot
        .venue
        .nav
        .can_walk_straight(bot.origin(), enemy.position);
    if is_way_clear || !can_get_to(bot, enemy) {
        Movement::Duel(enemy.id)
    } else {
        Movement::Travel(Goal::Place(enemy.position))
    }
}

/// A bot may see an enemy through the bars of a door that has shut it in.
fn can_get_to(bot: &BotContext<'_>, enemy: Enemy) -> bool {
    let nav = &bot.venue.nav;
    let is_enemy_outside = || {
        nav.area_near(enemy.position)
            .is_some_and(|area| !nav.is_enclosed(area))
    };
    let is_barred =
        bot.path_follower.is_locked_in(nav, &bot.memory.machinery) && is_enemy_outside();
    !is_barred && bot.is_worth_going_to(enemy.position)
}

fn choose_step(
    bot: &mut BotContext<'_>,
    enemy: Enemy,
    errand: Option<Errand>,
    place_to_leave: Option<Vec3>,
) -> Step {
    let max_jitter = MAX_JITTER + bot.params.lean;
    let free_steps = draw_free_steps(bot.random, max_jitter);
    let mut rating = StepRating::new(bot, enemy);
    if let Some(place) = place_to_leave {
        rating.keep_away_from(place);
    }
    let origin = bot.origin();
    let route = errand.and_then(|errand| route_heading(bot, errand.goal));
    let errand_worth = errand.map_or(0.0, |errand| errand.worth);

    let mut best = Step::default();
    let mut best_worth = f32::NEG_INFINITY;
    if let Some(heading) = route {
        // The route gets the average of the random bonus that the free steps get.
        let mean_jitter = 0.5 * max_jitter;
        let estimate = rating.estimate(origin + heading * rating.step_length);
        best_worth = rating.rate(&estimate, best_worth) + errand_worth + mean_jitter;
        best = Step {
            heading,
            is_on_route: true,
        };
    }

    let estimate_to = |step: &FreeStep, end: Vec3| {
        let progress = route.map_or(0.0, |route| route.dot(end - origin) / rating.step_length);
        let mut estimate = rating.estimate(end);
        estimate.worth += OFF_ROUTE_SHARE * errand_worth * progress + step.jitter;
        estimate
    };
    // Walks and sight lines are costly. So the steps are tried in the order of what they would be
    // worth in the open, until none of the rest promises more than the best.
    let open_end = |step: &FreeStep| origin + step.heading * rating.step_length;
    let mut promises =
        free_steps.map(|step| (estimate_to(&step, open_end(&step)).max_worth(), step));
    promises.sort_by(|(a, _), (b, _)| b.total_cmp(a));
    let walk_towards = bot.venue.nav.walks_from(origin);
    for (promise, step) in promises {
        // The promise is for level floor, and the real step may rise.
        if promise + bot.params.height <= best_worth {
            break;
        }
        let estimate = estimate_to(&step, walk_towards(open_end(&step)));
        if estimate.max_worth() <= best_worth {
            continue;
        }
        let worth = rating.rate(&estimate, best_worth);
        if worth > best_worth {
            best_worth = worth;
            best = Step {
                heading: step.heading,
                is_on_route: false,
            };
        }
    }
    best
}

/// Returns steps all round the bot, from a random first one.
fn draw_free_steps(random: &mut Random, max_jitter: f32) -> [FreeStep; DIRECTION_COUNT] {
    let turn = Vec2::from_angle(TAU / DIRECTION_COUNT as f32);
    let mut direction = random.horizontal_direction().truncate();
    std::array::from_fn(|_| {
        direction = turn.rotate(direction);
        FreeStep {
            heading: direction.extend(0.0),
            jitter: random.between(0.0, max_jitter),
        }
    })
}

/// Returns the direction in which the way to `goal` starts.
fn route_heading(bot: &BotContext<'_>, goal: Goal) -> Option<Vec3> {
    let point = if let Goal::Pickup(pickup) = goal {
        point_on_way_to(bot, pickup)?
    } else if let Goal::Place(place) = goal {
        place
    } else {
        return None;
    };
    flat(point - bot.origin()).try_normalize()
}

fn point_on_way_to(bot: &BotContext<'_>, pickup: usize) -> Option<Vec3> {
    let origin = bot.origin();
    let mut area = bot.area()?;
    let mut point = origin;
    for _ in 0..MAX_ROUTE_AREAS {
        let Some(step) = bot.venue.nav.next_step_to_pickup(pickup, area, point) else {
            return Some(bot.venue.level.pickups[pickup].origin);
        };
        let would_teleport = point != origin && step.entry.distance(point) > MAX_WALKED_STRIDE;
        if would_teleport || flat(point - origin).length() > ROUTE_HEADING_DISTANCE {
            break;
        }
        area = step.area;
        point = step.entry;
    }
    Some(point)
}

/// Tells whether the bot and the enemy are about to go out of each other's sight.
fn is_parting(bot: &BotContext<'_>, enemy: Enemy) -> bool {
    if !bot.memory.is_in_sight(enemy.id) {
        return false;
    }
    let Some(sighting) = bot.lagged_sighting_of(enemy.id) else {
        return false;
    };
    let soon = |origin: Vec3, velocity: Vec3| {
        bot.venue
            .nav
            .walk_towards(origin, origin + flat(velocity) * PARTING_LOOK_AHEAD_SECONDS)
    };
    let own_place = soon(bot.origin(), bot.status.body.velocity);
    is_hidden_from(
        bot,
        own_place,
        soon(enemy.position, sighting.player.velocity),
    )
}
