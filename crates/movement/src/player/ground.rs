//! Finds the ground under a body, and lands the body on it.

use fragmind_world::{Collision, Surface, Vec3};

use super::Timers;
use super::body::MAX_DEPTH;
use super::floor_sweep::FloorSweep;
use super::step::{Floor, Step};

/// In a game without ground snapping, ground counts if it is this near below.
const GROUND_PROBE_DISTANCE: f32 = 0.25;
/// In a game with ground snapping, a body in the air is pulled down by no more than this.
const MAX_AIRBORNE_SNAP_DISTANCE: f32 = 2.0;
/// With ground snapping, a body that rises faster than this has left the ground.
const SNAPPED_TAKE_OFF_SPEED: f32 = 140.0;
/// Without ground snapping, a body that rises off the plane faster than this has left it.
const TAKE_OFF_SPEED: f32 = 10.0;

const HARD_LANDING_SPEED: f32 = 200.0;
const HARD_LANDING_SECONDS: f32 = 0.25;
/// At each depth of liquid, this share of a landing's energy counts for damage.
const IMPACT_SHARE_BY_DEPTH: [f32; MAX_DEPTH as usize + 1] = [1.0, 0.5, 0.25, 0.0];
const CROUCHED_IMPACT_FACTOR: f32 = 2.0;

/// A look for the ground under a body, and what it found.
#[derive(Clone, Copy, Debug)]
pub struct GroundProbe {
    origin: Vec3,
    is_crouched: bool,
    distance: f32,
    found: FloorSweep,
}

impl<C: Collision> Step<'_, C> {
    pub fn detect_ground(&mut self) {
        let FloorSweep {
            sweep: below,
            contact_height,
        } = self.probe_ground();
        if below.hit.is_none() || below.all_solid || self.is_taking_off(below.normal) {
            self.leave_ground();
            return;
        }

        let snaps_to_ground = self.profile.ground_snap.is_some();
        self.floor = Some(Floor {
            normal: below.normal,
            surface: below.surface,
            height: contact_height,
        });
        if below.normal.z < self.profile.min_ground_normal {
            self.body.ground = None;
            if snaps_to_ground {
                // A walker who moves level meets a steep slope only by running into it.
                self.floor = None;
            }
            return;
        }

        let is_swimming_up = self.body.is_swimming() && self.body.velocity.z > 0.0;
        if snaps_to_ground && !is_swimming_up {
            self.body.origin = below.end;
            self.body.velocity.z = 0.0;
        }
        if self.body.timers.contains(Timers::WATER_JUMP) {
            self.body
                .timers
                .remove(Timers::WATER_JUMP | Timers::LANDING);
            self.body.timer = 0.0;
        }
        if self.body.ground.is_none() {
            self.land(below.surface);
        }
        self.body.ground = below.hit;
        self.outcome.silent_ground = below.surface.contains(Surface::SILENT);
        self.record_bump(below.hit);
    }

    fn probe_ground(&mut self) -> FloorSweep {
        let origin = self.body.origin;
        let is_crouched = self.body.crouched;
        let distance = self.ground_probe_distance();
        if let Some(last) = self.last_probe
            && last.origin == origin
            && last.is_crouched == is_crouched
            && last.distance == distance
        {
            return last.found;
        }
        let found = self.sweep_down(origin, distance);
        *self.last_probe = Some(GroundProbe {
            origin,
            is_crouched,
            distance,
            found,
        });
        found
    }

    fn ground_probe_distance(&self) -> f32 {
        match self.profile.ground_snap {
            None => GROUND_PROBE_DISTANCE,
            Some(snap_distance) if self.body.ground.is_some() => snap_distance,
            Some(snap_distance) => snap_distance.min(MAX_AIRBORNE_SNAP_DISTANCE),
        }
    }

    fn is_taking_off(&self, ground_normal: Vec3) -> bool {
        let velocity = self.body.velocity;
        let is_climbing_up = self.body.ladder.is_some() && velocity.z > 0.0;
        if self.is_lifted_by_wind() || is_climbing_up {
            true
        } else if self.profile.ground_snap.is_some() {
            velocity.z > SNAPPED_TAKE_OFF_SPEED
        } else {
            velocity.z > 0.0 && velocity.dot(ground_normal) > TAKE_OFF_SPEED
        }
    }

    fn land(&mut self, surface: Surface) {
        let start_speed = self.start_velocity.z;
        if start_speed < -HARD_LANDING_SPEED {
            self.body.start_timer(Timers::LANDING, HARD_LANDING_SECONDS);
        }
        if surface.contains(Surface::NO_FALL_DAMAGE) {
            return;
        }
        // The speed at the moment of contact follows from the height that was lost in this step.
        let height_lost = self.start_origin.z - self.body.origin.z;
        let speed_squared =
            start_speed * start_speed + 2.0 * self.body.gravity(self.profile) * height_lost;
        let stance_factor = if self.body.crouched {
            CROUCHED_IMPACT_FACTOR
        } else {
            1.0
        };
        let energy_factor = IMPACT_SHARE_BY_DEPTH[usize::from(self.body.depth)] * stance_factor;
        let impact_speed = (speed_squared.max(0.0) * energy_factor).sqrt();
        self.outcome.impact_speed = self.outcome.impact_speed.max(impact_speed);
    }
}
