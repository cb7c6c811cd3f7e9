//! What differs between game modes: who is on whose side, and when a match is won.

mod deathmatch;
mod team;

use fragmind::{Mode, Team};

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

    /// The side for a newcomer.
    fn team_for(&self, players: &[Contestant]) -> Option<Team>;

    /// Of whoever is winning.
    fn leading_score(&self, players: &[Contestant]) -> i32;
}

pub(crate) fn of(mode: Mode) -> &'static dyn Rules {
    if mode.has_teams() { &team::TeamDeathmatch } else { &deathmatch::Deathmatch }
}

pub(crate) use team::score as team_score;
