//! Whether every spawn point leads to the rest of the map, and whether the teams can meet.

use std::collections::BTreeSet;

use fragmind_game::Mode;
use fragmind_nav::{AreaId, Nav};
use fragmind_world::{Contents, Trigger};

use super::{Problem, ProblemKind, Side};

/// A floor of one team's navigation is the other's if they are this near.
const SAME_FLOOR_DISTANCE: f32 = 24.0;
/// A spawn point may stand on an unmodelled thing whose origin is nearer than this.
const UNMODELLED_RANGE: f32 = 256.0;

/// Spawn points that lead to each other, and so to the same areas.
struct SpawnGroup {
    spawns: Vec<usize>,
    reach: Vec<bool>,
}

pub(super) fn cut_off_spawns(sides: &[Side]) -> Vec<Problem> {
    let mut problems = Vec::new();
    // The teams may share spawn points.
    let mut reported = BTreeSet::new();
    for side in sides {
        let mut report = |spawn: usize, fault: &str| {
            if reported.insert(spawn) {
                let origin = side.venue.level.spawns[spawn].origin;
                let message = format!("{} {fault}", side.describe_spawn(spawn));
                problems.push(Problem::new(ProblemKind::CutOffSpawn, origin, &message));
            }
        };
        for spawn in spawns_without_floor(side) {
            if let Some(trigger) = hurt_trigger_at(side, spawn) {
                report(
                    spawn,
                    &format!("is inside {}", side.describe_hurt_trigger(trigger)),
                );
            } else if !is_among_unmodelled(side, spawn) {
                report(spawn, "is in a wall, or over nothing to stand on");
            }
        }
        for &spawn in &side.spawns {
            if is_in_lava(side, spawn) {
                report(spawn, "is in lava");
            }
        }
        let groups = spawn_groups(side);
        let meeting_place = meeting_place(&side.venue.nav, &groups);
        for group in &groups {
            let meets_others = meeting_place.is_none_or(|area| group.reach[area as usize]);
            if !meets_others || reaches_too_little_of_map(side, group) {
                let fault = format!(
                    "is cut off from the rest: {}",
                    side.what_encloses(&group.reach)
                );
                for &spawn in &group.spawns {
                    report(spawn, &fault);
                }
            }
        }
    }
    problems
}

/// Finds the spawn points that the others lead to, and from which most pickups cannot be reached.
pub(super) fn one_way_drops(sides: &[Side]) -> Vec<Problem> {
    let mut problems: Vec<Problem> = Vec::new();
    for side in sides {
        let groups = spawn_groups(side);
        for group in &groups {
            let spawn = group.spawns[0];
            let origin = side.venue.level.spawns[spawn].origin;
            let is_reported = reaches_too_little_of_map(side, group)
                || problems.iter().any(|known| known.origin == origin);
            if is_reported || !is_entered_from_richer_group(side, group, &groups) {
                continue;
            }
            let message = format!(
                "{} can get to {}, and not back to most of the pickups: {}",
                side.name(),
                side.describe_spawn(spawn),
                side.what_encloses(&group.reach)
            );
            problems.push(Problem::new(ProblemKind::Trap, origin, &message));
        }
    }
    problems
}

/// Returns whether a group that reaches over twice as many pickups leads to this one.
fn is_entered_from_richer_group(side: &Side, group: &SpawnGroup, groups: &[SpawnGroup]) -> bool {
    let Some(area) = side.venue.nav.spawn_area(group.spawns[0]) else {
        return false;
    };
    let pickup_count = pickups_within(side, &group.reach);
    let mut leading_here = groups.iter().filter(|other| other.reach[area as usize]);
    leading_here.any(|other| pickups_within(side, &other.reach) > 2 * pickup_count)
}

pub(super) fn teams_apart(sides: &[Side]) -> Vec<Problem> {
    let [first, others @ ..] = sides else {
        return Vec::new();
    };
    // In training, the script decides where each side stays.
    if first.venue.mode == Mode::Training {
        return Vec::new();
    }
    let problem_with = |other: &Side| {
        let spawn = *first.spawns.first()?;
        let origin = first.venue.level.spawns[spawn].origin;
        let message = format!(
            "{} and {} cannot meet: from {}, {}",
            first.name(),
            other.name(),
            first.describe_spawn(spawn),
            first.what_encloses(&first.reach)
        );
        Some(Problem::new(ProblemKind::TeamsApart, origin, &message))
    };
    others
        .iter()
        .filter(|other| !can_meet(first, other))
        .filter_map(problem_with)
        .collect()
}

