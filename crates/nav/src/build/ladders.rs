//! Ladders: from each floor beside one to each other, found by climbing.

use std::ops::Range;

use fragmind_world::{Aabb, Ladder, Quat, Vec3, flat};

use super::hop::Hop;
use super::proof::Plan;
use super::terrain::Terrain;
use crate::LinkKind;
use crate::course::{Action, Stage};
use crate::grid::{CellId, Footing, Grid, SAME_FLOOR, SPACING, Side};
use crate::threads::gather;

/// Places that are tried on each floor, for getting on and for getting off.
const MOST_ENTRIES: usize = 4;
const MOST_EXITS: usize = 6;
/// Ways off, in radians from straight ahead over the top: the likeliest first.
const EXIT_TURNS: [f32; 8] = [0.0, 1.57, -1.57, 0.79, -0.79, 3.1, 2.36, -2.36];

/// One side of a ladder.
struct Climb {
    normal: Vec3,
    /// The line on which a climber's origin moves, from the lowest place to the highest.
    line: Aabb,
}

#[derive(Clone, Copy)]
struct Exit {
    /// The height at which to let go.
    height: f32,
    landing: Vec3,
}

/// The hops that start by mounting a ladder from the `fresh` cells.
pub(super) fn hops(terrain: &Terrain<'_>, grid: &Grid, fresh: Range<CellId>) -> Vec<Hop> {
    let climbs: Vec<Climb> = terrain.level.ladders.iter().flat_map(|ladder| climbs(terrain, ladder)).collect();
    let hops = |climb: &Climb| {
        let entries = climb.entries(terrain, grid, fresh.clone());
        let exits = if entries.is_empty() { Vec::new() } else { climb.exits(terrain) };
        let pairs = entries.iter().flat_map(|entries| exits.iter().map(move |exits| (entries, exits)));
        let apart =
            pairs.filter(|(entries, exits)| (grid[entries[0]].origin.z - exits[0].landing.z).abs() > SAME_FLOOR);
        apart.filter_map(|(entries, exits)| climb.between(terrain, grid, entries, exits)).collect::<Vec<_>>()
    };
    gather(terrain.level, &climbs, 1, hops)
}

/// The broad sides of a ladder on which there is room to climb.
fn climbs(terrain: &Terrain<'_>, &Ladder(ladder): &Ladder) -> Vec<Climb> {
    let (walker, reach) = (terrain.walker(None, true), ladder.touched_by(&terrain.profile.standing));
    let on_side = |normal: Vec3| {
        let thickness = ladder.size().dot(normal.abs());
        let face = reach.centre() + normal * reach.size() / 2.0;
        let heights = || (0_u16..).map(|rung| reach.min.z + f32::from(rung) * SPACING).take_while(|&z| z < reach.max.z);
        let room = |at: &Vec3| heights().filter(|&z| walker.fits(at.with_z(z))).count();
        // As deep in the ladder as the wall behind it and its rungs allow.
        let depths = [0.5, 2.0, 6.0].into_iter().filter(|&depth| depth < 1.0 || depth < 0.75 * thickness);
        let at = depths.map(|depth| face - normal * depth).max_by_key(room).filter(|at| room(at) >= 3)?;
        let is_broad = thickness <= ladder.size().truncate().min_element() + 2.0 * SPACING;
        is_broad.then(|| Climb { normal, line: Aabb::new(at.with_z(reach.min.z), at.with_z(reach.max.z)) })
    };
    Side::ALL.into_iter().filter_map(|side| on_side(side.heading())).collect()
}

/// Groups places by their height, keeping their order and no more than `most` of each.
fn by_floor<T>(places: impl IntoIterator<Item = T>, most: usize, position: impl Fn(&T) -> Vec3) -> Vec<Vec<T>> {
    let mut floors: Vec<Vec<T>> = Vec::new();
    for place in places {
        match floors.iter_mut().find(|floor| (position(&floor[0]).z - position(&place).z).abs() <= SAME_FLOOR) {
            Some(floor)
                if floor.len() < most
                    && floor.iter().all(|other| position(other).distance(position(&place)) > SPACING) =>
            {
                floor.push(place)
            }
            Some(_) => {}
            None => floors.push(vec![place]),
        }
    }
    floors
}

