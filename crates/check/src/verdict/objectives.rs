//! Whether each team can get to the objectives that it attacks, and bring back those that are carried.

use fragmind_arena::Match;
use fragmind_nav::AreaId;
use fragmind_world::{
    Aabb, Carry, Level, Objective, ObjectiveKind, ObjectiveState, Team, TriggerId, Vec3,
};

use super::{Problem, ProblemKind, Side};

/// Something that is touched or used may be this far from the origin of a player on the floor.
const TOUCH_RANGE: f32 = 72.0;
const SHOOTING_RANGE: f32 = 2048.0;
/// A trigger that hurts counts as guarding a place that is nearer than this.
const GUARDING_RANGE: f32 = 256.0;
/// A shot is aimed this far outside what it has to hit, which may be part of the level's walls.
const AIM_MARGIN: Vec3 = Vec3::splat(2.0);

pub(super) fn unreachable_objectives(sides: &[Side], objectives: &[Objective]) -> Vec<Problem> {
    let mut problems = Vec::new();
    for objective in objectives
        .iter()
        .filter(|objective| objective.state != ObjectiveState::Inactive)
    {
        for side in sides
            .iter()
            .filter(|side| is_attacked_by(objective, side.team))
        {
            let areas = areas_to_take(side, objective);
            if areas.is_empty() {
                problems.push(reach_problem(side, objective));
            } else if let Some(reason) = delivery_fault(side, objective, objectives, areas) {
                let message = format!(
                    "{} cannot deliver {}: {reason}",
                    side.name(),
                    describe(side, objective)
                );
                problems.push(Problem::new(
                    ProblemKind::UnreachableObjective,
                    objective.home,
                    &message,
                ));
            }
        }
    }
    problems
}

pub(super) fn mode_faults(state: &Match) -> Vec<Problem> {
    let provenance = &state.playfield().level.provenance;
    let mut problems = Vec::new();
    for fault in state.mode_faults() {
        let kind = if fault.is_fatal {
            ProblemKind::UnreachableObjective
        } else {
            ProblemKind::Unmodelled
        };
        let message = format!(
            "at {}, {}",
            provenance.coordinates(fault.origin),
            fault.message
        );
        problems.push(Problem::new(kind, fault.origin, &message));
    }
    problems
}

/// What keeps a side from an objective.
enum Obstacle {
    HurtTrigger(TriggerId),
    /// This is a clause for the message.
    Other(String),
}

fn describe(side: &Side, objective: &Objective) -> String {
    format!(
        "the {} at {}",
        objective.label,
        side.coordinates(objective.home)
    )
}

fn reach_problem(side: &Side, objective: &Objective) -> Problem {
    let level = &side.venue.level;
    let what = describe(side, objective);
    let reason = match obstacle_before(side, objective.home) {
        Obstacle::HurtTrigger(id) => {
            let trigger = side.describe_hurt_trigger(&level.triggers[usize::from(id)]);
            // People can switch a deadly trigger off, but bots do not plan with that. The map is not to blame.
            if level.all_effects().any(|effect| effect.disarms(id)) {
                let message = format!(
                    "{what} is behind {trigger}, which players can switch off and bots do not"
                );
                return Problem::new(ProblemKind::Unmodelled, objective.home, &message);
            }
            format!("in the way is {trigger}")
        }
        Obstacle::Other(reason) => reason,
    };
    let message = format!("{} cannot get to {what}: {reason}", side.name());
    Problem::new(ProblemKind::UnreachableObjective, objective.home, &message)
}

/// Returns the nearest trigger that hurts, of those close to a place.
fn guarding_trigger(level: &Level, place: Vec3) -> Option<TriggerId> {
    let hurting = (0..)
        .zip(&level.triggers)
        .filter(|(_, trigger)| trigger.hurts() && !trigger.volume.bounds.is_empty());
    let distances =
        hurting.map(|(id, trigger)| (id, trigger.volume.bounds.nearest(place).distance(place)));
    let (id, distance) = distances.min_by(|(_, a), (_, b)| a.total_cmp(b))?;
    (distance < GUARDING_RANGE).then_some(id)
}

