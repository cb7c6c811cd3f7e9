//! Sharing a team's bots out over the objectives that ask for staff.

use fragmind_bot::{Mission, Role};
use fragmind_world::{Marks, Objective, ObjectiveKind, ObjectiveState, Vec3};

use super::team_view::TeamView;
use crate::roster::{Member, UnreachableObjective};

/// A bot that finds no route to an objective is not sent there again for this long.
const UNREACHABLE_RETRY_SECONDS: f64 = 45.0;
const MAX_ESCORTS: usize = 2;
/// Attackers within this distance of a carrier are called to escort them.
const ESCORT_CALL_RANGE: u32 = 1500;
/// An attacker within this distance of its own objective is not called away to escort.
const COMMITMENT_RANGE: u32 = 400;

/// The objectives with one label get bots until this share of a role's bots have one.
#[derive(Clone, Copy)]
struct Quota {
    label: &'static str,
    share: f32,
}

impl Quota {
    fn unlimited(self) -> Self {
        Self {
            share: f32::INFINITY,
            ..self
        }
    }
}

pub(super) fn deal(view: &mut TeamView<'_>) {
    let has_staffed_objective = view
        .frame
        .objectives
        .iter()
        .any(|objective| objective.staffing.is_some());
    for slot in 0..view.members.len() {
        update_unreachable_objectives(view, slot);
        let Some(member) = view.bot(slot) else {
            continue;
        };
        let is_about_point =
            objective_of(view, member).is_some_and(|objective| objective.staffing.is_none());
        let is_over = |mission: Mission| {
            !has_staffed_objective || !is_open(view, mission) || is_crowded(view, mission)
        };
        let is_out_of_reach =
            objective_of(view, member).is_some_and(|objective| !can_reach(view, member, objective));
        if !is_about_point && (member.controller.mission.is_some_and(is_over) || is_out_of_reach) {
            view.set_mission(slot, None);
        }
    }
    if !has_staffed_objective {
        return;
    }
    for objective in view.frame.objectives {
        let is_stolen = matches!(objective.state, ObjectiveState::Carried(_))
            && objective.owner == Some(view.team);
        if (objective.state == ObjectiveState::Dropped || is_stolen) && objective.staffing.is_some()
        {
            send_nearest_after(view, objective);
        } else if let ObjectiveState::Carried(Some(carrier)) = objective.state {
            send_escorts(view, Mission::Escort(carrier), objective.place());
        }
    }
    for slot in 0..view.members.len() {
        let Some(member) = view.bot(slot) else {
            continue;
        };
        if member.controller.mission.is_none() && !member.is_carrier {
            let mission = match member.controller.role {
                Role::Attack => mission_for_attacker(view, member),
                Role::Defend => mission_for_defender(view, member),
            };
            view.set_mission(slot, mission);
        }
    }
}

/// Sends the nearest living defender to the team's own dropped or stolen objective, or the nearest attacker to
/// any other, unless a living bot is on its way already.
fn send_nearest_after(view: &mut TeamView<'_>, away: &Objective) {
    let role = if away.owner == Some(view.team) {
        Role::Defend
    } else {
        Role::Attack
    };
    let mission = mission_of(role, away);
    if view.with_mission(mission).any(|member| member.is_alive) {
        return;
    }
    let can_be_diverted = |member: &Member| {
        !member.is_carrier
            && can_reach(view, member, away)
            && objective_of(view, member).is_none_or(|current| {
                current.state == ObjectiveState::Home
                    || matches!(member.controller.mission, Some(Mission::Escort(_)))
            })
    };
    let free_bots = view
        .with_role(role)
        .filter(|(_, member)| can_be_diverted(member));
    if let Some((slot, _)) =
        free_bots.min_by_key(|(_, member)| member.remoteness_from(away.place()))
    {
        view.set_mission(slot, Some(mission));
    }
}

