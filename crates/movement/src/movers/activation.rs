//! Starts, reverses and locks movers. Movers that share a leader always act as a group.

use fragmind_game::MovementProfile;
use fragmind_world::{Hit, Level, Mover, MoverId, MoverKind, PlayerId, Vec3};

use super::machinery::{LIFT_HOLD_SECONDS, MoverState, Phase};
use super::{Machinery, Pose};
use crate::Body;

/// The use key reaches this far from the centre of a player's box.
const USE_RANGE: f32 = 64.0;
/// The cosine of the angle between the view and a mover must be above this for the use key.
const MIN_USE_COSINE: f32 = 0.7;
/// A two-way door is turned by this share of its swing each way, to see which leads away.
const SWING_PROBE_PROGRESS: f32 = 0.2;

#[doc(hidden)]
impl Machinery {
    /// Sends a mover's group to the far end, or keeps it there.
    pub fn activate(&mut self, level: &Level, id: MoverId, activator: Option<PlayerId>) {
        let time = self.time;
        for (mover, state) in self.group_of(level, id) {
            let Some(slide) = mover.slide() else { continue };
            if state.is_locked || state.is_removed {
                continue;
            }
            let is_door = mover.kind == MoverKind::Door;
            state.phase = match state.phase {
                Phase::Resting => Phase::Leaving,
                Phase::Returning if is_door => Phase::Leaving,
                Phase::Waiting { .. } if is_door => Phase::Waiting {
                    until: time + f64::from(slide.wait_seconds),
                },
                Phase::Leaving | Phase::Returning | Phase::Waiting { .. } => continue,
            };
            state.activator = activator;
        }
    }

    /// Sends a mover's group back to rest.
    pub fn return_to_rest(&mut self, level: &Level, id: MoverId) {
        for (_, state) in self.group_of(level, id) {
            if state.phase != Phase::Resting && !state.is_removed {
                state.phase = Phase::Returning;
            }
        }
    }

    /// Takes one mover out of the level for good. It counts as being at its far end.
    pub fn remove(&mut self, id: MoverId) {
        let state = &mut self.mover_states[usize::from(id)];
        state.is_removed = true;
        state.progress = 1.0;
        state.phase = Phase::Waiting {
            until: f64::INFINITY,
        };
        self.poses[usize::from(id)] = Pose::ABSENT;
    }

    /// Locks or unlocks a mover's group. A locked mover finishes its trip, but does not start
    /// again.
    pub fn lock(&mut self, level: &Level, id: MoverId, is_locked: bool) {
        for (_, state) in self.group_of(level, id) {
            state.is_locked = is_locked;
        }
    }

    /// Applies the damage of a shot or an explosion, if what it hit is a shootable mover at rest.
    pub fn damage_mover(
        &mut self,
        level: &Level,
        hit: Option<Hit>,
        damage: f32,
        shooter: Option<PlayerId>,
    ) {
        let Some(Hit::Mover(id)) = hit else { return };
        let mover = &level.movers[usize::from(id)];
        let state = &mut self.mover_states[usize::from(id)];
        if !mover.shootable || state.phase != Phase::Resting {
            return;
        }
        state.damage_taken += damage;
        if state.damage_taken >= mover.health {
            state.damage_taken = 0.0;
            self.activate(level, id, shooter);
        }
    }
}

impl Machinery {
    /// Activates a mover for a player at `origin`. A two-way door swings away from them.
    pub(super) fn activate_from(
        &mut self,
        level: &Level,
        id: MoverId,
        player: PlayerId,
        origin: Vec3,
    ) {
        for (mover, state) in self.group_of(level, id) {
            let is_two_way = mover
                .slide()
                .and_then(|slide| slide.hinge)
                .is_some_and(|turn| turn.is_two_way);
            if is_two_way && state.phase == Phase::Resting {
                let distance_at = |progress: f32| {
                    Pose::of_mover(mover, 0.0, progress)
                        .bounds
                        .centre()
                        .distance(origin)
                };
                let opens_backwards =
                    distance_at(-SWING_PROBE_PROGRESS) > distance_at(SWING_PROBE_PROGRESS);
                state.swing_sign = if opens_backwards { -1.0 } else { 1.0 };
            }
        }
        self.activate(level, id, Some(player));
    }

    /// Presses a button that a player has bumped into, or holds up a lift that they stand on.
    pub(super) fn bump(&mut self, level: &Level, id: MoverId, player: PlayerId) {
        let mover = &level.movers[usize::from(id)];
        if mover.pressed_by_touch {
            self.activate(level, id, Some(player));
        } else if mover.kind == MoverKind::Lift
            && let Phase::Waiting { until } = &mut self.mover_states[usize::from(id)].phase
        {
            *until = until.max(self.time + LIFT_HOLD_SECONDS);
        }
    }

    /// Returns the nearest usable mover that `body` is close to and roughly faces.
    pub(super) fn usable_mover(
        &self,
        level: &Level,
        profile: &MovementProfile,
        body: &Body,
    ) -> Option<MoverId> {
        let eye = body.eye(profile);
        let centre = body.bounds(profile).centre();
        let bounds_of = |id: MoverId| self.poses[usize::from(id)].bounds;
        let distance_to = |id: MoverId| bounds_of(id).nearest(centre).distance(centre);
        let faces_point = |point: Vec3| {
            (point - eye).normalize_or_zero().dot(body.view.forward()) > MIN_USE_COSINE
        };
        let faces_mover = |id: MoverId| {
            faces_point(bounds_of(id).nearest(eye)) || faces_point(bounds_of(id).centre())
        };
        (0..)
            .zip(&level.movers)
            .filter(|&(id, mover)| mover.usable && distance_to(id) < USE_RANGE && faces_mover(id))
            .map(|(id, _)| id)
            .min_by(|&a, &b| distance_to(a).total_cmp(&distance_to(b)))
    }

    /// Turns the moving members of a mover's group around.
    pub(super) fn reverse(&mut self, level: &Level, id: MoverId) {
        for (_, state) in self.group_of(level, id) {
            match state.phase {
                Phase::Leaving => state.phase = Phase::Returning,
                Phase::Returning => state.phase = Phase::Leaving,
                Phase::Resting | Phase::Waiting { .. } => {}
            }
        }
    }

    /// Lists the movers that have the same leader as `id`, which is one of them.
    fn group_of<'a>(
        &'a mut self,
        level: &'a Level,
        id: MoverId,
    ) -> impl Iterator<Item = (&'a Mover, &'a mut MoverState)> {
        let leader = level.movers[usize::from(id)].leader;
        level
            .movers
            .iter()
            .zip(&mut self.mover_states)
            .filter(move |(mover, _)| mover.leader == leader)
    }
}
