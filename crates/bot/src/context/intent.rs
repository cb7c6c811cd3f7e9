//! What a brain asks of the body: where to move, what to look at and when to fire.

use fragmind_game::WeaponId;
use fragmind_nav::Goal;
use fragmind_world::{Angles, PlayerId, Vec3};
use serde::{Deserialize, Serialize};

/// What the brain wants. It stays in force until the brain changes it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Intent {
    pub movement: Movement,
    /// The player to aim and fire at. Without one, the bot looks ahead and at what it hears.
    pub target: Option<PlayerId>,
    /// The bot looks this way instead of where it is going.
    pub facing: Option<Angles>,
    /// An enemy is expected here. The bot looks at it unless something else draws its attention.
    pub expected_enemy_position: Option<Vec3>,
    pub pace: Pace,
    /// A point to fire at, which takes priority over the target.
    pub shoot_at: Option<Vec3>,
    /// Overrides the bot's own choice of weapon.
    pub weapon: Option<WeaponId>,
    /// Overrides the usual rule, which is to reload when the clip is empty or there is no target.
    pub reloads: Option<bool>,
    pub fire_policy: FirePolicy,
    /// The target is expected to stay in sight for only this long, which favours one heavy shot.
    pub exposure_seconds: Option<f32>,
    /// The aim error grows by this fraction.
    pub extra_aim_error: f32,
    /// The bot holds its fire at a distant target until it has come to a halt.
    pub fires_when_steady: bool,
    /// The bot throws the weapon in its hand along these angles. That takes priority over any target.
    pub throws_along: Option<Angles>,
    /// Routes keep out of the sight of an enemy who stands here.
    pub shunned_watcher: Option<Vec3>,
    pub uses_sights: bool,
    pub crouches: bool,
    /// The bot jumps as it makes a [`Movement::Move`], where that is safe.
    pub jumps: bool,
    /// The bot holds the use key down.
    pub holds_use_key: bool,
    /// The bot neither dodges nor sidesteps.
    pub never_dodges: bool,
}

impl Intent {
    /// Resets everything but the target.
    pub fn keep_only_target(&mut self) {
        *self = Self {
            target: self.target,
            ..Self::default()
        };
    }
}

/// How the bot weighs speed against noise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pace {
    /// It walks without footsteps, in a game that has them.
    Quiet,
    /// It runs, and stays on the ground.
    #[default]
    Run,
    /// It sprints, or hops if it has the skill, in a game that rewards either.
    Fast,
}

/// When the bot fires.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum FirePolicy {
    /// It fires whenever a shot would hit.
    #[default]
    WhenOnTarget,
    /// It holds its fire.
    Hold,
    /// It fires as soon as it faces its target, in reach or not.
    WhenFacing,
}

/// How the bot moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Movement {
    #[default]
    Stand,
    /// Follows a route to the goal.
    Travel(Goal),
    /// Dodges about in front of this enemy, at the range that suits the weapon.
    Duel(PlayerId),
    /// Moves at this velocity, as far as that is safe.
    Move(Vec3),
    /// Runs at this velocity and looks at its feet. Once `fires` is set, it fires there and jumps.
    RocketJump { velocity: Vec3, fires: bool },
    /// Steers in the air for a landing here.
    SteerInAir(Vec3),
    /// Runs straight at this position, over any edge.
    RunStraightTo(Vec3),
    /// Turns to this heading, and crouches as it jumps.
    LongJump(Vec3),
}
