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
}

impl Crowd {
    pub fn is_giving_way(&self) -> bool {
        self.yielding.is_some()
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
        if !is_held_up {
            self.blocked_since = None;
        }
        let has_room = |side: &Vec3| grid.walk(cell, body.origin, other + *side * berth).stopped.is_none();
        let way_round = [nearer_side, -nearer_side].into_iter().find(has_room);
        if blocked_for
            > if heading.dot(RIGHT_OF_WAY) < 0.0 && way_round.is_none() { POLITE_WAIT } else { STUBBORN_WAIT }
        {
            let refuge = refuge(around, cell, heading, other, berth);
            self.yielding = Some(Yielding { refuge, heading, until: around.time + LONGEST_YIELD });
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
    places.find(|place| (*place - other).dot(right).abs() >= berth).unwrap_or_else(|| towards(-heading * 2.0 * NOTICE))
}
