//! The reachability audit, which sends a lone bot to each pickup to see whether it really gets
//! there.

use std::sync::Arc;

use fragmind::native::BotSpec;
use fragmind_arena::{Arena, Event, Limits};
use fragmind_bot::{BrainKind, Order, Venue};
use fragmind_game::{Inventory, Skill};
use fragmind_nav::Trick;
use fragmind_team::HasEngine;
use fragmind_world::{PlayerId, Provenance, Vec3};
use rayon::prelude::*;

use crate::empty_arena::empty_arena;
use crate::verdict::{Side, unplayed_match};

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
    /// This is an index into the level's pickups.
    pub pickup: usize,
    /// The bot was alive in the pickup's touch box, or else this says why it never was.
    pub result: Result<(), String>,
    /// The bot's position after each tick.
    pub trail: Vec<Vec3>,
}

/// Why a bot that had a route did not reach a pickup.
enum TripFailure {
    /// Only a rocket jump leads there, and no launcher is to be had.
    NoLauncher,
    Died {
        cause: String,
        position: Vec3,
    },
    GaveUp {
        position: Vec3,
    },
}

impl TripFailure {
    fn describe(&self, provenance: &Provenance) -> String {
        match self {
            Self::NoLauncher => {
                "only a rocket jump gets to it, and the map offers no rocket launcher".to_owned()
            }
            Self::Died { cause, position } => format!(
                "the bot died on the way ({cause}) at {}",
                provenance.coordinates(*position)
            ),
            Self::GaveUp { position } => format!(
                "there is a route, but the bot got no further than {}",
                provenance.coordinates(*position)
            ),
        }
    }
}

/// A spawn point from which a pickup can be tried.
struct Start<'a> {
    side: &'a Side,
    spawn: usize,
    estimated_seconds: f32,
}

/// Sends a bot to each pickup that the game spawns, whichever mode it is meant for. Calls
/// `on_progress` after each.
pub fn audit(venue: &Arc<Venue>, on_progress: &(dyn Fn() + Sync)) -> Vec<PickupTrip> {
    let sides = Side::all_of(venue, &unplayed_match(venue));
    let pickups: Vec<usize> = venue.counted_pickups().collect();
    let visit = |&pickup: &usize| {
        let trip = visit_pickup(venue, &sides, pickup);
        on_progress();
        trip
    };
    pickups.par_iter().map(visit).collect()
}

/// Tries the nearest spawn point first, and then others, which may approach from another side.
fn visit_pickup(venue: &Arc<Venue>, sides: &[Side], pickup: usize) -> PickupTrip {
    let obstacle = venue.why_unreachable(pickup);
    let mut trip = PickupTrip {
        pickup,
        result: Err(obstacle
            .unwrap_or_else(|| "no route leads to it from the teams' spawn points".to_owned())),
        trail: Vec::new(),
    };

    let starts = starts_nearest_first(sides, pickup);
    let stride = starts.len().div_ceil(MAX_ATTEMPTS).max(1);
    for start in starts.iter().step_by(stride) {
        trip = send_bot(venue, pickup, start);
        if trip.result.is_ok() {
            break;
        }
    }
    trip
}

fn starts_nearest_first(sides: &[Side], pickup: usize) -> Vec<Start<'_>> {
    let mut starts = Vec::new();
    for side in sides {
        // Without teams, a pickup in a team's base is tried from there.
        let mut spawns = side.spawns.clone();
        if side.team.is_none() {
            spawns.extend(
                side.venue
                    .spawns_for_pickup(pickup)
                    .filter(|spawn| side.spawns.binary_search(spawn).is_err()),
            );
        }
        for spawn in spawns {
            if let Some(estimated_seconds) = estimate_seconds(&side.venue, spawn, pickup) {
                starts.push(Start {
                    side,
                    spawn,
                    estimated_seconds,
                });
            }
        }
    }
    starts.sort_by(|a, b| a.estimated_seconds.total_cmp(&b.estimated_seconds));
    starts
}

