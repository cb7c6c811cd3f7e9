//! The pits that a player can get into, and can leave neither alive nor by a quick death.

use fragmind::native::{Angles, Body, Command, Keys};
use fragmind_arena::{DamageCause, Event, Match};
use fragmind_nav::AreaId;
use fragmind_support::Random;
use fragmind_world::Vec3;

use super::{Problem, ProblemKind, Side, unplayed_match};

const MAX_PITS_TRIED: usize = 200;
/// A player tries this many moves of half a second each.
const RANDOM_MOVES: usize = 1200;
const TICKS_PER_MOVE: usize = 20;
const TICK_SECONDS: f64 = 0.025;
const CROUCH_CHANCE: f32 = 0.25;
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
        .filter(|&area| nav.area(area).is_harmful());
    let can_get_out = nav.areas_leading_to(ways_out);
    trapped.retain(|&area| !can_get_out[area as usize]);
    trapped.sort_by(|&a, &b| nav.area(b).centre.z.total_cmp(&nav.area(a).centre.z));

    // Each pit is named by its bottom, and takes with it all that leads there.
    let mut problems = Vec::new();
    for _ in 0..MAX_PITS_TRIED {
        let Some(bottom) = trapped.pop() else {
            break;
        };
        let pit = nav.areas_reached_from([bottom]);
        let leads_into_pit =
            nav.areas_leading_to(nav.area_ids().filter(|&area| pit[area as usize]));
        trapped.retain(|&area| !leads_into_pit[area as usize]);
        let origin = nav.area(bottom).centre;
        if escapes_by_random_walk(side, origin) {
            continue;
        }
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

/// Lets a player run, jump and press things at random, which finds the ways out that no bot would
/// plan. Returns whether they get out or die.
fn escapes_by_random_walk(side: &Side, origin: Vec3) -> bool {
    let nav = &side.venue.nav;
    let mut state = unplayed_match(&side.venue);
    let player = state.join("player", side.team, None);
    *state.body_mut(player) = Body::at(origin + Vec3::Z);
    let mut random = Random::new(0, 0);
    for _ in 0..RANDOM_MOVES {
        let yaw = random.between(0.0, 360.0);
        let crouches = random.chance(CROUCH_CHANCE);
        let jump_tick = random.below(TICKS_PER_MOVE);
        for tick in 0..TICKS_PER_MOVE {
            state.player_mut(player).command = Command {
                view: Angles::level(yaw),
                keys: Keys {
                    forward: i8::MAX,
                    up: if tick >= jump_tick && tick % 2 == 0 {
                        i8::MAX
                    } else {
                        0
                    },
                    duck: crouches,
                    ..Keys::default()
                },
                operate: tick == 0,
                ..Command::default()
            };
            state.step(TICK_SECONDS);
            let body = state.body(player);
            let is_out = body.ground.is_some() && nav.is_outside_traps(body);
            if is_out || !state.is_alive(player) {
                return !has_drowned(&mut state);
            }
        }
    }
    false
}

fn has_drowned(state: &mut Match) -> bool {
    let mut events = state.drain_events();
    events.any(|(_, event)| {
        matches!(
            event,
            Event::Kill {
                cause: DamageCause::Drowning,
                ..
            }
        )
    })
}
