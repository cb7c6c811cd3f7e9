//! Getting past other players: round them where there is room, and by giving way where there is not.

use fragmind_world::{Aabb, Vec3, flat};

use super::Surroundings;
use crate::Drive;
use crate::grid::{CellId, SPACING};

/// How far ahead a player in the way is noticed.
const NOTICE: f32 = 96.0;
/// Seconds of pushing after which the bot that must give way does, and after which any bot does.
const POLITE_WAIT: f64 = 0.15;
const STUBBORN_WAIT: f64 = 1.1;
/// Seconds for which a bot stays aside at most.
const LONGEST_YIELD: f64 = 1.6;
/// Seconds between looks at which way the player in the way is going.
const GLIMPSE: f64 = 0.045;
const MOST_STALEMATES: u32 = 2;
/// A bot that gives way this many times, each within so many seconds of the last, looks for another route.
const JAM: (u32, f64) = (2, 3.0);
/// Of two bots that meet head on, the one that heads against this gives way. No corridor is likely to lie across it.
const RIGHT_OF_WAY: Vec3 = Vec3::new(0.83, 0.56, 0.0);

#[derive(Clone, Copy, Debug)]
struct Yielding {
    refuge: Vec3,
    /// The way that the bot was going.
    heading: Vec3,
    until: f64,
}

#[derive(Debug, Default)]
pub(super) struct Crowd {
    blocked_since: Option<f64>,
    yielding: Option<Yielding>,
    last_held_up: f64,
    /// Where the player in the way was a moment ago, and when.
    glimpse: (Vec3, f64),
    /// Where the player stood who was last given way to, and how many times in a row that was there.
    stalemate: (Vec3, u32),
    /// How many times in a row it has given way, and when last.
    jam: (u32, f64),
}

impl Crowd {
    pub fn is_giving_way(&self) -> bool {
        self.yielding.is_some()
    }

    /// Whether other players, and not the level, are why the bot gets nowhere. One who never moves counts as level.
    pub fn is_in_the_way(&self, time: f64) -> bool {
        self.yielding.is_some() || (time < self.last_held_up + 0.3 && self.stalemate.1 < MOST_STALEMATES)
    }

    /// True once for each jam.
    pub fn has_had_enough(&mut self) -> bool {
        let is_jammed = self.jam.0 >= JAM.0;
        self.jam.0 %= JAM.0;
        is_jammed
    }

    /// How the player in the way has moved since the last look, if it is time for another.
    fn glimpse_step(&mut self, other: Vec3, time: f64, longest: f32) -> Vec3 {
        if time < self.glimpse.1 + GLIMPSE {
            return Vec3::ZERO;
        }
        let (before, then) = std::mem::replace(&mut self.glimpse, (other, time));
        if time < then + 2.5 * GLIMPSE && before.distance(other) < longest { other - before } else { Vec3::ZERO }
    }