/// The attackers who are near a carrier of their team see them home, unless they are about to take
/// something themselves.
fn send_escorts(view: &mut TeamView<'_>, escort: Mission, carrier: Vec3) {
    if !is_open(view, escort) {
        return;
    }
    let is_at_hand = |member: &Member| {
        let is_near = |place: Vec3, range: u32| member.remoteness_from(place).distance < range;
        let is_about_to_take =
            objective_of(view, member).is_some_and(|own| is_near(own.place(), COMMITMENT_RANGE));
        let is_escort = matches!(member.controller.mission, Some(Mission::Escort(_)));
        member.is_alive
            && !member.is_carrier
            && !is_escort
            && !is_about_to_take
            && can_escort(view, member, escort)
            && is_near(carrier, ESCORT_CALL_RANGE)
    };
    let wanted = MAX_ESCORTS.saturating_sub(view.with_mission(escort).count());
    let volunteers = view
        .with_role(Role::Attack)
        .filter(|(_, member)| is_at_hand(member));
    for slot in Vec::from_iter(volunteers.take(wanted).map(|(slot, _)| slot)) {
        view.set_mission(slot, Some(escort));
    }
}

/// The first label gets its share, then each carrier an escort, then the other labels theirs, and
/// the first the rest.
fn mission_for_attacker(view: &TeamView<'_>, member: &Member) -> Option<Mission> {
    let quotas = quotas(view, Role::Attack);
    let first = *quotas.first()?;
    let raid = |quota: Quota| least_covered(view, member, quota);
    raid(first)
        .or_else(|| unfilled_escort(view).filter(|&escort| can_escort(view, member, escort)))
        .or_else(|| quotas.iter().copied().find_map(raid))
        .or_else(|| raid(first.unlimited()))
}

/// Each label gets its share, then each waypoint that is marked for defence a bot, and the first
/// label the rest.
fn mission_for_defender(view: &TeamView<'_>, member: &Member) -> Option<Mission> {
    let quotas = quotas(view, Role::Defend);
    let guard = |quota: Quota| least_covered(view, member, quota);
    let within_quota = quotas.iter().copied().find_map(guard);
    within_quota
        .or_else(|| nearest_empty_post(view, member))
        .or_else(|| guard(quotas.first()?.unlimited()))
}

/// Lists the labels' quotas for a role, in the order of their shares of the attackers.
fn quotas(view: &TeamView<'_>, role: Role) -> Vec<Quota> {
    let staffed = view
        .frame
        .objectives
        .iter()
        .filter_map(|objective| Some((objective.label, objective.staffing?)));
    let mut labels = Vec::from_iter(staffed);
    labels.sort_by(|a, b| b.1.attackers.total_cmp(&a.1.attackers).then(a.0.cmp(b.0)));
    labels.dedup_by_key(|(label, _)| *label);
    let quota = |(label, staffing): (&'static str, fragmind_world::Staffing)| match role {
        Role::Attack => Quota {
            label,
            share: staffing.attackers,
        },
        Role::Defend => Quota {
            label,
            share: staffing.defenders,
        },
    };
    labels.into_iter().map(quota).collect()
}

/// Picks the least covered objective with the quota's label, and of those the nearest, unless the
/// quota is filled.
fn least_covered(view: &TeamView<'_>, member: &Member, quota: Quota) -> Option<Mission> {
    let role = member.controller.role;
    let peers = view.with_role(role);
    let has_label = |objective: &Objective| objective.label == quota.label;
    let busy_peers = peers
        .clone()
        .filter(|(_, peer)| objective_of(view, peer).is_some_and(has_label));
    if busy_peers.count() as f32 >= quota.share * peers.count() as f32 {
        return None;
    }
    let open = view
        .frame
        .objectives
        .iter()
        .filter(|objective| has_label(objective) && is_open(view, mission_of(role, objective)))
        .filter(|objective| can_reach(view, member, objective));
    let best = open.min_by_key(|objective| {
        (
            cover(view, mission_of(role, objective), objective.place()),
            member.remoteness_from(objective.place()),
        )
    });
    best.map(|objective| mission_of(role, objective))
}

/// Records the bot's objective if it has found no route there, and drops the expired records.
fn update_unreachable_objectives(view: &mut TeamView<'_>, slot: usize) {
    let time = view.frame.time;
    let Some(member) = view.bot(slot) else {
        return;
    };
    let has_failed = member.is_alive && !member.is_carrier && member.controller.has_found_no_way();
    let objective_id = objective_of(view, member).map(|objective| objective.id);
    let Some(member) = &mut view.members[slot] else {
        return;
    };
    let records = &mut member.unreachable_objectives;
    records.retain(|record| time < record.retry_at);
    if has_failed && let Some(id) = objective_id {
        records.push(UnreachableObjective {
            id,
            retry_at: time + UNREACHABLE_RETRY_SECONDS,
        });
    }
}

