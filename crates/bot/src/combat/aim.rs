//! Turning the view as a hand does: at a limited rate, and never quite where it should be.

use fragmind_game::Abilities;
use fragmind_movement::PITCH_LIMIT;
use fragmind_support::Random;
use fragmind_world::{Angles, Vec2};

/// Seconds in which the error drifts to a new value.
const DRIFT_TIME: f64 = 0.2;
/// Seconds in which the hand steadies after a fast turn.
const SETTLING_TIME: f32 = 0.12;

/// What makes a shot hard.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Difficulty {
    /// Of the target across the view, relative to the bot.
    pub speed: f32,
    pub distance: f32,
    pub pain: f32,
}

#[derive(Debug, Default)]
pub(crate) struct Aim {
    /// The error drifts from the first of these to the second, in standard deviations.
    drift: [Vec2; 2],
    drift_start: f64,
    /// The recent turn rate, as a share of the highest.
    unsteadiness: f32,
}

impl Aim {
    /// Where the bot believes it must look to face `wanted`.
    pub fn perceive(
        &mut self,
        wanted: Angles,
        difficulty: Difficulty,
        abilities: &Abilities,
        time: f64,
        random: &mut Random,
    ) -> Angles {
        if time >= self.drift_start + DRIFT_TIME {
            self.drift = [self.drift[1], Vec2::new(random.bell(), 0.6 * random.bell())];
            self.drift_start = time;
        }
        let Difficulty { speed, distance, pain } = difficulty;
        let size =
            abilities.aim_error * (1.0 + speed / 500.0 + distance / 4000.0 + 1.5 * pain + 3.0 * self.unsteadiness);
        let error = self.drift[0].lerp(self.drift[1], ((time - self.drift_start) / DRIFT_TIME) as f32) * size;
        Angles { pitch: wanted.pitch + error.y, yaw: wanted.yaw + error.x }
    }

    /// The view after turning from `view` towards `wanted` for `dt`. `haste` is 1 in a fight and less at leisure.
    pub fn turn(&mut self, view: Angles, wanted: Angles, haste: f32, abilities: &Abilities, dt: f32) -> Angles {
        let turn = view.turn_to(Angles { pitch: wanted.pitch.clamp(-PITCH_LIMIT, PITCH_LIMIT), ..wanted });
        let (degrees, top_rate) = (turn.length(), abilities.turn_rate * haste);
        // It eases in over the last 30 degrees, but never so much that a moving target gets away.
        let rate = top_rate * (degrees / 30.0).clamp(0.3 * haste, 1.0);
        let share = if degrees > 0.0 { (rate * dt / degrees).min(1.0) } else { 0.0 };
        let effort = share * degrees / (abilities.turn_rate * dt);
        self.unsteadiness += (effort - self.unsteadiness) * (dt / SETTLING_TIME).min(1.0);
        Angles { pitch: view.pitch + turn.pitch * share, yaw: (view.yaw + turn.yaw * share).rem_euclid(360.0) }
    }
}
