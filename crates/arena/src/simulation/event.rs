//! The events that a match logs, for event logs, reports and tests.

use fragmind::native::{Building, Change, Objective, Special, Team};
use fragmind_game::{Game, ItemId, WeaponId};
use fragmind_world::{PlayerId, WaypointId};
use strum::IntoStaticStr;

use super::RoundState;

/// Something that happened in a match.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Join(PlayerId),
    Leave(PlayerId),
    Spawn(PlayerId),
    Behaviour(PlayerId, Change),
    /// The killer is `None` for the world, and is the victim for their own weapon.
    Kill {
        killer: Option<PlayerId>,
        victim: PlayerId,
        cause: DamageCause,
    },
    /// A player took an item. The index is that of the level's pickup; a dropped item has none.
    Pickup(PlayerId, ItemId, Option<usize>),
    /// A bot spoke. A voice command has a context, and is for the bot's team alone.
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
    /// Something happened to a building. What happens by itself has no player.
    Building {
        building: Building,
        action: BuildingAction,
        player: Option<PlayerId>,
    },
    /// A player cloaked, uncloaked, put on a disguise or taunted.
    Special(PlayerId, Special),
    Spectate(PlayerId),
    /// The round entered a new state. A round that is over may have a winner.
    Round(RoundState, Option<Team>),
    /// One of the level's logic entities fired an output.
    Output {
        logic_entity: usize,
        output: &'static str,
    },
    /// A bot came to the action point at the site with this index.
    Arrival(PlayerId, usize),
}

/// Something that has happened to an objective.
#[derive(Clone, Debug, PartialEq)]
pub struct ObjectiveEvent {
    pub label: &'static str,
    pub name: String,
    pub owner: Option<Team>,
    pub action: ObjectiveAction,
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
    pub(crate) fn new(
        objective: &Objective,
        name: &str,
        action: ObjectiveAction,
        player: Option<PlayerId>,
    ) -> Self {
        Self {
            label: objective.label,
            name: name.to_owned(),
            owner: objective.owner,
            action,
            player,
            format: EventFormat::General,
        }
    }

    pub(crate) fn in_format(self, format: EventFormat) -> Self {
        Self { format, ..self }
    }
}

/// What can happen to an objective.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum ObjectiveAction {
    Take,
    Drop,
    Return,
    Capture,
    Deliver,
    Plant,
    Defuse,
    Explode,
    Break,
    Destroy,
    Kill,
    Hire,
    Lose,
}

impl ObjectiveAction {
    /// Returns the action's name in the event log.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// What can happen to a building.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum BuildingAction {
    Build,
    Repair,
    Upgrade,
    /// A player has gone through a teleporter.
    Use,
    Break,
}

impl BuildingAction {
    /// Returns the action's name in the event log.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// What did damage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum DamageCause {
    Weapon(WeaponId),
    Fall,
    Lava,
    Slime,
    Drowning,
    Crush,
    Telefrag,
    /// The victim touched a trigger that hurts, as at the bottom of a pit.
    #[strum(serialize = "trigger_hurt")]
    Trigger,
    /// The victim fell out of the level.
    Void,
}

impl DamageCause {
    /// Returns the cause's name in the event log, which for a weapon is the weapon's own.
    pub fn name(self, game: &Game) -> &str {
        if let Self::Weapon(weapon) = self {
            return &game.weapons[weapon].name;
        }
        <&'static str>::from(self)
    }
}
