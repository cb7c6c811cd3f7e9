//! The time that it takes to pick an enemy out: none for one who is near and ahead, and more for
//! one who is far, small, still or at the edge of the view.

use fragmind_world::{PlayerId, Vec3};
use serde::{Deserialize, Serialize};

use super::LOOK_INTERVAL_SECONDS;
use crate::Player;
use crate::perception::Senses;

/// A moving figure that looks this many degrees across is seen at once, if it is straight ahead. One
/// of half the size takes a reaction time, and one of a third takes two.
const OBVIOUS_DEGREES: f32 = 1.2;
/// A figure must be this many times as large if it is still.
const STILLNESS_FACTOR: f32 = 1.8;
/// A player counts as fully moving at this share of the running speed.
const MOVING_SPEED_SHARE: f32 = 0.3;

/// Sight is sharp up to the first angle from the middle of the view, and at its poorest from the second.
const SHARP_DEGREES: f32 = 20.0;
const EDGE_DEGREES: f32 = 60.0;
/// At the edge, a figure must be this many times as large.
const EDGE_SIZE_FACTOR: f32 = 2.0;
/// At the edge, noticing takes this many reaction times more.
const EDGE_REACTION_TIMES: f32 = 0.6;

/// An enemy who was seen or heard this recently is looked for in the right place.
const EXPECTATION_SECONDS: f64 = 1.5;
/// A sound points to an enemy who is within this share of their distance from it.
const EXPECTATION_SHARE: f32 = 0.3;
const EXPECTED_DELAY_SHARE: f32 = 0.25;

/// The enemies who are in view, but whom the bot has not picked out yet.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Glimpses(Vec<Glimpse>);

#[derive(Debug, Serialize, Deserialize)]
struct Glimpse {
    player: PlayerId,
    /// The enemy is noticed when this reaches 1.
    progress: f32,
    is_in_this_look: bool,
}

impl Glimpses {
    /// Counts one look at a player who takes `delay_seconds` to notice. Returns whether that is enough.
    pub fn add_look(&mut self, player: PlayerId, delay_seconds: f32) -> bool {
        // A delay of 0 gives infinite progress, so the player is noticed at once.
        let progress = LOOK_INTERVAL_SECONDS as f32 / delay_seconds;
        if progress >= 1.0 {
            return true;
        }
        let glimpse = match self.0.iter().position(|glimpse| glimpse.player == player) {
            Some(index) => &mut self.0[index],
            None => self.0.push_mut(Glimpse {
                player,
                progress: 0.0,
                is_in_this_look: true,
            }),
        };
        glimpse.progress += progress;
        glimpse.is_in_this_look = true;
        glimpse.progress >= 1.0
    }

    pub fn players(&self) -> impl Iterator<Item = PlayerId> {
        self.0.iter().map(|glimpse| glimpse.player)
    }

    /// Forgets the enemies whom this look has missed, and those who have been noticed.
    pub fn end_look(&mut self) {
        self.0
            .retain(|glimpse| glimpse.is_in_this_look && glimpse.progress < 1.0);
        for glimpse in &mut self.0 {
            glimpse.is_in_this_look = false;
        }
    }
}

impl Senses<'_> {
    /// Returns how long a player must stay in view as they are now, before the bot's reaction starts.
    pub(super) fn seconds_to_notice(&self, player: &Player) -> f32 {
        let contact = self.memory.contact(player.id);
        let is_followed = contact.is_some_and(|contact| contact.is_in_sight());
        if is_followed || self.status.is_allied_with(player.team) {
            return 0.0;
        }
        let movement = &self.venue.game.movement;
        let (direction, distance) = (player.origin - self.origin()).normalize_and_length();
        let Vec3 {
            x: width,
            z: height,
            ..
        } = movement.hull(player.crouched).size();
        let apparent_size = (width * height).sqrt() * (1.0 - player.camouflage);
        let apparent_degrees = (apparent_size / distance.max(1.0)).to_degrees();

        let cosine = direction.dot(self.status.body.view.forward());
        let degrees_off_centre = libm::acosf(cosine.clamp(-1.0, 1.0)).to_degrees();
        let edge =
            ((degrees_off_centre - SHARP_DEGREES) / (EDGE_DEGREES - SHARP_DEGREES)).clamp(0.0, 1.0);
        let motion = player.velocity.length() / (MOVING_SPEED_SHARE * movement.speed);
        let stillness = (1.0 - motion).max(0.0);

        let degrees_needed = OBVIOUS_DEGREES
            * (1.0 + (STILLNESS_FACTOR - 1.0) * stillness)
            * (1.0 + (EDGE_SIZE_FACTOR - 1.0) * edge);
        let reaction_times =
            (degrees_needed / apparent_degrees - 1.0).max(0.0) + EDGE_REACTION_TIMES * edge;
        let is_recent = |time: f64| self.frame.time - time < EXPECTATION_SECONDS;
        let was_heard_there = self
            .memory
            .last_noise(self.frame.time)
            .is_some_and(|noise| {
                is_recent(noise.time)
                    && noise.position.distance(player.origin) < EXPECTATION_SHARE * distance
            });
        let is_expected =
            was_heard_there || contact.is_some_and(|contact| is_recent(contact.sensed_at));
        let share = if is_expected {
            EXPECTED_DELAY_SHARE
        } else {
            1.0
        };
        self.abilities.reaction * reaction_times * share
    }
}
