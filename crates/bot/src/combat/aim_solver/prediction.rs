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

/// How a target is expected to move until a shot arrives.
pub(super) struct Lead {
    /// The player as they were seen, with the velocity that they are expected to have.
    pub player: Player,
    seconds: f32,
}

impl AimSolver<'_> {
    /// Returns the lead for a shot that is fired `seconds_until_shot` after `sighting`.
    pub(super) fn lead(
        &self,
        contact: &Contact,
        sighting: &Sighting,
        seconds_until_shot: f32,
    ) -> Lead {
        let mut player = Player {
            velocity: self.expected_velocity(contact, sighting, seconds_until_shot),
            ..sighting.player
        };
        let lead_seconds = self.lead_seconds(&player, seconds_until_shot);
        let seconds = seconds_until_shot + lead_seconds;
        // A hop keeps to its arc, but is steered and soon ends, so only its height is certain.
        if lead_seconds > 0.0 && self.is_hopping(&player) {
            let trusted_seconds = seconds_until_shot + lead_seconds * self.confidence(lead_seconds);
            let horizontal_velocity = player.velocity * trusted_seconds / seconds;
            player.velocity = horizontal_velocity.with_z(player.velocity.z);
        }
        Lead { player, seconds }
    }

    /// Tells whether a player is in the air at no more than a jump's vertical speed. The top of a
    /// longer flight counts too, since players steer there as they do in a hop.
    fn is_hopping(&self, player: &Player) -> bool {
        !player.on_ground && player.velocity.z.abs() <= self.venue.game.movement.jump_speed
    }

    /// Returns the share of a flight for which a player is led. The longer it is, the likelier it
    /// is that they have turned.
    fn confidence(&self, flight_seconds: f32) -> f32 {
        1.0 / (1.0 + self.params.lead_doubt * flight_seconds)
    }

    /// Returns for how much of a projectile's flight a player is expected to go on as they do.
    fn lead_seconds(&self, player: &Player, seconds_until_shot: f32) -> f32 {
        let Some(projectile) = &self.weapon().projectile else {
            return 0.0;
        };
        let mut lead_seconds = 0.0;
        for _ in 0..LEAD_ITERATIONS {
            // Walls and floors make little difference to the length of the flight.
            let origin =
                player.origin + flat(player.velocity) * (seconds_until_shot + lead_seconds);
            let flight_distance =
                origin.distance(self.shot_origin) - self.venue.game.player.muzzle_forward;
            let flight_seconds =
                (flight_distance / projectile.speed - projectile.head_start).max(0.0);
            let confidence = if player.on_ground {
                self.confidence(flight_seconds)
            } else {
                1.0
            };
            lead_seconds = flight_seconds * confidence * self.abilities.finesse;
        }
        lead_seconds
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

    /// Returns where a lead ends if no wall or floor is in the way.
    pub(super) fn unhindered_origin(&self, lead: &Lead) -> Vec3 {
        let Lead { player, seconds } = *lead;
        let rise = if player.on_ground {
            0.0
        } else {
            (player.velocity.z - 0.5 * self.venue.game.movement.gravity * seconds) * seconds
        };
        player.origin + (player.velocity * seconds).with_z(rise)
    }

    /// Returns where a lead ends, as far as walls and floors let the player go.
    pub(super) fn extrapolate(&self, lead: &Lead) -> Vec3 {
        let player = &lead.player;
        let travel = self.unhindered_origin(lead) - player.origin;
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
        let after_level_move = sweep(player.origin + step_up, flat(travel));
        // Only a splash or a headshot depends on just how high the floor is there.
        if player.on_ground && self.weapon().splash_radius() == 0.0 && self.weapon().headshot <= 1.0
        {
            return after_level_move - step_up;
        }
        let rise = if player.on_ground {
            -profile.step_height
        } else {
            travel.z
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
