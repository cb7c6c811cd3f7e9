//! The physical state of one player.

use bitflags::bitflags;
use fragmind_game::MovementProfile;
use fragmind_world::{Aabb, Angles, Contents, Effect, Hit, TriggerId, Vec3};
use serde::{Deserialize, Serialize};

/// At this [`Body::depth`] the liquid reaches the waist, and the player swims.
pub(super) const WAIST_DEPTH: u8 = 2;
/// At this [`Body::depth`] the liquid covers the eyes.
pub(super) const MAX_DEPTH: u8 = 3;

const SPAWN_SKID_SECONDS: f32 = 0.1;
const TELEPORT_SKID_SECONDS: f32 = 0.16;
/// A hit makes its victim skid for a second for each this much speed that it gives.
const KNOCKBACK_SPEED_PER_SKID_SECOND: f32 = 2500.0;
const MIN_KNOCKBACK_SKID_SECONDS: f32 = 0.05;
const MAX_KNOCKBACK_SKID_SECONDS: f32 = 0.2;

bitflags! {
    /// The reasons why a body's timer is running.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
    pub struct Timers: u8 {
        /// The body has landed hard.
        const LANDING = 1;
        /// The body has been knocked back, and has no grip on the ground.
        const KNOCKBACK = 1 << 1;
        /// The body is climbing out of water.
        const WATER_JUMP = 1 << 2;
    }
}

/// Everything about a player that movement reads and writes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Body {
    /// The origin of the player's box, which is usually 24 units above the feet.
    pub origin: Vec3,
    /// The velocity in units a second.
    pub velocity: Vec3,
    /// The direction in which the player looks.
    pub view: Angles,
    /// What the player stands on, or `None` off the ground.
    pub ground: Option<Hit>,
    /// The player has the lower, crouching box.
    pub crouched: bool,
    /// The jump key must be released before it works again.
    pub jump_held: bool,
    /// The seconds left on the movement timer. While it runs, walls do not slow the body down.
    pub timer: f32,
    /// The reasons why the timer is running.
    pub timers: Timers,
    /// How deep the player is in liquid: 0 is dry, 1 the feet, 2 the waist and 3 the eyes.
    pub depth: u8,
    /// The liquid that the player is in, at any depth.
    pub liquid: Contents,
    /// The normal of the ladder that the player is on.
    pub ladder: Option<Vec3>,
    /// The wind of the trigger that the player is in, or zero.
    pub wind: Vec3,
    /// The player has Half-Life's long jump module.
    pub can_long_jump: bool,
    /// One bit is set for each door key that the player holds.
    pub keys: u8,
    /// This multiplies the game's running speed.
    pub haste: f32,
    /// This multiplies the game's gravity.
    pub gravity_scale: f32,
    /// A power-up lets the player fly.
    pub flying: bool,
    /// The player is in the world, where others can bump into them and shoot them.
    pub solid: bool,
    /// The number of jump pads and teleporters that the player has taken. It wraps around.
    pub launches: u8,
    /// The trigger that last launched the player, until they have landed clear of it.
    pub launcher: Option<TriggerId>,
    /// This makes a struct literal end in `..`, which leaves room for more fields.
    #[doc(hidden)]
    pub _more: (),
}

impl Body {
    /// Creates a solid body at `origin`, with no velocity and no ground under it.
    pub fn at(origin: Vec3) -> Self {
        Self {
            origin,
            velocity: Vec3::ZERO,
            view: Angles::default(),
            ground: None,
            crouched: false,
            jump_held: false,
            timer: 0.0,
            timers: Timers::empty(),
            depth: 0,
            liquid: Contents::empty(),
            ladder: None,
            wind: Vec3::ZERO,
            can_long_jump: false,
            keys: 0,
            haste: 1.0,
            gravity_scale: 1.0,
            flying: false,
            solid: true,
            launches: 0,
            launcher: None,
            _more: (),
        }
    }
}

#[doc(hidden)]
impl Body {
    /// Creates the body of a player who has just appeared at a spawn point.
    pub fn spawned(origin: Vec3, yaw: f32) -> Self {
        Self {
            view: Angles::level(yaw),
            timer: SPAWN_SKID_SECONDS,
            timers: Timers::KNOCKBACK,
            ..Self::at(origin)
        }
    }

    #[inline]
    pub fn hull<'a>(&self, profile: &'a MovementProfile) -> &'a Aabb {
        profile.hull(self.crouched)
    }

    #[inline]
    pub fn bounds(&self, profile: &MovementProfile) -> Aabb {
        self.hull(profile).at(self.origin)
    }

    #[inline]
    pub fn eye(&self, profile: &MovementProfile) -> Vec3 {
        profile.eye(self.origin, self.crouched)
    }

    #[inline]
    pub fn gravity(&self, profile: &MovementProfile) -> f32 {
        profile.gravity * self.gravity_scale
    }

    #[inline]
    pub fn is_swimming(&self) -> bool {
        self.depth >= WAIST_DEPTH
    }

    /// Returns whether the body is neither standing, swimming, climbing nor flying.
    #[inline]
    pub fn is_falling(&self) -> bool {
        self.ground.is_none() && !self.is_swimming() && self.ladder.is_none() && !self.flying
    }

    /// Returns whether the feet have lost their grip after a hit.
    #[inline]
    pub fn is_skidding(&self, profile: &MovementProfile) -> bool {
        profile.skids && self.timers.contains(Timers::KNOCKBACK)
    }

    /// Adds the velocity of a hit. The feet lose their grip for a moment, longer after a harder
    /// hit.
    pub fn knock_back(&mut self, push: Vec3) {
        self.velocity += push;
        if self.timer == 0.0 {
            let seconds = push.length() / KNOCKBACK_SPEED_PER_SKID_SECOND;
            self.start_timer(
                Timers::KNOCKBACK,
                seconds.clamp(MIN_KNOCKBACK_SKID_SECONDS, MAX_KNOCKBACK_SKID_SECONDS),
            );
        }
    }

    pub fn teleport(&mut self, origin: Vec3, yaw: f32, profile: &MovementProfile) {
        self.origin = origin;
        self.view = Angles::level(yaw);
        self.ground = None;
        self.velocity = self.view.heading() * profile.teleport_speed;
        self.start_timer(Timers::KNOCKBACK, TELEPORT_SKID_SECONDS);
    }

    /// Applies a push, a wind, a teleport, a key or a change of gravity. The others do nothing here.
    pub fn apply_effect(&mut self, effect: &Effect, profile: &MovementProfile) {
        match *effect {
            Effect::Push(push) => self.velocity = push.velocity(profile.gravity),
            Effect::Teleport { origin, yaw } => self.teleport(origin, yaw, profile),
            Effect::Wind(wind) => self.wind = wind,
            Effect::Key(key) => self.keys |= key,
            Effect::Gravity(scale) => self.gravity_scale = scale,
            _ => {}
        }
    }

    pub(super) fn start_timer(&mut self, reason: Timers, seconds: f32) {
        self.timer = seconds;
        self.timers |= reason;
    }

    pub(super) fn stop_timer(&mut self) {
        self.timer = 0.0;
        self.timers = Timers::empty();
    }
}
