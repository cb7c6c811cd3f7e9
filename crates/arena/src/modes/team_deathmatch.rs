//! Team deathmatch: each team scores what its players do.

use fragmind::native::Mode;

use super::game_mode::{GameMode, ModeEntry, any_level};

pub(super) const ENTRY: ModeEntry = ModeEntry {
    mode: Mode::Team,
    usual_score_limit: Some(50),
    allows_more_teams: true,
    check_level: any_level,
    create: |_, _| Box::new(TeamDeathmatch),
};

struct TeamDeathmatch;

impl GameMode for TeamDeathmatch {}
