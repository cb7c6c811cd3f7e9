//! A level's collision with the host's barriers added.

use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard};

use fragmind_world::{Aabb, Collider, Collision, Contents, Level, Polygon, Sweep, Vec3};

use crate::BarrierState;
use crate::host_collision::stopped_short;

/// A barrier in fragmind's internal units.
#[derive(Clone, Copy)]
pub(crate) struct PlacedBarrier {
    pub bounds: Aabb,
    pub state: BarrierState,
}

impl PlacedBarrier {
    pub fn blocked_bounds(self) -> Option<Aabb> {
        (self.state == BarrierState::Blocked).then_some(self.bounds)
    }
}

/// A shared list of the barriers that are not open. It changes only between ticks.
#[derive(Clone, Default)]
pub(crate) struct ClosedBarriers(Arc<RwLock<Vec<PlacedBarrier>>>);

impl ClosedBarriers {
    pub fn replace(&self, barriers: impl Iterator<Item = PlacedBarrier>) {
        let mut list = self.0.write().unwrap_or_else(PoisonError::into_inner);
        list.clear();
        list.extend(barriers);
    }

    fn read(&self) -> RwLockReadGuard<'_, Vec<PlacedBarrier>> {
        self.0.read().unwrap_or_else(PoisonError::into_inner)
    }
}

pub(crate) struct BarrierCollision {
    level: Arc<dyn Collision>,
    barriers: ClosedBarriers,
    doors_stop_players: bool,
}

impl BarrierCollision {
    pub fn for_moving(level: &Level, barriers: &ClosedBarriers) -> Self {
        Self {
            level: Arc::clone(&level.collision),
            barriers: barriers.clone(),
            doors_stop_players: true,
        }
    }

    /// Bots plan as if a shut door were open, but do not see or shoot through it.
    pub fn for_planning(level: &Level, barriers: &ClosedBarriers) -> Self {
        Self {
            doors_stop_players: false,
            ..Self::for_moving(level, barriers)
        }
    }
}

impl Collision for BarrierCollision {
    fn bounds(&self) -> Aabb {
        self.level.bounds()
    }

    fn sweep_collider(&self, from: Vec3, to: Vec3, collider: &Collider, mask: Contents) -> Sweep {
        let hull = &collider.bounds;
        let mut nearest = self.level.sweep_collider(from, to, collider, mask);
        if !mask.contains(Contents::SOLID) {
            return nearest;
        }
        let is_stopped_by_doors = self.doors_stop_players || *hull == Aabb::POINT;
        for barrier in self.barriers.read().iter() {
            if barrier.state == BarrierState::Shut && !is_stopped_by_doors {
                continue;
            }
            // Whoever is inside a barrier gets no normal, and so can walk out.
            if let Some((fraction, normal)) = barrier.bounds.touched_by(hull).entry(from, to) {
                nearest.keep_nearer(stopped_short(from, to, fraction, normal));
            }
        }
        nearest
    }

    fn contents(&self, point: Vec3, mask: Contents) -> Contents {
        self.level.contents(point, mask)
    }

    fn line_of_sight(&self, from: Vec3, to: Vec3) -> bool {
        let meets_barrier = self
            .barriers
            .read()
            .iter()
            .any(|barrier| barrier.bounds.entry(from, to).is_some());
        !meets_barrier && self.level.line_of_sight(from, to)
    }

    fn player_boxes(&self) -> Option<[Vec3; 2]> {
        self.level.player_boxes()
    }

    fn polygons(&self) -> Vec<Polygon> {
        self.level.polygons()
    }
}
