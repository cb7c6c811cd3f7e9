//! What a host tells about each player, and what it gets back for each bot.

use serde::{Deserialize, Serialize};

use crate::error::within;
use crate::{Error, OnLink, Vec3, WeaponId, internal};

/// A team. Players without one are everybody's enemies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the colours speak for themselves")]
pub enum Team {
    Red,
    Blue,
    Green,
    Yellow,
    Orange,
    Purple,
    White,
    Black,
}

impl Team {
    /// These are all the teams, in order.
    pub const ALL: &[Self] = &[
        Self::Red,
        Self::Blue,
        Self::Green,
        Self::Yellow,
        Self::Orange,
        Self::Purple,
        Self::White,
        Self::Black,
    ];

    pub(crate) fn to_engine(self) -> internal::Team {
        internal::Team::ALL[self as usize]
    }

    pub(crate) fn from_engine(team: internal::Team) -> Self {
        Self::ALL[team.index()]
    }
}

/// How a bot decides what to do. To write your own, see
/// [`Bots::set_brain`](crate::Bots::set_brain).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Brain {
    /// This is fragmind's own brain, and the strongest.
    #[default]
    Tactician,
    /// It plays like the Omicron bot for Quake.
    Omicron,
    /// It plays like the Eliminator bot for Quake, which follows pathways.
    Eliminator,
    /// It plays like Grave Bot for Half-Life.
    Grave,
    /// It plays like the infantry of Battle Grounds.
    Musketeer,
    /// It plays like Team Fortress 2's bots.
    Fortress,
}

impl Brain {
    fn to_engine(self) -> internal::BrainKind {
        match self {
            Self::Tactician => internal::BrainKind::Tactician,
            Self::Omicron => internal::BrainKind::Omicron,
            Self::Eliminator => internal::BrainKind::Eliminator,
            Self::Grave => internal::BrainKind::Grave,
            Self::Musketeer => internal::BrainKind::Musketeer,
            Self::Fortress => internal::BrainKind::Fortress,
        }
    }
}

/// How good a bot is. Even an expert keeps within a very good person's senses and reflexes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Skill {
    /// This is level 0.
    Easy,
    /// This is level 1.
    #[default]
    Normal,
    /// This is level 2.
    Hard,
    /// This is level 3.
    Expert,
    /// The level may be anything from 0 to 3.
    Level(f32),
    /// The bot's skill follows each opponent's, to keep the fights close.
    Auto,
}

/// The settings of a new bot.
///
/// ```
/// # use fragmind::{BotOptions, Skill, Team};
/// let mut options = BotOptions::from(Skill::Hard);
/// options.team = Some(Team::Blue);
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct BotOptions {
    /// Without a name, the bot chooses its own.
    pub name: Option<String>,
    /// By default the bot has no team.
    pub team: Option<Team>,
    /// The default is the tactician.
    pub brain: Brain,
    /// The default is normal.
    pub skill: Skill,
}

impl From<Skill> for BotOptions {
    fn from(skill: Skill) -> Self {
        Self {
            skill,
            ..Self::default()
        }
    }
}

impl TryFrom<BotOptions> for internal::Recruit {
    type Error = Error;

    fn try_from(options: BotOptions) -> Result<Self, Error> {
        let fixed_skill = match options.skill {
            Skill::Easy => Some(internal::Skill::EASY),
            Skill::Normal => Some(internal::Skill::NORMAL),
            Skill::Hard => Some(internal::Skill::HARD),
            Skill::Expert => Some(internal::Skill::EXPERT),
            Skill::Level(level) => internal::Skill::new(within(
                "skill",
                level,
                0.0..=internal::Skill::EXPERT.level(),
            )?),
            Skill::Auto => None,
        };
        let brain = options.brain.to_engine();
        let spec = match fixed_skill {
            Some(skill) => internal::BotSpec::new(brain, skill),
            None => internal::BotSpec::adaptive(brain),
        };
        Ok(Self {
            name: options.name,
            team: options.team.map(Team::to_engine),
            ..spec.into()
        })
    }
}

/// A player at one moment, as you give it to [`Bots::update`](crate::Bots::update).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct PlayerState {
    /// This is where the player's feet are.
    pub position: Vec3,
    /// The velocity is in units a second.
    pub velocity: Vec3,
    /// This is the direction of view. If it is left at zero, a bot looks where its last command
    /// did.
    pub aim: Vec3,
    /// At 0 or less the player is dead.
    pub health: i32,
    /// Armour takes two thirds of any damage.
    pub armour: i32,
    /// This is false while the player jumps or falls.
    pub on_ground: bool,
    /// This is true while the player crouches.
    pub crouched: bool,
    /// This is the weapon in hand. If it is left out, a bot has whichever it last asked for.
    pub weapon: Option<WeaponId>,
    /// The weapon can fire again in this many seconds. It may be left at 0.
    pub cooldown: f32,
    /// The weapon in hand has this many rounds in its magazine. Give `weapon` with it. If it is
    /// always left out, bots take their magazines to be full and never reload.
    pub magazine: Option<i32>,
    /// This is true while the player reloads.
    pub reloading: bool,
    /// This is how hard the player is to make out, as in a shadow: from 0, which is plain to see, to
    /// 1, which is not at all. At 0.5 they are noticed as late as from twice the distance.
    pub camouflage: f32,
}

impl PlayerState {
    /// Describes a player who stands still.
    pub fn new(position: Vec3, health: i32) -> Self {
        Self {
            position,
            health,
            on_ground: true,
            ..Self::default()
        }
    }
}

/// What a bot does until the next tick. Move it by either `velocity`, or `forward` and `right`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Command {
    /// The bot looks and shoots in this direction, which has length 1.
    pub aim: Vec3,
    /// The bot wants to move at this velocity. It is level except in water, on ladders and on
    /// links: jumping and gravity are left to you.
    pub velocity: Vec3,
    /// The bot is on a ladder. Apply all of `velocity`, and no gravity.
    pub climbing: bool,
    /// The bot is on one of your [links](crate::Link), and waits for you to move it along.
    pub link: Option<OnLink>,
    /// This is the movement key along the aim, from -1 to 1.
    pub forward: f32,
    /// This is the movement key across the aim, from -1 to 1.
    pub right: f32,
    /// The bot jumps. This is true for one tick.
    pub jump: bool,
    /// The bot crouches for as long as this is true.
    pub crouch: bool,
    /// The trigger is held. A dead bot holds it when it wants to respawn.
    pub fire: bool,
    /// The second trigger is held. Only a game file's weapons have one.
    pub secondary_fire: bool,
    /// The bot wants to reload. Once a reload has begun, finish it whatever this says.
    pub reload: bool,
    /// The bot looks down its sights.
    pub sights: bool,
    /// The bot sprints. `velocity` is that much faster already, as it is slower for a quiet walk.
    pub sprint: bool,
    /// The bot holds the use key, at a shut door, a button or a bomb.
    pub operate: bool,
    /// The bot wants this weapon in hand.
    pub weapon: WeaponId,
}
