//! The difference between where a target is and where a player judges it to be.

use fragmind_game::{Abilities, limits};
use fragmind_support::Random;
use fragmind_world::{Angles, Vec2, hypot};
use serde::{Deserialize, Serialize};

use super::ViewGoal;
use super::model::PEOPLE;

/// The greatest pain adds this many times the error of a calm player.
const ERROR_PER_PAIN: f32 = 1.0;

/// At the least tracking lag, drift supplies this share of the tracking error measured in people.
/// The hand's lag and the scatter of its strokes supply the rest. With this share, experts hit as
/// often as the best people do.
const TRACKING_DRIFT_SHARE: f32 = 0.28;
/// A snap shot has nothing to be corrected by, and so gets more of the error.
const SNAP_SHOT_DRIFT_SHARE: f32 = 0.54;

/// The demos show nothing of targets that cross the view at more degrees a second than this.
const MAX_SWEEP_RATE: f32 = 160.0;

/// What keeps a bot from judging a target exactly, apart from its crossing the view.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Disturbance {
    /// This is from 0, for a still bot and target, to 1 if either of them runs.
    pub commotion: f32,
    /// This is from 0 to 1.
    pub pain: f32,
    /// The shot is one click that hits at once, with no stream of fire or flight to correct by.
    pub is_snap_shot: bool,
}

/// An error that wanders smoothly from one random value to the next.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Drift {
    /// These are yaw and pitch, in standard deviations.
    from: Vec2,
    to: Vec2,
    started_at: f64,
}

impl Drift {
    /// Returns where the bot believes that it must look to face `goal`.
    pub fn misjudge(
        &mut self,
        goal: &ViewGoal,
        abilities: &Abilities,
        disturbance: Disturbance,
        time: f64,
        random: &mut Random,
    ) -> Angles {
        // `drift_seconds` is the error's correlation time, which is about half of one period.
        let period = f64::from(2.0 * PEOPLE.drift_seconds);
        if time >= self.started_at + period {
            self.from = self.to;
            self.to = Vec2::new(random.normal(), PEOPLE.pitch_error_share * random.normal());
            self.started_at = time;
        }
        let progress = ((time - self.started_at) / period) as f32;

        let sweep_rate = hypot(goal.target_sweep.length(), goal.own_sweep.length());
        let timing_error = PEOPLE.timing_error_seconds * sweep_rate.min(MAX_SWEEP_RATE);
        let moving_error = PEOPLE.moving_error_degrees * disturbance.commotion;
        let share = if disturbance.is_snap_shot {
            SNAP_SHOT_DRIFT_SHARE
        } else {
            TRACKING_DRIFT_SHARE
        };
        let slowness_of_eye = abilities.tracking_lag / limits::MIN_TRACKING_LAG_SECONDS;
        let motion_error = share * slowness_of_eye * hypot(timing_error, moving_error);
        let still_error = abilities.aim_error * (1.0 + ERROR_PER_PAIN * disturbance.pain);
        let deviation = hypot(still_error, motion_error);

        let error = self.from.lerp(self.to, progress) * deviation;
        Angles {
            pitch: goal.angles.pitch + error.y,
            yaw: goal.angles.yaw + error.x,
        }
    }
}
