//! Moves a body along its velocity: it slides along what it meets, and climbs steps.

use fragmind_world::{BodyShape, Collision, Vec3, flat};

use super::Timers;
use super::floor_sweep::{FloorSweep, STEP_HEIGHT_TOLERANCE};
use super::step::Step;

const MAX_CLIP_PLANES: usize = 5;
const MAX_SWEEPS: usize = 4;
/// Clipping overshoots by this factor, so that the velocity points slightly away from the plane.
const OVERCLIP: f32 = 1.001;
/// A velocity counts as entering a plane unless it leaves the plane at this speed or more.
const MIN_SEPARATION_SPEED: f32 = 0.1;
/// Two normals whose dot product is above this belong to the same plane.
const SAME_PLANE_COSINE: f32 = 0.99;

/// Whether gravity acts during a move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Gravity {
    On,
    Off,
}

/// Removes the part along `normal` from `velocity`.
pub(super) fn clip_velocity(velocity: Vec3, normal: Vec3) -> Vec3 {
    let along_normal = velocity.dot(normal);
    let removed = if along_normal < 0.0 {
        along_normal * OVERCLIP
    } else {
        along_normal / OVERCLIP
    };
    velocity - normal * removed
}

/// The two velocities of a slide, which differ under gravity and are always deflected together.
#[derive(Clone, Copy)]
struct Velocities {
    /// The body moves at this velocity during the step.
    mean: Vec3,
    /// The body has this velocity when the step is over.
    end: Vec3,
}

impl Velocities {
    fn clipped(self, normal: Vec3) -> Self {
        Self {
            mean: clip_velocity(self.mean, normal),
            end: clip_velocity(self.end, normal),
        }
    }

    fn projected_onto(self, direction: Vec3) -> Self {
        Self {
            mean: direction * direction.dot(self.mean),
            end: direction * direction.dot(self.end),
        }
    }

    fn enters(self, normal: Vec3) -> bool {
        self.mean.dot(normal) < MIN_SEPARATION_SPEED
    }

    /// Turns the velocities so that they enter none of `planes`. Returns `None` in a corner of
    /// three planes, where the body must stop.
    fn deflected(self, planes: &[Vec3]) -> Option<Self> {
        let Some(first) = planes.iter().position(|&normal| self.enters(normal)) else {
            return Some(self);
        };
        let mut deflected = self.clipped(planes[first]);
        for second in 0..planes.len() {
            if second == first || !deflected.enters(planes[second]) {
                continue;
            }
            deflected = deflected.clipped(planes[second]);
            let reenters_first = deflected.mean.dot(planes[first]) < 0.0;
            if reenters_first {
                let crease = planes[first].cross(planes[second]).normalize_or_zero();
                deflected = self.projected_onto(crease);
                let mut others =
                    (0..planes.len()).filter(|&third| third != first && third != second);
                if others.any(|third| deflected.enters(planes[third])) {
                    return None;
                }
            }
        }
        Some(deflected)
    }
}

/// The normals of the planes that a slide has met so far.
#[derive(Default)]
struct ClipPlanes {
    normals: [Vec3; MAX_CLIP_PLANES],
    count: usize,
}

impl ClipPlanes {
    fn normals(&self) -> &[Vec3] {
        &self.normals[..self.count]
    }

    fn is_full(&self) -> bool {
        self.count >= MAX_CLIP_PLANES
    }

    fn contains(&self, normal: Vec3) -> bool {
        self.normals()
            .iter()
            .any(|known| known.dot(normal) > SAME_PLANE_COSINE)
    }

    fn push(&mut self, normal: Vec3) {
        self.normals[self.count] = normal;
        self.count += 1;
    }
}

