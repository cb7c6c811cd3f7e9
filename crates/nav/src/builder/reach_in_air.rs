//! Plans for getting into a box that cannot be walked to: a pickup or a trigger in the air.

use fragmind_game::MovementProfile;
use fragmind_world::{Aabb, Collision, Vec3, flat};

use super::flight::Flight;
use super::level_query::LevelQuery;
use super::plan::Plan;
use super::run_up::{RunUp, drop_speed_fraction};
use crate::graph::LinkKind;
use crate::grid::{CELL_SIZE, Cell, Grid};
use crate::ids::CellId;
use crate::traversal::Action;

/// A box within this horizontal distance can be swum to, or jumped to without a run-up.
const NEAR_DISTANCE: f32 = 4.0 * CELL_SIZE;

/// Shrinks a box by `margin` on every side, but no further than to its centre.
pub(super) fn inset(bounds: Aabb, margin: f32) -> Aabb {
    bounds.grown(-(bounds.size() * 0.5).min(Vec3::splat(margin)))
}

/// Returns the point to aim for from `origin`, which is well inside `bounds`.
pub(super) fn target_in(bounds: Aabb, origin: Vec3) -> Vec3 {
    const MARGIN: f32 = 28.0;

    inset(bounds, MARGIN).nearest(origin)
}

/// Returns plans that may get a player's origin into `bounds`, likeliest first.
///
/// They start in the cells that `may_start_in` allows, or continue one of `flights`. Each ends with
/// `last_action`, aimed into the box.
pub(super) fn plans(
    query: &LevelQuery<'_>,
    grid: &Grid,
    may_start_in: impl Fn(CellId) -> bool,
    flights: &[Flight],
    bounds: Aabb,
    last_action: Action,
) -> Vec<Plan> {
    let rate = |cell: &Cell| difficulty(query.profile_at(cell.origin), cell, bounds);
    let mut plans = Vec::new();
    for take_off in take_offs(query, grid, may_start_in, bounds, rate) {
        let origin = grid[take_off].origin;
        let last_step = last_action.with_target(target_in(bounds, origin));
        if grid[take_off].is_water() {
            plans.push(Plan::new(LinkKind::Swim, take_off, vec![last_step]));
            continue;
        }
        let run_up = RunUp::new(query, grid, take_off, last_step.target);
        if let Some(fraction) =
            drop_speed_fraction(query.profile_at(origin), origin, last_step.target)
        {
            plans.push(Plan::new(
                LinkKind::Drop,
                run_up.start,
                vec![last_step.with_speed_fraction(fraction)],
            ));
        }
        let is_near = flat(last_step.target - origin).length() < NEAR_DISTANCE;
        let start = if is_near { take_off } else { run_up.start };
        plans.push(Plan::new(
            LinkKind::Jump,
            start,
            vec![run_up.jump, last_step],
        ));
    }
    plans.extend(plans_by_flight(query, flights, bounds, last_action));
    plans
}

/// Returns the plans that steer one of `flights` into `bounds`.
pub(super) fn plans_by_flight(
    query: &LevelQuery<'_>,
    flights: &[Flight],
    bounds: Aabb,
    last_action: Action,
) -> Vec<Plan> {
    let profile = query.profile;
    let mut plans = Vec::new();
    for flight in flights.iter().filter(|flight| flight.is_primary) {
        let unsteered = flight.position_at_height(profile, bounds.centre().z);
        let last_step = last_action.with_target(target_in(bounds, unsteered));
        for rising in [true, false] {
            if flight.may_reach(profile, bounds, rising) {
                // A mapper lays items along the arc of a player who does not steer.
                for delay in flight.steering_delays(profile).chain([f32::INFINITY]) {
                    plans.push(
                        flight
                            .plan
                            .then(last_step.with_rising(rising).with_steering_delay(delay)),
                    );
                }
            }
        }
    }
    plans
}

/// Returns cells from which a jump, a drop or a swim may get into `bounds`, easiest first by
/// `rate`.
pub(super) fn take_offs(
    query: &LevelQuery<'_>,
    grid: &Grid,
    may_start_in: impl Fn(CellId) -> bool,
    bounds: Aabb,
    rate: impl Fn(&Cell) -> Option<f32>,
) -> Vec<CellId> {
    const SEARCH_EXTENT_BELOW: Vec3 = Vec3::new(768.0, 768.0, 512.0);
    const SEARCH_EXTENT_ABOVE: Vec3 = Vec3::new(768.0, 768.0, 2048.0);
    const MIN_SPACING: f32 = 40.0;
    const MAX_TAKE_OFFS: usize = 24;

    let region = Aabb::new(
        bounds.min - SEARCH_EXTENT_BELOW,
        bounds.max + SEARCH_EXTENT_ABOVE,
    );
    let mut by_difficulty: Vec<(CellId, f32)> = grid
        .cells_within(region)
        .filter(|&id| may_start_in(id))
        .filter_map(|id| Some((id, rate(&grid[id])?)))
        .collect();
    by_difficulty.sort_by(|(_, a), (_, b)| a.total_cmp(b));

    let mut chosen: Vec<CellId> = Vec::new();
    for (id, _) in by_difficulty {
        let origin = grid[id].origin;
        let is_apart = chosen
            .iter()
            .all(|&other| grid[other].origin.distance(origin) >= MIN_SPACING);
        if is_apart && has_clear_line(query, origin, bounds) {
            chosen.push(id);
        }
        if chosen.len() == MAX_TAKE_OFFS {
            break;
        }
    }
    chosen
}

/// Rates how hard it is to get from a cell into `bounds`. Returns `None` if it is not worth trying.
fn difficulty(profile: &MovementProfile, cell: &Cell, bounds: Aabb) -> Option<f32> {
    /// Each of these is as hard as a jump of the greatest length.
    const HARD_SWIM_DISTANCE: f32 = 256.0;
    const HARD_HEIGHT_DIFFERENCE: f32 = 1024.0;

    let offset = bounds.nearest(cell.origin) - cell.origin;
    let distance = flat(offset).length();
    if cell.is_water() {
        return (distance < NEAR_DISTANCE).then(|| offset.length() / HARD_SWIM_DISTANCE);
    }
    let flight_seconds = profile.flight_time(profile.jump_speed, bounds.min.z - cell.origin.z)?;
    let jump_range = flight_seconds * profile.speed + CELL_SIZE;
    let is_just_below = distance < NEAR_DISTANCE && offset.z >= 0.0;
    let is_worth_trying = (cell.is_beside_hazard() || is_just_below) && distance < jump_range;
    is_worth_trying.then(|| distance / jump_range + offset.z.abs() / HARD_HEIGHT_DIFFERENCE)
}

/// Tests a line of sight that leads up and out from `origin` first, and then down or across.
fn has_clear_line(query: &LevelQuery<'_>, origin: Vec3, bounds: Aabb) -> bool {
    const MAX_OUTWARD_DISTANCE: f32 = 2.0 * CELL_SIZE;

    let scene = query.scene(None);
    let outward = flat(bounds.nearest(origin) - origin).clamp_length_max(MAX_OUTWARD_DISTANCE);
    let corner = origin + Vec3::Z * query.profile.eye_standing + outward;
    let ends = [
        bounds.nearest(corner),
        bounds.centre(),
        bounds.centre().with_z(bounds.max.z),
    ];
    scene.line_of_sight(origin, corner) && ends.iter().any(|&end| scene.line_of_sight(corner, end))
}
