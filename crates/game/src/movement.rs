use fragmind_world::{Aabb, Vec3};
use serde::{Deserialize, Serialize};

/// The figures of a game's player physics. Speeds are units a second.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MovementProfile {
    pub standing: Aabb,
    pub crouching: Aabb,
    /// Above the origin.
    pub eye_standing: f32,
    pub eye_crouching: f32,
    pub step_height: f32,
    /// Ground is walkable if the Z of its normal is at least this.
    pub min_ground_normal: f32,
    pub speed: f32,
    /// Shares of `speed`.
    pub crouch_speed: f32,
    pub swim_speed: f32,
    /// Of a swimmer who presses nothing.
    pub sink_speed: f32,
    pub jump_speed: f32,
    /// Forwards and upwards, on climbing out of water.
    pub water_jump: [f32; 2],
    pub gravity: f32,
    /// Each second adds this many times the wished speed.
    pub ground_acceleration: f32,
    pub air_acceleration: f32,
    pub water_acceleration: f32,
    pub flight_acceleration: f32,
    /// Each second takes this many times the speed; in water, for each level of depth.
    pub ground_friction: f32,
    pub water_friction: f32,
    pub flight_friction: f32,
    /// Ground friction treats lower speeds as this one.
    pub stop_speed: f32,
    /// On leaving a teleporter.
    pub teleport_speed: f32,
    /// Longer commands are cut into steps of this many seconds.
    pub longest_step: f32,
    /// Rounds the velocity to whole units after each step.
    #[serde(default)]
    pub snap_velocity: bool,
}

impl MovementProfile {
    #[inline]
    pub fn hull(&self, crouched: bool) -> &Aabb {
        if crouched { &self.crouching } else { &self.standing }
    }

    #[inline]
    pub fn eye(&self, origin: Vec3, crouched: bool) -> Vec3 {
        origin + Vec3::Z * if crouched { self.eye_crouching } else { self.eye_standing }
    }

    pub fn jump_height(&self) -> f32 {
        self.jump_speed * self.jump_speed / (2.0 * self.gravity)
    }

    /// Seconds until a body that leaves upwards at `speed` comes down through `rise` above its start.
    /// `None` if it never gets that high.
    pub fn flight_time(&self, speed: f32, rise: f32) -> Option<f32> {
        let square = speed * speed - 2.0 * self.gravity * rise;
        (square >= 0.0).then(|| (speed + square.sqrt()) / self.gravity)
    }
}