/// Returns the expected time from a spawn point to a pickup, or `None` if there is no route.
fn estimate_seconds(venue: &Venue, spawn: usize, pickup: usize) -> Option<f32> {
    let nav = &venue.nav;
    let origin = venue.level.spawns[spawn].origin;
    let area = nav.spawn_area(spawn)?;
    if nav.trick_needed(pickup).is_some() {
        return nav.seconds_to_pickup_by_trick(pickup, area);
    }
    if let Some(seconds) = nav.seconds_to_pickup(pickup, area, origin) {
        return Some(seconds);
    }
    if nav.has_full_time_field(pickup) {
        return None;
    }
    // On a huge level, the routes to most pickups are known only from near by.
    let distance = origin.distance(venue.level.pickups[pickup].origin);
    Some(UNKNOWN_ROUTE_FACTOR * distance / venue.game.movement.speed)
}

fn send_bot(venue: &Arc<Venue>, pickup: usize, start: &Start<'_>) -> PickupTrip {
    let mut arena = empty_arena(venue, Limits::default(), SEED, TICK_RATE);
    let spec = BotSpec::new(BrainKind::default(), Skill::EXPERT);
    let bot = arena.add_bot(spec, start.side.team, Some(start.spawn));
    let mut walker = Walker {
        venue: &start.side.venue,
        arena,
        bot,
        trail: Vec::new(),
    };
    let mut result = Ok(());
    if walker.venue.nav.trick_needed(pickup) == Some(Trick::RocketJump) {
        result = walker.get_launcher(start.spawn);
    }
    let result = result.and_then(|()| walker.fetch(pickup, start.estimated_seconds));
    PickupTrip {
        pickup,
        result: result.map_err(|failure| failure.describe(&venue.level.provenance)),
        trail: walker.trail,
    }
}

/// A bot that is alone in the level.
struct Walker<'a> {
    venue: &'a Venue,
    arena: Arena,
    bot: PlayerId,
    trail: Vec<Vec3>,
}

impl Walker<'_> {
    /// Fetches the rocket launcher that is nearest to a spawn point, unless players spawn with one.
    fn get_launcher(&mut self, spawn: usize) -> Result<(), TripFailure> {
        let venue = self.venue;
        let launcher = venue.rocket_blast.ok_or(TripFailure::NoLauncher)?.launcher;
        if Inventory::at_spawn(&venue.game, venue.mode).has_weapon(launcher) {
            return Ok(());
        }
        let is_launcher = |&pickup: &usize| {
            let weapon = venue.item(pickup).and_then(|(item, _)| item.gives.weapon());
            weapon == Some(launcher) && venue.nav.trick_needed(pickup) != Some(Trick::RocketJump)
        };
        let (pickup, seconds) = (0..venue.level.pickups.len())
            .filter(is_launcher)
            .filter_map(|pickup| Some((pickup, estimate_seconds(venue, spawn, pickup)?)))
            .min_by(|(_, a), (_, b)| a.total_cmp(b))
            .ok_or(TripFailure::NoLauncher)?;
        self.fetch(pickup, seconds)
    }

    /// Plays on until the bot is alive in a pickup's touch box.
    fn fetch(&mut self, pickup: usize, estimated_seconds: f32) -> Result<(), TripFailure> {
        let venue = self.venue;
        let arena = &mut self.arena;
        let order = Order::Fetch(pickup);
        let deadline = arena.state.time()
            + BASE_TIME_LIMIT_SECONDS
            + TIME_LIMIT_FACTOR * f64::from(estimated_seconds);
        arena.bots.engine_mut().order(self.bot, order);
        loop {
            arena.tick();
            let position = arena.state.bodies[usize::from(self.bot)].origin;
            self.trail.push(position);

            let is_touching = venue
                .game
                .pickups
                .touches(position, arena.state.pickup_position(pickup));
            if is_touching && arena.state.is_alive(self.bot) {
                return Ok(());
            }
            if let Some(cause) = drain_cause_of_death(arena, venue) {
                return Err(TripFailure::Died { cause, position });
            }
            if arena.behaviour(self.bot) != Some(order.name()) || arena.state.time() > deadline {
                return Err(TripFailure::GaveUp { position });
            }
        }
    }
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
