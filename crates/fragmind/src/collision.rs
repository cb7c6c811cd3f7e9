//! A host's own collision, and its barriers, as the engine asks for them.

use std::sync::{Arc, PoisonError, RwLock};

use fragmind_world::{Aabb, Collision as Geometry, Contents, Polygon, Sweep};

use crate::engine::Vec3 as Point;
use crate::{BarrierState, Space, Vec3};

/// The geometry of a level that never moves, as your engine knows it. Leave players and [barriers](crate::Barrier) out.
pub trait Collision: Send + Sync {
    /// Moves an axis-aligned box, by its centre, and tells of the first thing that it meets. All of `half_size` is 0 for
    /// a ray.
    fn sweep(&self, from: Vec3, to: Vec3, half_size: Vec3) -> Option<Hit>;

    /// Whether one place can be seen from another.
    fn can_see(&self, from: Vec3, to: Vec3) -> bool {
        self.sweep(from, to, [0.0; 3]).is_none()
    }
}

/// What a sweep has met.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Hit {
    /// The box touches something on its way.
    Surface {
        /// The share of the way that is free, from 0 to 1.
        fraction: f32,
        /// Of the surface, pointing out of it.
        normal: Vec3,
    },
    /// The box overlaps something where it starts.
    Inside,
}

pub(crate) struct Hosted {
    pub collision: Arc<dyn Collision>,
    pub space: Space,
    pub bounds: Aabb,
}

impl Hosted {
    fn ask(&self, from: Point, to: Point, hull: &Aabb) -> Option<Hit> {
        let [from, to] = [from, to].map(|origin| self.space.outward(origin + hull.centre()));
        self.collision.sweep(from, to, self.space.outward(hull.size() / 2.0).map(f32::abs))
    }
}

impl Geometry for Hosted {
    fn bounds(&self) -> Aabb {
        self.bounds
    }

    fn sweep(&self, from: Point, to: Point, hull: &Aabb, mask: Contents) -> Sweep {
        // It looks a little further, so as to stop short of what lies just beyond.
        let (direction, length) = (to - from).normalize_and_length();
        let beyond = if length > 0.0 { to + direction * Sweep::SKIN } else { to };
        match mask.contains(Contents::SOLID).then(|| self.ask(from, beyond, hull)).flatten() {
            None => Sweep::clear(to),
            Some(Hit::Surface { fraction, normal }) => {
                let normal = self.space.inward(normal).normalize_or(-direction);
                stopped(from, to, fraction.max(0.0) * (length + Sweep::SKIN) / length, normal)
            }
            Some(Hit::Inside) if length > 0.0 && self.ask(to, to, hull) != Some(Hit::Inside) => {
                Sweep { starts_solid: true, ..Sweep::clear(to) }
            }
            Some(Hit::Inside) => Sweep {
                fraction: 0.0,
                hit: Some(fragmind_world::Hit::World),
                starts_solid: true,
                all_solid: true,
                ..Sweep::clear(from)
            },
        }
    }

    fn contents(&self, point: Point, mask: Contents) -> Contents {
        if self.overlaps(point, &Aabb::POINT, mask) { Contents::SOLID } else { Contents::empty() }
    }

    fn line_of_sight(&self, from: Point, to: Point) -> bool {
        self.collision.can_see(self.space.outward(from), self.space.outward(to))
    }
}

/// A sweep that would touch a surface at `contact` of its way, and stops a skin short of that.
fn stopped(from: Point, to: Point, contact: f32, normal: Point) -> Sweep {
    let approach = normal.dot(from - to);
    let fraction = (contact - Sweep::SKIN / approach).max(0.0);
    if approach <= 0.0 || fraction >= 1.0 {
        return Sweep::clear(to);
    }
    Sweep { fraction, normal, hit: Some(fragmind_world::Hit::World), ..Sweep::clear(from.lerp(to, fraction)) }
}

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
