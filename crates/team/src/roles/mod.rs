//! Who on a team attacks and who defends, and which objective is whose business.

mod missions;
mod team_view;

use fragmind_bot::{Frame, Role, Tuning, Venue};
use fragmind_world::{Objective, ObjectiveState, Team};

use self::team_view::TeamView;
use crate::roster::Member;

const REVIEW_INTERVAL_SECONDS: f64 = 5.0;
const USUAL_DEFENDER_SHARE: f32 = 1.0 / 3.0;
/// This share defends when objectives can change owners and the teams are level.
const LEVEL_DEFENDER_SHARE: f32 = 0.5;

#[derive(Debug, Default)]
pub(crate) struct Roles {
    next_review: f64,
    /// These were the staffed objectives' ids and states at the last review.
    reviewed: Vec<(u32, ObjectiveState)>,
}

impl Roles {
    pub fn review_soon(&mut self) {
        self.next_review = f64::MIN;
    }

    /// Deals roles and missions every few seconds, and at once when something is taken, dropped or
    /// delivered.
    pub fn review(
        &mut self,
        members: &mut [Option<Member>],
        frame: &Frame<'_>,
        venue: &Venue,
        tuning: &Tuning,
    ) {
        let staffed = frame
            .objectives
            .iter()
            .filter(|objective| objective.staffing.is_some());
        let states = staffed.map(|objective| (objective.id, objective.state));
        if frame.time < self.next_review && states.clone().eq(self.reviewed.iter().copied()) {
            return;
        }
        self.next_review = frame.time + REVIEW_INTERVAL_SECONDS;
        self.reviewed.clear();
        self.reviewed.extend(states);
        for team in Team::ALL.iter().copied() {
            let mut view = TeamView {
                team,
                members,
                frame,
                venue,
            };
            let share =
                tuning.defender_shares[team.index()].unwrap_or_else(|| defender_share(team, frame));
            divide_roles(&mut view, share);
            missions::deal(&mut view);
        }
    }
}

/// Where objectives change owners for good, a team that leads has more to defend, and one that is
/// short of them less.
fn defender_share(team: Team, frame: &Frame<'_>) -> f32 {
    let changes_owner =
        |objective: &&Objective| objective.carry().is_some_and(|carry| carry.changes_owner);
    let contested = frame.objectives.iter().filter(changes_owner);
    let total = contested.clone().count() as f32;
    if total == 0.0 {
        return USUAL_DEFENDER_SHARE;
    }
    let owned = contested
        .filter(|objective| objective.owner == Some(team))
        .count() as f32;
    let is_evenly_split = 2.0 * owned == total;
    let ownership = if is_evenly_split { 1.0 } else { owned / total };
    let score = |team: Team| frame.scores.get(team.index()).copied().unwrap_or(0);
    let own_score = score(team).max(1) as f32;
    let enemy_score = Team::ALL
        .iter()
        .filter(|&&other| other != team)
        .map(|&other| score(other))
        .fold(1, i32::max) as f32;
    (LEVEL_DEFENDER_SHARE * own_score / enemy_score * ownership).min(1.0)
}

/// Changes as few bots' roles as it can. A carrier always attacks.
fn divide_roles(view: &mut TeamView<'_>, defender_share: f32) {
    let defenders_wanted = (defender_share * view.bots().count() as f32).round() as usize;
    loop {
        let defenders = view.with_role(Role::Defend);
        let carrier = defenders.clone().find(|(_, member)| member.is_carrier);
        let surplus = carrier
            .or(defenders.clone().nth(defenders_wanted))
            .map(|(slot, _)| slot);
        let lacks_defender = defenders.count() < defenders_wanted;
        let free_attackers = view
            .with_role(Role::Attack)
            .filter(|(_, member)| !member.is_carrier);
        let volunteer = free_attackers.last().map(|(slot, _)| slot);
        if let Some(slot) = surplus {
            view.set_role(slot, Role::Attack);
        } else if lacks_defender && let Some(slot) = volunteer {
            view.set_role(slot, Role::Defend);
        } else {
            return;
        }
    }
}
