//! Authored waypoint links as candidates, since their author may know of a jump that probes miss.

use fragmind_world::Vec3;

use super::{CandidateKind, LinkCandidate};
use crate::builder::level_query::LevelQuery;
use crate::grid::Grid;
use crate::ids::CellId;

const MAX_WAYPOINT_HEIGHT: f32 = 128.0;
/// A jump is tried if it is shorter than this many times the range of a running jump.
const RANGE_TOLERANCE: f32 = 1.2;

/// Returns a candidate from where the floor ends, for each link that starts over `new_cells`.
pub(super) fn find(
    query: &LevelQuery<'_>,
    grid: &Grid,
    new_cells: &[CellId],
) -> Vec<LinkCandidate> {
    let waypoints = &query.level.waypoints;
    waypoints
        .links()
        .filter_map(|(from, to)| {
            let start = grid
                .locate(waypoints[from].origin, MAX_WAYPOINT_HEIGHT)
                .filter(|cell| new_cells.binary_search(cell).is_ok())?;
            jump_towards(query, grid, start, waypoints[to].origin)
        })
        .collect()
}

fn jump_towards(
    query: &LevelQuery<'_>,
    grid: &Grid,
    start: CellId,
    waypoint: Vec3,
) -> Option<LinkCandidate> {
    let profile = query.profile;
    let landing = query
        .fall(&query.crouched_tracer(None), waypoint)
        .landing()?;
    let raycast = grid.raycast(start, grid[start].origin, landing);
    let edge = raycast.blocked_edge?;
    let take_off = &grid[raycast.last_cell];
    let seconds = profile.flight_time(
        profile.jump_speed,
        landing.z - take_off.origin.z - profile.ledge_allowance(),
    )?;
    let is_in_range =
        (landing - take_off.origin).truncate().length() < RANGE_TOLERANCE * profile.speed * seconds;
    let kind = if take_off.has_hazard_edge(edge) {
        CandidateKind::OffLedge
    } else {
        CandidateKind::OverWall
    };
    is_in_range.then(|| LinkCandidate::new(raycast.last_cell, landing, seconds, kind))
}