fn can_meet(first: &Side, second: &Side) -> bool {
    let other_nav = &second.venue.nav;
    let areas = first.reached_areas().map(|area| first.venue.nav.area(area));
    areas
        .filter(|area| !area.is_harmful() && !area.is_trap)
        .any(|area| {
            other_nav.area_near(area.centre).is_some_and(|other| {
                let distance = other_nav
                    .area(other)
                    .bounds
                    .nearest(area.centre)
                    .distance(area.centre);
                second.reach[other as usize] && distance < SAME_FLOOR_DISTANCE
            })
        })
}

/// Lists the spawn points that have no floor. The arena passes them over, but the real game does not.
fn spawns_without_floor(side: &Side) -> impl Iterator<Item = usize> {
    let spawns = &side.venue.level.spawns;
    let is_like_those_used = |index: usize| {
        side.spawns
            .iter()
            .any(|&used| spawns[used].team == spawns[index].team)
    };
    (0..spawns.len()).filter(move |&index| {
        spawns[index].in_play
            && side.venue.nav.spawn_area(index).is_none()
            && is_like_those_used(index)
    })
}

fn hurt_trigger_at(side: &Side, spawn: usize) -> Option<&Trigger> {
    let level = &side.venue.level;
    let mut hurting = level
        .triggers
        .iter()
        .filter(|trigger| trigger.hurts() && !trigger.starts_off());
    hurting.find(|trigger| trigger.volume.bounds.contains(level.spawns[spawn].origin))
}

fn is_in_lava(side: &Side, spawn: usize) -> bool {
    let level = &side.venue.level;
    !level
        .collision
        .contents(level.spawns[spawn].origin, Contents::LAVA)
        .is_empty()
}

/// Returns whether something unmodelled is close to a spawn point, which may then stand on a prop.
fn is_among_unmodelled(side: &Side, spawn: usize) -> bool {
    let level = &side.venue.level;
    let mut things = level.provenance.unmodelled.iter();
    things.any(|thing| thing.origin.distance(level.spawns[spawn].origin) < UNMODELLED_RANGE)
}

fn spawn_groups(side: &Side) -> Vec<SpawnGroup> {
    let nav = &side.venue.nav;
    let with_area = |&spawn: &usize| Some((spawn, nav.spawn_area(spawn)?));
    let mut ungrouped: Vec<(usize, AreaId)> = side.spawns.iter().filter_map(with_area).collect();
    let mut groups = Vec::new();
    while let Some(&(_, area)) = ungrouped.first() {
        let reach = nav.areas_reached_from([area]);
        let leads_here = nav.areas_leading_to([area]);
        let members = ungrouped.extract_if(.., |&mut (_, other)| {
            reach[other as usize] && leads_here[other as usize]
        });
        let spawns = members.map(|(spawn, _)| spawn).collect();
        groups.push(SpawnGroup { spawns, reach });
    }
    groups
}

/// Returns the area that the most spawn points lead to. Of equal ones, that in the larger part wins.
fn meeting_place(nav: &Nav, groups: &[SpawnGroup]) -> Option<AreaId> {
    let floors: Vec<u64> = groups
        .iter()
        .map(|group| floor_size(nav, &group.reach, true) as u64)
        .collect();
    let rating = |&area: &AreaId| {
        let arriving = (0..groups.len()).filter(|&group| groups[group].reach[area as usize]);
        let spawn_count: usize = arriving
            .clone()
            .map(|group| groups[group].spawns.len())
            .sum();
        (spawn_count, arriving.map(|group| floors[group]).max())
    };
    nav.area_ids()
        .filter(|&area| !nav.area(area).is_trap)
        .max_by_key(rating)
}

/// Returns whether most of the pickups, and by far the most floor, are out of a group's reach.
fn reaches_too_little_of_map(side: &Side, group: &SpawnGroup) -> bool {
    const MIN_FLOOR_RATIO: f32 = 2.0;

    let nav = &side.venue.nav;
    let lacks_most_pickups =
        2 * pickups_within(side, &group.reach) < side.venue.counted_pickups().count();
    let floor_out_of_reach = floor_size(nav, &group.reach, false);
    lacks_most_pickups && floor_out_of_reach > MIN_FLOOR_RATIO * floor_size(nav, &group.reach, true)
}

fn pickups_within(side: &Side, reach: &[bool]) -> usize {
    let areas = side
        .venue
        .counted_pickups()
        .filter_map(|pickup| side.venue.nav.area_after_pickup(pickup));
    areas.filter(|&area| reach[area as usize]).count()
}

/// Adds up the floor that is reached, or that which is not.
fn floor_size(nav: &Nav, reach: &[bool], is_reached: bool) -> f32 {
    let areas = nav
        .area_ids()
        .filter(|&area| reach[area as usize] == is_reached)
        .map(|area| nav.area(area));
    areas
        .filter(|area| !area.is_harmful())
        .map(|area| area.floor().size().truncate().element_product())
        .sum()
}
