use super::Rules;
use crate::Contestant;

/// Everyone against everyone.
pub(super) struct Deathmatch;

impl Rules for Deathmatch {
    fn usual_score_limit(&self) -> i32 {
        20
    }

    fn leading_score(&self, players: &[Contestant]) -> i32 {
        players.iter().map(|player| player.tally.score).max().unwrap_or(0)
    }
}
