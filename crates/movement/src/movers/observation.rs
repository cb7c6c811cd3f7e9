//! Makes a copy of the machinery agree with what a bot can know, or with what a server shows.

use fragmind_world::{
    Aabb, Level, Motion, Mover, MoverId, MoverKind, PlayerId, Slide, TrainStop, Vec3,
};

use super::machinery::{LIFT_HOLD_SECONDS, Phase};
use super::{Machinery, Pose};

/// This keeps a mover that only turns, and so travels no distance, from dividing by zero.
const MIN_TRAVEL_SQUARED: f32 = 1e-6;

#[doc(hidden)]
impl Machinery {
    /// Becomes what `player` knows of `real`. The doors and lifts that someone else has activated
    /// are at rest, unless `can_sense` holds for the bounds of their travel, or they have changed
    /// the level for good.
    pub fn copy_known_state(
        &mut self,
        real: &Self,
        level: &Level,
        player: PlayerId,
        can_sense: impl Fn(Aabb) -> bool,
    ) {
        self.copy_from(real);
        self.pending_actions
            .retain(|pending| pending.player == Some(player));
        for (id, mover) in (0..).zip(&level.movers) {
            let state = real.mover_states[usize::from(id)];
            let was_moved_by_another =
                state.phase != Phase::Resting && state.activator != Some(player);
            let is_permanent = state.phase
                == Phase::Waiting {
                    until: f64::INFINITY,
                };
            // The present bounds are tried first, since those of the whole travel must be worked out.
            let is_sensed =
                || can_sense(real.poses[usize::from(id)].bounds) || can_sense(travel_bounds(mover));
            if was_moved_by_another && !is_permanent && !is_sensed() {
                self.set_progress(level, id, 0.0, false);
            }
        }
    }

    /// Puts a sliding mover at `progress`, from 0 at rest to 1 at its far end. At the far end it
    /// waits. Elsewhere it heads for the far end if `is_leaving`, and otherwise for its rest.
    pub fn set_progress(&mut self, level: &Level, id: MoverId, progress: f32, is_leaving: bool) {
        let mover = &level.movers[usize::from(id)];
        let Some(slide) = mover.slide() else { return };
        let state = &mut self.mover_states[usize::from(id)];
        state.progress = progress;
        state.phase = if progress >= 1.0 {
            Phase::Waiting {
                until: self.time + f64::from(slide.wait_seconds),
            }
        } else if is_leaving {
            Phase::Leaving
        } else if progress <= 0.0 {
            Phase::Resting
        } else {
            Phase::Returning
        };
        self.poses[usize::from(id)] = Pose::of_mover(mover, self.time, progress);
    }

    /// Puts a mover where a server shows it. It has been moving at `velocity`, or standing still,
    /// for `seconds`.
    pub fn observe(
        &mut self,
        level: &Level,
        id: MoverId,
        position: Vec3,
        velocity: Vec3,
        seconds: f32,
    ) {
        let index = usize::from(id);
        let mover = &level.movers[index];
        match &mover.motion {
            Motion::Slide(slide) => {
                let is_leaving = velocity.dot(slide.far - slide.rest) > 0.0;
                self.set_progress(
                    level,
                    id,
                    observed_progress(slide, position, velocity),
                    is_leaving,
                );
                self.shorten_wait(id, seconds);
            }
            Motion::Train(stops) => {
                let cycle_time = observed_cycle_time(stops, position, velocity, seconds);
                self.mover_states[index].clock_offset = f64::from(cycle_time) - self.time;
                self.poses[index] = Pose::at(mover, position);
            }
            // These follow the clock.
            Motion::Bob { .. } | Motion::Spin { .. } => {}
        }
    }

    /// Does what [`Self::observe`] does, for a door on a hinge. The vectors are in degrees about
    /// each axis.
    pub fn observe_turn(
        &mut self,
        level: &Level,
        id: MoverId,
        turn: Vec3,
        velocity: Vec3,
        seconds: f32,
    ) {
        let index = usize::from(id);
        let mover = &level.movers[index];
        let Some(hinge) = mover.slide().and_then(|slide| slide.hinge) else {
            return;
        };
        let swing = hinge.far_degrees - hinge.rest_degrees;
        if swing == 0.0 {
            return;
        }
        // This is negative for a two-way door that has opened in its other direction.
        let mut signed_progress =
            ((turn.dot(hinge.axis) - hinge.rest_degrees) / swing).clamp(-1.0, 1.0);
        let rate = velocity.dot(hinge.axis) / swing;
        if rate == 0.0 {
            signed_progress = signed_progress.round();
        }
        let sign = if signed_progress == 0.0 {
            rate
        } else {
            signed_progress
        }
        .signum();
        self.set_progress(level, id, signed_progress.abs(), rate * sign > 0.0);
        self.mover_states[index].swing_sign = sign;
        self.poses[index] = Pose::of_mover(mover, self.time, signed_progress);
        self.shorten_wait(id, seconds);
    }

    /// Makes a breakable, or a wall that is switched, be there or not.
    pub fn observe_wall(&mut self, level: &Level, id: MoverId, is_there: bool) {
        let is_at_far_end = match level.movers[usize::from(id)].kind {
            MoverKind::Breakable => !is_there,
            MoverKind::HiddenWall => is_there,
            MoverKind::Door | MoverKind::Lift | MoverKind::Button | MoverKind::Perpetual => return,
        };
        self.set_progress(level, id, is_at_far_end.into(), false);
    }

    /// Takes the time for which a mover has stood at its far end off its wait.
    fn shorten_wait(&mut self, id: MoverId, seconds: f32) {
        if let Phase::Waiting { until } = &mut self.mover_states[usize::from(id)].phase {
            // A mover that is still at its far end when its wait is over is being held.
            *until = (*until - f64::from(seconds)).max(self.time + LIFT_HOLD_SECONDS);
        }
    }
}

/// Returns the box that holds a mover at both ends of its travel.
fn travel_bounds(mover: &Mover) -> Aabb {
    Pose::of_mover(mover, 0.0, 0.0)
        .bounds
        .union(Pose::of_mover(mover, 0.0, 1.0).bounds)
}

fn observed_progress(slide: &Slide, position: Vec3, velocity: Vec3) -> f32 {
    let travel = slide.far - slide.rest;
    let mut progress =
        (position - slide.rest).dot(travel) / travel.length_squared().max(MIN_TRAVEL_SQUARED);
    if velocity == Vec3::ZERO {
        // A mover stands still only at its ends.
        progress = progress.round();
    }
    progress.clamp(0.0, 1.0)
}

/// Returns how many seconds into its loop a train is that has had `velocity` for `seconds`.
fn observed_cycle_time(stops: &[TrainStop], position: Vec3, velocity: Vec3, seconds: f32) -> f32 {
    let departure_point = position - velocity * seconds;
    let distance_to = |index: usize| stops[index].position.distance(departure_point);
    let last_stop = (0..stops.len())
        .min_by(|&a, &b| distance_to(a).total_cmp(&distance_to(b)))
        .unwrap_or(0);
    let arrival_time: f32 = stops[..last_stop]
        .iter()
        .map(|stop| stop.wait_seconds + stop.seconds_to_next)
        .sum();
    let finished_wait = if velocity == Vec3::ZERO {
        0.0
    } else {
        stops[last_stop].wait_seconds
    };
    arrival_time + finished_wait + seconds
}
