//! Sending a lone bot to each pickup, to see which it really gets to.

use std::fmt;
use std::sync::Arc;

use fragmind::native::{BotSpec, Vec3};
use fragmind_arena::{Event, Limits};
use fragmind_bot::{BrainKind, Order, Venue};
use fragmind_game::Skill;
use fragmind_nav::Obstacle;
use fragmind_team::HasEngine;
use rayon::prelude::*;

use crate::arena_at;
use crate::faults::place;

const TICK_RATE: u32 = 40;
/// Spawn points from which a pickup is tried before it counts as unreached.
const ATTEMPTS: usize = 3;

/// One bot's journey to one pickup.
#[derive(Clone, Debug)]
pub struct Visit {
    /// The seconds from spawning until it was in the pickup's touch box, alive.
    pub result: Result<f64, Failure>,
    /// Where it went.
    pub trail: Vec<Vec3>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Failure {
    NoRoute(Obstacle),
    Died { cause: String, at: Vec3 },
    GaveUp { at: Vec3 },
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoRoute(obstacle) => obstacle.fmt(f),
            Self::Died { cause, at } => write!(f, "the bot died on the way ({cause}) at {}", place(*at)),
            Self::GaveUp { at } => write!(f, "there is a route, but the bot got no further than {}", place(*at)),
        }
    }
}

/// A visit for each of the level's pickups, whichever mode it is meant for. `done` is called after each.
pub fn audit(venue: &Arc<Venue>, done: &(dyn Fn() + Sync)) -> Vec<Visit> {
    (0..venue.level.loose_pickups().len())
        .into_par_iter()
        .map(|pickup| visit(venue, pickup))
        .inspect(|_| done())
        .collect()
}

fn visit(venue: &Arc<Venue>, pickup: usize) -> Visit {
    let nav = &venue.nav;
    let estimate = |(spawn, origin): (usize, Vec3)| {
        // On a huge level, most pickups are known only from near by.
        let by_distance = || {
            (!nav.is_known_everywhere(pickup))
                .then(|| 3.0 * origin.distance(venue.level.pickups[pickup].origin) / venue.game.movement.speed)
        };
        Some((nav.seconds_to(pickup, nav.spawn_area(spawn)?, origin).or_else(by_distance)?, spawn))
    };
    let mut starts: Vec<(f32, usize)> = venue
        .level
        .spawns
        .iter()
        .map(|spawn| spawn.origin)
        .enumerate()
        .filter(|&(spawn, _)| venue.level.devices.iter().all(|device| device.spawn != Some(spawn)))
        .filter_map(estimate)
        .collect();
    starts.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut visit =
        Visit { result: Err(Failure::NoRoute(nav.obstacle(pickup).unwrap_or(Obstacle::CutOff))), trail: Vec::new() };
    // The nearest spawn point first, and then others, which may come at it from another side.
    for &(seconds, spawn) in starts.iter().step_by(starts.len().div_ceil(ATTEMPTS).max(1)) {
        visit = walk(venue, pickup, spawn, 30.0 + 3.0 * f64::from(seconds));
        if visit.result.is_ok() {
            break;
        }
    }
    visit
}

fn walk(venue: &Arc<Venue>, pickup: usize, spawn: usize, limit: f64) -> Visit {
    let mut arena = arena_at(venue, Limits::default(), 0, TICK_RATE);
    let bot = arena.add_bot(BotSpec::new(BrainKind::default(), Skill::EXPERT), None, Some(spawn));
    arena.bots.engine_mut().order(bot, Order::Fetch(pickup));
    let mut trail = Vec::new();
    let result = loop {
        arena.tick();
        let at = *trail.push_mut(arena.state.bodies[usize::from(bot)].origin);
        let is_touching = venue.game.pickups.touches(at, venue.level.pickups[pickup].origin);
        if arena.state.is_alive(bot) && is_touching {
            break Ok(arena.state.time());
        }
        let failure = arena.state.drain_events().find_map(|(_, event)| match event {
            Event::Kill { cause, .. } => Some(Failure::Died { cause: cause.name(&venue.game).to_owned(), at }),
            _ => None,
        });
        let has_given_up = arena.behaviour(bot) != Some(Order::Fetch(pickup).name()) || arena.state.time() > limit;
        if let Some(failure) = failure.or(has_given_up.then_some(Failure::GaveUp { at })) {
            break Err(failure);
        }
    };
    Visit { result, trail }
}
