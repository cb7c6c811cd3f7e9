//! Lifts, bobbing platforms and trains: getting on, and where one can get off.

use std::ops::Range;

use fragmind_movement::Pose;
use fragmind_world::{Aabb, Angles, Contents, Hit, Motion, Mover, MoverId, MoverKind, Slide, Vec3, flat};

use super::approach::run_up;
use super::hop::Hop;
use super::proof::Plan;
use super::switches::{self, Attempt};
use super::terrain::Terrain;
use crate::LinkKind;
use crate::course::{Action, Stage};
use crate::grid::{CellId, Footing, Grid, SPACING};
use crate::threads::gather;

/// Moments in its cycle at which boarding a restless mover is tried.
const PHASES: u8 = 24;
const MOST_BOARDINGS: usize = 3;
/// A rider sets off this far before the mover arrives.
const EARLY: f32 = 6.0;

/// One journey that a mover makes.
struct Ride<'a> {
    id: MoverId,
    mover: &'a Mover,
    from: Vec3,
    to: Vec3,
    /// Where a rider stands, relative to the mover.
    deck: Vec3,
    /// It does not rest where the journey starts, and has to be called there.
    is_called: bool,
    /// How long one may have to wait for it.
    cycle: f32,
}

/// The hops that start by boarding a mover from the `fresh` cells.
pub(super) fn hops(terrain: &Terrain<'_>, grid: &Grid, fresh: Range<CellId>) -> Vec<Hop> {
    let rides: Vec<Ride<'_>> =
        (0..).zip(&terrain.level.movers).flat_map(|(id, mover)| rides(terrain, grid, id, mover)).collect();
    let hops = |ride: &Ride<'_>| {
        let platforms = ride.platforms(terrain, grid, fresh.clone());
        let has_switches = !platforms.is_empty() && ride.mover.slide().is_some();
        let switches = if has_switches {
            switches::of(terrain, grid, ride.mover.leader, ride.from + ride.deck)
        } else {
            Vec::new()
        };
        let boardings = platforms.into_iter().filter_map(|cell| {
            ride.board(terrain, grid, cell).or_else(|| ride.board_by_switch(terrain, grid, cell, &switches))
        });
        boardings.take(MOST_BOARDINGS).flat_map(|aboard| ride.exits(terrain, grid, &aboard)).collect::<Vec<_>>()
    };
    gather(terrain.level, &rides, 1, hops)
}

fn rides<'a>(terrain: &Terrain<'_>, grid: &Grid, id: MoverId, mover: &'a Mover) -> Vec<Ride<'a>> {
    let journeys = match mover.motion {
        Motion::Slide(Slide { turn: None, rest, far, wait, .. })
            if matches!(mover.kind, MoverKind::Door | MoverKind::Lift) =>
        {
            [(rest, far), (far, rest)]
                .into_iter()
                .take(if wait.is_finite() && far.z < rest.z { 2 } else { 1 })
                .collect()
        }
        Motion::Bob { centre, swing, .. } if terrain.is_restless(id) => {
            vec![(centre - swing, centre + swing), (centre + swing, centre - swing)]
        }
        Motion::Train(ref stops) => {
            stops.iter().zip(stops.iter().cycle().skip(1)).map(|(stop, next)| (stop.position, next.position)).collect()
        }
        _ => return Vec::new(),
    };
    let cycle =
        mover.slide().map(|slide| 2.0 * slide.seconds + slide.wait.min(10.0) + 2.0).or(mover.cycle()).unwrap_or(0.0);
    let Some(deck) = deck(terrain, grid, id, mover) else { return Vec::new() };
    let journeys = journeys.into_iter().filter(|(from, to)| from.distance(*to) > terrain.profile.step_height);
    journeys
        .map(|(from, to)| Ride {
            id,
            mover,
            from,
            to,
            deck,
            is_called: mover.slide().is_some_and(|slide| slide.rest != from),
            cycle,
        })
        .collect()
}

