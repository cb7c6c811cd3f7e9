//! Authored links as hops to try: their author may know of a jump that the probes pass over.

use std::ops::Range;

use super::hop::{Hop, Way};
use super::terrain::Terrain;
use crate::grid::{CellId, Grid};

/// The hops that start where the floor under a link ends, in the `fresh` cells.
pub(super) fn hops(terrain: &Terrain<'_>, grid: &Grid, fresh: Range<CellId>) -> Vec<Hop> {
    let (waypoints, profile) = (&terrain.level.waypoints, terrain.profile);
    let hop = |(from, to)| {
        let start = grid.locate(waypoints[from].origin, 128.0).filter(|cell| fresh.contains(cell))?;
        let to = terrain.fall(&terrain.walker(None, true), waypoints[to].origin).ok()?;
        let walk = grid.walk(start, grid[start].origin, to);
        let (edge, (side, _)) = (&grid[walk.last], walk.stopped?);
        let seconds = profile.flight_time(profile.jump_speed, to.z - edge.origin.z - profile.scramble())?;
        let way = if edge.has_peril(side) { Way::Leap } else { Way::Vault };
        ((to - edge.origin).truncate().length() < 1.2 * profile.speed * seconds).then_some(Hop {
            from: walk.last,
            to,
            seconds,
            way,
        })
    };
    waypoints.links().filter_map(hop).collect()
}
