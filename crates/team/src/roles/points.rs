//! Spreading a team's bots evenly over the objectives that are held.

use fragmind_bot::{Mission, Role};
use fragmind_world::{Objective, ObjectiveState};

use super::team_view::TeamView;
use crate::roster::Member;

/// A bot changes to another point only if that is nearer by this much.
const LOYALTY_SECONDS: f32 = 2.0;
/// Nobody knows where a dead bot will come back, so the living choose first.
const DEAD_BOT_SECONDS: f32 = 60.0;

/// One bot's way to one point.
struct Trip {
    slot: usize,
    point_index: usize,
    seconds: f32,
}

/// Attackers go to the points that can be taken, and defenders to the team's own. Where there are
/// points of only one sort, all go to those.
pub(super) fn deal(view: &mut TeamView<'_>) {
    let team = view.team;
    let in_play = view
        .frame
        .objectives
        .iter()
        .filter(|objective| objective.state == ObjectiveState::Home);
    let (own, mut open): (Vec<&Objective>, Vec<&Objective>) = in_play
        .filter(|objective| objective.hold().is_some())
        .partition(|point| point.owner == Some(team));
    open.retain(|point| point.hold().is_some_and(|rules| rules.is_open_to(team)));

    let is_free = |member: &Member| {
        let Some(mission) = member.controller.mission else {
            return true;
        };
        // A bot that is already sent to a point may be sent to another.
        let objective = mission.objective(view.frame.objectives);
        objective.is_some_and(|objective| objective.hold().is_some())
    };
    let mut defenders = Vec::new();
    let mut attackers = Vec::new();
    for (slot, member) in view.bots().filter(|(_, member)| is_free(member)) {
        let may_defend = !own.is_empty() && member.controller.role == Role::Defend;
        if may_defend || open.is_empty() {
            defenders.push(slot);
        } else {
            attackers.push(slot);
        }
    }
    spread(view, &defenders, &own, Mission::Guard);
    spread(view, &attackers, &open, Mission::Raid);
}

/// Sends each bot to the nearest point that has room. A point has room for an even share of the
/// players, or for one more, and the people who are already there count towards that.
fn spread(
    view: &mut TeamView<'_>,
    slots: &[usize],
    points: &[&Objective],
    mission_for: fn(u32) -> Mission,
) {
    let mut trips = Vec::new();
    for &slot in slots {
        for (index, point) in points.iter().enumerate() {
            if let Some(seconds) = trip_seconds(view, slot, point, mission_for(point.id)) {
                trips.push(Trip {
                    slot,
                    point_index: index,
                    seconds,
                });
            }
        }
        view.set_mission(slot, None);
    }
    trips.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));

    let mut counts: Vec<usize> = points
        .iter()
        .map(|point| view.people_near(point.home))
        .collect();
    let player_count = slots.len() + counts.iter().sum::<usize>();
    let even_share = player_count / points.len().max(1);
    // The players who are left once every point has its even share go one to a point.
    let placed_count: usize = counts.iter().map(|&count| count.max(even_share)).sum();
    let mut spare_count = player_count.saturating_sub(placed_count);
    for trip in trips {
        let slot = trip.slot;
        let index = trip.point_index;
        let is_sent = view
            .bot(slot)
            .is_some_and(|member| member.controller.mission.is_some());
        let takes_spare_place = counts[index] == even_share && spare_count > 0;
        if is_sent || (counts[index] >= even_share && !takes_spare_place) {
            continue;
        }
        spare_count -= usize::from(takes_spare_place);
        counts[index] += 1;
        view.set_mission(slot, Some(mission_for(points[index].id)));
    }
}

fn trip_seconds(
    view: &TeamView<'_>,
    slot: usize,
    point: &Objective,
    mission: Mission,
) -> Option<f32> {
    let member = view.bot(slot)?;
    let loyalty = if member.controller.mission == Some(mission) {
        LOYALTY_SECONDS
    } else {
        0.0
    };
    let seconds = if member.is_alive {
        view.seconds_to(point, member)?
    } else {
        DEAD_BOT_SECONDS
    };
    Some(seconds - loyalty)
}
