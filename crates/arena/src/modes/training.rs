//! Training: two teams play rounds, which the map's script wins for one of them.

use fragmind::native::{Mode, Team};
use fragmind_world::{Level, Spawn};

use super::context::ModeContext;
use super::game_mode::{GameMode, ModeEntry, any_level, penalty_by_side};
use crate::MatchPlayer;

pub(super) const ENTRY: ModeEntry = ModeEntry {
    mode: Mode::Training,
    usual_score_limit: None,
    allows_more_teams: false,
    check_level: any_level,
    create: |_, _| Box::new(Training::default()),
};

#[derive(Default)]
struct Training {
    round_winners: Vec<Team>,
}

impl GameMode for Training {
    fn team_score(&self, _: &[MatchPlayer], team: Team) -> i32 {
        self.round_winners
            .iter()
            .filter(|&&winner| winner == team)
            .count() as i32
    }

    fn spawn_penalty(&self, level: &Level, spawn: &Spawn, team: Option<Team>) -> u8 {
        penalty_by_side(level, spawn, team)
    }

    fn has_rounds(&self) -> bool {
        true
    }

    fn start_match(&mut self, _: &mut ModeContext<'_>) {
        self.round_winners.clear();
    }

    fn on_round_won(&mut self, winner: Team) {
        self.round_winners.push(winner);
    }
}
