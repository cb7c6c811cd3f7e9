//! Trying a course from a standing start, and making a link of one that works.

use fragmind_movement::{Body, Machinery, liquid_depth};
use fragmind_world::{Aabb, Hit, Vec3};

use super::terrain::Terrain;
use crate::LinkKind;
use crate::course::{Action, Pilot, Stage};
use crate::graph::{Course, Link, Passage};
use crate::grid::{Cell, CellId, Footing, Grid};
use crate::trial::{FINE_TICK, Trial};

/// The longest tick that bots are run at.
pub(super) const COARSE_TICK: f32 = 0.05;
/// No course takes longer, in seconds.
pub(super) const LONGEST_COURSE: f32 = 40.0;
/// The detour that is worth saving a point of health.
const SECONDS_PER_DAMAGE: f32 = 0.15;
/// What lining up for a course costs, in seconds.
const LINING_UP: f32 = 0.25;

/// A course that has not been proven yet.
#[derive(Clone, Debug)]
pub(super) struct Plan {
    pub kind: LinkKind,
    pub start: CellId,
    pub stages: Vec<Stage>,
    /// The level's time at the start, which places the movers that never rest.
    pub clock: f32,
    /// See [`Course::patience`].
    pub patience: f32,
    tick: f32,
    pub fetches: Option<Aabb>,
}

/// How a plan ended.
pub(super) struct Flown {
    pub body: Body,
    pub seconds: f32,
    pub damage: f32,
    pub machinery: Machinery,
}

impl Plan {
    pub fn new(kind: LinkKind, start: CellId, stages: Vec<Stage>) -> Self {
        Self { kind, start, stages, clock: 0.0, patience: 0.0, tick: COARSE_TICK, fetches: None }
    }

    /// See the fields of these names.
    pub fn waiting(self, clock: f32, patience: f32) -> Self {
        Self { clock, patience, ..self }
    }

    /// See [`Course::fetches`].
    pub fn fetching(self, spot: Aabb) -> Self {
        Self { fetches: Some(spot), ..self }
    }

    pub fn then(&self, stage: Stage) -> Self {
        Self { stages: [&self.stages[..], &[stage]].concat(), ..self.clone() }
    }

    /// Flies the stages and stops at once, wherever the body is. `watch` sees it after every step.
    pub fn start<'a>(&self, terrain: &Terrain<'a>, grid: &Grid, watch: impl FnMut(&Body)) -> Option<Trial<'a>> {
        let mut trial = terrain.trial(&grid[self.start], self.clock, self.tick);
        self.stages.iter().filter_map(Stage::key).for_each(|(_, trigger)| trial.machinery.arm(trigger));
        let limit = if self.patience > 0.0 || self.kind == LinkKind::Ladder { LONGEST_COURSE } else { 12.0 };
        trial.fly(Pilot::new(&trial.body), &self.stages, limit, watch).map(|()| trial)
    }

    /// Flies the stages and comes to a halt, on something that will still be there.
    pub fn fly(&self, terrain: &Terrain<'_>, grid: &Grid, watch: impl FnMut(&Body)) -> Option<Flown> {
        let mut trial = self.start(terrain, grid, watch)?;
        trial.settle()?;
        let is_carried = matches!(trial.body.ground, Some(Hit::Mover(id)) if terrain.is_restless(id));
        (!is_carried).then_some(Flown {
            body: trial.body,
            seconds: trial.seconds,
            damage: trial.damage,
            machinery: trial.machinery,
        })
    }

    /// The link for a course that works alike with long ticks and with short ones, and ends on the grid.
    pub fn prove(mut self, terrain: &Terrain<'_>, grid: &Grid) -> Option<Link> {
        let mut fly = |tick: f32| {
            self.tick = tick;
            let mut to_touch = self.fetches;
            let flown =
                self.fly(terrain, grid, |body| to_touch = to_touch.filter(|spot| !spot.contains(body.origin)))?;
            // Landing against a shut door is not being in its doorway.
            let is_open = |&cell: &CellId| grid[cell].gate().is_none_or(|door| flown.machinery.is_set_off(door));
            grid.locate(flown.body.origin, 64.0)
                .filter(|cell| to_touch.is_none() && is_open(cell))
                .map(|cell| (flown, cell))
        };
        let ((flown, end), (_, other_end)) = (fly(COARSE_TICK)?, fly(FINE_TICK)?);
        let (start, end) = (&grid[self.start], &grid[end]);
        if !grid.can_walk(other_end, grid[other_end].origin, end.origin) {
            return None;
        }
        let waiting = if matches!(self.kind, LinkKind::Platform | LinkKind::Timed) { self.patience / 2.0 } else { 0.0 };
        Some(Link {
            kind: self.kind,
            from: start.area,
            to: end.area,
            start: start.origin,
            end: end.origin,
            cost: flown.seconds + LINING_UP + waiting + flown.damage * SECONDS_PER_DAMAGE,
            passage: Passage::Course(Course {
                stages: self.stages,
                seconds: flown.seconds,
                damage: flown.damage,
                patience: self.patience,
                fetches: self.fetches,
            }),
        })
    }
}

impl<'a> Terrain<'a> {
    /// A player who stands in `cell`. If that is in a doorway, the door is open.
    pub fn trial(&self, cell: &Cell, clock: f32, tick: f32) -> Trial<'a> {
        let mut machinery = Machinery::new(self.level, clock.into());
        for (id, mover) in (0..).zip(&self.level.movers) {
            if Some(mover.leader) == cell.gate() && mover.kind.is_gate() {
                machinery.place(self.level, id, 1.0, true);
            }
        }
        let crouched = cell.footing.contains(Footing::CROUCH);
        let (depth, liquid) = liquid_depth(cell.origin, crouched, self.profile, &machinery.scene(self.level));
        let ground = (!cell.footing.contains(Footing::AFLOAT)).then_some(Hit::World);
        Trial::new(
            self.level,
            self.game,
            machinery,
            Body { ground, crouched, depth, liquid, ..Body::at(cell.origin) },
            tick,
        )
    }

    /// Whether a player can walk from a standstill in one cell to the next.
    pub fn can_walk(&self, from: &Cell, to: &Cell) -> bool {
        let mut trial = self.trial(from, 0.0, FINE_TICK);
        let walk =
            Stage { crouch: (from.footing | to.footing).contains(Footing::CROUCH), ..Action::Walk.at(to.origin) };
        trial.fly(Pilot::new(&trial.body), &[walk], 1.0, |_| {}).is_some()
    }

    /// Where a player who appears at `origin` and presses nothing comes to rest.
    pub fn landing_from(&self, origin: Vec3) -> Option<Vec3> {
        let mut trial =
            Trial::new(self.level, self.game, Machinery::new(self.level, 0.0), Body::at(origin), COARSE_TICK);
        trial.fly(Pilot::in_flight(&trial.body), &[Action::Land.at(origin).coasting()], 12.0, |_| {})?;
        trial.settle()?;
        self.resting_place(&trial.body)
    }

    /// The place on the floor or at the surface for a body that has landed or splashed down.
    pub fn resting_place(&self, body: &Body) -> Option<Vec3> {
        if !body.is_swimming() {
            return Some(body.origin);
        }
        let walker = self.walker(None, body.crouched);
        self.fall(&walker, walker.sweep(body.origin, body.origin + Vec3::Z * 96.0).end).ok()
    }
}
