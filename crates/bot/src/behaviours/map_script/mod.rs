//! What a map's script can tell a bot. Each act suspends whichever brain the bot has.

mod action_point;

use fragmind_game::ClassId;
use fragmind_movement::Special;
use fragmind_support::text;
use fragmind_world::{PlayerId, Vec3};

use self::action_point::Visit;
use crate::behaviours::engineer::{Nest, Ride};
use crate::behaviours::enum_stack::Transition;
use crate::context::{Bot, Intent};

/// One of Team Fortress 2's command strings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cue {
    Cloak,
    Uncloak,
    Disguise,
    Taunt,
    GotoActionPoint,
    Despawn,
    AttackSentry,
    BuildSentry,
}

impl Cue {
    const ALL: [Self; 8] = [
        Self::Cloak,
        Self::Uncloak,
        Self::Disguise,
        Self::Taunt,
        Self::GotoActionPoint,
        Self::Despawn,
        Self::AttackSentry,
        Self::BuildSentry,
    ];

    pub fn name(self) -> &'static str {
        [
            "cloak",
            "uncloak",
            "disguise",
            "taunt",
            "goto action point",
            "despawn",
            "attack sentry at next action point",
            "build sentry at nearest sentry hint",
        ][self as usize]
    }

    /// Of two that wait for one thought, the later counts unless its priority is lower. A spy's acts wait for nothing.
    pub(crate) fn priority(self) -> Option<u8> {
        match self {
            Self::Cloak | Self::Uncloak | Self::Disguise => None,
            Self::Taunt => Some(0),
            Self::GotoActionPoint => Some(1),
            Self::Despawn | Self::AttackSentry | Self::BuildSentry => Some(2),
        }
    }

    pub(crate) fn special(self, bot: &mut Bot<'_>) -> Option<Special> {
        bot.stealth()?;
        match self {
            Self::Cloak => Some(Special::Cloak),
            Self::Uncloak => Some(Special::Uncloak),
            _ => Some(Special::Disguise(bot.random.below(bot.venue.game.classes.len()) as ClassId)),
        }
    }
}

impl std::str::FromStr for Cue {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let found = Self::ALL.into_iter().find(|cue| cue.name().eq_ignore_ascii_case(name.trim()));
        found
            .ok_or_else(|| format!("there is no command `{name}`{}", text::suggestion(name, Self::ALL.map(Self::name))))
    }
}

/// The only thing that a bot notices.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Focus {
    Player(PlayerId),
    /// Whatever is within this distance.
    Place(Vec3, f32),
}

/// What holds for a scripted bot whatever it is doing. The sites are indices into the level's.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Directions {
    pub action_point: Option<usize>,
    pub sentry_hint: Option<usize>,
    pub focus: Option<Focus>,
    /// The classes' flags, and the two below.
    pub ignores: u32,
    pub suppresses_fire: bool,
    pub never_dodges: bool,
}

impl Directions {
    pub(crate) const IGNORE_SENTRIES: u32 = 512;
    pub(crate) const IGNORE_GOALS: u32 = 1024;

    /// Whether an enemy, who may be a player and has this flag for being ignored, is noticed at `place`.
    pub(crate) fn heeds(&self, player: Option<PlayerId>, flag: u32, place: Vec3) -> bool {
        self.ignores & flag == 0
            && self.focus.is_none_or(|focus| match focus {
                Focus::Player(id) => player == Some(id),
                Focus::Place(centre, range) => centre.distance(place) < range,
            })
    }
}

/// A cue that is being followed.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Act {
    Visit(Visit),
    AttackSentry,
    /// With when it starts and ends.
    Taunt([f64; 2]),
    Build(Nest),
    Ride(Ride),
    Despawn,
}

impl Act {
    /// `None` for a cue that this bot cannot follow.
    pub fn of(cue: Cue, bot: &mut Bot<'_>) -> Option<Self> {
        Some(match cue {
            Cue::GotoActionPoint => Self::Visit(Visit::default()),
            Cue::AttackSentry => Self::AttackSentry,
            Cue::BuildSentry => Self::Build(Nest::at_hint(bot, bot.directions.sentry_hint?)),
            Cue::Despawn => Self::Despawn,
            Cue::Taunt => {
                let (wait, seconds) = (bot.random.unit(), bot.random.between(3.0, 5.0));
                Self::Taunt([bot.after(wait), bot.after(wait + seconds)])
            }
            Cue::Cloak | Cue::Uncloak | Cue::Disguise => return None,
        })
    }

    pub fn name(&self) -> &'static str {
        match self {
            Self::Visit(_) => "goto action point",
            Self::AttackSentry => "attack sentry",
            Self::Taunt(_) => "taunt",
            Self::Build(_) => "build sentry",
            Self::Ride(_) => Ride::NAME,
            Self::Despawn => "despawn",
        }
    }

    pub fn update(&mut self, bot: &mut Bot<'_>) -> Transition<Self> {
        bot.intent.keep_only_target();
        bot.keep_or_find_target(0.5);
        // A spy who fired would give the disguise away.
        bot.intent.target = bot.intent.target.filter(|_| !bot.me.guise.is_undercover());
        let end = match self {
            Self::Visit(visit) => return visit.update(bot),
            Self::AttackSentry => action_point::attack_sentry(bot),
            Self::Build(nest) => nest.tend(bot),
            Self::Ride(ride) => ride.take(bot),
            Self::Taunt([start, end]) => {
                *bot.intent = Intent::default();
                if bot.time >= *start {
                    (*start, bot.decision.special) = (f64::INFINITY, Some(Special::Taunt));
                }
                (bot.time >= *end).then_some("has taunted")
            }
            Self::Despawn => {
                bot.decision.leaves = true;
                None
            }
        };
        end.map_or(Transition::Continue, Transition::Done)
    }
}
