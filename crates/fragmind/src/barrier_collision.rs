//! A level's collision with the host's barriers added.

use std::sync::{Arc, PoisonError, RwLock};

use fragmind_world::{Aabb, Collision as Geometry, Contents, Polygon, Sweep};

use crate::BarrierState;
use crate::engine::Vec3 as Point;
use crate::host_collision::stopped_short as stopped;

pub(crate) type Barriers = Arc<RwLock<Vec<(Aabb, BarrierState)>>>;

/// A level with the barriers that are not open. They change only between ticks.
pub(crate) struct Barred {
    pub level: Arc<dyn Geometry>,
    pub barriers: Barriers,
    /// Bots plan as if a door were open, but do not see or shoot through it.
    pub doors_stop_players: bool,
}

impl Geometry for Barred {
    fn bounds(&self) -> Aabb {
        self.level.bounds()
    }

    fn sweep(&self, from: Point, to: Point, hull: &Aabb, mask: Contents) -> Sweep {
        let mut nearest = self.level.sweep(from, to, hull, mask);
        let stops = |state| {
            mask.contains(Contents::SOLID)
                && (state == BarrierState::Blocked || self.doors_stop_players || *hull == Aabb::POINT)
        };
        for (bounds, _) in
            self.barriers.read().unwrap_or_else(PoisonError::into_inner).iter().filter(|&&(_, state)| stops(state))
        {
            // Whoever is inside one gets no normal, and so can walk out.
            if let Some((contact, normal)) = bounds.touched_by(hull).entry(from, to) {
                nearest.keep_nearer(stopped(from, to, contact, normal));
            }
        }
        nearest
    }

    fn contents(&self, point: Point, mask: Contents) -> Contents {
        self.level.contents(point, mask)
    }

    fn line_of_sight(&self, from: Point, to: Point) -> bool {
        let barriers = self.barriers.read().unwrap_or_else(PoisonError::into_inner);
        barriers.iter().all(|(bounds, _)| bounds.entry(from, to).is_none()) && self.level.line_of_sight(from, to)
    }

    fn player_boxes(&self) -> Option<[Point; 2]> {
        self.level.player_boxes()
    }

    fn polygons(&self) -> Vec<Polygon> {
        self.level.polygons()
    }
}
