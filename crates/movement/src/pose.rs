//! Where a mover is.

use std::f32::consts::TAU;

use fragmind_world::{Aabb, Contents, Motion, Mover, MoverKind, Quat, Slide, Stop, Sweep, Turn, Vec3};

/// A mover's place in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    pub position: Vec3,
    pub rotation: Option<Quat>,
    /// Holds the mover's shape.
    pub bounds: Aabb,
}

impl Pose {
    /// Of a mover that is left out of a scene.
    pub const ABSENT: Self = Self { position: Vec3::ZERO, rotation: None, bounds: Aabb::EMPTY };

    pub fn at(mover: &Mover, position: Vec3) -> Self {
        Self { position, rotation: None, bounds: mover.shape.bounds().at(position) }
    }

    /// Where the mover is at `time`, or, if it slides, `progress` of the way from rest to its far end. A two-way
    /// door turns its other way for a negative one.
    pub fn of(mover: &Mover, time: f64, progress: f32) -> Self {
        let cycles = |period: f32| (time / f64::from(period)).fract() as f32;
        match mover.motion {
            Motion::Slide(_) if mover.kind == MoverKind::Breakable && progress >= 1.0 => Self::ABSENT,
            Motion::Slide(Slide { rest, turn: Some(Turn { axis, degrees: [shut, open], .. }), .. }) => {
                let rotation = Quat::from_axis_angle(axis, (shut + (open - shut) * progress).to_radians());
                let bounds = Aabb::around(mover.shape.bounds().corners().map(|corner| rotation * corner + rest));
                // A box that turns with the door reaches further at its corners.
                Self { position: rest, rotation: Some(rotation), bounds: bounds.grown(Vec3::splat(8.0)) }
            }
            Motion::Slide(slide) => Self::at(mover, slide.rest.lerp(slide.far, progress)),
            Motion::Bob { centre, swing, period, phase } => {
                Self::at(mover, centre + swing * libm::sinf((cycles(period) - phase) * TAU))
            }
            Motion::Train(ref stops) => {
                let period = mover.cycle().unwrap_or(1.0);
                Self::at(mover, along_track(stops, cycles(period) * period))
            }
            Motion::Spin { centre, axis, degrees_per_second } => {
                let shape = mover.shape.bounds();
                let radius = (shape.min.abs().max(shape.max.abs()) * (Vec3::ONE - axis)).length();
                let disc = Aabb::new(shape.min * axis, shape.max * axis).grown((Vec3::ONE - axis) * radius);
                let rotation = Quat::from_axis_angle(axis, cycles(360.0 / degrees_per_second) * TAU);
                Self { position: centre, rotation: Some(rotation), bounds: disc.at(centre) }
            }
        }
    }

    pub(crate) fn to_local(self, point: Vec3) -> Vec3 {
        self.rotation.map_or(point - self.position, |rotation| rotation.inverse() * (point - self.position))
    }

    pub(crate) fn to_world(self, point: Vec3) -> Vec3 {
        self.rotation.map_or(point, |rotation| rotation * point) + self.position
    }

    /// Sweeps against `mover` alone. As in the games, the hull turns with a mover that spins.
    pub fn sweep(&self, mover: &Mover, from: Vec3, to: Vec3, hull: &Aabb, mask: Contents) -> Sweep {
        let local = mover.shape.sweep(self.to_local(from), self.to_local(to), hull, mask);
        let normal = self.rotation.map_or(local.normal, |rotation| rotation * local.normal);
        Sweep { end: from + (to - from) * local.fraction, normal, ..local }
    }

    /// Whether a player's `hull` at `origin` is inside `mover`.
    pub fn overlaps(&self, mover: &Mover, origin: Vec3, hull: &Aabb) -> bool {
        self.bounds.overlaps(&hull.at(origin))
            && mover.shape.overlaps(self.to_local(origin), hull, Contents::STOPS_PLAYERS)
    }
}

fn along_track(stops: &[Stop], mut seconds: f32) -> Vec3 {
    for (stop, next) in stops.iter().zip(stops.iter().cycle().skip(1)) {
        seconds -= stop.wait;
        if seconds < stop.seconds_to_next {
            return stop.position.lerp(next.position, (seconds / stop.seconds_to_next).max(0.0));
        }
        seconds -= stop.seconds_to_next;
    }
    stops.first().map_or(Vec3::ZERO, |stop| stop.position)
}
