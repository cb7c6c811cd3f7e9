//! Leading a target: where a player will be when a shot arrives.

use fragmind_world::{Collision, Contents, Vec3, flat};

use super::AimSolver;
use crate::Player;
use crate::memory::{Contact, Sighting};

/// A target's acceleration is measured between two sightings whose gap is within these limits.
const MIN_SIGHTING_GAP_SECONDS: f32 = 0.04;
const MAX_SIGHTING_GAP_SECONDS: f64 = 0.12;
/// A projectile's flight time and the target's position depend on each other, so each is refined
/// this many times.
const LEAD_ITERATIONS: usize = 2;
/// Positions from a server are rounded and may lie just inside a wall, so the hull is shrunk.
const HULL_SHRINK: f32 = 1.0;

impl AimSolver<'_> {
    /// Returns the player as they are expected to be when a shot arrives that is fired
    /// `seconds_until_shot` after `sighting`.
    pub(super) fn predict_at_impact(
        &self,
        contact: &Contact,
        sighting: &Sighting,
        seconds_until_shot: f32,
    ) -> Player {
        let velocity = self.expected_velocity(contact, sighting, seconds_until_shot);
        let player = Player {
            velocity,
            ..sighting.player
        };
        let mut origin = self.extrapolate(&player, seconds_until_shot);

        if let Some(projectile) = &self.weapon().projectile {
            for _ in 0..LEAD_ITERATIONS {
                let flight_distance =
                    origin.distance(self.shot_origin) - self.venue.game.player.muzzle_forward;
                let flight_seconds =
                    (flight_distance / projectile.speed - projectile.head_start).max(0.0);
                // The longer the flight, the likelier it is that a target on foot has turned.
                let confidence = if player.on_ground {
                    1.0 / (1.0 + self.params.lead_doubt * flight_seconds)
                } else {
                    1.0
                };
                let lead_seconds = flight_seconds * confidence * self.abilities.finesse;
                origin = self.extrapolate(&player, seconds_until_shot + lead_seconds);
            }
        }
        Player { origin, ..player }
    }

    /// Returns a player's mean velocity over the `seconds` after `sighting`. A player on foot is
    /// expected to go on speeding up, slowing down or turning.
    fn expected_velocity(&self, contact: &Contact, sighting: &Sighting, seconds: f32) -> Vec3 {
        let velocity = sighting.player.velocity;
        if !sighting.player.on_ground {
            return velocity;
        }
        let mean_change = acceleration_at(contact, sighting) * 0.5 * seconds;
        let expected =
            velocity * self.params.extrapolation + mean_change * self.params.anticipation;
        let max_speed = velocity.length().max(self.venue.game.movement.speed);
        expected.clamp_length_max(max_speed)
    }

    /// Returns where a player is after going on for `seconds`, as far as walls and floors let them.
    fn extrapolate(&self, player: &Player, seconds: f32) -> Vec3 {
        let profile = &self.venue.game.movement;
        let hull = profile
            .hull(player.crouched)
            .grown(Vec3::splat(-HULL_SHRINK));
        let sweep = |start: Vec3, offset: Vec3| {
            self.scene
                .sweep(start, start + offset, &hull, Contents::STOPS_PLAYERS)
                .end
        };

        // The level move is made a step higher, so that stairs do not stop it.
        let step_up = Vec3::Z * profile.step_height;
        let after_level_move = sweep(player.origin + step_up, flat(player.velocity) * seconds);
        let rise = if player.on_ground {
            -profile.step_height
        } else {
            (player.velocity.z - 0.5 * profile.gravity * seconds) * seconds
        };
        sweep(after_level_move, Vec3::Z * rise - step_up)
    }
}

/// Returns a player's level acceleration just before `sighting`, or zero if it is not known.
fn acceleration_at(contact: &Contact, sighting: &Sighting) -> Vec3 {
    let Some(earlier) = contact.lagged_sighting(sighting.time, MIN_SIGHTING_GAP_SECONDS) else {
        return Vec3::ZERO;
    };
    let gap_seconds = sighting.time - earlier.time;
    if gap_seconds >= MAX_SIGHTING_GAP_SECONDS {
        return Vec3::ZERO;
    }
    flat(sighting.player.velocity - earlier.player.velocity) / gap_seconds as f32
}
