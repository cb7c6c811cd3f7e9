//! Team deathmatch: each team scores what its players do.

use fragmind::native::{Mode, Team};
use fragmind_world::{Level, Spawn};

use super::game_mode::{GameMode, ModeEntry, any_level};

pub(super) const ENTRY: ModeEntry = ModeEntry {
    mode: Mode::Team,
    usual_score_limit: Some(50),
    allows_more_teams: true,
    check_level: any_level,
    create: |playfield, _| {
        Box::new(TeamDeathmatch {
            has_two_sides: playfield.teams().count() == 2,
        })
    },
};

struct TeamDeathmatch {
    has_two_sides: bool,
}

impl GameMode for TeamDeathmatch {
    /// On a map that has only the sides' spawn points, as in Counter-Strike, each of two teams keeps to its own.
    fn spawn_penalty(&self, _: &Level, spawn: &Spawn, team: Option<Team>) -> u8 {
        const SHARED: u8 = 0;
        const OWN: u8 = 1;
        const OTHER: u8 = 2;

        match spawn.team {
            None => SHARED,
            Some(_) if self.has_two_sides && spawn.team == team => OWN,
            Some(_) => OTHER,
        }
    }
}
