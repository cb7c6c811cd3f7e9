//! How many of a team's bots defend, by the state of play, the clock and what its people are doing.

use fragmind_world::{Objective, ObjectiveState, Team};

use super::team_view::TeamView;

const USUAL_DEFENDER_SHARE: f32 = 1.0 / 3.0;
/// This share defends when objectives can change owners and the teams are level.
const LEVEL_DEFENDER_SHARE: f32 = 0.5;
/// A team whose attacks have failed for this long starts to turn its defenders into attackers.
const STALEMATE_SECONDS: f32 = 60.0;
/// After this much more of a stalemate, no defenders are left.
const SECONDS_TO_ALL_OUT_ATTACK: f32 = 120.0;
/// A team with more than this many times the enemy's score keeps its defenders in a stalemate.
const CLEAR_LEAD: f32 = 1.5;
/// In this last part of a match, a team that leads falls back and one that trails goes all out.
const ENDGAME_SECONDS: f32 = 60.0;
const ENDGAME_DEFENDER_SHARE: f32 = 2.0 / 3.0;

/// `set_share` is the share that the console has asked for.
pub(super) fn defenders_wanted(
    view: &TeamView<'_>,
    set_share: Option<f32>,
    seconds_without_success: f32,
) -> usize {
    let bot_count = view.bots().count();
    if let Some(share) = set_share {
        return (share * bot_count as f32).round() as usize;
    }
    let team_size = bot_count + view.people().count();
    let wanted =
        (defender_share(view, seconds_without_success) * team_size as f32).round() as usize;
    let own_objectives = view
        .frame
        .objectives
        .iter()
        .filter(|objective| objective.owner == Some(view.team));
    let defending_people = view.people().filter(|person| {
        own_objectives
            .clone()
            .any(|objective| TeamView::is_covering(person, objective.home))
    });
    wanted
        .saturating_sub(defending_people.count())
        .min(bot_count)
}

fn defender_share(view: &TeamView<'_>, seconds_without_success: f32) -> f32 {
    let in_play = || {
        view.frame
            .objectives
            .iter()
            .filter(|objective| objective.state != ObjectiveState::Inactive)
    };
    let is_own = |objective: &Objective| objective.owner == Some(view.team);
    if !in_play().any(is_own) {
        return 0.0;
    }
    if in_play().all(is_own) {
        return 1.0;
    }
    let own_score = score_of(view, view.team);
    let enemies = Team::ALL.iter().filter(|&&other| other != view.team);
    let enemy_score = enemies
        .map(|&other| score_of(view, other))
        .max()
        .unwrap_or(0);
    let is_endgame = view
        .frame
        .seconds_left
        .is_some_and(|seconds| seconds < ENDGAME_SECONDS);
    if is_endgame && own_score != enemy_score {
        return if own_score > enemy_score {
            ENDGAME_DEFENDER_SHARE
        } else {
            0.0
        };
    }
    let is_clearly_ahead = own_score as f32 > CLEAR_LEAD * enemy_score as f32;
    let usual_share = usual_defender_share(view, own_score, enemy_score);
    if is_clearly_ahead {
        return usual_share;
    }
    let impatience = (seconds_without_success - STALEMATE_SECONDS) / SECONDS_TO_ALL_OUT_ATTACK;
    usual_share * (1.0 - impatience.clamp(0.0, 1.0))
}

/// Where objectives change owners for good, a team that leads has more to defend.
fn usual_defender_share(view: &TeamView<'_>, own_score: i32, enemy_score: i32) -> f32 {
    let changes_owner =
        |objective: &&Objective| objective.carry().is_some_and(|carry| carry.changes_owner);
    let contested = view.frame.objectives.iter().filter(changes_owner);
    let total = contested.clone().count() as f32;
    if total == 0.0 {
        return USUAL_DEFENDER_SHARE;
    }
    let owned = contested
        .filter(|objective| objective.owner == Some(view.team))
        .count() as f32;
    let is_evenly_split = 2.0 * owned == total;
    let ownership = if is_evenly_split { 1.0 } else { owned / total };
    let lead = own_score.max(1) as f32 / enemy_score.max(1) as f32;
    (LEVEL_DEFENDER_SHARE * lead * ownership).min(1.0)
}

fn score_of(view: &TeamView<'_>, team: Team) -> i32 {
    view.frame.scores.get(team.index()).copied().unwrap_or(0)
}
