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
    /// How many degrees up and down a player can look, if not nearly straight.
    pub look_limits: Option<[f32; 2]>,
    /// How far crouching in the air draws the feet up.
    #[serde(default)]
    pub crouch_lift: f32,

    pub step_height: f32,
    /// A step is also climbed in mid-jump. Otherwise only on the ground and in water.
    #[serde(default)]
    pub steps_in_air: bool,
    /// Ground is walkable if the Z of its normal is at least this.
    pub min_ground_normal: f32,
    /// With this, a walker moves level and is pulled down onto ground that is no further below. Without it, a walker's
    /// velocity follows the slope.
    pub ground_snap: Option<f32>,

    pub speed: f32,
    /// Shares of `speed`.
    pub crouch_speed: f32,
    pub swim_speed: f32,
    /// Shallow water slows a walker too.
    #[serde(default)]
    pub wading_slows: bool,
    /// Of a swimmer who presses nothing.
    pub sink_speed: f32,
    pub ladder_speed: f32,
    /// On leaving a teleporter.
    pub teleport_speed: f32,

    pub jump_speed: f32,
    /// Forwards and upwards, for whoever has the item and crouches as they jump.
    pub long_jump: Option<[f32; 2]>,
    /// Forwards and upwards, on climbing out of water.
    pub water_jump: [f32; 2],
    /// The share by which gravity is stronger during that.
    #[serde(default)]
    pub water_jump_sag: f32,
    /// It takes a bank this far ahead, which is solid at the first height above the origin and free at the second.
    pub water_jump_bank: [f32; 3],
    pub gravity: f32,
    /// Seconds by which gravity acts early. A game that applies it before each move is ahead by half of its usual step.
    #[serde(default)]
    pub gravity_lead: f32,

    /// Each second adds this many times the wished speed.
    pub ground_acceleration: f32,
    pub air_acceleration: f32,
    pub water_acceleration: f32,
    pub flight_acceleration: f32,
    /// In the air, no speed is gained in a direction in which one has this much.
    pub air_speed_limit: Option<f32>,

    /// The game holds players to their running speed, so bots do not try to gain any by hopping.
    #[serde(default)]
    pub hops_gain_nothing: bool,
    /// Each second takes this many times the speed; in water, for each level of depth.
    pub ground_friction: f32,
    pub water_friction: f32,
    pub flight_friction: f32,
    /// Times the ground friction, on heading for a drop.
    pub edge_friction: Option<f32>,
    /// Ground friction treats lower speeds as this one.
    pub stop_speed: f32,
    /// For a moment after a hit the feet have no grip, and then and after a landing walls take no speed.
    #[serde(default)]
    pub skids: bool,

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

    /// How far above the path of a jump a ledge can be and still be landed on, by a step or by crouching.
    pub fn scramble(&self) -> f32 {
        self.crouch_lift + if self.steps_in_air { self.step_height } else { 0.0 }
    }

    /// About the acceleration that steering can keep up through a flight.
    pub fn air_control(&self) -> f32 {
        (self.speed * self.air_acceleration).min(self.air_speed_limit.map_or(f32::INFINITY, |limit| 15.0 * limit))
    }

    /// Seconds until a body that leaves upwards at `speed` comes down through `rise` above its start.
    /// `None` if it never gets that high.
    pub fn flight_time(&self, speed: f32, rise: f32) -> Option<f32> {
        let square = speed * speed - 2.0 * self.gravity * rise;
        (square >= 0.0).then(|| (speed + square.sqrt()) / self.gravity)
    }

    /// Gives the player the sizes that a map was compiled for, standing and crouching, with the feet where they were.
    pub(crate) fn resize(&mut self, sizes: [Vec3; 2]) {
        let feet = self.standing.min.z;
        [self.standing, self.crouching] =
            sizes.map(|size| Aabb::new((size / -2.0).with_z(feet), (size / 2.0).with_z(feet + size.z)));
        self.eye_standing = self.eye_standing.min(self.standing.max.z - 6.0);
        self.eye_crouching = self.eye_crouching.min(self.crouching.max.z - 4.0);
        self.crouch_lift = self.crouch_lift.min(sizes[0].z - sizes[1].z);
    }
}
