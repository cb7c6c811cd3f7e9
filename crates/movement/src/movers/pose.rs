//! Where a mover is at one moment, and collision against it there.

use std::f32::consts::TAU;

use fragmind_world::{
    Aabb, Collider, Contents, Hinge, Motion, Mover, MoverKind, Quat, Slide, Sweep, TrainStop, Vec3,
};
use serde::{Deserialize, Serialize};

/// A player's box turns with a hinged door, and so reaches this much further at its corners.
const TURNED_HULL_MARGIN: f32 = 8.0;

/// A mover's position and rotation in the world.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pose {
    pub position: Vec3,
    pub rotation: Option<Quat>,
    /// This box holds the mover's shape.
    pub bounds: Aabb,
}

impl Pose {
    /// A mover with this pose is left out of collision.
    pub const ABSENT: Self = Self {
        position: Vec3::ZERO,
        rotation: None,
        bounds: Aabb::EMPTY,
    };

    pub fn at(mover: &Mover, position: Vec3) -> Self {
        Self {
            position,
            rotation: None,
            bounds: mover.shape.bounds().at(position),
        }
    }

    /// Returns a mover's pose at `time`. A sliding mover goes by `progress` instead, from 0 at rest
    /// to 1 at its far end. A negative progress turns a two-way door in its other direction.
    pub fn of_mover(mover: &Mover, time: f64, progress: f32) -> Self {
        match mover.motion {
            Motion::Slide(_) if mover.kind == MoverKind::Breakable && progress >= 1.0 => {
                Self::ABSENT
            }
            Motion::Slide(_) if mover.kind == MoverKind::HiddenWall && progress < 1.0 => {
                Self::ABSENT
            }
            Motion::Slide(Slide {
                rest,
                hinge: Some(turn),
                ..
            }) => Self::hinged(mover, rest, turn, progress),
            Motion::Slide(slide) => Self::at(mover, slide.rest.lerp(slide.far, progress)),
            Motion::Bob {
                centre,
                swing,
                period,
                phase,
            } => {
                let angle = (cycle_fraction(time, period) - phase) * TAU;
                Self::at(mover, centre + swing * libm::sinf(angle))
            }
            Motion::Train(ref stops) => {
                let period = mover.cycle_seconds().unwrap_or(1.0);
                Self::at(
                    mover,
                    position_on_track(stops, cycle_fraction(time, period) * period),
                )
            }
            Motion::Spin {
                centre,
                axis,
                degrees_per_second,
            } => {
                let angle = cycle_fraction(time, 360.0 / degrees_per_second) * TAU;
                Self::spinning(mover, centre, axis, angle)
            }
        }
    }

    fn hinged(mover: &Mover, hinge: Vec3, turn: Hinge, progress: f32) -> Self {
        let degrees = turn.rest_degrees + (turn.far_degrees - turn.rest_degrees) * progress;
        let rotation = Quat::from_axis_angle(turn.axis, degrees.to_radians());
        let bounds = Aabb::around(
            mover
                .shape
                .bounds()
                .corners()
                .map(|corner| rotation * corner + hinge),
        );
        Self {
            position: hinge,
            rotation: Some(rotation),
            bounds: bounds.grown(Vec3::splat(TURNED_HULL_MARGIN)),
        }
    }

    /// Returns a pose whose bounds hold the whole disc that the mover sweeps.
    fn spinning(mover: &Mover, centre: Vec3, axis: Vec3, radians: f32) -> Self {
        let shape = mover.shape.bounds();
        let across_axis = Vec3::ONE - axis;
        let radius = (shape.min.abs().max(shape.max.abs()) * across_axis).length();
        let disc = Aabb::new(shape.min * axis, shape.max * axis).grown(across_axis * radius);
        Self {
            position: centre,
            rotation: Some(Quat::from_axis_angle(axis, radians)),
            bounds: disc.at(centre),
        }
    }

    pub(super) fn to_local(self, point: Vec3) -> Vec3 {
        let offset = point - self.position;
        self.rotation
            .map_or(offset, |rotation| rotation.inverse() * offset)
    }

    pub(super) fn to_world(self, point: Vec3) -> Vec3 {
        self.rotation.map_or(point, |rotation| rotation * point) + self.position
    }

    /// Sweeps against `mover` alone. As in the games, the hull turns with a mover that rotates.
    pub fn sweep(
        &self,
        mover: &Mover,
        from: Vec3,
        to: Vec3,
        collider: &Collider,
        mask: Contents,
    ) -> Sweep {
        let local =
            mover
                .shape
                .sweep_collider(self.to_local(from), self.to_local(to), collider, mask);
        let normal = self
            .rotation
            .map_or(local.normal, |rotation| rotation * local.normal);
        Sweep {
            end: from + (to - from) * local.fraction,
            normal,
            ..local
        }
    }

    /// Returns whether a player at `origin` is inside `mover`.
    pub fn overlaps(&self, mover: &Mover, origin: Vec3, collider: &Collider) -> bool {
        self.bounds.overlaps(&collider.bounds.at(origin))
            && !mover.shape.has_room_for(self.to_local(origin), collider)
    }
}

/// Returns how far through its present cycle a motion of `period` seconds is.
fn cycle_fraction(time: f64, period: f32) -> f32 {
    (time / f64::from(period)).fract() as f32
}

/// Returns where a train is `seconds` after it arrived at its first stop.
fn position_on_track(stops: &[TrainStop], mut seconds: f32) -> Vec3 {
    let next_stops = stops.iter().cycle().skip(1);
    for (stop, next) in stops.iter().zip(next_stops) {
        seconds -= stop.wait_seconds;
        if seconds < stop.seconds_to_next {
            return stop
                .position
                .lerp(next.position, (seconds / stop.seconds_to_next).max(0.0));
        }
        seconds -= stop.seconds_to_next;
    }
    stops.first().map_or(Vec3::ZERO, |stop| stop.position)
}
