//! The buttons, triggers, keys and shootable parts that set a mover off, and how to work each.

use fragmind_world::{Aabb, Collision, Contents, Hit, MoverId, MoverKind, Vec3};

use super::level_query::{LevelQuery, moves_group};
use super::run_up::standing_jump;
use crate::grid::{CELL_SIZE, Grid};
use crate::ids::CellId;
use crate::traversal::{Action, KeyPickup, TraversalStep};

/// Something that sets a mover off.
pub(super) struct Switch {
    /// The attempts to try in turn.
    pub attempts: Vec<SwitchAttempt>,
}

/// Where to start, and what to do from there, to work a switch.
pub(super) struct SwitchAttempt {
    pub start: CellId,
    pub steps: Vec<TraversalStep>,
}

/// Returns the switches of the movers that `leader` leads. Where there is a choice of places to
/// work one from, those nearest to `preferred_place` come first.
pub(super) fn find(
    query: &LevelQuery<'_>,
    grid: &Grid,
    leader: MoverId,
    preferred_place: Vec3,
) -> Vec<Switch> {
    let level = query.level;
    let planner = SwitchPlanner {
        query,
        grid,
        preferred_place,
    };
    let sets_off_group = |actions: &[fragmind_world::Action]| {
        actions
            .iter()
            .any(|action| moves_group(level, &action.effect, leader))
    };

    let mut switches = Vec::new();
    for (id, mover) in (0..).zip(&level.movers) {
        let is_switch =
            mover.slide().is_some() && (mover.leader == leader || sets_off_group(&mover.actions));
        if !is_switch {
            continue;
        }
        let bounds = query.resting_bounds(id);
        if mover.usable {
            switches.push(planner.by_using(bounds, id));
        } else if mover.shootable {
            switches.push(planner.by_shooting(bounds, id));
        } else if mover.kind == MoverKind::Button {
            switches.push(planner.by_pushing(bounds, id));
        }
    }
    for trigger in level
        .triggers
        .iter()
        .filter(|trigger| sets_off_group(&trigger.actions))
    {
        if trigger.required_key == 0 {
            switches.push(planner.by_pushing(trigger.volume.bounds, leader));
            continue;
        }
        for (id, key_giver) in (0..).zip(&level.triggers) {
            if key_giver.given_key() & trigger.required_key != 0 {
                let key = KeyPickup {
                    key_bit: trigger.required_key,
                    trigger: id,
                };
                switches.push(planner.by_taking_key(key_giver.volume.bounds, key));
            }
        }
    }
    switches
}

struct SwitchPlanner<'a> {
    query: &'a LevelQuery<'a>,
    grid: &'a Grid,
    preferred_place: Vec3,
}

impl SwitchPlanner<'_> {
    /// Walks into `bounds` from a few places, and failing that jumps into it.
    fn by_pushing(&self, bounds: Aabb, mover: MoverId) -> Switch {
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
        Switch {
            attempts: walking.chain(jumping).collect(),
        }
    }

    fn by_using(&self, bounds: Aabb, mover: MoverId) -> Switch {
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

    fn by_shooting(&self, bounds: Aabb, mover: MoverId) -> Switch {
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

    fn by_taking_key(&self, bounds: Aabb, key: KeyPickup) -> Switch {
        const MAX_PLACES: usize = 3;

        let attempt = |start: CellId| SwitchAttempt {
            start,
            steps: vec![Action::TakeKey(key).with_target(self.grid[start].origin)],
        };
        let cells = self
            .safe_cells(bounds, bounds.centre())
            .into_iter()
            .take(MAX_PLACES);
        Switch {
            attempts: cells.map(attempt).collect(),
        }
    }

    /// Takes `step` in each of `cells`, crouched where the cell requires it.
    fn standing_in(&self, cells: impl Iterator<Item = CellId>, step: TraversalStep) -> Switch {
        let attempt = |start: CellId| SwitchAttempt {
            start,
            steps: vec![step.with_crouch(self.grid[start].needs_crouch())],
        };
        Switch {
            attempts: cells.map(attempt).collect(),
        }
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
