//! Getting past other players: round them where there is room, and by yielding where there is not.

use fragmind_world::{Vec3, flat};
use serde::{Deserialize, Serialize};

use super::blocker::{Blocker, has_yet_to_pass};
use super::context::MoveContext;
use super::retreat::Retreat;
use super::trail::Trail;
use crate::ids::CellId;
use crate::move_request::MoveRequest;

/// A bot that yields this many times, each within this long of the last, looks for another route.
const JAM_YIELD_COUNT: u32 = 2;
const JAM_INTERVAL_SECONDS: f64 = 3.0;

#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct CrowdAvoidance {
    blocked_since: Option<f64>,
    last_blocked_time: f64,
    yielding: Option<Yielding>,
    retreat: Option<Retreat>,
    trail: Trail,
    /// The last sample of the blocker's position, which tells which way they are going.
    sampled_position: Vec3,
    sample_time: f64,
    /// Where the last player stood whom the bot yielded to, and how many more times in a row that
    /// was the same place.
    last_blocker_position: Vec3,
    stalemate_count: u32,
    /// How many times in a row the bot has yielded, and when it last did.
    yield_count: u32,
    last_yield_time: f64,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Yielding {
    /// Where the bot waits for the other player to pass.
    wait_position: Vec3,
    /// The direction in which the bot was going.
    heading: Vec3,
    end_time: f64,
}

impl CrowdAvoidance {
    pub fn is_yielding(&self) -> bool {
        self.yielding.is_some() || self.retreat.is_some()
    }

    pub fn stop_yielding(&mut self) {
        self.yielding = None;
        self.retreat = None;
        self.blocked_since = None;
    }

    /// Returns whether other players, and not the level, are why the bot gets nowhere. A player who
    /// never moves counts as part of the level.
    pub fn is_blocked_by_players(&self, time: f64) -> bool {
        const MEMORY_SECONDS: f64 = 0.3;
        const MAX_STALEMATES: u32 = 2;

        let was_just_blocked = time < self.last_blocked_time + MEMORY_SECONDS;
        self.is_yielding() || (was_just_blocked && self.stalemate_count < MAX_STALEMATES)
    }

    /// Returns whether the bot has yielded so often that it should look for another route.
    pub fn is_jammed(&self) -> bool {
        self.yield_count >= JAM_YIELD_COUNT
    }

    pub fn clear_jam(&mut self) {
        self.yield_count %= JAM_YIELD_COUNT;
    }

    /// Bends `request`, which leads to `target`, around whoever is in its way.
    pub fn steer(
        &mut self,
        context: &MoveContext<'_>,
        cell: CellId,
        request: MoveRequest,
        target: Vec3,
    ) -> MoveRequest {
        const MIN_SPEED: f32 = 1.0;

        if let Some(making_way) = self.continue_yielding(context, cell) {
            return MoveRequest {
                crouch: request.crouch,
                ..making_way
            };
        }
        self.trail.extend_to(context.body.origin);

        let (heading, speed) = flat(request.velocity.unwrap_or_default()).normalize_and_length();
        let blocker = if speed > MIN_SPEED {
            Blocker::find(context, heading, target)
        } else {
            None
        };
        let Some(blocker) = blocker else {
            self.blocked_since = None;
            return request;
        };
        let blocked_seconds = self.update_blocked_time(context, &blocker, speed);
        let passing_side = blocker.passing_side(context, cell);
        self.yield_if_due(
            context,
            cell,
            &blocker,
            blocked_seconds,
            passing_side.is_some(),
        );
        match passing_side {
            Some(side) => MoveRequest {
                velocity: Some(blocker.heading_to_pass(context, side) * speed),
                ..request
            },
            None => request,
        }
    }

