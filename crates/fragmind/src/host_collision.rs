//! A host's own collision, and the adapter through which the engine asks it.

use std::sync::Arc;

use fragmind_world::{Aabb, Collider, Contents, Sweep};

use crate::{Space, Vec3, internal};

/// The geometry of a level, as your engine knows it. Leave players and [barriers](crate::Barrier)
/// out, and report any change with [`Bots::collision_changed`](crate::Bots::collision_changed).
pub trait Collision: Send + Sync {
    /// Moves an axis-aligned box, by its centre, and returns the first thing that it meets. For a
    /// ray, all of `half_size` is 0.
    fn sweep(&self, from: Vec3, to: Vec3, half_size: Vec3) -> Option<Hit>;

    /// Tells whether one place can be seen from another. By default it sweeps a ray.
    fn can_see(&self, from: Vec3, to: Vec3) -> bool {
        self.sweep(from, to, [0.0; 3]).is_none()
    }

    /// Gives your capsule sweep, if you have one: implement [`CapsuleCollision`] too, and return
    /// `Some(self)`. Without it, bots plan with the box around a capsule, which needs more room in
    /// a doorway that stands at an angle.
    fn capsules(&self) -> Option<&dyn CapsuleCollision> {
        None
    }
}

/// Your engine's capsule sweep, which [`Collision::capsules`] hands over.
pub trait CapsuleCollision {
    /// Moves an upright capsule, by its centre, and returns the first thing that it meets. `height`
    /// includes both round ends.
    fn sweep_capsule(&self, from: Vec3, to: Vec3, radius: f32, height: f32) -> Option<Hit>;
}

/// What a sweep has met.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Hit {
    /// The shape touches something on its way.
    Surface {
        /// This share of the way is free, from 0 to 1.
        fraction: f32,
        /// The normal points out of the surface.
        normal: Vec3,
    },
    /// The shape overlaps something where it starts.
    Inside,
}

pub(crate) struct CollisionAdapter {
    pub collision: Arc<dyn Collision>,
    pub space: Space,
    pub bounds: Aabb,
}

impl CollisionAdapter {
    fn sweep_in_host(
        &self,
        from: internal::Vec3,
        to: internal::Vec3,
        collider: &Collider,
    ) -> Option<Hit> {
        let hull = collider.bounds;
        let from = self.space.to_host(from + hull.centre());
        let to = self.space.to_host(to + hull.centre());
        if let Some(capsule) = collider.capsule()
            && let Some(collision) = self.collision.capsules()
        {
            let radius = self.space.length_to_host(capsule.radius);
            let height = self.space.length_to_host(hull.size().z);
            return collision.sweep_capsule(from, to, radius, height);
        }
        let half_size = self.space.to_host(hull.size() / 2.0).map(f32::abs);
        self.collision.sweep(from, to, half_size)
    }
}

impl fragmind_world::Collision for CollisionAdapter {
    fn bounds(&self) -> Aabb {
        self.bounds
    }

    fn sweeps_capsules(&self) -> bool {
        self.collision.capsules().is_some()
    }

    fn sweep_collider(
        &self,
        from: internal::Vec3,
        to: internal::Vec3,
        collider: &Collider,
        mask: Contents,
    ) -> Sweep {
        // All of a host's geometry is solid, so no other mask can meet any of it.
        if !mask.contains(Contents::SOLID) {
            return Sweep::clear(to);
        }
        // The host is asked about a slightly longer way, so as to stop short of what lies just
        // beyond.
        let (direction, length) = (to - from).normalize_and_length();
        let beyond = if length > 0.0 {
            to + direction * Sweep::SKIN
        } else {
            to
        };
        match self.sweep_in_host(from, beyond, collider) {
            None => Sweep::clear(to),
            Some(Hit::Surface { fraction, normal }) => {
                let normal = self.space.to_engine(normal).normalize_or(-direction);
                let contact = fraction.max(0.0) * (length + Sweep::SKIN) / length;
                stopped_short(from, to, contact, normal)
            }
            Some(Hit::Inside) => {
                let gets_out =
                    length > 0.0 && self.sweep_in_host(to, to, collider) != Some(Hit::Inside);
                if gets_out {
                    return Sweep {
                        starts_solid: true,
                        ..Sweep::clear(to)
                    };
                }
                Sweep::stuck(from)
            }
        }
    }

    fn contents(&self, point: internal::Vec3, mask: Contents) -> Contents {
        if self.overlaps(point, &Aabb::POINT, mask) {
            Contents::SOLID
        } else {
            Contents::empty()
        }
    }

    fn line_of_sight(&self, from: internal::Vec3, to: internal::Vec3) -> bool {
        self.collision
            .can_see(self.space.to_host(from), self.space.to_host(to))
    }
}

/// Returns a sweep that would touch a surface at the share `contact` of its way, and so stops a
/// skin's width short of that.
fn stopped_short(
    from: internal::Vec3,
    to: internal::Vec3,
    contact: f32,
    normal: internal::Vec3,
) -> Sweep {
    let approach = normal.dot(from - to);
    let fraction = (contact - Sweep::SKIN / approach).max(0.0);
    if approach <= 0.0 || fraction >= 1.0 {
        return Sweep::clear(to);
    }
    Sweep {
        fraction,
        normal,
        hit: Some(internal::Hit::World),
        ..Sweep::clear(from.lerp(to, fraction))
    }
}
