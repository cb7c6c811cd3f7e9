//! A console command once it has been read and checked.

use fragmind_bot::{Tuning, WeaponTweak};
use fragmind_game::Skill;
use fragmind_world::Team;

use super::reply::Reply;
use super::variables::Variable;
use super::waypoints::WaypointCommand;
use crate::roster_file::BotRoster;

#[derive(Clone, Debug)]
pub(super) enum Statement {
    Set {
        variable: &'static Variable,
        value: String,
    },
    Show(&'static Variable),
    Tune(TuningChange),
    SetRoster(BotRoster),
    AddBots(usize),
    AddCustomBot(BotRequest),
    AddNamedBot(String),
    /// Without a name, the newest bot is kicked.
    Kick(Option<String>),
    KickAll,
    Wait {
        seconds: f64,
    },
    Help(Option<&'static str>),
    /// This needs a match to be running.
    InMatch(MatchCommand),
    /// The console passes this on without doing anything itself.
    ForHost(Reply),
}

impl Statement {
    /// Returns by how much the statement raises a fixed number of bots.
    pub fn bots_added(&self) -> usize {
        if let Self::AddBots(count) = self {
            return *count;
        }
        matches!(self, Self::AddCustomBot(_) | Self::AddNamedBot(_)).into()
    }
}

/// A command for the bots in play.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum MatchCommand {
    BotInfo {
        name: String,
    },
    /// Without a name, every bot's role is listed.
    BotRole {
        name: Option<String>,
    },
    DescribeWeapon {
        class: String,
    },
    /// Says nothing unless the game lacks the weapon.
    CheckWeapon {
        class: String,
    },
    EditWaypoints(WaypointCommand),
    /// The words come from the bot of this name, or else from the first player.
    Say {
        speaker: Option<String>,
        words: String,
    },
    AddVoiceLines {
        source: String,
    },
}

/// What has been asked of one bot that is yet to join. The settings give the rest.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct BotRequest {
    pub skill: Option<Skill>,
    pub team: Option<Team>,
    pub name: Option<String>,
    pub skin: Option<String>,
    pub top_hue: Option<u8>,
    pub bottom_hue: Option<u8>,
}

/// A change to the bots' tuning that takes more than one value. A `row` is a botskill less one.
#[derive(Clone, Debug)]
pub(super) enum TuningChange {
    Speed {
        row: usize,
        factor: f32,
    },
    MinReaction {
        row: usize,
        seconds: f32,
    },
    MaxReaction {
        row: usize,
        seconds: f32,
    },
    /// Without a share, it follows the score.
    Defenders {
        team: Team,
        share: Option<f32>,
    },
    Weapon(WeaponTweak),
}

impl TuningChange {
    pub fn apply(self, tuning: &mut Tuning) {
        match self {
            Self::Speed { row, factor } => tuning.speed_factors[row] = factor,
            Self::MinReaction { row, seconds } => tuning.min_reaction_seconds[row] = Some(seconds),
            Self::MaxReaction { row, seconds } => tuning.max_reaction_seconds[row] = Some(seconds),
            Self::Defenders { team, share } => tuning.defender_shares[team.index()] = share,
            Self::Weapon(tweak) => {
                tuning
                    .weapon_tweaks
                    .retain(|earlier| !tweak.replaces(earlier));
                tuning.weapon_tweaks.push(tweak);
            }
        }
    }
}

/// Joins the words of a name that may have spaces, or returns `None` if there are none.
pub(super) fn optional_name(words: &[&str]) -> Option<String> {
    (!words.is_empty()).then(|| words.join(" "))
}
