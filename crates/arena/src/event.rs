use fragmind::native::{Building, Change, Objective, Special, Team};
use fragmind_game::{Game, ItemId, WeaponId};
use fragmind_world::{PlayerId, WaypointId};

use crate::RoundState;

/// Something that happened in a match.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Join(PlayerId),
    Leave(PlayerId),
    Spawn(PlayerId),
    Behaviour(PlayerId, Change),
    /// The killer is `None` for the world, and the victim for their own weapon.
    Kill {
        killer: Option<PlayerId>,
        victim: PlayerId,
        cause: Cause,
    },
    /// With the index of the level's pickup, unless it was dropped.
    Pickup(PlayerId, ItemId, Option<usize>),
    /// A voice command has a context, and is for the bot's team alone.
    Say {
        bot: PlayerId,
        text: String,
        context: Option<String>,
    },
    /// A bot has been stuck for long enough to count.
    Stuck(PlayerId),
    /// A bot came to one of the level's waypoints.
    Waypoint(PlayerId, WaypointId),
    Objective(ObjectiveEvent),
    /// A company has finished the game's project with this index.
    Research(Team, usize),
    Building {
        building: Building,
        deed: Deed,
        by: Option<PlayerId>,
    },
    Special(PlayerId, Special),
    Spectate(PlayerId),
    /// With the winner of one that is over.
    Round(RoundState, Option<Team>),
    /// Of one of the level's devices.
    Output {
        device: usize,
        output: &'static str,
    },
    /// A bot came to the action point at this site.
    Arrival(PlayerId, usize),
}

/// Something that has happened to an objective.
#[derive(Clone, Debug, PartialEq)]
pub struct ObjectiveEvent {
    pub label: &'static str,
    pub name: String,
    pub owner: Option<Team>,
    pub action: Deed,
    /// What happens by itself has no player.
    pub player: Option<PlayerId>,
    pub format: EventFormat,
}

/// The form that an objective's event has in the event log.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EventFormat {
    /// The event is `objective`, with `name`, `bot`, `team` and `action`.
    General,
    /// The event is the objective's label, with `name`, `bot`, `owner` and `action`.
    ByLabel,
    /// The event is `flag`, with `bot`, `flag` and `action`.
    TeamFlag,
}

impl ObjectiveEvent {
    pub(crate) fn new(objective: &Objective, name: &str, action: Deed, player: Option<PlayerId>) -> Self {
        let format = EventFormat::General;
        Self { label: objective.label, name: name.to_owned(), owner: objective.owner, action, player, format }
    }

    pub(crate) fn in_format(self, format: EventFormat) -> Self {
        Self { format, ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deed {
    Take,
    Drop,
    Return,
    Capture,
    Deliver,
    Break,
    Hire,
    Lose,
    Build,
    Repair,
    Upgrade,
    Use,
}

impl Deed {
    pub fn name(self) -> &'static str {
        ["take", "drop", "return", "capture", "deliver", "break", "hire", "lose", "build", "repair", "upgrade", "use"]
            [self as usize]
    }
}

/// What did damage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Weapon(WeaponId),
    Fall,
    Lava,
    Slime,
    Drowning,
    Crush,
    Telefrag,
    /// A trigger that hurts, as at the bottom of a pit.
    Trigger,
    /// Falling out of the level.
    Void,
}

impl Cause {
    pub fn name(self, game: &Game) -> &str {
        match self {
            Self::Weapon(weapon) => &game.weapons[weapon].name,
            Self::Fall => "fall",
            Self::Lava => "lava",
            Self::Slime => "slime",
            Self::Drowning => "drowning",
            Self::Crush => "crush",
            Self::Telefrag => "telefrag",
            Self::Trigger => "trigger_hurt",
            Self::Void => "void",
        }
    }
}