    /// Bends `drive`, which leads to `waypoint`, around whoever is in its way.
    pub fn steer(&mut self, around: &Surroundings<'_>, cell: CellId, drive: Drive, waypoint: Vec3) -> Drive {
        let (grid, body) = (&around.nav.grid, around.body);
        if let Some(Yielding { refuge, heading, until }) = self.yielding {
            let is_still_coming = |other: &Vec3| {
                (*other - body.origin).dot(heading) > -SPACING && other.distance(body.origin) < 2.0 * NOTICE
            };
            if around.time < until && around.others.iter().any(is_still_coming) {
                return Drive { crouch: drive.crouch, ..Drive::stopping_at(refuge, around.speed(), body, around.dt) };
            }
            (self.yielding, self.blocked_since) = (None, None);
        }
        let (heading, speed) = flat(drive.velocity.unwrap_or_default()).normalize_and_length();
        let size = around.game.movement.standing.size();
        let reach = NOTICE.min(flat(waypoint - body.origin).length() + size.x);
        let meets = |other: Vec3| {
            let taken = Aabb::POINT.at(other).grown(size + Vec3::new(2.0, 2.0, -2.0));
            let is_ahead = (other - body.origin).dot(heading) > 0.0;
            taken
                .entry(body.origin, body.origin + heading * reach)
                .filter(|_| is_ahead)
                .map(|(share, _)| (share, other))
        };
        let nearest = around.others.iter().copied().filter_map(meets).min_by(|a, b| a.0.total_cmp(&b.0));
        let Some((share, other)) = nearest.filter(|_| speed > 1.0) else {
            self.blocked_since = None;
            return drive;
        };
        let right = heading.cross(Vec3::Z);
        // A box is wider across its corners.
        let berth = size.x * (right.x.abs() + right.y.abs()) + 6.0;
        let nearer_side = if (other - body.origin).dot(right) > 4.0 { -right } else { right };
        let is_held_up = share * reach < 4.0 && body.velocity.dot(heading) < 0.25 * speed;
        let blocked_for = if is_held_up { around.time - *self.blocked_since.get_or_insert(around.time) } else { 0.0 };
        if is_held_up {
            self.last_held_up = around.time;
        } else if around.time > self.last_held_up + 0.12 {
            self.blocked_since = None;
        }
        let has_room = |side: &Vec3| {
            let beside = other + *side * berth;
            grid.walk(cell, body.origin, beside).stopped.is_none()
                && around.others.iter().all(|third| third.distance(beside) > size.x)
        };
        let way_round = [nearer_side, -nearer_side].into_iter().find(has_room);
        let is_oncoming = self.glimpse_step(other, around.time, size.x).dot(heading) < -2.0;
        let is_crowded = around.others.iter().filter(|other| other.distance(body.origin) < 2.0 * size.x).count() > 1;
        let is_polite = heading.dot(RIGHT_OF_WAY) < 0.0 && (way_round.is_none() || is_crowded);
        // Bots that jam each other must not all let go at once. Where one stands serves as its dice.
        let whim = f64::from((body.origin.element_sum() * 7.3).rem_euclid(1.0));
        let patience = if is_polite { POLITE_WAIT } else { STUBBORN_WAIT * (0.4 + 0.6 * whim) };
        if blocked_for > patience || (is_polite && is_oncoming) {
            let refuge = refuge(around, cell, heading, other, berth);
            let seconds =
                if is_polite { LONGEST_YIELD * (0.6 + 0.4 * whim) } else { LONGEST_YIELD * (0.15 + 0.4 * whim) };
            self.yielding = Some(Yielding { refuge, heading, until: around.time + seconds });
            self.jam = (if around.time < self.jam.1 + JAM.1 { self.jam.0 + 1 } else { 1 }, around.time);
            self.stalemate = (other, if self.stalemate.0.distance(other) < 0.5 { self.stalemate.1 + 1 } else { 0 });
        }
        let bent = way_round.map(|side| {
            let beside = other + side * berth - heading * if share * reach < SPACING { size.x } else { 0.0 };
            flat(beside - body.origin).normalize_or(side) * speed
        });
        Drive { velocity: bent.or(drive.velocity), ..drive }
    }
}

/// A place behind the bot and out of `other`'s way; in a long corridor, just further back.
fn refuge(around: &Surroundings<'_>, cell: CellId, heading: Vec3, other: Vec3, berth: f32) -> Vec3 {
    let (grid, origin) = (&around.nav.grid, around.body.origin);
    let right = heading.cross(Vec3::Z);
    let towards = |offset: Vec3| grid[grid.walk(cell, origin, origin + offset).last].origin;
    let slants =
        [0.0, 0.5, 1.0, 2.0, 4.0].into_iter().flat_map(|back| [right - heading * back, -right - heading * back]);
    let mut places = slants.map(|slant| towards(slant * 1.5 * berth));
    let size = around.game.movement.standing.size();
    let is_free = |place: &Vec3| {
        let blocks = |other: &Vec3| Aabb::POINT.at(*other).grown(size - 1.0).entry(origin, *place).is_some();
        !around.others.iter().any(blocks)
    };
    places
        .find(|place| (*place - other).dot(right).abs() >= berth && is_free(place))
        .unwrap_or_else(|| towards(-heading * 2.0 * NOTICE))
}