/// Tells whether a bot may be sent to an objective. Routes are checked only for one that is at home,
/// since they lead there, and not for one that can be destroyed from a distance.
fn can_reach(view: &TeamView<'_>, member: &Member, objective: &Objective) -> bool {
    let is_destroyed_by_fire = matches!(objective.kind, ObjectiveKind::Destroy { .. });
    let has_route = is_destroyed_by_fire
        || objective.state != ObjectiveState::Home
        || view.seconds_to(objective, member).is_some();
    let has_failed_lately = member
        .unreachable_objectives
        .iter()
        .any(|record| record.id == objective.id);
    has_route && !has_failed_lately
}

fn can_escort(view: &TeamView<'_>, member: &Member, escort: Mission) -> bool {
    escort
        .objective(view.frame.objectives)
        .is_some_and(|carried| can_reach(view, member, carried))
}

fn unfilled_escort(view: &TeamView<'_>) -> Option<Mission> {
    let mut escorts = view.frame.objectives.iter().filter_map(|objective| {
        let ObjectiveState::Carried(carrier) = objective.state else {
            return None;
        };
        carrier.map(Mission::Escort)
    });
    escorts.find(|&escort| is_open(view, escort) && view.with_mission(escort).next().is_none())
}

fn nearest_empty_post(view: &TeamView<'_>, member: &Member) -> Option<Mission> {
    let points = view.venue.level.waypoints.live().map(|(_, point)| point);
    let posts = points.filter(|point| {
        point.marks.contains(Marks::DEFEND)
            && point.team().is_none_or(|team| team == view.team as u8)
    });
    let empty = posts
        .map(|point| point.origin)
        .filter(|&place| cover(view, Mission::Hold(place), place) == 0);
    empty
        .min_by_key(|&place| member.remoteness_from(place))
        .map(Mission::Hold)
}

fn mission_of(role: Role, objective: &Objective) -> Mission {
    match role {
        Role::Attack => Mission::Raid(objective.id),
        Role::Defend => Mission::Guard(objective.id),
    }
}

fn objective_of<'a>(view: &TeamView<'a>, member: &Member) -> Option<&'a Objective> {
    member.controller.mission?.objective(view.frame.objectives)
}

/// Tells whether there is still something to do on a mission.
fn is_open(view: &TeamView<'_>, mission: Mission) -> bool {
    let objective = mission.objective(view.frame.objectives);
    let lying = objective.filter(|objective| {
        matches!(
            objective.state,
            ObjectiveState::Home | ObjectiveState::Dropped
        )
    });
    match mission {
        Mission::Raid(_) => lying.is_some_and(|objective| objective.owner != Some(view.team)),
        // What the enemy is carrying off is guarded by going after them.
        Mission::Guard(_) => objective.is_some_and(|objective| {
            objective.owner == Some(view.team) && objective.state != ObjectiveState::Inactive
        }),
        Mission::Escort(ally) => {
            let is_teammate = view
                .frame
                .players
                .iter()
                .any(|player| player.id == ally && player.team == Some(view.team));
            objective.is_some() && is_teammate
        }
        Mission::Hold(_) => true,
    }
}

/// Tells whether a raid is shared while another objective with the same label has nobody.
fn is_crowded(view: &TeamView<'_>, mission: Mission) -> bool {
    let (Mission::Raid(_), Some(objective)) = (mission, mission.objective(view.frame.objectives))
    else {
        return false;
    };
    let is_neglected = |other: &Objective| {
        let raid = Mission::Raid(other.id);
        other.label == objective.label
            && is_open(view, raid)
            && cover(view, raid, other.place()) == 0
    };
    objective.state == ObjectiveState::Home
        && cover(view, mission, objective.place()) > 1
        && view.frame.objectives.iter().any(is_neglected)
}

/// Counts the team's bots that have a mission, and its people who are near the mission's place.
fn cover(view: &TeamView<'_>, mission: Mission, place: Vec3) -> usize {
    view.with_mission(mission).count() + view.people_near(place)
}