    /// Returns for how long the bot has been pushing against the blocker.
    fn update_blocked_time(
        &mut self,
        context: &MoveContext<'_>,
        blocker: &Blocker,
        wanted_speed: f32,
    ) -> f64 {
        const MAX_CONTACT_GAP: f32 = 4.0;
        const MAX_BLOCKED_SPEED_FRACTION: f32 = 0.25;
        /// A shorter break in the contact does not restart the count.
        const MIN_BREAK_SECONDS: f64 = 0.12;

        let forward_speed = context.body.velocity.dot(blocker.heading);
        if blocker.gap < MAX_CONTACT_GAP
            && forward_speed < MAX_BLOCKED_SPEED_FRACTION * wanted_speed
        {
            self.last_blocked_time = context.time;
            let blocked_since = *self.blocked_since.get_or_insert(context.time);
            return context.time - blocked_since;
        }
        if context.time > self.last_blocked_time + MIN_BREAK_SECONDS {
            self.blocked_since = None;
        }
        0.0
    }

    /// Returns the movement of a bot that is making way, until it has done so.
    fn continue_yielding(
        &mut self,
        context: &MoveContext<'_>,
        cell: CellId,
    ) -> Option<MoveRequest> {
        if !self.is_yielding() {
            return None;
        }
        let request = match &mut self.retreat {
            Some(retreat) => retreat.steer(context, cell, &mut self.trail),
            None => self.yielding.and_then(|yielding| yielding.steer(context)),
        };
        if request.is_none() {
            self.stop_yielding();
        }
        request
    }

    fn yield_if_due(
        &mut self,
        context: &MoveContext<'_>,
        cell: CellId,
        blocker: &Blocker,
        blocked_seconds: f64,
        can_pass: bool,
    ) {
        const MIN_ONCOMING_DISTANCE: f32 = 2.0;
        /// In a passage, a whole line of bots may have to turn round before the first can.
        const EXTRA_PASSAGE_SECONDS: f64 = 1.5;

        let origin = context.body.origin;
        let width = context.body_width();
        let blocker_movement = self.sample_movement(blocker.position, context.time, width);
        let is_oncoming = blocker_movement.dot(blocker.heading) < -MIN_ONCOMING_DISTANCE;
        let is_crowded = context
            .nearby_players
            .iter()
            .filter(|other| other.distance(origin) < 2.0 * width)
            .count()
            > 1;
        let lacks_right_of_way = lacks_right_of_way(context, blocker);
        let must_yield = lacks_right_of_way && (!can_pass || is_crowded);
        let timing = YieldTiming::new(must_yield, origin);
        let is_due = blocked_seconds > timing.push_seconds || (must_yield && is_oncoming);
        if !is_due {
            return;
        }
        if let Some(wait_position) = blocker.find_wait_position(context, cell, &self.trail) {
            self.yielding = Some(Yielding {
                wait_position,
                heading: blocker.heading,
                end_time: context.time + timing.yield_seconds,
            });
        } else if must_yield || blocked_seconds > timing.push_seconds + EXTRA_PASSAGE_SECONDS {
            self.retreat = Some(Retreat::start(context, blocker.heading, &mut self.trail));
        } else {
            return;
        }
        self.count_yield(blocker.position, context.time);
    }

    fn count_yield(&mut self, blocker_position: Vec3, time: f64) {
        const SAME_PLACE_DISTANCE: f32 = 0.5;

        let is_soon_after_last = time < self.last_yield_time + JAM_INTERVAL_SECONDS;
        self.yield_count = if is_soon_after_last {
            self.yield_count + 1
        } else {
            1
        };
        self.last_yield_time = time;

        let has_not_moved =
            self.last_blocker_position.distance(blocker_position) < SAME_PLACE_DISTANCE;
        self.stalemate_count = if has_not_moved {
            self.stalemate_count + 1
        } else {
            0
        };
        self.last_blocker_position = blocker_position;
    }

