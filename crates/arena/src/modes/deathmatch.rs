//! Deathmatch: everyone against everyone.

use fragmind::native::Mode;

use super::game_mode::{GameMode, ModeEntry, any_level};
use crate::MatchPlayer;

pub(super) const ENTRY: ModeEntry = ModeEntry {
    mode: Mode::Deathmatch,
    usual_score_limit: Some(20),
    allows_more_teams: false,
    check_level: any_level,
    create: |_, _| Box::new(Deathmatch),
};

struct Deathmatch;

impl GameMode for Deathmatch {
    fn leading_score(&self, players: &[MatchPlayer]) -> i32 {
        players
            .iter()
            .map(|player| player.stats.score)
            .max()
            .unwrap_or(0)
    }
}
