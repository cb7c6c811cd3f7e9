//! The buttons, triggers, keys and shootable parts that set a mover off, and how to work each.

use fragmind_world::{Aabb, Collision, Contents, Hit, MoverId, Switch, Trigger, TriggerId, Vec3};

use super::level_query::LevelQuery;
use super::run_up::standing_jump;
use crate::grid::{CELL_SIZE, Grid};
use crate::ids::CellId;
use crate::traversal::{Action, KeyPickup, TraversalStep};

/// Where to start, and what to do from there, to work a switch.
pub(super) struct SwitchAttempt {
    pub start: CellId,
    pub steps: Vec<TraversalStep>,
}

/// Lists the attempts to set off the movers that `leader` leads with a single switch. For each
/// switch, those nearest to `preferred_place` come first.
pub(super) fn find(
    query: &LevelQuery<'_>,
    grid: &Grid,
    leader: MoverId,
    preferred_place: Vec3,
) -> Vec<SwitchAttempt> {
    let planner = SwitchPlanner {
        query,
        grid,
        preferred_place,
    };
    let ways = query.level.ways_to_activate(leader);
    let single_switches = ways.iter().filter(|way| way.len() == 1);
    single_switches
        .flat_map(|way| planner.attempts(way[0], Some(leader)))
        .collect()
}

pub(super) struct SwitchPlanner<'a> {
    pub query: &'a LevelQuery<'a>,
    pub grid: &'a Grid,
    /// Of the places to work a switch from, those nearest to this are tried first.
    pub preferred_place: Vec3,
}

