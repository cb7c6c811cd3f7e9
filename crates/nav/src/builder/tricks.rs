//! The plans for strafe jumps and rocket jumps.

use fragmind_game::RocketBlast;
use fragmind_world::{Aabb, Vec3, flat};

use super::level_query::LevelQuery;
use super::plan::Plan;
use super::reach_in_air::{take_offs, target_in};
use super::run_up::RunUp;
use crate::graph::Trick;
use crate::grid::{Cell, Grid};
use crate::ids::CellId;
use crate::traversal::{Action, MIN_SPEED_FRACTION, TraversalStep};

/// Strafing on the ground takes this long a run to reach its top speed.
const STRAFE_RUN_UP_DISTANCE: f32 = 160.0;
/// A rocket jump starts this far back from a ledge, so that the rocket hits the floor.
const BLAST_SETBACK: f32 = 32.0;
/// A strafe jump is at most this many times as long as a running jump.
const MAX_STRAFE_GAIN: f32 = 1.6;

/// Returns how long a player is in the air on the way to a height, or `None` if the jump does not
/// get there or the game has no such trick. Without a trick it is a running jump.
fn flight_seconds(query: &LevelQuery<'_>, trick: Option<Trick>, rise: f32) -> Option<f32> {
    let profile = query.profile;
    let push = match trick {
        Some(Trick::StrafeJump) if profile.hops_gain_nothing => return None,
        Some(Trick::StrafeJump) | None => 0.0,
        Some(Trick::RocketJump) => {
            let blast = RocketBlast::of_game(query.game)?;
            blast.push(Vec3::X, RocketBlast::WEAKEST).z
        }
    };
    profile.flight_time(profile.jump_speed + push, rise - profile.ledge_allowance())
}

/// Returns the share of the jump's greatest length that it takes to cover `offset`, if that is
/// possible with nothing in the way.
pub(super) fn difficulty(
    query: &LevelQuery<'_>,
    trick: Option<Trick>,
    offset: Vec3,
) -> Option<f32> {
    /// Both ends of a jump can overhang their cells by about this much.
    const OVERHANG: f32 = 24.0;

    let gain = if trick.is_some() {
        MAX_STRAFE_GAIN
    } else {
        1.0
    };
    let range = flight_seconds(query, trick, offset.z)? * query.profile.speed * gain + OVERHANG;
    let share = flat(offset).length() / range;
    (share < 1.0).then_some(share)
}

/// Returns the plans that take off in a cell, and end with `last_step`.
pub(super) fn plans(
    query: &LevelQuery<'_>,
    grid: &Grid,
    trick: Trick,
    take_off: CellId,
    last_step: TraversalStep,
) -> Vec<Plan> {
    let origin = grid[take_off].origin;
    let offset = last_step.target - origin;
    let heading = flat(offset).normalize_or(Vec3::X);
    let run_up = RunUp::new(query, grid, take_off, last_step.target);
    let plan = |start: CellId, steps: [TraversalStep; 2]| {
        Plan::new(trick.link_kind(), start, steps.to_vec())
    };
    let last_step_with_strafing = if query.profile.hops_gain_nothing {
        last_step
    } else {
        last_step.with_strafing()
    };
    match trick {
        Trick::StrafeJump => {
            let far_start = grid.walk_by(take_off, -heading * STRAFE_RUN_UP_DISTANCE);
            vec![
                plan(run_up.start, [run_up.jump, last_step_with_strafing]),
                plan(
                    far_start,
                    [run_up.jump.with_strafing(), last_step_with_strafing],
                ),
            ]
        }
        Trick::RocketJump => {
            let Some(seconds) = flight_seconds(query, Some(trick), offset.z) else {
                return Vec::new();
            };
            let needed = flat(offset).length() / seconds / query.profile.speed;
            let setback = if grid[take_off].is_beside_hazard() {
                -heading * BLAST_SETBACK
            } else {
                Vec3::ZERO
            };
            let take_off = grid.walk_by(take_off, setback);
            let origin = grid[take_off].origin;
            let running = Action::RocketJump { heading }
                .with_target(origin)
                .with_speed_fraction(needed.clamp(MIN_SPEED_FRACTION, 1.0));
            let standing = Action::RocketJump { heading }.with_target(origin);
            // Rising first, and steering late, gets round an overhang.
            let late = last_step.with_steering_delay(seconds / 3.0);
            vec![
                plan(
                    grid.walk_by(run_up.start, setback),
                    [running, last_step_with_strafing],
                ),
                plan(take_off, [standing, last_step]),
                plan(take_off, [standing, late]),
            ]
        }
    }
}

/// Returns plans that may get a player's origin into `bounds` by a trick. Each ends with
/// `last_action`, aimed into the box.
pub(super) fn plans_into(
    query: &LevelQuery<'_>,
    grid: &Grid,
    may_start_in: impl Fn(CellId) -> bool,
    trick: Trick,
    bounds: Aabb,
    last_action: Action,
) -> Vec<Plan> {
    let rate = |cell: &Cell| {
        let can_take_off = trick == Trick::RocketJump || cell.is_beside_hazard();
        if !can_take_off || cell.is_water() || cell.is_harmful() {
            return None;
        }
        let offset = bounds.nearest(cell.origin).with_z(bounds.min.z) - cell.origin;
        difficulty(query, Some(trick), offset)
    };
    if flight_seconds(query, Some(trick), 0.0).is_none() {
        return Vec::new();
    }
    let mut found = Vec::new();
    for take_off in take_offs(query, grid, may_start_in, bounds, rate) {
        let last_step = last_action.with_target(target_in(bounds, grid[take_off].origin));
        found.extend(plans(query, grid, trick, take_off, last_step));
    }
    found
}