impl<C: Collision> Step<'_, C> {
    /// Turns the velocity along a plane without slowing it.
    pub fn follow_plane(&mut self, normal: Vec3) {
        if self.body.velocity.dot(normal) == 0.0 {
            return;
        }
        let direction = clip_velocity(self.body.velocity, normal).normalize_or_zero();
        self.body.velocity = direction * self.body.velocity.length();
    }

    /// Moves the body for the step's time, and returns whether anything was in the way.
    pub fn slide(&mut self, gravity: Gravity) -> bool {
        let mut velocities = self.slide_velocities(gravity);
        let unblocked_velocity = velocities.end;

        let mut planes = ClipPlanes::default();
        if let Some(floor) = self.floor {
            planes.push(floor.normal);
        }
        // The direction of travel counts as a plane, so that a slide never turns back.
        planes.push(velocities.mean.normalize_or_zero());

        let mut seconds_left = self.dt;
        let mut was_blocked = false;
        for _ in 0..MAX_SWEEPS {
            let sweep = self.sweep(
                self.body.origin,
                self.body.origin + velocities.mean * seconds_left,
            );
            if sweep.all_solid {
                // A body that is stuck in a solid must not build up falling speed.
                self.body.velocity = velocities.mean.with_z(0.0);
                return true;
            }
            self.body.origin = sweep.end;
            if sweep.hit.is_none() {
                break;
            }
            self.record_bump(sweep.hit);
            was_blocked = true;
            seconds_left -= seconds_left * sweep.fraction;

            if planes.is_full() {
                self.body.velocity = Vec3::ZERO;
                return true;
            }
            if planes.contains(sweep.normal) {
                // Rounding has led back into a known plane, so the body is nudged off it.
                velocities.mean += sweep.normal;
                continue;
            }
            planes.push(sweep.normal);
            let Some(deflected) = velocities.deflected(planes.normals()) else {
                self.body.velocity = Vec3::ZERO;
                return true;
            };
            velocities = deflected;
        }

        self.body.velocity = if self.keeps_speed_at_walls() {
            unblocked_velocity
        } else if gravity == Gravity::On {
            velocities.end
        } else {
            velocities.mean
        };
        was_blocked
    }

    fn slide_velocities(&self, gravity: Gravity) -> Velocities {
        let start = self.body.velocity;
        if gravity == Gravity::Off {
            return Velocities {
                mean: start,
                end: start,
            };
        }
        let end = start.with_z(start.z - self.body.gravity(self.profile) * self.dt);
        let mut mean = start.midpoint(end)
            - Vec3::Z * self.body.gravity(self.profile) * self.profile.gravity_lead;
        if let Some(floor) = self.floor {
            mean = clip_velocity(mean, floor.normal);
        }
        Velocities { mean, end }
    }

    fn keeps_speed_at_walls(&self) -> bool {
        self.body.timer > 0.0
            && (self.profile.skids || self.body.timers.contains(Timers::WATER_JUMP))
    }

    /// Slides, and if something is in the way, tries again from a step higher.
    pub fn step_slide(&mut self, gravity: Gravity) {
        let start_origin = self.body.origin;
        let start_velocity = self.body.velocity;
        let may_step = self.profile.steps_in_air || (!self.body.is_falling() && !self.body.flying);
        let was_blocked = self.slide(gravity);
        if was_blocked && may_step {
            self.retry_from_step_height(start_origin, start_velocity, gravity);
        }
    }

    fn retry_from_step_height(
        &mut self,
        start_origin: Vec3,
        start_velocity: Vec3,
        gravity: Gravity,
    ) {
        let step = Vec3::Z * self.profile.step_height;
        // A body that is still rising steps up only if it has walkable ground within a step below.
        let is_rising = self.body.velocity.z > 0.0 && self.profile.steps_in_air;
        if is_rising {
            let below = self.sweep_down(start_origin, step.z).sweep;
            if below.normal.z < self.profile.min_ground_normal {
                return;
            }
        }
        let up = self.sweep(start_origin, start_origin + step);
        if up.all_solid {
            return;
        }

        let unstepped_origin = self.body.origin;
        let unstepped_velocity = self.body.velocity;
        self.body.origin = up.end;
        self.body.velocity = start_velocity;
        self.slide(gravity);
        let landing = self.sweep_down(self.body.origin, up.end.z - start_origin.z);
        if self.is_too_high_for_capsule(&landing) {
            self.body.origin = unstepped_origin;
            self.body.velocity = unstepped_velocity;
            return;
        }
        let down = landing.sweep;
        self.body.origin = down.end;
        if self.profile.ground_snap.is_none() {
            self.body.velocity = clip_velocity(self.body.velocity, down.normal);
            return;
        }

        // A walker who moves level keeps whichever move got further, and loses no speed to a slope.
        let progress = |end: Vec3| flat(end - start_origin).length_squared();
        let is_too_steep = down.hit.is_some() && down.normal.z < self.profile.min_ground_normal;
        if is_too_steep || progress(unstepped_origin) > progress(down.end) {
            self.body.origin = unstepped_origin;
            self.body.velocity = unstepped_velocity;
        }
    }

    /// A capsule that is raised by a step gets its round end over edges that are higher than that.
    fn is_too_high_for_capsule(&self, landing: &FloorSweep) -> bool {
        if self.profile.shape == BodyShape::Box || landing.sweep.hit.is_none() {
            return false;
        }
        let max_rise = self.profile.step_height + STEP_HEIGHT_TOLERANCE;
        let is_too_steep = landing.sweep.normal.z < self.profile.min_ground_normal;
        is_too_steep
            || self
                .floor
                .is_some_and(|floor| landing.contact_height > floor.height + max_rise)
    }
}
