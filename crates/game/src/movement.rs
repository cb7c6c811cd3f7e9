//! A game's player physics as parameters, so that one movement function serves every game.

use fragmind_world::{Aabb, BodyShape, Collider, Vec3};
use serde::{Deserialize, Serialize};

/// Under an air speed limit, steering gains about that much speed this many times a second.
const AIR_SPEED_GAINS_PER_SECOND: f32 = 15.0;
/// The eye stays at least this far below the top of a resized standing box.
const MIN_STANDING_EYE_CLEARANCE: f32 = 6.0;
const MIN_CROUCHING_EYE_CLEARANCE: f32 = 4.0;

/// The parameters of a game's player physics. Speeds are units a second.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MovementProfile {
    /// A capsule is the largest that fits into the standing or the crouching box.
    #[serde(default)]
    pub shape: BodyShape,
    pub standing: Aabb,
    pub crouching: Aabb,
    /// Eye heights are measured from the origin.
    pub eye_standing: f32,
    pub eye_crouching: f32,
    /// Without limits, a player can look nearly straight up and down.
    pub look_limits: Option<LookLimits>,
    /// Crouching in the air draws the feet up by this much.
    #[serde(default)]
    pub crouch_lift: f32,

    pub step_height: f32,
    /// Steps are climbed in mid-jump too, and not only on the ground and in water.
    #[serde(default)]
    pub steps_in_air: bool,
    /// Ground is walkable if the Z of its normal is at least this.
    pub min_ground_normal: f32,
    /// With this, a walker moves level and is pulled down onto ground that is no further below.
    /// Without it, a walker's velocity follows the slope.
    pub ground_snap: Option<f32>,

    pub speed: f32,
    /// The crouching and swimming speeds are shares of `speed`.
    pub crouch_speed: f32,
    pub swim_speed: f32,
    /// Shallow water slows a walker too.
    #[serde(default)]
    pub wading_slows: bool,
    /// A swimmer who presses nothing sinks at this speed.
    pub sink_speed: f32,
    pub ladder_speed: f32,
    /// A player leaves a teleporter at this speed.
    pub teleport_speed: f32,

    pub jump_speed: f32,
    /// A player who has the long jump item gets this by crouching as they jump.
    pub long_jump: Option<Launch>,
    /// A swimmer gets this on climbing out of the water.
    pub water_jump: Launch,
    /// Gravity is stronger by this share during a water jump.
    #[serde(default)]
    pub water_jump_sag: f32,
    pub water_jump_bank: WaterJumpBank,
    pub gravity: f32,
    /// Gravity acts this many seconds early. A game that applies gravity before each move is ahead
    /// by half of its usual step.
    #[serde(default)]
    pub gravity_lead: f32,

    /// Each second, an acceleration adds this many times the wished speed.
    pub ground_acceleration: f32,
    pub air_acceleration: f32,
    pub water_acceleration: f32,
    pub flight_acceleration: f32,
    /// In the air, a player gains no speed in a direction in which they already have this much.
    pub air_speed_limit: Option<f32>,

    /// The game holds players to their running speed, so bots do not try to gain any by hopping.
    #[serde(default)]
    pub hops_gain_nothing: bool,
    /// Each second, a friction removes this many times the speed. Water does so for each level of
    /// depth.
    pub ground_friction: f32,
    pub water_friction: f32,
    pub flight_friction: f32,
    /// This multiplies the ground friction of a player who is heading for a drop.
    pub edge_friction: Option<f32>,
    /// Ground friction treats lower speeds as this one.
    pub stop_speed: f32,
    /// For a moment after a hit the feet have no grip. During that moment, and after a landing,
    /// walls take no speed away.
    #[serde(default)]
    pub skids: bool,

    /// Longer commands are cut into steps of this many seconds.
    #[serde(rename = "longest_step")]
    pub max_step_seconds: f32,
    /// The velocity is rounded to whole units after each step.
    #[serde(default)]
    pub snap_velocity: bool,
}

/// How far from level a player can look.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "[f32; 2]")]
pub struct LookLimits {
    pub up_degrees: f32,
    pub down_degrees: f32,
}