impl SwitchPlanner<'_> {
    /// Returns the attempts to try in turn. The last switch of a sequence `sets_off` a mover, which
    /// shows that it has worked.
    pub fn attempts(&self, switch: Switch, sets_off: Option<MoverId>) -> Vec<SwitchAttempt> {
        match switch {
            Switch::Mover(id) => self.at_mover(id),
            Switch::Trigger(id) => self.at_trigger(id, sets_off),
        }
    }

    fn at_mover(&self, id: MoverId) -> Vec<SwitchAttempt> {
        let mover = &self.query.level.movers[usize::from(id)];
        let bounds = self.query.resting_bounds(id);
        if mover.usable {
            self.by_using(bounds, id)
        } else if mover.shootable {
            self.by_shooting(bounds, id)
        } else {
            self.by_pushing(bounds, id)
        }
    }

    fn at_trigger(&self, id: TriggerId, sets_off: Option<MoverId>) -> Vec<SwitchAttempt> {
        let triggers = &self.query.level.triggers;
        let trigger = &triggers[usize::from(id)];
        let key_bit = trigger.required_key;
        if key_bit != 0 {
            let key_givers = (0..)
                .zip(triggers)
                .filter(|(_, giver)| giver.given_key() & key_bit != 0);
            let at_key = |(trigger, giver): (TriggerId, &Trigger)| {
                self.by_taking_key(giver.volume.bounds, KeyPickup { key_bit, trigger })
            };
            return key_givers.flat_map(at_key).collect();
        }
        match sets_off {
            Some(mover) => self.by_pushing(trigger.volume.bounds, mover),
            None => self.by_entering(trigger),
        }
    }

    fn by_entering(&self, trigger: &Trigger) -> Vec<SwitchAttempt> {
        const MAX_PLACES: usize = 3;

        let attempt = |start: CellId| SwitchAttempt {
            start,
            steps: vec![Action::Walk.with_target(self.grid[start].origin)],
        };
        let bounds = trigger.volume.bounds;
        let cells = self
            .safe_cells(self.query.touching_origins(bounds), bounds.centre())
            .into_iter();
        let inside = cells.filter(|&cell| {
            trigger
                .volume
                .touches(self.grid[cell].origin, &self.query.profile.standing)
        });
        inside.take(MAX_PLACES).map(attempt).collect()
    }

    /// Walks into `bounds` from a few places, and failing that jumps into it.
    fn by_pushing(&self, bounds: Aabb, mover: MoverId) -> Vec<SwitchAttempt> {
        const MAX_PLACES: usize = 6;

        let push = Action::Push(mover).with_target(bounds.centre());
        let cells = self
            .cells_beside(bounds, bounds.centre())
            .into_iter()
            .step_by(2)
            .take(MAX_PLACES);
        let walking = cells.clone().map(|start| SwitchAttempt {
            start,
            steps: vec![push],
        });
        let jumping = cells.map(|start| {
            let jump = standing_jump(self.grid[start].origin, push.target);
            SwitchAttempt {
                start,
                steps: vec![jump, push],
            }
        });
        walking.chain(jumping).collect()
    }

    fn by_using(&self, bounds: Aabb, mover: MoverId) -> Vec<SwitchAttempt> {
        const MAX_PLACES: usize = 12;
        /// The best place is this fraction of the way from the switch to the preferred place.
        const STAND_OFF_FRACTION: f32 = 0.25;

        let best_place = bounds
            .nearest(self.preferred_place)
            .lerp(self.preferred_place, STAND_OFF_FRACTION);
        let cells = self
            .cells_beside(bounds, best_place)
            .into_iter()
            .step_by(2)
            .take(MAX_PLACES);
        self.standing_in(cells, Action::Use(mover).with_target(bounds.centre()))
    }

    fn by_shooting(&self, bounds: Aabb, mover: MoverId) -> Vec<SwitchAttempt> {
        const MAX_RANGE: f32 = 640.0;
        const MAX_SIGHT_TESTS: usize = 4096;
        /// The very nearest places serve in a duct or a corner, and a spread of others in the open.
        const NEAREST_PLACES: usize = 3;
        const SPREAD_INTERVAL: usize = 24;
        const MAX_PLACES: usize = 14;

        let scene = self.query.scene(None);
        let target = bounds.centre();
        let has_clear_shot = |&cell: &CellId| {
            let eye = self
                .query
                .profile
                .eye(self.grid[cell].origin, self.grid[cell].needs_crouch());
            scene.sweep(eye, target, &Aabb::POINT, Contents::SOLID).hit == Some(Hit::Mover(mover))
        };
        let region = Aabb::around([self.preferred_place, target]).grown(Vec3::splat(MAX_RANGE));
        let cells = self
            .safe_cells(region, self.preferred_place)
            .into_iter()
            .take(MAX_SIGHT_TESTS)
            .filter(has_clear_shot)
            .enumerate()
            .filter(|&(index, _)| index < NEAREST_PLACES || index % SPREAD_INTERVAL == 0)
            .map(|(_, cell)| cell)
            .take(MAX_PLACES);
        self.standing_in(cells, Action::Shoot(mover).with_target(target))
    }

    fn by_taking_key(&self, bounds: Aabb, key: KeyPickup) -> Vec<SwitchAttempt> {
        const MAX_PLACES: usize = 3;

        let attempt = |start: CellId| SwitchAttempt {
            start,
            steps: vec![Action::TakeKey(key).with_target(self.grid[start].origin)],
        };
        let cells = self
            .safe_cells(bounds, bounds.centre())
            .into_iter()
            .take(MAX_PLACES);
        cells.map(attempt).collect()
    }

    /// Takes `step` in each of `cells`, crouched where the cell requires it.
    fn standing_in(
        &self,
        cells: impl Iterator<Item = CellId>,
        step: TraversalStep,
    ) -> Vec<SwitchAttempt> {
        let attempt = |start: CellId| SwitchAttempt {
            start,
            steps: vec![step.with_crouch(self.grid[start].needs_crouch())],
        };
        cells.map(attempt).collect()
    }

    /// Returns the safe cells within reach of `bounds`, the nearest to `best_place` first.
    fn cells_beside(&self, bounds: Aabb, best_place: Vec3) -> Vec<CellId> {
        const REACH: Vec3 = Vec3::new(2.0 * CELL_SIZE, 2.0 * CELL_SIZE, 3.0 * CELL_SIZE);

        self.safe_cells(self.query.touching_origins(bounds).grown(REACH), best_place)
    }

    /// Returns the safe cells in `region`, the nearest to `best_place` first.
    fn safe_cells(&self, region: Aabb, best_place: Vec3) -> Vec<CellId> {
        let cells = self
            .grid
            .cells_within(region)
            .filter(|&cell| self.grid[cell].is_safe_to_wait_in());
        self.grid.sorted_by_distance(best_place, cells)
    }
}
