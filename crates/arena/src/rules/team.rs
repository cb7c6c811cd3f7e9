use fragmind::Team;

use super::Rules;
use crate::Contestant;

/// Red against blue, each team scoring what its players do.
pub(super) struct TeamDeathmatch;

impl Rules for TeamDeathmatch {
    fn usual_score_limit(&self) -> i32 {
        50
    }

    fn team_for(&self, players: &[Contestant]) -> Option<Team> {
        Team::BOTH.into_iter().min_by_key(|&team| members(players, team).count())
    }

    fn leading_score(&self, players: &[Contestant]) -> i32 {
        score(players, Team::Red).max(score(players, Team::Blue))
    }
}

pub(crate) fn score(players: &[Contestant], team: Team) -> i32 {
    members(players, team).map(|player| player.tally.score).sum()
}

fn members(players: &[Contestant], team: Team) -> impl Iterator<Item = &Contestant> {
    players.iter().filter(move |player| player.team == Some(team))
}
