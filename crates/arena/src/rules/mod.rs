//! What differs between game modes: where players appear, and what wins a match.

pub(crate) mod ctf;
mod deathmatch;
mod team;

use fragmind::{Level, Mode, Team};
use fragmind_world::Spawn;

use crate::Contestant;

/// When a match ends.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Limits {
    pub score: Option<i32>,
    pub seconds: Option<f64>,
}

impl Limits {
    /// What `mode` is usually played to.
    pub fn usual(mode: Mode) -> Self {
        Self { score: Some(of(mode).usual_score_limit()), seconds: Some(600.0) }
    }
}

pub(crate) trait Rules: Sync {
    fn usual_score_limit(&self) -> i32;

    /// What a player adds to the score of their side.
    fn points(&self, player: &Contestant) -> i32 {
        player.tally.score
    }

    fn team_score(&self, players: &[Contestant], team: Team) -> i32 {
        players.iter().filter(|player| player.team == Some(team)).map(|player| self.points(player)).sum()
    }

    /// Of whoever is winning.
    fn leading_score(&self, players: &[Contestant]) -> i32 {
        self.team_score(players, Team::Red).max(self.team_score(players, Team::Blue))
    }

    /// A player of `team` appears at one of the spawn points for which this is lowest.
    fn unfitness(&self, _: &Level, spawn: &Spawn, _team: Option<Team>) -> u8 {
        spawn.team.is_some().into()
    }
}

pub(crate) fn of(mode: Mode) -> &'static dyn Rules {
    match mode {
        Mode::Team => &team::TeamDeathmatch,
        Mode::Ctf => &ctf::CaptureTheFlag,
        _ => &deathmatch::Deathmatch,
    }
}
