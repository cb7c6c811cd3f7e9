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
use fragmind_game::{WeaponAction, WeaponId};
use fragmind_world::{Objective, ObjectiveState, Team};
use serde::{Deserialize, Serialize};

use self::surveys::{Surveys, is_planned_for};
use self::team_view::TeamView;
use crate::roster::Member;

const REVIEW_INTERVAL_SECONDS: f64 = 1.0;
/// Objectives this near to each other are attacked in one assault.
const ASSAULT_RADIUS: f32 = 900.0;

/// The parts of an objective whose change makes the teams plan again.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
struct ObjectiveSnapshot {
    id: u32,
    state: ObjectiveState,
    owner: Option<Team>,
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Roles {
    next_review: f64,
    /// The objectives as they were at the last review.
    reviewed: Vec<ObjectiveSnapshot>,
    pub surveys: Surveys,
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
        let states = planned.map(|objective| ObjectiveSnapshot {
            id: objective.id,
            state: objective.state,
            owner: objective.owner,
        });
        let has_clock_gone_back = frame.time < self.next_review - 2.0 * REVIEW_INTERVAL_SECONDS;
        let is_due = frame.time >= self.next_review || has_clock_gone_back;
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
        for before in &self.reviewed {
            let Some(objective) = frame.objectives.iter().find(|now| now.id == before.id) else {
                continue;
            };
            let was_carried = matches!(before.state, ObjectiveState::Carried(_));
            let is_delivered = was_carried
                && matches!(
                    objective.state,
                    ObjectiveState::Home | ObjectiveState::Inactive
                );
            let is_broken = objective.carry().is_none()
                && before.state == ObjectiveState::Home
                && objective.state == ObjectiveState::Inactive;
            if is_delivered || is_broken || objective.owner != before.owner {
                let winners = Team::ALL.iter().filter(|&&team| Some(team) != before.owner);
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
    let is_flag_for_role =
        |flag: &&Objective| flag.is_team_flag() && (flag.owner == Some(view.team)) == defends;
    let site = match member.controller.mission {
        Some(mission) => mission.objective(objectives),
        None => objectives.iter().find(is_flag_for_role),
    };
    site.filter(|site| site.state == ObjectiveState::Home && !member.is_carrier)
}

/// Changes as few bots' roles as it can. A carrier always attacks, and engineers are the first to defend.
fn divide_roles(view: &mut TeamView<'_>, defenders_wanted: usize) {
    loop {
        let defenders = view.with_role(Role::Defend);
        let carrier = defenders.clone().find(|(_, member)| member.is_carrier);
        let defender_count = defenders.clone().count();
        let least_needed = defenders.max_by_key(|(_, member)| !can_build(member, view.venue));
        let surplus = if defender_count > defenders_wanted {
            carrier.or(least_needed)
        } else {
            carrier
        };
        let surplus = surplus.map(|(slot, _)| slot);
        let lacks_defender = defender_count < defenders_wanted;
        let free_attackers = view
            .with_role(Role::Attack)
            .filter(|(_, member)| !member.is_carrier);
        let volunteer = free_attackers
            .max_by_key(|(_, member)| can_build(member, view.venue))
            .map(|(slot, _)| slot);
        if let Some(slot) = surplus {
            view.set_role(slot, Role::Attack);
        } else if lacks_defender && let Some(slot) = volunteer {
            view.set_role(slot, Role::Defend);
        } else {
            return;
        }
    }
}

fn can_build(member: &Member, venue: &Venue) -> bool {
    let game = &venue.game;
    let repairs = |weapon: WeaponId| game.weapons[weapon].has_action(WeaponAction::Repair);
    member
        .status
        .is_some_and(|status| status.inventory.usable_weapons(game).any(repairs))
}