/// The cells on a mover that rests also find the floor of a cage. Without any, its top is taken.
fn deck(terrain: &Terrain<'_>, grid: &Grid, id: MoverId, mover: &Mover) -> Option<Vec3> {
    let (shape, hull) = (mover.shape.bounds(), &terrain.profile.standing);
    let by_cells = mover.slide().and_then(|slide| {
        let bounds = shape.at(slide.rest);
        let is_aboard = |&cell: &CellId| grid[cell].footing.contains(Footing::DECK) && grid[cell].mover == id;
        let aboard = grid.within(bounds.touched_by(hull).grown(Vec3::ONE)).filter(is_aboard);
        grid.nearest_of(bounds.centre().with_z(bounds.max.z), aboard).map(|cell| grid[cell].origin - slide.rest)
    });
    by_cells.or_else(|| {
        let above = shape.centre().with_z(shape.max.z - hull.min.z + 1.0);
        let down = mover.shape.sweep(above, above.with_z(shape.min.z), hull, Contents::STOPS_PLAYERS);
        let is_roomy = mover.slide().is_none() || shape.size().truncate().min_element() >= 1.5 * SPACING;
        (is_roomy && down.normal.z >= terrain.profile.min_ground_normal).then_some(down.end)
    })
}

impl Ride<'_> {
    /// Cells to wait in, clear of the mover's path: nearest first, and spread around it.
    fn platforms(&self, terrain: &Terrain<'_>, grid: &Grid, fresh: Range<CellId>) -> Vec<CellId> {
        let at = |position: Vec3| Pose::at(self.mover, position).bounds.touched_by(&terrain.profile.standing);
        let path = at(self.from).union(at(self.to)).grown(Vec3::new(8.0, 8.0, 2.0));
        let deck = self.from + self.deck;
        let (reach, rise) = if self.mover.slide().is_some() { (3.0 * SPACING, 64.0) } else { (12.0 * SPACING, 256.0) };
        let around = at(self.from).grown(Vec3::splat(reach));
        let around = Aabb::new(around.min.with_z(deck.z - 60.0), around.max.with_z(deck.z + rise));
        let is_fit = |&cell: &CellId| {
            fresh.contains(&cell)
                && !path.contains(grid[cell].origin)
                && !grid[cell].footing.intersects(Footing::HARMFUL | Footing::GATE)
        };
        let mut cells: Vec<CellId> = grid.within(around).filter(is_fit).collect();
        cells.sort_by(|&a, &b| grid[a].origin.distance(deck).total_cmp(&grid[b].origin.distance(deck)));
        let mut chosen: Vec<CellId> = Vec::new();
        for cell in cells {
            if chosen.len() < 8
                && chosen.iter().all(|&other| grid[other].origin.distance(grid[cell].origin) > 5.0 * SPACING)
            {
                chosen.push(cell);
            }
        }
        chosen
    }

    /// A plan that gets aboard from `cell`, by walking or jumping, and is carried along.
    fn board(&self, terrain: &Terrain<'_>, grid: &Grid, cell: CellId) -> Option<Plan> {
        let board = Action::Board(self.id).at(self.deck);
        let (start, jump) = run_up(terrain, grid, cell, self.from + self.deck);
        let (kind, phases) =
            if self.mover.slide().is_some() { (LinkKind::Lift, 1) } else { (LinkKind::Platform, PHASES) };
        let near_start =
            |clock: &f32| Pose::of(self.mover, f64::from(clock + 0.5), 0.0).position.distance(self.from) < 192.0;
        let clocks = (0..phases).map(|phase| self.cycle * f32::from(phase) / f32::from(phases)).filter(near_start);
        [(cell, vec![board]), (start, vec![jump, board])].into_iter().find_map(|(start, stages)| {
            let plans = clocks.clone().map(|clock| Plan::new(kind, start, stages.clone()).waiting(clock, self.cycle));
            plans.into_iter().find(|plan| !self.is_called && self.sets_off(terrain, grid, plan))
        })
    }

    /// Whether the mover sets off at all is known long before a slow one has arrived.
    fn sets_off(&self, terrain: &Terrain<'_>, grid: &Grid, plan: &Plan) -> bool {
        let first_stretch = (3.0 * EARLY / self.from.distance(self.to)).max(0.1);
        let trial = plan.then(self.ride_until(first_stretch)).start(terrain, grid, |_| {});
        trial.is_some_and(|trial| trial.body.ground == Some(Hit::Mover(self.id)))
    }

    /// Like [`Self::board`], for a lift that needs a switch worked: from aboard, or beforehand.
    fn board_by_switch(
        &self,
        terrain: &Terrain<'_>,
        grid: &Grid,
        cell: CellId,
        switches: &[Vec<Attempt>],
    ) -> Option<Plan> {
        let (board, platform) = (Action::Board(self.id).at(self.deck), grid[cell].origin);
        let heading = (self.from - self.to).normalize();
        let wait = Action::Await { mover: self.id, until: self.from - heading * EARLY, heading }.at(platform);
        let plans = switches.iter().flatten().flat_map(|(start, work)| {
            let plan = |start: CellId, stages: [&[Stage]; 2]| {
                Plan::new(LinkKind::Lift, start, stages.concat()).waiting(0.0, self.cycle)
            };
            let is_near =
                grid.can_walk(*start, grid[*start].origin, platform) && grid[*start].origin.distance(platform) < 640.0;
            let then_wait = [Action::Walk.at(platform), wait, board];
            let (aboard, back) = ([board, Action::Walk.at(grid[*start].origin)], [&work[..], &[board]].concat());
            let from_aboard =
                (!self.is_called && grid[*start].footing.contains(Footing::DECK)).then(|| plan(cell, [&aboard, &back]));
            let in_time = (!self.is_called && is_near).then(|| plan(*start, [work, &[board]]));
            let called = (self.is_called && is_near).then(|| plan(*start, [work, &then_wait]));
            [from_aboard, in_time, called].into_iter().flatten()
        });
        plans.into_iter().find(|plan| self.sets_off(terrain, grid, plan))
    }

    fn ride_until(&self, share: f32) -> Stage {
        let heading = (self.to - self.from).normalize();
        Action::Ride { mover: self.id, until: self.from.lerp(self.to, share) - heading * EARLY, heading }.at(self.deck)
    }

    /// Steps and jumps off in every direction: at the end of the journey, and on the way if it is a long one.
    fn exits(&self, terrain: &Terrain<'_>, grid: &Grid, aboard: &Plan) -> Vec<Hop> {
        let stops = (self.from.distance(self.to) / 192.0).clamp(1.0, 6.0) as u8;
        let rim = self.mover.shape.bounds().touched_by(&terrain.profile.standing).grown(Vec3::Z);
        let mut hops = Vec::new();
        for share in (1..=stops).map(|stop| f32::from(stop) / f32::from(stops)) {
            let (riding, deck) = (aboard.then(self.ride_until(share)), self.from.lerp(self.to, share) + self.deck);
            for heading in (0..8_u8).map(|octant| Angles::level(f32::from(octant) * 45.0).heading()) {
                let outside = self.deck + heading * rim.size().length();
                let to_rim = rim
                    .entry(outside, self.deck)
                    .map_or(0.0, |(share, _)| flat(outside - self.deck).length() * (1.0 - share));
                let step_off = riding.then(Action::Land.at(deck + heading * (to_rim + 1.5 * SPACING)));
                let jump = riding.then(Action::Jump { heading }.at(deck + heading * (to_rim - 1.5 * SPACING).max(0.0)));
                for plan in [step_off, jump.then(Action::Land.at(deck + heading * (to_rim + 160.0)))] {
                    let has_travelled = |hop: &Hop| hop.to.distance(grid[hop.from].origin) > 2.0 * SPACING;
                    hops.extend(Hop::known(terrain, grid, plan, false).filter(has_travelled));
                }
            }
        }
        hops
    }
}
