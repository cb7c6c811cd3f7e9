//! The pits that a player can get into, and can leave neither alive nor by a quick death.

use fragmind_bot::Venue;
use fragmind_nav::{Area, AreaId};
use fragmind_world::{Contents, Vec3};

use super::{Problem, ProblemKind, Side};

/// A player who has moved this far out of an area is past any ledge of it.
const STEP_OFF_DISTANCE: f32 = 40.0;
const MAX_FALL_HEIGHT: f32 = 8192.0;
const FALL_SAMPLE_SPACING: f32 = 32.0;
/// Two teams that fall into a pit at places this near have found the same one.
const SAME_TRAP_DISTANCE: f32 = 128.0;

pub(super) fn traps(sides: &[Side]) -> Vec<Problem> {
    let mut problems: Vec<Problem> = Vec::new();
    for side in sides {
        for trap in traps_of(side) {
            if problems
                .iter()
                .all(|known| known.origin.distance(trap.origin) > SAME_TRAP_DISTANCE)
            {
                problems.push(trap);
            }
        }
    }
    problems
}

fn traps_of(side: &Side) -> Vec<Problem> {
    let nav = &side.venue.nav;
    let mut trapped: Vec<AreaId> = side
        .reached_areas()
        .filter(|&area| nav.area(area).is_trap)
        .collect();
    let ways_out = trapped
        .iter()
        .copied()
        .filter(|&area| has_way_out(&side.venue, nav.area(area)));
    let can_get_out = nav.areas_leading_to(ways_out);
    trapped.retain(|&area| !can_get_out[area as usize]);
    trapped.sort_by(|&a, &b| nav.area(b).centre.z.total_cmp(&nav.area(a).centre.z));

    // Each pit is named by its bottom, and takes with it all that leads there.
    let mut problems = Vec::new();
    while let Some(bottom) = trapped.pop() {
        let pit = nav.areas_reached_from([bottom]);
        let leads_into_pit =
            nav.areas_leading_to(nav.area_ids().filter(|&area| pit[area as usize]));
        trapped.retain(|&area| !leads_into_pit[area as usize]);
        let origin = nav.area(bottom).centre;
        let message = format!(
            "{} can get into the place at {}, and not out again: {}",
            side.name(),
            side.coordinates(origin),
            side.what_encloses(&pit)
        );
        problems.push(Problem::new(ProblemKind::Trap, origin, &message));
    }
    problems
}

/// Returns whether a player in an area can die there or just beside it, or be carried off.
fn has_way_out(venue: &Venue, area: &Area) -> bool {
    let leaves_towards = |heading: Vec3| {
        let edge = area
            .bounds
            .nearest(area.centre + heading * area.bounds.size().max_element());
        step_off_leads_away(venue, edge, heading)
    };
    area.is_harmful()
        || [Vec3::X, Vec3::Y, Vec3::NEG_X, Vec3::NEG_Y]
            .into_iter()
            .any(leaves_towards)
}

fn step_off_leads_away(venue: &Venue, edge: Vec3, heading: Vec3) -> bool {
    let level = &venue.level;
    let movement = &venue.game.movement;
    let sweep = |from: Vec3, offset: Vec3| {
        level.collision.sweep(
            from,
            from + offset,
            &movement.standing,
            Contents::STOPS_PLAYERS,
        )
    };
    let raised = sweep(edge, Vec3::Z * movement.jump_height()).end;
    let outside = sweep(raised, heading * STEP_OFF_DISTANCE).end;
    let fall = sweep(outside, Vec3::NEG_Z * MAX_FALL_HEIGHT);

    let ends_fall = |origin: Vec3| {
        let mut triggers = level
            .triggers
            .iter()
            .filter(|trigger| trigger.hurts() || trigger.launches());
        triggers.any(|trigger| {
            !trigger.starts_off() && trigger.volume.touches(origin, &movement.standing)
        }) || !level
            .collision
            .contents(origin, Contents::HARMFUL)
            .is_empty()
    };
    let sample_count = (outside.distance(fall.end) / FALL_SAMPLE_SPACING)
        .ceil()
        .max(1.0);
    fall.hit.is_none()
        || (0..=sample_count as u32)
            .any(|sample| ends_fall(outside.lerp(fall.end, sample as f32 / sample_count)))
}
