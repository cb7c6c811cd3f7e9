//! Turning the view as a person's hand does: at a limited rate, and never quite where it should be.

use fragmind_game::Abilities;
use fragmind_movement::MAX_PITCH_DEGREES;
use fragmind_support::Random;
use fragmind_world::{Angles, Vec2};

/// The aim error drifts to a new random value in this time.
const DRIFT_SECONDS: f64 = 0.2;
/// The error in pitch is this fraction of the error in yaw.
const PITCH_ERROR_FRACTION: f32 = 0.6;
/// A target that crosses the view this fast, or is this far away, adds as much error again.
const ERROR_DOUBLING_SPEED: f32 = 500.0;
const ERROR_DOUBLING_DISTANCE: f32 = 4000.0;
/// The greatest pain and the fastest turn add this many times the basic error.
const ERROR_PER_PAIN: f32 = 1.5;
const ERROR_PER_UNSTEADINESS: f32 = 3.0;

/// A turn slows down over this last stretch, but only to the fraction of its rate, so that a moving
/// target does not get away.
const EASE_IN_DEGREES: f32 = 30.0;
const MIN_EASED_RATE_FRACTION: f32 = 0.3;
/// The hand steadies in this time after a fast turn.
const SETTLING_SECONDS: f32 = 0.12;
const FULL_TURN_DEGREES: f32 = 360.0;

/// What makes a shot hard.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ShotDifficulty {
    /// The target's speed across the view, relative to the bot.
    pub crossing_speed: f32,
    pub distance: f32,
    pub pain: f32,
}

/// The state of the hand that aims.
#[derive(Debug, Default)]
pub(crate) struct Aim {
    /// The error drifts between these two, which are yaw and pitch in standard deviations.
    drift_from: Vec2,
    drift_to: Vec2,
    drift_started_at: f64,
    /// The recent turn rate, as a fraction of the highest.
    unsteadiness: f32,
}

impl Aim {
    /// Returns where the bot believes that it must look to face `exact`.
    pub fn add_error(
        &mut self,
        exact: Angles,
        difficulty: ShotDifficulty,
        base_error_degrees: f32,
        time: f64,
        random: &mut Random,
    ) -> Angles {
        if time >= self.drift_started_at + DRIFT_SECONDS {
            let yaw_error = random.normal();
            let pitch_error = PITCH_ERROR_FRACTION * random.normal();
            self.drift_from = self.drift_to;
            self.drift_to = Vec2::new(yaw_error, pitch_error);
            self.drift_started_at = time;
        }
        let error_factor = 1.0
            + difficulty.crossing_speed / ERROR_DOUBLING_SPEED
            + difficulty.distance / ERROR_DOUBLING_DISTANCE
            + ERROR_PER_PAIN * difficulty.pain
            + ERROR_PER_UNSTEADINESS * self.unsteadiness;
        let deviation_degrees = base_error_degrees * error_factor;
        let drift_progress = ((time - self.drift_started_at) / DRIFT_SECONDS) as f32;
        let error = self.drift_from.lerp(self.drift_to, drift_progress) * deviation_degrees;
        Angles {
            pitch: exact.pitch + error.y,
            yaw: exact.yaw + error.x,
        }
    }

    /// Returns the view after turning from `view` towards `wanted` for `dt` seconds. `urgency`
    /// scales the turn rate: it is 1 in a fight, and less at other times.
    pub fn turn(
        &mut self,
        view: Angles,
        wanted: Angles,
        urgency: f32,
        abilities: &Abilities,
        dt: f32,
    ) -> Angles {
        let reachable = Angles {
            pitch: wanted.pitch.clamp(-MAX_PITCH_DEGREES, MAX_PITCH_DEGREES),
            ..wanted
        };
        let whole_turn = view.turn_to(reachable);
        let degrees = whole_turn.length();

        let max_rate = abilities.turn_rate * urgency;
        let rate =
            max_rate * (degrees / EASE_IN_DEGREES).clamp(MIN_EASED_RATE_FRACTION * urgency, 1.0);
        let fraction_turned = if degrees > 0.0 {
            (rate * dt / degrees).min(1.0)
        } else {
            0.0
        };

        let effort = fraction_turned * degrees / (abilities.turn_rate * dt);
        self.unsteadiness += (effort - self.unsteadiness) * (dt / SETTLING_SECONDS).min(1.0);
        Angles {
            pitch: view.pitch + whole_turn.pitch * fraction_turned,
            yaw: (view.yaw + whole_turn.yaw * fraction_turned).rem_euclid(FULL_TURN_DEGREES),
        }
    }
}