    /// Returns how the blocker has moved since the last sample. The result is zero if no sample is
    /// due, or if the last is too old or too far off to be of the same player.
    fn sample_movement(&mut self, position: Vec3, time: f64, max_distance: f32) -> Vec3 {
        const INTERVAL_SECONDS: f64 = 0.045;
        const MAX_AGE_SECONDS: f64 = 2.5 * INTERVAL_SECONDS;

        if time < self.sample_time + INTERVAL_SECONDS {
            return Vec3::ZERO;
        }
        let previous = self.sampled_position;
        let is_same_player =
            time < self.sample_time + MAX_AGE_SECONDS && previous.distance(position) < max_distance;
        self.sampled_position = position;
        self.sample_time = time;
        if is_same_player {
            position - previous
        } else {
            Vec3::ZERO
        }
    }
}

/// Whoever is coming out of a narrow place goes before whoever wants to go in.
fn lacks_right_of_way(context: &MoveContext<'_>, blocker: &Blocker) -> bool {
    let grid = &context.nav.grid;
    let is_coming_out = |position: Vec3, facing: Vec3| {
        let Some(cell) = context.nav.cell_near(position) else {
            return false;
        };
        let behind = grid.walk_by(cell, -facing * context.body_width());
        grid[cell].is_narrow() || grid[behind].is_narrow()
    };
    let is_bot_coming_out = is_coming_out(context.body.origin, blocker.heading);
    let is_blocker_coming_out = is_coming_out(blocker.position, -blocker.heading);
    if is_bot_coming_out == is_blocker_coming_out {
        blocker.heading.dot(right_of_way(context.time)) < 0.0
    } else {
        is_blocker_coming_out
    }
}

/// Of two bots that meet head on, the one that heads against this direction must yield. It is
/// reversed from time to time like a traffic light, so that a stream of bots keeps nobody out for good.
fn right_of_way(time: f64) -> Vec3 {
    /// No corridor is likely to lie across this.
    const DIRECTION: Vec3 = Vec3::new(0.83, 0.56, 0.0);
    const PHASE_SECONDS: f64 = 7.0;

    if time.rem_euclid(2.0 * PHASE_SECONDS) < PHASE_SECONDS {
        DIRECTION
    } else {
        -DIRECTION
    }
}

/// How long a bot pushes before it yields, and how long it then stays aside at most.
struct YieldTiming {
    push_seconds: f64,
    yield_seconds: f64,
}

impl YieldTiming {
    /// Bots that jam each other must not all let go at once, so the times vary with a hash of the
    /// bot's position.
    fn new(must_yield: bool, origin: Vec3) -> Self {
        const MIN_PUSH_SECONDS: f64 = 0.15;
        const MAX_PUSH_SECONDS: f64 = 1.1;
        const MAX_YIELD_SECONDS: f64 = 1.6;
        const HASH_FACTOR: f32 = 7.3;
        /// Each varied time is a fraction of its maximum: a base, plus up to a spread.
        const PUSH_BASE: f64 = 0.4;
        const PUSH_SPREAD: f64 = 0.6;
        const LONG_YIELD_BASE: f64 = 0.6;
        const SHORT_YIELD_BASE: f64 = 0.15;
        const YIELD_SPREAD: f64 = 0.4;

        let jitter = f64::from((origin.element_sum() * HASH_FACTOR).rem_euclid(1.0));
        if must_yield {
            Self {
                push_seconds: MIN_PUSH_SECONDS,
                yield_seconds: MAX_YIELD_SECONDS * (LONG_YIELD_BASE + YIELD_SPREAD * jitter),
            }
        } else {
            Self {
                push_seconds: MAX_PUSH_SECONDS * (PUSH_BASE + PUSH_SPREAD * jitter),
                yield_seconds: MAX_YIELD_SECONDS * (SHORT_YIELD_BASE + YIELD_SPREAD * jitter),
            }
        }
    }
}

impl Yielding {
    /// Returns the movement for as long as there is time left and someone has yet to pass.
    fn steer(self, context: &MoveContext<'_>) -> Option<MoveRequest> {
        let body = context.body;
        let is_anyone_coming = context
            .nearby_players
            .iter()
            .any(|&other| has_yet_to_pass(other, body.origin, self.heading));
        (context.time < self.end_time && is_anyone_coming).then(|| {
            MoveRequest::arrive_at(self.wait_position, context.run_speed(), body, context.dt)
        })
    }
}
