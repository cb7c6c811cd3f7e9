//! What goes in for each player, and what comes out for each bot.

use crate::error::within;
use crate::{Error, Vec3, WeaponId, engine};

/// A side. Players without one are everybody's enemies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Team {
    /// The first.
    Red,
    /// The second.
    Blue,
    /// The third.
    Green,
    /// The fourth.
    Yellow,
    /// The fifth.
    Orange,
    /// The sixth.
    Purple,
    /// The seventh.
    White,
    /// The eighth.
    Black,
}

impl Team {
    /// Every team, in order.
    pub const ALL: &[Self] =
        &[Self::Red, Self::Blue, Self::Green, Self::Yellow, Self::Orange, Self::Purple, Self::White, Self::Black];

    pub(crate) fn native(self) -> engine::Team {
        engine::Team::ALL[self as usize]
    }

    pub(crate) fn of(team: engine::Team) -> Self {
        Self::ALL[team.index()]
    }
}

/// How a bot decides. To write your own, see [`Bots::set_brain`](crate::Bots::set_brain).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Brain {
    /// fragmind's own, and the strongest.
    #[default]
    Tactician,
    /// After the Omicron bot for Quake.
    Omicron,
    /// After the Eliminator bot for Quake, which follows pathways.
    Eliminator,
    /// After Grave Bot for Half-Life.
    Grave,
    /// After the infantry of Battle Grounds.
    Musketeer,
    /// After Team Fortress 2's bots.
    Fortress,
}

/// How good a bot is. Even an expert keeps within a very good person's senses and reflexes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Skill {
    /// Level 0.
    Easy,
    /// Level 1.
    #[default]
    Normal,
    /// Level 2.
    Hard,
    /// Level 3.
    Expert,
    /// Anything from 0 to 3.
    Level(f32),
    /// It follows each opponent's, to keep the fights close.
    Auto,
}

/// Who a new bot is.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct BotOptions {
    /// Without one it chooses its own.
    pub name: Option<String>,
    /// None by default.
    pub team: Option<Team>,
    /// The tactician by default.
    pub brain: Brain,
    /// Normal by default.
    pub skill: Skill,
}

impl From<Skill> for BotOptions {
    fn from(skill: Skill) -> Self {
        Self { skill, ..Self::default() }
    }
}

impl TryFrom<BotOptions> for engine::Recruit {
    type Error = Error;

    fn try_from(BotOptions { name, team, brain, skill }: BotOptions) -> Result<Self, Error> {
        let brain = engine::BrainKind::ALL[brain as usize];
        let level = match skill {
            Skill::Easy => 0.0,
            Skill::Normal | Skill::Auto => 1.0,
            Skill::Hard => 2.0,
            Skill::Expert => 3.0,
            Skill::Level(level) => within("skill", level, 0.0..=3.0)?,
        };
        let fixed = engine::Skill::new(level).filter(|_| skill != Skill::Auto);
        let spec = fixed.map_or(engine::BotSpec::adaptive(brain), |skill| engine::BotSpec::new(brain, skill));
        Ok(Self { name, team: team.map(Team::native), ..spec.into() })
    }
}

/// A player at one moment.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct PlayerState {
    /// Of the feet.
    pub position: Vec3,
    /// In units a second.
    pub velocity: Vec3,
    /// The direction of view. Left at zero, a bot looks where its last command did.
    pub aim: Vec3,
    /// At 0 or less the player is dead.
    pub health: i32,
    /// Points that take two thirds of any damage.
    pub armour: i32,
    /// False while jumping or falling.
    pub on_ground: bool,
    /// False while standing.
    pub crouched: bool,
    /// In hand. Left out, a bot has whichever it last asked for.
    pub weapon: Option<WeaponId>,
    /// Seconds until that can fire. It may be left at 0.
    pub cooldown: f32,
}

impl PlayerState {
    /// Of a player who stands still.
    pub fn new(position: Vec3, health: i32) -> Self {
        Self { position, health, on_ground: true, ..Self::default() }
    }
}

/// What a bot does until the next tick. Move it by either `velocity` or the two keys.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Command {
    /// The direction in which to look and shoot, of length 1.
    pub aim: Vec3,
    /// The velocity that it wants. It is level except in water and on ladders: jumping and gravity are left to you.
    pub velocity: Vec3,
    /// The key along the aim, from -1 to 1.
    pub forward: f32,
    /// The key across it, from -1 to 1.
    pub right: f32,
    /// For one tick.
    pub jump: bool,
    /// For as long as it is to crouch.
    pub crouch: bool,
    /// The trigger is held. A dead bot holds it when it wants to respawn.
    pub fire: bool,
    /// Only with a game file's weapons.
    pub secondary_fire: bool,
    /// Only with a game file's weapons.
    pub reload: bool,
    /// It is at a shut door or a button, and works it.
    pub operate: bool,
    /// The one to hold.
    pub weapon: WeaponId,
}
