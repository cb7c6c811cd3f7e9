//! A team's plan: who attacks and who defends, which objective is whose business, and where each bot
//! stands or comes from.

mod assault;
mod defender_count;
mod missions;
mod points;
mod posts;
mod surveys;
mod team_view;

use std::collections::BTreeMap;

use fragmind_bot::{Frame, Role, TeamOrders, Tuning, Venue};
use fragmind_world::{Objective, ObjectiveState, Team};

use self::surveys::{Surveys, is_planned_for};
use self::team_view::TeamView;
use crate::roster::Member;

const REVIEW_INTERVAL_SECONDS: f64 = 1.0;
/// Objectives this near to each other are attacked in one assault.
const ASSAULT_RADIUS: f32 = 900.0;

#[derive(Default)]
pub(crate) struct Roles {
    next_review: f64,
    /// These were the objectives' ids, states and owners at the last review.
    reviewed: Vec<(u32, ObjectiveState, Option<Team>)>,
    surveys: Surveys,
    /// This is when each team last won an objective, or else when it first played for one.
    last_successes: BTreeMap<Team, f64>,
}

impl Roles {
    pub fn review_soon(&mut self) {
        self.next_review = f64::MIN;
    }

    /// Plans every second, and at once when something is taken, dropped or delivered.
    pub fn review(
        &mut self,
        members: &mut [Option<Member>],
        frame: &Frame<'_>,
        venue: &Venue,
        tuning: &Tuning,
    ) {
        self.surveys.advance(frame.objectives, venue);
        let planned = frame
            .objectives
            .iter()
            .filter(|objective| is_planned_for(objective));
        let states = planned.map(|objective| (objective.id, objective.state, objective.owner));
        let is_due = frame.time >= self.next_review
            || frame.time < self.next_review - 2.0 * REVIEW_INTERVAL_SECONDS;
        if !is_due && states.clone().eq(self.reviewed.iter().copied()) {
            return;
        }
        self.next_review = frame.time + REVIEW_INTERVAL_SECONDS;
        self.note_successes(frame);
        self.reviewed.clear();
        self.reviewed.extend(states);
        self.surveys.forget_outdated(frame.objectives, venue);
        for team in Team::ALL.iter().copied() {
            let mut view = TeamView {
                team,
                members,
                frame,
                venue,
                surveys: &self.surveys,
            };
            let last_success = *self.last_successes.entry(team).or_insert(frame.time);
            let defenders_wanted = defender_count::defenders_wanted(
                &view,
                tuning.defender_shares[team.index()],
                (frame.time - last_success) as f32,
            );
            divide_roles(&mut view, defenders_wanted);
            missions::deal(&mut view);
            points::deal(&mut view);
            give_orders(&mut view);
        }
    }

    /// An objective has been lost to the enemy if it has changed owners, or has been delivered or broken.
    fn note_successes(&mut self, frame: &Frame<'_>) {
        for &(id, old_state, old_owner) in &self.reviewed {
            let Some(objective) = frame.objectives.iter().find(|objective| objective.id == id)
            else {
                continue;
            };
            let was_carried = matches!(old_state, ObjectiveState::Carried(_));
            let is_delivered = was_carried
                && matches!(
                    objective.state,
                    ObjectiveState::Home | ObjectiveState::Inactive
                );
            let is_broken = objective.carry().is_none()
                && old_state == ObjectiveState::Home
                && objective.state == ObjectiveState::Inactive;
            if is_delivered || is_broken || objective.owner != old_owner {
                let winners = Team::ALL.iter().filter(|&&team| Some(team) != old_owner);
                self.last_successes
                    .extend(winners.map(|&team| (team, frame.time)));
            }
        }
    }
}

/// Places the defenders and directs the attackers of each objective that is at home.
fn give_orders(view: &mut TeamView<'_>) {
    let sites: Vec<(usize, Option<u32>)> = view
        .bots()
        .map(|(slot, member)| (slot, site_of(view, member).map(|site| site.id)))
        .collect();
    for &(slot, site) in &sites {
        let is_alive = view.bot(slot).is_some_and(|member| member.is_alive);
        view.change_orders(slot, |orders| {
            if orders.site != site || !is_alive {
                *orders = TeamOrders {
                    site,
                    ..TeamOrders::default()
                };
            }
        });
    }
    let mut posts_taken = Vec::new();
    let mut assaults: Vec<(&Objective, Vec<usize>)> = Vec::new();
    for objective in view.frame.objectives {
        let staff = sites
            .iter()
            .filter(|&&(_, site)| site == Some(objective.id));
        let slots: Vec<usize> = staff.map(|&(slot, _)| slot).collect();
        if slots.is_empty() {
            continue;
        }
        let is_neighbour = |other: &Objective| {
            other.owner == objective.owner && other.home.distance(objective.home) < ASSAULT_RADIUS
        };
        if objective.owner == Some(view.team) {
            posts::place_defenders(view, objective, &slots, &mut posts_taken);
        } else if let Some((_, attackers)) =
            assaults.iter_mut().find(|(other, _)| is_neighbour(other))
        {
            attackers.extend(slots);
        } else {
            assaults.push((objective, slots));
        }
    }
    for (objective, attackers) in assaults {
        assault::direct_attackers(view, objective, &attackers);
    }
}

/// Returns the objective at home that a bot attacks or defends. In capture the flag its role decides.
fn site_of<'a>(view: &TeamView<'a>, member: &Member) -> Option<&'a Objective> {
    let objectives = view.frame.objectives;
    let defends = member.controller.role == Role::Defend;
    let is_own_business =
        |flag: &&Objective| flag.is_team_flag() && (flag.owner == Some(view.team)) == defends;
    let site = match member.controller.mission {
        Some(mission) => mission.objective(objectives),
        None => objectives.iter().find(is_own_business),
    };
    site.filter(|site| site.state == ObjectiveState::Home && !member.is_carrier)
}

/// Changes as few bots' roles as it can. A carrier always attacks.
fn divide_roles(view: &mut TeamView<'_>, defenders_wanted: usize) {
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
