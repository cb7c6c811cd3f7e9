//! The reachability audit, which sends a lone bot to each pickup to see whether it really gets
//! there.

use std::fmt;
use std::sync::Arc;

use fragmind::native::BotSpec;
use fragmind_arena::{Arena, Event, Limits};
use fragmind_bot::{BrainKind, Order, Venue};
use fragmind_game::Skill;
use fragmind_nav::UnreachableReason;
use fragmind_team::HasEngine;
use fragmind_world::Vec3;
use rayon::prelude::*;

use crate::coordinates::coordinates;
use crate::empty_arena::empty_arena;

const TICK_RATE: u32 = 40;
const SEED: u64 = 0;
/// A pickup is tried from up to this many spawn points before it counts as unreached.
const MAX_ATTEMPTS: usize = 3;
/// A trip may take this long, plus this many times its estimate.
const BASE_TIME_LIMIT_SECONDS: f64 = 30.0;
const TIME_LIMIT_FACTOR: f64 = 3.0;
/// A route of unknown length is taken to be this many times the straight line.
const UNKNOWN_ROUTE_FACTOR: f32 = 3.0;

/// One bot's trip to one pickup.
#[derive(Clone, Debug)]
pub struct PickupTrip {
    /// The seconds from spawning until the bot was alive in the pickup's touch box, or why it never
    /// was.
    pub result: Result<f64, TripFailure>,
    /// The bot's position after each tick.
    pub trail: Vec<Vec3>,
}

/// Why a bot did not reach a pickup.
#[derive(Clone, Debug, PartialEq)]
pub enum TripFailure {
    NoRoute(UnreachableReason),
    Died { cause: String, position: Vec3 },
    GaveUp { position: Vec3 },
}

impl fmt::Display for TripFailure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoRoute(obstacle) => obstacle.fmt(f),
            Self::Died { cause, position } => {
                write!(
                    f,
                    "the bot died on the way ({cause}) at {}",
                    coordinates(*position)
                )
            }
            Self::GaveUp { position } => {
                write!(
                    f,
                    "there is a route, but the bot got no further than {}",
                    coordinates(*position)
                )
            }
        }
    }
}

/// A spawn point from which a pickup can be tried.
struct Start {
    spawn: usize,
    estimated_seconds: f32,
}

/// Sends a bot to each of the level's pickups, whichever mode it is meant for. Calls `on_progress`
/// after each pickup.
pub fn audit(venue: &Arc<Venue>, on_progress: &(dyn Fn() + Sync)) -> Vec<PickupTrip> {
    let pickup_count = venue.level.loose_pickups().len();
    (0..pickup_count)
        .into_par_iter()
        .map(|pickup| {
            let visit = visit_pickup(venue, pickup);
            on_progress();
            visit
        })
        .collect()
}

/// Tries the nearest spawn point first, and then others, which may approach from another side.
fn visit_pickup(venue: &Arc<Venue>, pickup: usize) -> PickupTrip {
    let obstacle = venue
        .nav
        .unreachable_reason(pickup)
        .unwrap_or(UnreachableReason::CutOff);
    let mut visit = PickupTrip {
        result: Err(TripFailure::NoRoute(obstacle)),
        trail: Vec::new(),
    };

    let starts = starts_nearest_first(venue, pickup);
    let stride = starts.len().div_ceil(MAX_ATTEMPTS).max(1);
    for start in starts.iter().step_by(stride) {
        visit = send_bot(venue, pickup, start);
        if visit.result.is_ok() {
            break;
        }
    }
    visit
}

fn starts_nearest_first(venue: &Venue, pickup: usize) -> Vec<Start> {
    let mut starts = Vec::new();
    for spawn in 0..venue.level.spawns.len() {
        let is_scripted = venue
            .level
            .logic_entities
            .iter()
            .any(|entity| entity.spawn == Some(spawn));
        if !is_scripted && let Some(estimated_seconds) = estimate_seconds(venue, spawn, pickup) {
            starts.push(Start {
                spawn,
                estimated_seconds,
            });
        }
    }
    starts.sort_by(|a, b| a.estimated_seconds.total_cmp(&b.estimated_seconds));
    starts
}

/// Returns the expected time from a spawn point to a pickup, or `None` if there is no route.
fn estimate_seconds(venue: &Venue, spawn: usize, pickup: usize) -> Option<f32> {
    let nav = &venue.nav;
    let origin = venue.level.spawns[spawn].origin;
    if let Some(seconds) = nav.seconds_to_pickup(pickup, nav.spawn_area(spawn)?, origin) {
        return Some(seconds);
    }
    if nav.has_full_time_field(pickup) {
        return None;
    }
    // On a huge level, the routes to most pickups are known only from near by.
    let distance = origin.distance(venue.level.pickups[pickup].origin);
    Some(UNKNOWN_ROUTE_FACTOR * distance / venue.game.movement.speed)
}

fn send_bot(venue: &Arc<Venue>, pickup: usize, start: &Start) -> PickupTrip {
    let time_limit =
        BASE_TIME_LIMIT_SECONDS + TIME_LIMIT_FACTOR * f64::from(start.estimated_seconds);
    let mut arena = empty_arena(venue, Limits::default(), SEED, TICK_RATE);
    let spec = BotSpec::new(BrainKind::default(), Skill::EXPERT);
    let bot = arena.add_bot(spec, None, Some(start.spawn));
    arena.bots.engine_mut().order(bot, Order::Fetch(pickup));

    let mut trail = Vec::new();
    let result = loop {
        arena.tick();
        let position = arena.state.bodies[usize::from(bot)].origin;
        trail.push(position);

        let is_touching = venue
            .game
            .pickups
            .touches(position, venue.level.pickups[pickup].origin);
        if is_touching && arena.state.is_alive(bot) {
            break Ok(arena.state.time());
        }
        let cause_of_death = drain_cause_of_death(&mut arena, venue);
        if let Some(cause) = cause_of_death {
            break Err(TripFailure::Died { cause, position });
        }
        let is_still_fetching = arena.behaviour(bot) == Some(Order::Fetch(pickup).name());
        if !is_still_fetching || arena.state.time() > time_limit {
            break Err(TripFailure::GaveUp { position });
        }
    };
    PickupTrip { result, trail }
}

/// Consumes the tick's events, and returns what killed the bot if anything did.
fn drain_cause_of_death(arena: &mut Arena, venue: &Venue) -> Option<String> {
    for (_, event) in arena.state.drain_events() {
        if let Event::Kill { cause, .. } = event {
            return Some(cause.name(&venue.game).to_owned());
        }
    }
    None
}
