//! What differs between game modes: where players appear, and what wins a match.

mod company;
pub(crate) mod ctf;
mod deathmatch;
pub(crate) mod flags;
pub(crate) mod industry;
mod team;
pub(crate) mod training;

use fragmind::native::{Inventory, Mode, Team};
use fragmind_game::Playfield;
use fragmind_world::{Level, PlayerId, Spawn};

use crate::Match;

/// When a match ends.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Limits {
    pub score: Option<i32>,
    pub seconds: Option<f64>,
}

impl Limits {
    /// What `mode` is usually played to.
    pub fn usual(mode: Mode) -> Self {
        Self { score: of(mode).usual_score_limit(), seconds: Some(600.0) }
    }
}

pub(crate) trait Rules: Sync {
    fn usual_score_limit(&self) -> Option<i32> {
        None
    }

    fn team_score(&self, state: &Match, team: Team) -> i32 {
        state.tallies_of(team).map(|tally| tally.score).sum()
    }

    /// Of whoever is winning.
    fn leading_score(&self, state: &Match) -> i32 {
        self.team_score(state, Team::Red).max(self.team_score(state, Team::Blue))
    }

    /// Sets out what is played for, before anyone spawns.
    fn start(&self, _: &mut Match, _: &Playfield) {}

    /// Called at the end of each tick.
    fn step(&self, _: &mut Match, _: &Playfield, _dt: f32) {}

    /// Changes what a player spawns with.
    fn outfit(&self, _: &Match, _team: Option<Team>, _: &mut Inventory) {}

    /// Times a player's speed.
    fn pace(&self, _: &Match, _: PlayerId) -> f32 {
        1.0
    }

    /// A player has died or left.
    fn lose(&self, _: &mut Match, _: PlayerId) {}

    /// A player of `team` appears at one of the spawn points for which this is lowest.
    fn unfitness(&self, _: &Level, spawn: &Spawn, _team: Option<Team>) -> u8 {
        spawn.team.is_some().into()
    }
}

pub(crate) fn of(mode: Mode) -> &'static dyn Rules {
    match mode {
        Mode::Team => &team::TeamDeathmatch,
        Mode::Ctf => &ctf::CaptureTheFlag,
        Mode::Industry => &industry::ScienceAndIndustry,
        Mode::Flags => &flags::Flags,
        Mode::Training => &training::Training,
        _ => &deathmatch::Deathmatch,
    }
}
