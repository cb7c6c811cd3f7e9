//! Whether each team can get to the objectives that it attacks, and bring back those that are carried.

use fragmind_nav::AreaId;
use fragmind_world::{
    Aabb, Carry, Effect, Level, Objective, ObjectiveKind, ObjectiveState, Team, TriggerId, Vec3,
};

use super::{Problem, ProblemKind, Side};

/// Something that is touched or used may be this far from the origin of a player on the floor.
const TOUCH_RANGE: f32 = 72.0;
const SHOOTING_RANGE: f32 = 2048.0;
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
            if let Some(message) = fault(side, objective, objectives) {
                problems.push(problem(side, objective, &message));
            }
        }
    }
    problems
}

/// People can switch a deadly trigger off, but bots do not plan with that. The map is not to blame.
fn problem(side: &Side, objective: &Objective, fault: &str) -> Problem {
    let level = &side.venue.level;
    let can_be_switched_off = |&id: &TriggerId| {
        level.all_effects().any(|effect| matches!(*effect, Effect::Arm { trigger, is_armed: Some(false) | None } if trigger == id))
    };
    let Some(id) = guarding_trigger(level, objective.home).filter(can_be_switched_off) else {
        return Problem::new(ProblemKind::UnreachableObjective, objective.home, fault);
    };
    let message = format!(
        "the {} at {} is behind the trigger_hurt at {}, which players can switch off and bots do not",
        objective.label,
        side.coordinates(objective.home),
        side.coordinates(level.triggers[usize::from(id)].volume.bounds.centre())
    );
    Problem::new(ProblemKind::Unmodelled, objective.home, &message)
}

/// Returns the nearest trigger that hurts, of those close to a place.
fn guarding_trigger(level: &Level, place: Vec3) -> Option<TriggerId> {
    const RANGE: f32 = 256.0;

    let hurting = (0..)
        .zip(&level.triggers)
        .filter(|(_, trigger)| trigger.hurts() && !trigger.volume.bounds.is_empty());
    let distances =
        hurting.map(|(id, trigger)| (id, trigger.volume.bounds.nearest(place).distance(place)));
    let (id, distance) = distances.min_by(|(_, a), (_, b)| a.total_cmp(b))?;
    (distance < RANGE).then_some(id)
}

fn is_attacked_by(objective: &Objective, team: Option<Team>) -> bool {
    let is_open = objective
        .hold()
        .zip(team)
        .is_none_or(|(hold, team)| hold.is_open_to(team));
    is_open && (team.is_none() || objective.owner != team)
}

fn fault(side: &Side, objective: &Objective, objectives: &[Objective]) -> Option<String> {
    let what = format!(
        "the {} at {}",
        objective.label,
        side.coordinates(objective.home)
    );
    let areas = match objective.kind {
        ObjectiveKind::Carry(_) => areas_at(side, objective.home, TOUCH_RANGE),
        ObjectiveKind::Hold(hold) => areas_at(side, objective.home, hold.radius.max(TOUCH_RANGE)),
        ObjectiveKind::Use { radius } => areas_at(side, objective.home, radius.max(TOUCH_RANGE)),
        ObjectiveKind::Destroy { bounds } => {
            areas_in_sight(side, bounds.grown(AIM_MARGIN), SHOOTING_RANGE)
        }
    };
    if areas.is_empty() {
        return Some(format!(
            "{} cannot get to {what}: {}",
            side.name(),
            what_guards(side, objective.home)
        ));
    }

    let onwards = side.venue.nav.areas_reached_from(areas);
    let drop_offs = drop_offs(objective.carry()?, side.team?, objectives);
    let can_deliver_to = |&place: &Vec3| {
        areas_at(side, place, TOUCH_RANGE)
            .iter()
            .any(|&area| onwards[area as usize])
    };
    if drop_offs.iter().any(can_deliver_to) {
        return None;
    }
    let reason = match drop_offs.first() {
        Some(&place) => format!("no route leads from it to {}", side.coordinates(place)),
        None => "it has no place to bring it to".to_owned(),
    };
    Some(format!("{} cannot deliver {what}: {reason}", side.name()))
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

/// Says what shuts a place off, as seen from the place itself if it has floor.
fn what_guards(side: &Side, place: Vec3) -> String {
    let nav = &side.venue.nav;
    let level = &side.venue.level;
    if let Some(area) = nav
        .area_near(place)
        .filter(|&area| !side.reach[area as usize])
    {
        side.what_encloses(&nav.areas_leading_to([area]))
    } else if let Some(id) = guarding_trigger(level, place) {
        let centre = level.triggers[usize::from(id)].volume.bounds.centre();
        format!(
            "in the way is the trigger_hurt at {}",
            side.coordinates(centre)
        )
    } else if side.venue.nav.locked_door_around(&side.reach).is_some() {
        side.what_encloses(&side.reach)
    } else {
        "no walk, jump, pad, lift or door leads there".to_owned()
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
