//! Sweeping a box or a capsule against one triangle, which is solid from both sides.

use glam::Vec3;

use super::{Capsule, Sweep};
use crate::Aabb;

/// A triangle is this much larger on every side, so that no ray slips between two.
const PADDING: f32 = 1.0 / 64.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Triangle(pub [Vec3; 3]);

/// How a moving shape meets a triangle.
#[derive(Clone, Copy, Debug)]
pub(super) enum Contact {
    Enters { fraction: f32, normal: Vec3 },
    StartsInside { gets_out: bool },
}

impl Triangle {
    pub fn bounds(self) -> Aabb {
        Aabb::around(self.0)
    }

    /// Returns the unit normal of the side from which the corners run anticlockwise, or zero if
    /// there is no area.
    #[inline]
    pub fn normal(self) -> Vec3 {
        let [a, b, c] = self.0;
        (b - a).cross(c - a).normalize_or_zero()
    }

    /// Moves the triangle so that `origin` is at zero, where rounding does the least harm.
    #[inline]
    pub fn relative_to(self, origin: Vec3) -> Self {
        Self(self.0.map(|corner| corner - origin))
    }

    #[inline]
    fn edges(self) -> [(Vec3, Vec3); 3] {
        let [a, b, c] = self.0;
        [(a, b), (b, c), (c, a)]
    }

    /// Moves a box from zero by `travel`. This is the separating axis test, with each axis standing
    /// for two planes of a brush.
    pub fn sweep_box(self, half_size: Vec3, travel: Vec3) -> Option<Contact> {
        /// An edge that nearly follows an axis of the box adds no axis of its own.
        const MIN_SINE_SQUARED: f32 = 1e-6;

        let mut clip = PathClip::new(self, half_size, travel);
        clip.add_axis(self.normal())?;
        for axis in Vec3::AXES {
            clip.add_axis(axis)?;
        }
        for (from, to) in self.edges() {
            let edge = to - from;
            for axis in Vec3::AXES {
                let across = edge.cross(axis);
                if across.length_squared() > MIN_SINE_SQUARED * edge.length_squared() {
                    clip.add_axis(across.normalize())?;
                }
            }
        }
        clip.contact()
    }

    /// Moves a capsule from zero by `travel`, by conservative advancement: the gap between two
    /// convex shapes never closes faster than it does at present, so each step is safe.
    pub fn sweep_capsule(self, capsule: Capsule, travel: Vec3) -> Option<Contact> {
        /// The capsule is stopped a skin short only if it would go on to get this near. So it does
        /// not catch on the seams of the floor that it slides over.
        const CONTACT_GAP: f32 = Sweep::SKIN / 2.0;
        const GAP_TOLERANCE: f32 = 1.1;
        /// A capsule that is in contact already may lose this share of the gap to rounding.
        const MAX_CREEP: f32 = 0.05;
        const MAX_STEPS: usize = 16;

        let face_normal = self.normal();
        if self.stays_clear_of_plane(face_normal, capsule, travel) {
            return None;
        }
        let offset_at = |fraction: f32| {
            self.relative_to(travel * fraction)
                .offset_to_axis(face_normal, capsule.half_axis)
        };
        let mut fraction = 0.0;
        let mut stop = None;
        for step in 1..=MAX_STEPS {
            let (normal, distance) = offset_at(fraction).normalize_and_length();
            let gap = distance - capsule.radius;
            if step == 1 && gap <= 0.0 {
                let gets_out = offset_at(1.0).length() > capsule.radius;
                return Some(Contact::StartsInside { gets_out });
            }
            let closing_rate = -normal.dot(travel);
            let least_gap_ahead = gap - closing_rate * (1.0 - fraction);
            if least_gap_ahead >= CONTACT_GAP.min(gap * (1.0 - MAX_CREEP)) {
                return None;
            }
            if gap <= GAP_TOLERANCE * Sweep::SKIN || step == MAX_STEPS {
                stop.get_or_insert(Contact::Enters { fraction, normal });
            }
            if gap <= GAP_TOLERANCE * CONTACT_GAP {
                break;
            }
            let next_gap = if stop.is_some() {
                CONTACT_GAP
            } else {
                Sweep::SKIN
            };
            fraction += (gap - next_gap) / closing_rate;
        }
        stop
    }