fn is_attacked_by(objective: &Objective, team: Option<Team>) -> bool {
    let is_open = objective
        .hold()
        .zip(team)
        .is_none_or(|(hold, team)| hold.is_open_to(team));
    // A bomb site's defenders have to get there too, to defuse.
    let needs_both_sides = objective.work_seconds.is_some();
    is_open && (team.is_none() || objective.owner != team || needs_both_sides)
}

/// Lists the areas from which the side can take, hold, use or destroy an objective.
fn areas_to_take(side: &Side, objective: &Objective) -> Vec<AreaId> {
    match objective.kind {
        ObjectiveKind::Carry(_) => areas_at(side, objective.home, TOUCH_RANGE),
        ObjectiveKind::Hold(hold) => areas_at(side, objective.home, hold.radius.max(TOUCH_RANGE)),
        ObjectiveKind::Use { radius } => areas_at(side, objective.home, radius.max(TOUCH_RANGE)),
        ObjectiveKind::Destroy { bounds } => {
            areas_in_sight(side, bounds.grown(AIM_MARGIN), SHOOTING_RANGE)
        }
    }
}

/// Says why what has been taken in one of `areas` cannot be delivered, if it cannot.
fn delivery_fault(
    side: &Side,
    objective: &Objective,
    objectives: &[Objective],
    areas: Vec<AreaId>,
) -> Option<String> {
    let (Some(carry), Some(team)) = (objective.carry(), side.team) else {
        return None;
    };
    let onwards = side.venue.nav.areas_reached_from(areas);
    let drop_offs = drop_offs(carry, team, objectives);
    let can_deliver_to = |&place: &Vec3| {
        areas_at(side, place, TOUCH_RANGE)
            .iter()
            .any(|&area| onwards[area as usize])
    };
    if drop_offs.iter().any(can_deliver_to) {
        return None;
    }
    Some(match drop_offs.first() {
        Some(&place) => format!("no route leads from it to {}", side.coordinates(place)),
        None => "it has no place to bring it to".to_owned(),
    })
}

fn drop_offs(carry: &Carry, team: Team, objectives: &[Objective]) -> Vec<Vec3> {
    let own_flags = objectives
        .iter()
        .filter(|other| other.is_team_flag() && other.owner == Some(team));
    carry
        .drop_offs(team)
        .chain(own_flags.map(|flag| flag.home))
        .collect()
}

/// Finds what shuts a place off, as seen from the place itself if it has floor.
fn obstacle_before(side: &Side, place: Vec3) -> Obstacle {
    let nav = &side.venue.nav;
    let own_floor = nav
        .area_near(place)
        .filter(|&area| !side.reach[area as usize]);
    let enclosure = own_floor.map(|area| nav.areas_leading_to([area]));
    let is_behind_door = enclosure
        .as_ref()
        .is_some_and(|areas| nav.locked_door_around(areas).is_some());
    if !is_behind_door && let Some(id) = guarding_trigger(&side.venue.level, place) {
        Obstacle::HurtTrigger(id)
    } else if let Some(areas) = enclosure {
        Obstacle::Other(side.what_encloses(&areas))
    } else if nav.locked_door_around(&side.reach).is_some() {
        Obstacle::Other(side.what_encloses(&side.reach))
    } else {
        Obstacle::Other("no walk, jump, pad, lift or door leads there".to_owned())
    }
}

/// Lists the areas that the side can get to, and in which a player is at a place.
fn areas_at(side: &Side, place: Vec3, range: f32) -> Vec<AreaId> {
    let venue = &side.venue;
    let Some(stand) = venue.level.flag_stand_at(place) else {
        return areas_in_sight(side, Aabb::POINT.at(place), range);
    };
    // A flag may hang in the air, and navigation knows the jump through it.
    Vec::from_iter(
        venue
            .nav
            .area_after_flag_stand(stand)
            .filter(|&area| side.reach[area as usize]),
    )
}

fn areas_in_sight(side: &Side, target: Aabb, range: f32) -> Vec<AreaId> {
    let venue = &side.venue;
    let has_sight = |&area: &AreaId| {
        let origin = venue.nav.area(area).bounds.nearest(target.centre());
        let eye = venue.game.movement.eye(origin, false);
        let is_in_range = target.nearest(origin).distance(origin) <= range;
        is_in_range
            && [origin, eye].iter().any(|&from| {
                venue
                    .level
                    .collision
                    .line_of_sight(from, target.nearest(from))
            })
    };
    side.reached_areas().filter(has_sight).collect()
}
