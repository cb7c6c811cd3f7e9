use super::Rules;
use crate::Match;

/// Everyone against everyone.
pub(super) struct Deathmatch;

impl Rules for Deathmatch {
    fn usual_score_limit(&self) -> Option<i32> {
        Some(20)
    }

    fn leading_score(&self, state: &Match) -> i32 {
        state.players.iter().map(|player| player.tally.score).max().unwrap_or(0)
    }
}
