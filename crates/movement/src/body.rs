use bitflags::bitflags;
use fragmind_game::MovementProfile;
use fragmind_world::{Aabb, Angles, Contents, Effect, Hit, TriggerId, Vec3};

bitflags! {
    /// Why a body's timer is running.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Timers: u8 {
        /// It has come down hard.
        const LANDING = 1;
        /// The ground has no grip.
        const KNOCKBACK = 1 << 1;
        /// It is climbing out of water.
        const WATER_JUMP = 1 << 2;
    }
}

/// Everything about a player that movement reads and writes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Body {
    /// Of the player's box, usually 24 above the feet.
    pub origin: Vec3,
    /// In units a second.
    pub velocity: Vec3,
    /// Where it looks.
    pub view: Angles,
    /// What it stands on.
    pub ground: Option<Hit>,
    /// It has the lower box.
    pub crouched: bool,
    /// The jump key must be let go before it works again.
    pub jump_held: bool,
    /// Seconds left. While it runs, walls do not slow the body down.
    pub timer: f32,
    /// What the timer is running for.
    pub timers: Timers,
    /// 0 dry, 1 feet, 2 waist, 3 eyes.
    pub depth: u8,
    /// What it is in, at any depth.
    pub liquid: Contents,
    /// The normal of the ladder that it is on.
    pub ladder: Option<Vec3>,
    /// Of the trigger that it is in.
    pub wind: Vec3,
    /// It has Half-Life's module.
    pub can_long_jump: bool,
    /// A bit for each key that it holds.
    pub keys: u8,
    /// Times the profile's speed.
    pub haste: f32,
    /// By a power-up.
    pub flying: bool,
    /// In the world: others bump into it and can shoot it.
    pub solid: bool,
    /// Counts jump pads and teleporters taken, wrapping.
    pub launches: u8,
    /// The trigger of the last launch, until the body has landed clear of it.
    pub launcher: Option<TriggerId>,
    /// Leaves room for more fields: a literal ends in `..`.
    #[doc(hidden)]
    pub _more: (),
}

impl Body {
    /// One that is in the world, and has no speed and nothing under it.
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
    /// A player who has just appeared at a spawn point.
    pub fn spawned(origin: Vec3, yaw: f32) -> Self {
        Self { view: Angles::level(yaw), timer: 0.1, timers: Timers::KNOCKBACK, ..Self::at(origin) }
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
    pub fn is_swimming(&self) -> bool {
        self.depth >= 2
    }

    /// Neither standing, swimming, climbing nor flying.
    #[inline]
    pub fn is_falling(&self) -> bool {
        self.ground.is_none() && !self.is_swimming() && self.ladder.is_none() && !self.flying
    }

    /// The feet have lost their grip after a hit.
    #[inline]
    pub fn is_skidding(&self, profile: &MovementProfile) -> bool {
        profile.skids && self.timers.contains(Timers::KNOCKBACK)
    }

    /// Adds the speed of a hit. The feet lose their grip for a moment, longer after a harder one.
    pub fn knock_back(&mut self, push: Vec3) {
        self.velocity += push;
        if self.timer == 0.0 {
            self.timer = (push.length() / 2500.0).clamp(0.05, 0.2);
            self.timers |= Timers::KNOCKBACK;
        }
    }

    pub fn teleport(&mut self, origin: Vec3, yaw: f32, profile: &MovementProfile) {
        (self.origin, self.view, self.ground) = (origin, Angles::level(yaw), None);
        self.velocity = self.view.heading() * profile.teleport_speed;
        self.timer = 0.16;
        self.timers |= Timers::KNOCKBACK;
    }

    /// Carries out a push, a wind, a teleport or the gift of a key. True if that is a launch.
    pub fn launch(&mut self, effect: &Effect, profile: &MovementProfile) -> bool {
        match *effect {
            Effect::Push(push) => self.velocity = push.velocity(profile.gravity),
            Effect::Teleport { origin, yaw } => self.teleport(origin, yaw, profile),
            Effect::Wind(wind) => self.wind = wind,
            Effect::Key(key) => self.keys |= key,
            _ => {}
        }
        effect.launches()
    }
}
