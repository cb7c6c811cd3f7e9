//! Getting past other players: round them where there is room, and by yielding where there is not.

use fragmind_world::{Aabb, Vec3, flat};

use super::context::MoveContext;
use crate::grid::CELL_SIZE;
use crate::ids::CellId;
use crate::move_request::MoveRequest;

/// A player in the way is noticed this far ahead.
const LOOK_AHEAD_DISTANCE: f32 = 96.0;
/// Of two bots that meet head on, the one that heads against this direction must yield. No corridor
/// is likely to lie across it.
const RIGHT_OF_WAY: Vec3 = Vec3::new(0.83, 0.56, 0.0);
/// A bot that yields this many times, each within this long of the last, looks for another route.
const JAM_YIELD_COUNT: u32 = 2;
const JAM_INTERVAL_SECONDS: f64 = 3.0;

#[derive(Debug, Default)]
pub(super) struct CrowdAvoidance {
    blocked_since: Option<f64>,
    last_blocked_time: f64,
    yielding: Option<Yielding>,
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

#[derive(Clone, Copy, Debug)]
struct Yielding {
    /// Where the bot waits for the other player to pass.
    wait_position: Vec3,
    /// The direction in which the bot was going.
    heading: Vec3,
    end_time: f64,
}

/// The nearest player in the bot's way.
struct Blocker {
    position: Vec3,
    /// How far the bot can go before it touches them.
    gap: f32,
    /// The bot's heading, and the direction to the right of that.
    heading: Vec3,
    right: Vec3,
    /// How far to the side of them the bot must be to get past.
    passing_distance: f32,
}

impl CrowdAvoidance {
    pub fn is_yielding(&self) -> bool {
        self.yielding.is_some()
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

        if let Some(yielding) = self.yielding {
            if yielding.should_continue(context) {
                let wait = MoveRequest::arrive_at(
                    yielding.wait_position,
                    context.run_speed(),
                    context.body,
                    context.dt,
                );
                return MoveRequest {
                    crouch: request.crouch,
                    ..wait
                };
            }
            self.yielding = None;
            self.blocked_since = None;
        }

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

    fn yield_if_due(
        &mut self,
        context: &MoveContext<'_>,
        cell: CellId,
        blocker: &Blocker,
        blocked_seconds: f64,
        can_pass: bool,
    ) {
        const MIN_ONCOMING_DISTANCE: f32 = 2.0;

        let origin = context.body.origin;
        let width = player_size(context).x;
        let blocker_movement = self.sample_movement(blocker.position, context.time, width);
        let is_oncoming = blocker_movement.dot(blocker.heading) < -MIN_ONCOMING_DISTANCE;
        let is_crowded = context
            .nearby_players
            .iter()
            .filter(|other| other.distance(origin) < 2.0 * width)
            .count()
            > 1;
        let must_yield = blocker.heading.dot(RIGHT_OF_WAY) < 0.0 && (!can_pass || is_crowded);
        let timing = YieldTiming::new(must_yield, origin);
        if blocked_seconds > timing.push_seconds || (must_yield && is_oncoming) {
            self.yielding = Some(Yielding {
                wait_position: blocker.find_wait_position(context, cell),
                heading: blocker.heading,
                end_time: context.time + timing.yield_seconds,
            });
            self.count_yield(blocker.position, context.time);
        }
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
    /// Returns whether there is time left and someone near by has yet to pass.
    fn should_continue(&self, context: &MoveContext<'_>) -> bool {
        let origin = context.body.origin;
        let has_yet_to_pass = |&other: &Vec3| {
            (other - origin).dot(self.heading) > -CELL_SIZE
                && other.distance(origin) < 2.0 * LOOK_AHEAD_DISTANCE
        };
        context.time < self.end_time && context.nearby_players.iter().any(has_yet_to_pass)
    }
}

impl Blocker {
    /// Returns the first player that the bot would touch on its way along `heading` to `target`.
    fn find(context: &MoveContext<'_>, heading: Vec3, target: Vec3) -> Option<Self> {
        const CONTACT_MARGIN: Vec3 = Vec3::new(2.0, 2.0, -2.0);
        const PASSING_MARGIN: f32 = 6.0;

        let origin = context.body.origin;
        let size = player_size(context);
        let range = LOOK_AHEAD_DISTANCE.min(flat(target - origin).length() + size.x);
        let with_contact_fraction = |&other: &Vec3| {
            let contact_bounds = Aabb::POINT.at(other).grown(size + CONTACT_MARGIN);
            let (fraction, _) = contact_bounds.entry(origin, origin + heading * range)?;
            Some((other, fraction))
        };
        let (position, fraction) = context
            .nearby_players
            .iter()
            .filter(|&&other| (other - origin).dot(heading) > 0.0)
            .filter_map(with_contact_fraction)
            .min_by(|(_, a), (_, b)| a.total_cmp(b))?;
        let right = heading.cross(Vec3::Z);
        // A box is wider across its corners.
        let passing_distance = size.x * (right.x.abs() + right.y.abs()) + PASSING_MARGIN;
        Some(Self {
            position,
            gap: fraction * range,
            heading,
            right,
            passing_distance,
        })
    }

    /// Returns the side on which there is room to pass. The right is preferred, unless the blocker
    /// is clearly on that side.
    fn passing_side(&self, context: &MoveContext<'_>, cell: CellId) -> Option<Vec3> {
        const KEEP_RIGHT_BIAS: f32 = 4.0;

        let origin = context.body.origin;
        let width = player_size(context).x;
        let is_on_right = (self.position - origin).dot(self.right) > KEEP_RIGHT_BIAS;
        let preferred = if is_on_right { -self.right } else { self.right };
        [preferred, -preferred].into_iter().find(|&side| {
            let beside = self.position + side * self.passing_distance;
            context
                .nav
                .grid
                .raycast(cell, origin, beside)
                .blocked_edge
                .is_none()
                && context
                    .nearby_players
                    .iter()
                    .all(|other| other.distance(beside) > width)
        })
    }

    fn heading_to_pass(&self, context: &MoveContext<'_>, side: Vec3) -> Vec3 {
        // From close up the bot has to step aside before it can go on.
        let setback = if self.gap < CELL_SIZE {
            player_size(context).x
        } else {
            0.0
        };
        let beside = self.position + side * self.passing_distance - self.heading * setback;
        flat(beside - context.body.origin).normalize_or(side)
    }

    /// Returns a place beside or behind the bot that is out of the blocker's way. In a long
    /// corridor it is just further back.
    fn find_wait_position(&self, context: &MoveContext<'_>, cell: CellId) -> Vec3 {
        /// The distances back that are tried, for each unit to the side.
        const BACKWARD_SLOPES: [f32; 5] = [0.0, 0.5, 1.0, 2.0, 4.0];
        /// The step to the side, in passing distances.
        const SIDESTEP_FACTOR: f32 = 1.5;
        /// Players who merely touch the bot do not block it.
        const CONTACT_TOLERANCE: f32 = 1.0;

        let origin = context.body.origin;
        let walk_by = |offset: Vec3| context.nav.grid.raycast_end(cell, origin, origin + offset);
        let contact_extent = player_size(context) - CONTACT_TOLERANCE;
        let is_unobstructed = |place: Vec3| {
            let is_in_way = |&other: &Vec3| {
                Aabb::POINT
                    .at(other)
                    .grown(contact_extent)
                    .entry(origin, place)
                    .is_some()
            };
            !context.nearby_players.iter().any(is_in_way)
        };
        for slope in BACKWARD_SLOPES {
            for side in [self.right, -self.right] {
                let direction = side - self.heading * slope;
                let place = walk_by(direction * SIDESTEP_FACTOR * self.passing_distance);
                let leaves_room =
                    (place - self.position).dot(self.right).abs() >= self.passing_distance;
                if leaves_room && is_unobstructed(place) {
                    return place;
                }
            }
        }
        walk_by(-self.heading * 2.0 * LOOK_AHEAD_DISTANCE)
    }
}

fn player_size(context: &MoveContext<'_>) -> Vec3 {
    context.game.movement.standing.size()
}