impl From<[f32; 2]> for LookLimits {
    fn from([up_degrees, down_degrees]: [f32; 2]) -> Self {
        Self {
            up_degrees,
            down_degrees,
        }
    }
}

/// The velocity with which a special jump starts.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "[f32; 2]")]
pub struct Launch {
    pub forward_speed: f32,
    pub upward_speed: f32,
}

impl From<[f32; 2]> for Launch {
    fn from([forward_speed, upward_speed]: [f32; 2]) -> Self {
        Self {
            forward_speed,
            upward_speed,
        }
    }
}

/// The bank that a swimmer can jump out onto. Heights are measured from the swimmer's origin.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "[f32; 3]")]
pub struct WaterJumpBank {
    /// The bank is probed this far ahead.
    pub reach: f32,
    pub solid_height: f32,
    pub clear_height: f32,
}

impl From<[f32; 3]> for WaterJumpBank {
    fn from([reach, solid_height, clear_height]: [f32; 3]) -> Self {
        Self {
            reach,
            solid_height,
            clear_height,
        }
    }
}

impl MovementProfile {
    #[inline]
    pub fn hull(&self, crouched: bool) -> &Aabb {
        if crouched {
            &self.crouching
        } else {
            &self.standing
        }
    }

    /// Returns the shape in which a player meets the level.
    #[inline]
    pub fn collider(&self, crouched: bool) -> Collider {
        Collider {
            shape: self.shape,
            bounds: *self.hull(crouched),
        }
    }

    #[inline]
    pub fn eye(&self, origin: Vec3, crouched: bool) -> Vec3 {
        let height = if crouched {
            self.eye_crouching
        } else {
            self.eye_standing
        };
        origin + Vec3::Z * height
    }

    /// Returns the height above the origin from which a hit is a headshot.
    pub fn neck_height(&self, crouched: bool) -> f32 {
        /// The head is this share of a standing player's height.
        const HEAD_SHARE: f32 = 0.15;

        self.hull(crouched).max.z - HEAD_SHARE * self.standing.size().z
    }

    pub fn jump_height(&self) -> f32 {
        self.jump_speed * self.jump_speed / (2.0 * self.gravity)
    }

    /// Returns how far above the path of a jump a ledge can be and still be landed on, by stepping
    /// up or by crouching.
    pub fn ledge_allowance(&self) -> f32 {
        let step = if self.steps_in_air {
            self.step_height
        } else {
            0.0
        };
        self.crouch_lift + step
    }

    /// Estimates the acceleration that steering can keep up through a flight.
    pub fn air_control(&self) -> f32 {
        let max_acceleration = self
            .air_speed_limit
            .map_or(f32::INFINITY, |limit| AIR_SPEED_GAINS_PER_SECOND * limit);
        (self.speed * self.air_acceleration).min(max_acceleration)
    }

    /// Returns the seconds until a body that leaves at `upward_speed` comes down through `rise`
    /// above its start, or `None` if it never gets that high.
    pub fn flight_time(&self, upward_speed: f32, rise: f32) -> Option<f32> {
        let landing_speed_squared = upward_speed * upward_speed - 2.0 * self.gravity * rise;
        (landing_speed_squared >= 0.0)
            .then(|| (upward_speed + landing_speed_squared.sqrt()) / self.gravity)
    }

    /// Gives the player the sizes that a map was compiled for, and keeps the feet where they were.
    pub(crate) fn resize(&mut self, standing_size: Vec3, crouching_size: Vec3) {
        let feet = self.standing.min.z;
        let box_of_size = |size: Vec3| {
            Aabb::new(
                (size / -2.0).with_z(feet),
                (size / 2.0).with_z(feet + size.z),
            )
        };
        self.standing = box_of_size(standing_size);
        self.crouching = box_of_size(crouching_size);
        self.eye_standing = self
            .eye_standing
            .min(self.standing.max.z - MIN_STANDING_EYE_CLEARANCE);
        self.eye_crouching = self
            .eye_crouching
            .min(self.crouching.max.z - MIN_CROUCHING_EYE_CLEARANCE);
        self.crouch_lift = self.crouch_lift.min(standing_size.z - crouching_size.z);
    }
}
