//! Strafe jumping: gaining speed in the air along a straight stretch of open floor.

use fragmind_world::{Vec3, flat};

use super::{Follower, Progress, Surroundings};
use crate::Drive;

/// Seconds of floor that must be left beyond a landing, for slowing down.
const RUN_OUT: f32 = 0.22;
/// Of the widest angle between the velocity and the way at which a hop is begun or speed is sought.
const ON_COURSE: f32 = 0.96;

impl Follower {
    /// Turns a drive from [`Self::travel`] into a hop, where the way ahead leaves room for a whole one.
    pub fn sprint(&self, around: &Surroundings<'_>, drive: Drive) -> Drive {
        let (body, profile, grid) = (around.body, &around.game.movement, &around.nav.grid);
        let is_free = self.progress == Progress::Underway
            && self.reach.is_some()
            && self.crossing.link().is_none()
            && !drive.crouch;
        let Some((cell, goal)) = self
            .cell
            .zip(self.leg.waypoints.get(self.next))
            .filter(|_| is_free && !profile.hops_gain_nothing && body.depth == 0 && around.others.is_empty())
        else {
            return drive;
        };
        let ((way, distance), (heading, speed)) =
            (flat(goal.position - body.origin).normalize_and_length(), flat(body.velocity).normalize_and_length());
        let (rise, floor) =
            (if body.ground.is_some() { profile.jump_speed } else { body.velocity.z }, grid[cell].origin.z);
        let stretch =
            (speed + 40.0) * (profile.flight_time(rise, (floor - body.origin.z).min(0.0)).unwrap_or(0.0) + RUN_OUT);
        let has_room = distance > stretch
            && (goal.position.z - floor).abs() < 8.0
            && heading.dot(way) > ON_COURSE
            && speed > 0.9 * around.speed();
        if !has_room || !grid.is_open_line(body.origin, floor, body.origin.with_z(floor) + way * stretch) {
            return drive;
        }
        // Speed is gained only by a push that is so far to the side that the game's limit does not apply to it.
        let (push, limit) =
            (profile.air_acceleration * around.speed() * around.dt, profile.air_speed_limit.unwrap_or(around.speed()));
        let cosine = ((limit - push) / speed).clamp(0.0, 1.0);
        let side = heading.cross(Vec3::Z) * heading.cross(Vec3::Z).dot(way).signum();
        let wish = (heading * cosine + side * (1.0 - cosine * cosine).sqrt()) * around.speed();
        Drive { wish: Some(wish), jump: body.ground.is_some(), ..drive }
    }
}
