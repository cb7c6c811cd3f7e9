//! Moving a body along its velocity: sliding on what it meets, and climbing steps.

use fragmind_world::{Collision, Vec3, flat};

use crate::Timers;
use crate::step::Step;

const MOST_PLANES: usize = 5;
const MOST_SWEEPS: usize = 4;

/// Takes the part along `normal` out of `velocity`, and leaves it pointing slightly away from the plane.
pub(crate) fn clip(velocity: Vec3, normal: Vec3) -> Vec3 {
    const OVERCLIP: f32 = 1.001;
    let into = velocity.dot(normal);
    velocity - normal * if into < 0.0 { into * OVERCLIP } else { into / OVERCLIP }
}

/// Turns `velocity`, and `at_end` with it, so that it enters none of `planes`. `None` in a corner with no way on.
fn deflect(velocity: Vec3, at_end: Vec3, planes: &[Vec3]) -> Option<(Vec3, Vec3)> {
    let enters = |velocity: Vec3, plane: usize| velocity.dot(planes[plane]) < 0.1;
    let Some(first) = (0..planes.len()).find(|&plane| enters(velocity, plane)) else { return Some((velocity, at_end)) };
    let mut turned = [velocity, at_end].map(|velocity| clip(velocity, planes[first]));
    for second in (0..planes.len()).filter(|&plane| plane != first) {
        if !enters(turned[0], second) {
            continue;
        }
        turned = turned.map(|velocity| clip(velocity, planes[second]));
        if turned[0].dot(planes[first]) < 0.0 {
            let crease = planes[first].cross(planes[second]).normalize_or_zero();
            turned = [velocity, at_end].map(|velocity| crease * crease.dot(velocity));
            if (0..planes.len()).any(|third| third != first && third != second && enters(turned[0], third)) {
                return None;
            }
        }
    }
    Some(turned.into())
}

impl<C: Collision> Step<'_, C> {
    /// Uses up the step's time along the velocity. True if anything was in the way.
    pub fn slide(&mut self, with_gravity: bool) -> bool {
        let floor = self.floor.map(|(normal, _)| normal);
        let mut at_end = self.body.velocity;
        if with_gravity {
            at_end.z -= self.profile.gravity * self.dt;
            let mean = self.body.velocity.midpoint(at_end) - Vec3::Z * self.profile.gravity * self.profile.gravity_lead;
            self.body.velocity = floor.map_or(mean, |normal| clip(mean, normal));
        }
        let unhindered = at_end;
        // The direction of travel counts as a plane, so that a slide never turns back.
        let (mut planes, mut count) = ([Vec3::ZERO; MOST_PLANES], 0);
        for plane in floor.into_iter().chain([self.body.velocity.normalize_or_zero()]) {
            planes[count] = plane;
            count += 1;
        }
        let (mut time_left, mut was_hindered) = (self.dt, false);
        for _ in 0..MOST_SWEEPS {
            let sweep = self.sweep(self.body.origin, self.body.origin + self.body.velocity * time_left);
            if sweep.all_solid {
                self.body.velocity.z = 0.0;
                return true;
            }
            self.body.origin = sweep.end;
            if sweep.hit.is_none() {
                break;
            }
            self.bump(sweep.hit);
            was_hindered = true;
            time_left -= time_left * sweep.fraction;
            if count < MOST_PLANES && planes[..count].iter().any(|plane| plane.dot(sweep.normal) > 0.99) {
                self.body.velocity += sweep.normal;
                continue;
            }
            let turned = (count < MOST_PLANES).then(|| {
                planes[count] = sweep.normal;
                count += 1;
                deflect(self.body.velocity, at_end, &planes[..count])
            });
            let Some(turned) = turned.flatten() else {
                self.body.velocity = Vec3::ZERO;
                return true;
            };
            (self.body.velocity, at_end) = turned;
        }
        if self.body.timer > 0.0 && (self.profile.skids || self.body.timers.contains(Timers::WATER_JUMP)) {
            self.body.velocity = unhindered;
        } else if with_gravity {
            self.body.velocity = at_end;
        }
        was_hindered
    }

    /// Slides, and if something is in the way, tries again from a step higher.
    pub fn step_slide(&mut self, with_gravity: bool) {
        let (origin, velocity) = (self.body.origin, self.body.velocity);
        let may_step = self.profile.steps_in_air || !self.body.is_falling() && !self.body.flying;
        if !self.slide(with_gravity) || !may_step {
            return;
        }
        let step = Vec3::Z * self.profile.step_height;
        let is_leaping = self.body.velocity.z > 0.0 && self.profile.steps_in_air;
        if is_leaping && self.sweep(origin, origin - step).normal.z < self.profile.min_ground_normal {
            return;
        }
        let up = self.sweep(origin, origin + step);
        if up.all_solid {
            return;
        }
        let slid = (self.body.origin, self.body.velocity);
        (self.body.origin, self.body.velocity) = (up.end, velocity);
        self.slide(with_gravity);
        let down = self.sweep(self.body.origin, self.body.origin - (up.end - origin));
        self.body.origin = down.end;
        if self.profile.ground_snap.is_none() {
            self.body.velocity = clip(self.body.velocity, down.normal);
            return;
        }
        // A level walker keeps whichever way got further, and loses no speed to a slope.
        let gain = |end: Vec3| flat(end - origin).length_squared();
        let is_steep = down.hit.is_some() && down.normal.z < self.profile.min_ground_normal;
        if is_steep || gain(slid.0) > gain(down.end) {
            (self.body.origin, self.body.velocity) = slid;
        }
    }
}