impl Climb {
    fn entries(&self, terrain: &Terrain<'_>, grid: &Grid, fresh: Range<CellId>) -> Vec<Vec<CellId>> {
        let below = terrain.profile.jump_height() + terrain.profile.scramble();
        let around =
            Aabb::new(self.line.min - Vec3::new(72.0, 72.0, below), self.line.max + Vec3::new(72.0, 72.0, 48.0));
        let is_fit =
            |cell: &CellId| fresh.contains(cell) && !grid[*cell].footing.intersects(Footing::GATE | Footing::HARMFUL);
        let mut cells: Vec<CellId> = grid.within(around).filter(is_fit).collect();
        // Squarely in front, and not touching it yet.
        let effort = |cell: &CellId| {
            let offset = flat(grid[*cell].origin - self.line.min);
            let touches = grid[*cell].footing.contains(Footing::AWKWARD);
            offset.length() + offset.reject_from_normalized(self.normal).length() + f32::from(touches) * 64.0
        };
        cells.sort_by(|a, b| effort(a).total_cmp(&effort(b)));
        by_floor(cells, MOST_ENTRIES, |&cell| grid[cell].origin)
    }

    fn exits(&self, terrain: &Terrain<'_>) -> Vec<Vec<Exit>> {
        let walker = terrain.walker(None, true);
        // A climber who comes off the top is carried a little higher.
        let rungs =
            (0_u16..).map(|rung| self.line.min.z + f32::from(rung) * 8.0).take_while(|&z| z < self.line.max.z + 32.0);
        let rungs: Vec<Vec3> = rungs.map(|z| self.line.min.with_z(z)).filter(|&rung| walker.fits(rung)).collect();
        let exit = |(reach, turn, rung): (f32, f32, Vec3)| {
            let out = walker.sweep(rung, rung + Quat::from_rotation_z(turn) * -self.normal * reach);
            let landing = terrain.fall(&walker, out.end).ok().filter(|_| out.fraction > 0.4)?;
            (rung.z - landing.z < reach).then_some(Exit { height: rung.z, landing })
        };
        let ways = [40.0, 80.0].into_iter().flat_map(|reach| EXIT_TURNS.map(|turn| (reach, turn)));
        let tries = ways.flat_map(|(reach, turn)| rungs.iter().map(move |&rung| (reach, turn, rung)));
        by_floor(tries.filter_map(exit), MOST_EXITS, |exit| exit.landing)
    }

    /// The first way from one floor to another that works.
    fn between(&self, terrain: &Terrain<'_>, grid: &Grid, entries: &[CellId], exits: &[Exit]) -> Option<Hop> {
        let is_up = exits[0].landing.z > grid[entries[0]].origin.z;
        let normal = self.normal;
        let mounts = entries.iter().flat_map(|&cell| {
            let origin = grid[cell].origin;
            let grip = self.line.nearest(if is_up { origin } else { origin - Vec3::Z * SPACING });
            let mount = Stage { pace: if is_up { 1.0 } else { 0.4 }, ..Action::Mount { normal }.at(grip) };
            let jump = Action::Jump { heading: flat(grip - origin).normalize_or(-normal) }.at(origin);
            [vec![mount], vec![Stage { crouch: true, ..mount }], vec![jump, mount]]
                .map(|stages| Plan::new(LinkKind::Ladder, cell, stages))
        });
        let mounted = mounts.filter(|plan| plan.start(terrain, grid, |_| {}).is_some()).take(3);
        mounted.flat_map(|plan| exits.iter().map(move |&exit| (plan.clone(), exit))).find_map(|(plan, exit)| {
            let leave = |(above, crouch, leaps): (f32, bool, bool)| {
                let top = self.line.min.with_z(exit.height + above);
                let scale = Stage { rising: is_up, crouch, ..Action::Scale { normal }.at(top) };
                let leap = leaps.then(|| Action::Jump { heading: -normal }.at(top + normal * 64.0));
                let stages = leap.into_iter().chain([Stage { crouch, ..Action::Land.at(exit.landing) }]);
                let plan = stages.fold(plan.then(scale), |plan, stage| plan.then(stage));
                let hop = Hop::known(terrain, grid, plan, true)?;
                ((hop.to.z - exit.landing.z).abs() <= SAME_FLOOR).then_some(hop)
            };
            [(0.0, false, false), (16.0, false, false), (0.0, true, false), (16.0, false, true), (40.0, false, true)]
                .into_iter()
                .find_map(leave)
        })
    }
}
