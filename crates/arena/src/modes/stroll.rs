//! A creature's aimless walks about its home, for scientists and headcrabs.

use std::ops::Range;

use fragmind::Venue;
use fragmind::native::{Angles, Vec3};
use fragmind_game::Playfield;
use fragmind_support::Random;
use fragmind_world::Contents;

const HEADING_COUNT: u8 = 6;
/// A walk ends on floor that is at most this much above or below its start.
const MAX_RISE: f32 = 8.0;

/// How a kind of creature moves.
pub(super) struct Gait {
    pub range: f32,
    pub speed: f32,
    pub rest_seconds: Range<f32>,
}

#[derive(Clone, Debug)]
pub(super) struct Stroll {
    home: Vec3,
    /// A straight walk from home leads to each of these.
    spots: Vec<Vec3>,
    position: Vec3,
    destination: Vec3,
    seconds_to_rest: f32,
}

impl Stroll {
    pub fn around(home: Vec3, gait: &Gait, playfield: &Playfield, venue: &Venue) -> Self {
        let hull = playfield.game.movement.standing;
        let spot_towards = |index: u8| {
            let heading =
                Angles::level(360.0 * f32::from(index) / f32::from(HEADING_COUNT)).forward();
            let start = home + Vec3::Z;
            let walk = playfield.level.collision.sweep(
                start,
                start + heading * gait.range,
                &hull,
                Contents::STOPS_PLAYERS,
            );
            let is_level = |place: Vec3| {
                venue
                    .safe_floor_near(place)
                    .is_some_and(|floor| floor.distance(place) < 2.0 * MAX_RISE)
            };
            (!walk.starts_solid && is_level(walk.end) && is_level(start.midpoint(walk.end)))
                .then_some(walk.end - Vec3::Z)
        };
        Self {
            home,
            spots: (0..HEADING_COUNT).filter_map(spot_towards).collect(),
            position: home,
            destination: home,
            seconds_to_rest: 0.0,
        }
    }

    /// Walks or rests for `dt`, and returns where the creature then is.
    pub fn step(&mut self, gait: &Gait, dt: f32, random: &mut Random) -> Vec3 {
        if self.position != self.destination {
            self.position = self
                .position
                .move_towards(self.destination, gait.speed * dt);
            return self.position;
        }
        self.seconds_to_rest -= dt;
        if self.seconds_to_rest <= 0.0 && !self.spots.is_empty() {
            self.seconds_to_rest = random.between(gait.rest_seconds.start, gait.rest_seconds.end);
            self.destination = if self.position == self.home {
                self.spots[random.below(self.spots.len())]
            } else {
                self.home
            };
        }
        self.position
    }
}
