//! Runs the movers forward in time, with the players whom they carry, push or crush.

use fragmind_game::MovementProfile;
use fragmind_world::{Level, Mover, MoverId, PlayerId};

use super::machinery::{ActionSource, MoverState, Phase};
use super::pusher::Pusher;
use super::{LevelEvent, Machinery, Pose};
use crate::Body;

#[doc(hidden)]
impl Machinery {
    /// Runs the movers and the scheduled actions for `seconds`. `bodies` is indexed by player.
    pub fn advance<'a>(
        &mut self,
        level: &'a Level,
        profile: &MovementProfile,
        seconds: f32,
        bodies: &mut [Body],
        on_event: impl FnMut(LevelEvent<'a>),
    ) {
        self.advance_with_players_from(0, level, profile, seconds, bodies, on_event);
    }

    /// Does what [`Self::advance`] does, but `bodies[0]` belongs to `first_player`. A client predicts its
    /// own body alone in this way.
    pub fn advance_with_players_from<'a>(
        &mut self,
        first_player: PlayerId,
        level: &'a Level,
        profile: &MovementProfile,
        seconds: f32,
        bodies: &mut [Body],
        mut on_event: impl FnMut(LevelEvent<'a>),
    ) {
        self.time += f64::from(seconds);
        for (id, mover) in (0..).zip(&level.movers) {
            let index = usize::from(id);
            let Some(next_state) = self.mover_states[index].after(mover, seconds) else {
                self.mover_states[index].return_if_wait_is_over(self.time);
                continue;
            };
            let previous_pose = self.poses[index];
            self.poses[index] = next_state.pose(mover, self.time);

            let pusher = Pusher {
                level,
                profile,
                poses: &self.poses,
                mover: id,
                previous_pose,
            };
            if let Some(crushed) = bodies.iter().position(|body| pusher.push(body).is_none()) {
                let damage = mover.crush.damage_per_second * seconds;
                on_event(LevelEvent::Crushed {
                    player: first_player + crushed as PlayerId,
                    damage,
                });
                // Only a sliding mover can be blocked. The others follow the clock.
                if mover.slide().is_some() {
                    self.poses[index] = previous_pose;
                    if mover.crush.reverses {
                        self.reverse(level, id);
                    }
                    continue;
                }
            }
            for body in bodies.iter_mut() {
                if let Some(pushed) = pusher.push(body) {
                    *body = pushed;
                }
            }
            self.finish_move(level, id, next_state);
        }
        self.run_due_actions(level, profile, first_player, bodies, &mut on_event);
    }
}

impl Machinery {
    /// Stores a mover's new state, and starts its wait or its rest if it has reached an end.
    fn finish_move(&mut self, level: &Level, id: MoverId, mut state: MoverState) {
        if state.phase == Phase::Leaving
            && state.progress >= 1.0
            && let Some(slide) = level.movers[usize::from(id)].slide()
        {
            state.phase = Phase::Waiting {
                until: self.time + f64::from(slide.wait_seconds),
            };
            self.schedule_all(level, ActionSource::Mover(id), state.activator);
        } else if state.phase == Phase::Returning && state.progress <= 0.0 {
            state.phase = Phase::Resting;
            self.schedule_all(level, ActionSource::MoverReturn(id), state.activator);
        }
        self.mover_states[usize::from(id)] = state;
    }
}

impl MoverState {
    /// Returns the state after `seconds` of unblocked motion, or `None` if the mover stands still.
    #[inline]
    fn after(self, mover: &Mover, seconds: f32) -> Option<Self> {
        let Some(slide) = mover.slide() else {
            return (!self.is_removed).then_some(self);
        };
        let change = match self.phase {
            Phase::Leaving => seconds / slide.seconds,
            Phase::Returning => -seconds / slide.seconds,
            Phase::Resting | Phase::Waiting { .. } => return None,
        };
        Some(Self {
            progress: (self.progress + change).clamp(0.0, 1.0),
            ..self
        })
    }

    #[inline]
    fn return_if_wait_is_over(&mut self, time: f64) {
        if matches!(self.phase, Phase::Waiting { until } if until <= time) {
            self.phase = Phase::Returning;
        }
    }

    fn pose(&self, mover: &Mover, time: f64) -> Pose {
        Pose::of_mover(
            mover,
            time + self.clock_offset,
            self.progress * self.swing_sign,
        )
    }
}
