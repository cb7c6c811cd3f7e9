//! The reachability audit, which sends a lone bot to each pickup to see whether it really gets
//! there.

use std::sync::Arc;

use fragmind::native::BotSpec;
use fragmind_arena::{Arena, Event, Limits};
use fragmind_bot::{BrainKind, Order, Venue};
use fragmind_game::Skill;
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
/// With more pickups than this, a trip from a spawn point to each would take too long.
const MAX_SEPARATE_TRIPS: usize = 256;
const PICKUPS_PER_TOUR: usize = 256;
const ROW_WIDTH: f32 = 192.0;

/// One bot's trip to one pickup.
#[derive(Clone, Debug)]
pub struct PickupTrip {
    /// This is an index into the level's pickups.
    pub pickup: usize,
    /// This is `Ok` if the bot got into the pickup's touch box alive. The error says why it did not.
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
            Self::NoLauncher => Venue::NO_LAUNCHER_REASON.to_owned(),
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
    let mut pickups: Vec<usize> = venue.counted_pickups().collect();
    let tour_length = if pickups.len() > MAX_SEPARATE_TRIPS {
        sort_into_rows(&mut pickups, venue);
        PICKUPS_PER_TOUR
    } else {
        1
    };
    let tours = pickups.par_chunks(tour_length);
    let mut trips: Vec<PickupTrip> = tours
        .flat_map_iter(|tour| make_tour(venue, &sides, tour, on_progress))
        .collect();
    trips.sort_by_key(|trip| trip.pickup);
    trips
}

/// Orders the pickups along the rows of the level, to and fro, so that each is near the one before.
fn sort_into_rows(pickups: &mut [usize], venue: &Venue) {
    pickups.sort_by_key(|&pickup| {
        let origin = venue.level.pickups[pickup].origin;
        let row = (origin.y / ROW_WIDTH).floor() as i32;
        let direction = if row % 2 == 0 { 1.0 } else { -1.0 };
        (row, (origin.x * direction) as i32)
    });
}

/// Lets one bot go on from each pickup to the next. One that it fails to get to has a trip of its own.
fn make_tour(
    venue: &Arc<Venue>,
    sides: &[Side],
    pickups: &[usize],
    on_progress: &dyn Fn(),
) -> Vec<PickupTrip> {
    let mut walker: Option<Walker<'_>> = None;
    let mut trips = Vec::new();
    for &pickup in pickups {
        let mut result = Ok(());
        if !continue_tour(venue, walker.as_mut(), pickup) {
            (walker, result) = visit_pickup(venue, sides, pickup);
        }
        let trail = walker
            .as_mut()
            .map(|walker| std::mem::take(&mut walker.trail));
        if result.is_err() {
            walker = None;
        }
        trips.push(PickupTrip {
            pickup,
            result,
            trail: trail.unwrap_or_default(),
        });
        on_progress();
    }
    trips
}

/// Sends the tour's bot on to a pickup that has a plain route. Returns whether it got there.
fn continue_tour(venue: &Venue, walker: Option<&mut Walker<'_>>, pickup: usize) -> bool {
    let Some(walker) = walker else {
        return false;
    };
    if venue.nav.unreachable_reason(pickup).is_some() || venue.nav.trick_needed(pickup).is_some() {
        return false;
    }
    walker.fetch(pickup, 0.0).is_ok()
}

/// Tries the nearest spawn point first, and then others, which may approach from another side. Returns
/// the last bot that was sent, and how it fared.
fn visit_pickup<'a>(
    venue: &Arc<Venue>,
    sides: &'a [Side],
    pickup: usize,
) -> (Option<Walker<'a>>, Result<(), String>) {
    let obstacle = venue.why_unreachable(pickup);
    let mut result =
        Err(obstacle
            .unwrap_or_else(|| "no route leads to it from the teams' spawn points".to_owned()));
    let mut last_walker = None;

    let starts = starts_nearest_first(sides, pickup);
    let stride = starts.len().div_ceil(MAX_ATTEMPTS).max(1);
    for start in starts.iter().step_by(stride) {
        let walker = last_walker.insert(Walker::at(venue, start));
        result = walker
            .make_trip(pickup, start)
            .map_err(|failure| failure.describe(&venue.level.provenance));
        if result.is_ok() {
            break;
        }
    }
    (last_walker, result)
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

/// A bot that is alone in the level.
struct Walker<'a> {
    venue: &'a Venue,
    arena: Arena,
    bot: PlayerId,
    trail: Vec<Vec3>,
}

impl<'a> Walker<'a> {
    fn at(venue: &Arc<Venue>, start: &Start<'a>) -> Self {
        let mut arena = empty_arena(venue, Limits::default(), SEED, TICK_RATE);
        let spec = BotSpec::new(BrainKind::default(), Skill::EXPERT);
        let bot = arena.add_bot(spec, start.side.team, Some(start.spawn));
        Self {
            venue: &start.side.venue,
            arena,
            bot,
            trail: Vec::new(),
        }
    }

    fn make_trip(&mut self, pickup: usize, start: &Start<'_>) -> Result<(), TripFailure> {
        if self.venue.nav.trick_needed(pickup) == Some(Trick::RocketJump) {
            self.get_launcher(start.spawn)?;
        }
        self.fetch(pickup, start.estimated_seconds)
    }

    /// Fetches the rocket launcher that is nearest to a spawn point, unless players spawn with one.
    fn get_launcher(&mut self, spawn: usize) -> Result<(), TripFailure> {
        let venue = self.venue;
        if venue.spawns_with_launcher() {
            return Ok(());
        }
        let (pickup, seconds) = venue
            .launcher_pickups()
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