    #[inline]
    fn stays_clear_of_plane(self, normal: Vec3, capsule: Capsule, travel: Vec3) -> bool {
        let reach = capsule.radius + capsule.half_axis * normal.z.abs() + Sweep::SKIN / 2.0;
        let start_height = -normal.dot(self.0[0]);
        let end_height = start_height + normal.dot(travel);
        start_height.min(end_height) > reach || start_height.max(end_height) < -reach
    }

    /// Returns the shortest vector from the triangle to a vertical line through zero.
    fn offset_to_axis(self, normal: Vec3, half_axis: f32) -> Vec3 {
        let centre_height = -normal.dot(self.0[0]);
        let nearest_z = if normal.z == 0.0 {
            0.0
        } else {
            (-centre_height / normal.z).clamp(-half_axis, half_axis)
        };
        if self.is_over_face(normal, Vec3::Z * nearest_z) {
            return normal * (centre_height + normal.z * nearest_z);
        }
        let [a, b, c] = self
            .edges()
            .map(|(from, to)| offset_from_edge_to_axis(from, to, half_axis));
        shorter(a, shorter(b, c))
    }

    #[inline]
    fn is_over_face(self, normal: Vec3, point: Vec3) -> bool {
        self.edges()
            .iter()
            .all(|&(from, to)| (to - from).cross(point - from).dot(normal) >= 0.0)
    }
}

#[inline]
fn shorter(a: Vec3, b: Vec3) -> Vec3 {
    if a.length_squared() <= b.length_squared() {
        a
    } else {
        b
    }
}

/// Returns the shortest vector from an edge to a vertical line through zero.
#[inline]
fn offset_from_edge_to_axis(from: Vec3, to: Vec3, half_axis: f32) -> Vec3 {
    let edge = to - from;
    let plan_length_squared = edge.truncate().length_squared().max(f32::MIN_POSITIVE);
    let share_nearest_in_plan = -from.truncate().dot(edge.truncate()) / plan_length_squared;
    let nearest_in_plan = from + edge * share_nearest_in_plan.clamp(0.0, 1.0);
    let on_axis = Vec3::Z * nearest_in_plan.z.clamp(-half_axis, half_axis);
    let share = (on_axis - from).dot(edge) / edge.length_squared();
    on_axis - (from + edge * share.clamp(0.0, 1.0))
}

/// What is left of a box's path after clipping it against some planes around a triangle.
struct PathClip {
    triangle: Triangle,
    half_size: Vec3,
    travel: Vec3,
    /// This stays negative if the box starts behind every plane.
    enter_fraction: f32,
    enter_normal: Vec3,
    leave_fraction: f32,
    gets_out: bool,
}

impl PathClip {
    #[inline]
    fn new(triangle: Triangle, half_size: Vec3, travel: Vec3) -> Self {
        Self {
            triangle,
            half_size,
            travel,
            enter_fraction: -1.0,
            enter_normal: Vec3::ZERO,
            leave_fraction: 1.0,
            gets_out: false,
        }
    }

    /// Returns `None` if the axis separates the triangle from the whole path.
    #[inline]
    fn add_axis(&mut self, axis: Vec3) -> Option<()> {
        let heights = Vec3::from(self.triangle.0.map(|corner| axis.dot(corner)));
        let extent = axis.abs().dot(self.half_size) + PADDING;
        self.add_plane(axis, -heights.max_element() - extent)?;
        self.add_plane(-axis, heights.min_element() - extent)
    }

    #[inline]
    fn add_plane(&mut self, normal: Vec3, start_height: f32) -> Option<()> {
        let descent = -normal.dot(self.travel);
        let end_height = start_height - descent;
        if start_height > 0.0 {
            if end_height >= Sweep::SKIN || descent <= 0.0 {
                return None;
            }
            let fraction = ((start_height - Sweep::SKIN) / descent).max(0.0);
            if fraction > self.enter_fraction {
                self.enter_fraction = fraction;
                self.enter_normal = normal;
            }
        } else if end_height > 0.0 {
            self.gets_out = true;
            self.leave_fraction = self.leave_fraction.min(start_height / descent);
        }
        Some(())
    }

    fn contact(&self) -> Option<Contact> {
        if self.enter_fraction < 0.0 {
            Some(Contact::StartsInside {
                gets_out: self.gets_out,
            })
        } else if self.enter_fraction < self.leave_fraction {
            Some(Contact::Enters {
                fraction: self.enter_fraction,
                normal: self.enter_normal,
            })
        } else {
            None
        }
    }
}
