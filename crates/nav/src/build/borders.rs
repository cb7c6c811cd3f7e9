//! Links between areas that touch.

use fragmind_world::{Vec3, flat};

use super::proof::COARSE_TICK;
use super::terrain::Terrain;
use crate::course::{Action, Pilot, Stage};
use crate::graph::Passage;
use crate::grid::{Cell, CellId, Footing, Grid, Side};
use crate::threads::gather;
use crate::{AreaId, Link, LinkKind, Nav};

/// Seconds added for crossing right beside a drop, and for wading into harm.
const BRINK_COST: f32 = 0.25;
const HARM_COST: f32 = 5.0;
const LONGEST_DOOR_WAIT: f32 = 8.0;

/// Those that have an area from `first_new` on at either side.
pub(super) fn link(nav: &mut Nav, terrain: &Terrain<'_>, first_new: AreaId) {
    let link_from = |id: CellId, side: Side| {
        nav.grid[id].towards(side).filter(|&next| nav.grid[next].area.max(nav.grid[id].area) >= first_new)?;
        prove(nav, terrain, &border_from(&nav.grid, id, side)?)
    };
    let links_from = |id: CellId| Side::ALL.into_iter().filter_map(move |side| link_from(id, side));
    for link in gather(terrain.level, nav.grid.ids(), 256, links_from) {
        nav.add_link(link);
    }
}

/// The pairs of cells along a border, if `first` is at its right end.
fn border_from(grid: &Grid, first: CellId, side: Side) -> Option<Vec<(CellId, CellId)>> {
    let across = grid[first].towards(side).filter(|&next| grid[next].area != grid[first].area)?;
    let next_pair = |&(near, far): &(CellId, CellId), along: Side| {
        let beside = |id: CellId| grid[id].towards(along).filter(|&next| grid[next].area == grid[id].area);
        Some((beside(near)?, beside(far)?)).filter(|&(near, far)| grid[near].towards(side) == Some(far))
    };
    let is_first = next_pair(&(first, across), side.right()).is_none();
    is_first.then(|| std::iter::successors(Some((first, across)), |pair| next_pair(pair, side.left())).collect())
}

fn prove(nav: &Nav, terrain: &Terrain<'_>, pairs: &[(CellId, CellId)]) -> Option<Link> {
    let grid = &nav.grid;
    // Keeping a cell away from either end takes routes round corners and drops with room to spare.
    let pairs = if pairs.len() >= 3 { &pairs[1..pairs.len() - 1] } else { pairs };
    let [(start, end), (near, far), (last, _)] =
        [0, pairs.len() / 2, pairs.len() - 1].map(|at| (&grid[pairs[at].0], &grid[pairs[at].1]));
    let door = far.gate().filter(|&gate| near.gate() != Some(gate));
    let (seconds, locked_by) = match cross(terrain, near, far, false) {
        Some(seconds) => (seconds, None),
        None => (door.and_then(|_| cross(terrain, near, far, true))?, door),
    };
    let enters_harm = (far.footing - near.footing).contains(Footing::HARMFUL);
    let risk = if enters_harm { HARM_COST } else { f32::from(near.perils | far.perils != 0) * BRINK_COST };
    let at_pace = near.origin.distance(far.origin) * nav.area(near.area).pace;
    Some(Link {
        kind: kind(near, far, door.is_some()),
        from: start.area,
        to: end.area,
        start: start.origin,
        end: end.origin,
        cost: seconds.max(at_pace) + risk,
        passage: Passage::Border { span: last.origin - start.origin, locked_by },
    })
}

/// The seconds that it takes to run from one cell into the next, with the door there shut or `held_open`.
fn cross(terrain: &Terrain<'_>, near: &Cell, far: &Cell, held_open: bool) -> Option<f32> {
    let mut trial = terrain.trial(near, 0.0, COARSE_TICK);
    if held_open {
        trial.machinery = terrain.trial(far, 0.0, COARSE_TICK).machinery;
    }
    let either = near.footing | far.footing;
    if either.is_empty() {
        trial.body.velocity = flat(far.origin - near.origin).normalize_or(Vec3::X) * terrain.profile.speed;
    }
    let walk = Stage {
        crouch: either.contains(Footing::CROUCH),
        ..far.gate().map_or(Action::Walk, Action::Enter).at(far.origin)
    };
    let limit = if far.gate().is_some() { LONGEST_DOOR_WAIT } else { 1.5 };
    trial.fly(Pilot::new(&trial.body), &[walk], limit, |_| {}).map(|()| trial.seconds)
}

fn kind(near: &Cell, far: &Cell, enters_door: bool) -> LinkKind {
    match near.footing | far.footing {
        _ if enters_door => LinkKind::Door,
        either if either.intersects(Footing::SWIM) => LinkKind::Swim,
        either if either.contains(Footing::CROUCH) => LinkKind::Crouch,
        _ if (far.origin.z - near.origin.z).abs() > 4.0 => LinkKind::Step,
        _ => LinkKind::Walk,
    }
}
