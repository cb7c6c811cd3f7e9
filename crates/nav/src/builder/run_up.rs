//! Where to start a jump or a drop, and how fast to go.

use fragmind_game::MovementProfile;
use fragmind_world::{Vec3, flat};

use super::level_query::LevelQuery;
use crate::grid::{CELL_SIZE, Grid};
use crate::ids::CellId;
use crate::traversal::{Action, MIN_SPEED_FRACTION, TraversalStep};

/// This is enough to get up to speed.
const RUN_UP_DISTANCE: f32 = 48.0;

/// The beginning of a running jump.
pub(super) struct RunUp {
    pub start: CellId,
    pub jump: TraversalStep,
}

impl RunUp {
    /// Plans a jump from `take_off` towards `target`. At a ledge the jump is from its very lip.
    pub fn new(query: &LevelQuery<'_>, grid: &Grid, take_off: CellId, target: Vec3) -> Self {
        let origin = grid[take_off].origin;
        let heading = flat(target - origin).normalize_or(Vec3::X);
        let start = grid.walk_by(take_off, -heading * RUN_UP_DISTANCE);
        let jump_point = find_lip(query, grid, take_off, heading).unwrap_or(origin);
        Self {
            start,
            jump: Action::Jump { heading }.with_target(jump_point),
        }
    }
}

/// Finds the last point with floor under it, by sweeping back against the ledge from beyond it.
fn find_lip(query: &LevelQuery<'_>, grid: &Grid, cell: CellId, heading: Vec3) -> Option<Vec3> {
    const SEARCH_DISTANCE: f32 = 1.5 * CELL_SIZE;
    const SWEEP_DEPTH: f32 = 2.0;
    const LIP_MARGIN: f32 = 2.0;

    let cell = &grid[cell];
    if !cell.is_beside_hazard() {
        return None;
    }
    let beyond = cell.origin + heading * SEARCH_DISTANCE - Vec3::Z * SWEEP_DEPTH;
    let back = query
        .crouched_tracer(cell.door())
        .sweep(beyond, beyond - heading * SEARCH_DISTANCE);
    if back.hit.is_none() || back.starts_solid {
        return None;
    }
    // A capsule's round end meets the ledge while its middle is still over the drop, where it cannot jump.
    let overhang = query
        .profile
        .collider(true)
        .capsule()
        .map_or(0.0, |capsule| {
            (capsule.radius.powi(2) - (capsule.radius - SWEEP_DEPTH).powi(2)).sqrt()
        });
    Some((back.end - heading * (overhang + LIP_MARGIN)).with_z(cell.origin.z))
}

/// Returns a jump from a standstill at `origin` towards `target`.
pub(super) fn standing_jump(origin: Vec3, target: Vec3) -> TraversalStep {
    let heading = flat(target - origin).normalize_or(Vec3::X);
    Action::Jump { heading }.with_target(origin)
}

/// Returns the fraction of the running speed at which walking off a ledge at `from` comes down on
/// `to`, if any does.
pub(super) fn drop_speed_fraction(profile: &MovementProfile, from: Vec3, to: Vec3) -> Option<f32> {
    const MAX_NEEDED_FRACTION: f32 = 1.1;
    const MARGIN: f32 = 0.2;

    let fall_seconds = profile
        .flight_time(0.0, to.z - from.z)
        .filter(|&seconds| seconds > 0.0)?;
    let distance_from_ledge = flat(to - from).length() - CELL_SIZE / 2.0;
    let needed = distance_from_ledge / fall_seconds / profile.speed;
    (needed < MAX_NEEDED_FRACTION).then(|| (needed + MARGIN).clamp(MIN_SPEED_FRACTION, 1.0))
}
