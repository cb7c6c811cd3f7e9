//! Sending the attackers of one objective by different ways, and having them arrive together.

use fragmind_nav::Approach;
use fragmind_world::{Objective, Vec3};

use super::surveys::estimate_seconds;
use super::team_view::TeamView;

/// A way round may take this many times the direct one.
const MAX_DETOUR_FACTOR: f32 = 1.4;
/// An attacker chooses a way while it is at least this far from the objective.
const MIN_SECONDS_TO_CHOOSE: f32 = 9.0;
/// An attacker waits for the others while its travel time to the objective is in this range.
const GATHERING_SECONDS: std::ops::Range<f32> = 4.0..9.0;
/// An attacker waits only for a teammate who is behind it by a time in this range.
const WAITED_FOR_LAG_SECONDS: std::ops::Range<f32> = 1.5..12.0;

struct Attacker {
    slot: usize,
    origin: Vec3,
    seconds: f32,
    flank: Option<Vec3>,
}

/// An approach that one attacker could take.
struct FlankOption {
    approach_index: usize,
    attacker_count: usize,
    seconds: f32,
}

pub(super) fn direct_attackers(view: &mut TeamView<'_>, objective: &Objective, slots: &[usize]) {
    let attacker_in = |&slot: &usize| {
        let member = view.bot(slot).filter(|member| member.is_alive)?;
        Some(Attacker {
            slot,
            origin: member.status?.body.origin,
            seconds: view.seconds_to(objective, member)?,
            flank: member.controller.team_orders.flank,
        })
    };
    let mut attackers: Vec<Attacker> = slots.iter().filter_map(attacker_in).collect();
    attackers.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    choose_flanks(view, objective, &mut attackers);

    // A wait is worth it only where the objective is defended.
    let is_defended = objective.owner.is_some();
    for (index, attacker) in attackers.iter().enumerate() {
        let is_waited_for =
            |other: &Attacker| WAITED_FOR_LAG_SECONDS.contains(&(other.seconds - attacker.seconds));
        let is_attack_under_way = attackers[0].seconds < GATHERING_SECONDS.start;
        let waits = is_defended
            && !is_attack_under_way
            && GATHERING_SECONDS.contains(&attacker.seconds)
            && attackers[index..].iter().any(is_waited_for);
        view.change_orders(attacker.slot, |orders| {
            orders.flank = attacker.flank;
            orders.waits = waits;
        });
    }
}

/// Gives each attacker who has yet to choose the least used of the ways that are not much longer.
fn choose_flanks(view: &TeamView<'_>, objective: &Objective, attackers: &mut [Attacker]) {
    let approaches = view.approaches(objective);
    let mut attacker_counts: Vec<usize> = approaches
        .iter()
        .map(|approach| {
            attackers
                .iter()
                .filter(|attacker| attacker.flank == Some(approach.flank))
                .count()
        })
        .collect();
    let is_alone = attackers.len() == 1;
    for attacker in attackers {
        if attacker.seconds < GATHERING_SECONDS.start {
            attacker.flank = None;
        }
        if is_alone || attacker.flank.is_some() || attacker.seconds < MIN_SECONDS_TO_CHOOSE {
            continue;
        }
        let options = approaches
            .iter()
            .enumerate()
            .filter_map(|(index, approach)| {
                Some(FlankOption {
                    approach_index: index,
                    attacker_count: attacker_counts[index],
                    seconds: seconds_by_way_of(view, objective, attacker, approach)?,
                })
            });
        let best = options.min_by(|a, b| {
            let by_crowding = a.attacker_count.cmp(&b.attacker_count);
            by_crowding.then(a.seconds.total_cmp(&b.seconds))
        });
        if let Some(best) = best {
            attacker_counts[best.approach_index] += 1;
            attacker.flank = Some(approaches[best.approach_index].flank);
        }
    }
}

/// Returns `None` for a way that is too long, or on the far side of the objective.
fn seconds_by_way_of(
    view: &TeamView<'_>,
    objective: &Objective,
    attacker: &Attacker,
    approach: &Approach,
) -> Option<f32> {
    let last_leg = view
        .surveys
        .seconds_to(objective, approach.flank, view.team, view.venue)?;
    let first_leg = estimate_seconds(attacker.origin, approach.flank, view.venue);
    let is_on_this_side =
        attacker.origin.distance(approach.flank) < attacker.origin.distance(objective.home);
    let direct = attacker.seconds.max(estimate_seconds(
        attacker.origin,
        objective.home,
        view.venue,
    ));
    let seconds = first_leg + last_leg;
    (is_on_this_side && seconds < MAX_DETOUR_FACTOR * direct).then_some(seconds)
}
