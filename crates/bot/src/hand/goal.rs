//! What a hand is asked for: where to look, how that is moving, and how much it matters.

use fragmind_world::{Angles, Vec2, Vec3, flat};
use serde::{Deserialize, Serialize};

use super::model::PEOPLE;

/// A point that is nearly overhead or underfoot sweeps no faster than one at this distance.
const MIN_SWEEP_DISTANCE: f32 = 48.0;

/// How much it matters that the view is on its goal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Care {
    /// The bot is looking about.
    #[default]
    Casual,
    /// It expects an enemy there.
    Alert,
    /// It means to fire.
    Aiming,
}

impl Care {
    /// Returns the error, in degrees, that is not worth a correction.
    pub(super) fn tolerance(self) -> f32 {
        match self {
            Self::Casual => 9.0,
            Self::Alert => 6.5,
            Self::Aiming => 0.4,
        }
    }

    /// Returns the degrees a second below which the hand rests instead of following.
    pub(super) fn min_pursuit_rate(self) -> f32 {
        match self {
            Self::Casual | Self::Alert => 18.0,
            Self::Aiming => 0.0,
        }
    }

    /// Returns the time that a stroke takes, as a multiple of the average.
    pub(super) fn stroke_time_share(self) -> f32 {
        match self {
            Self::Casual => PEOPLE.leisurely_share,
            Self::Alert => 1.0,
            Self::Aiming => PEOPLE.hurried_share,
        }
    }

    /// Returns the share of the bot's highest turn rate that a long stroke is planned with.
    pub(super) fn turn_rate_share(self) -> f32 {
        match self {
            Self::Casual | Self::Alert => 0.44,
            Self::Aiming => 1.0,
        }
    }

    /// Returns the pause between corrections, as a multiple of that while aiming.
    pub(super) fn pause_factor(self) -> f32 {
        match self {
            Self::Casual | Self::Alert => 2.3,
            Self::Aiming => 1.0,
        }
    }
}

/// Where a bot wants to look, and how that is changing.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ViewGoal {
    pub angles: Angles,
    /// The target's movement turns the goal by this much a second.
    pub target_sweep: Vec2,
    /// The bot's own movement turns it by this much a second.
    pub own_sweep: Vec2,
    pub care: Care,
}

impl ViewGoal {
    pub fn fixed(angles: Angles, care: Care) -> Self {
        Self {
            angles,
            target_sweep: Vec2::ZERO,
            own_sweep: Vec2::ZERO,
            care,
        }
    }
}

/// Returns the degrees of yaw and pitch a second by which a point at `offset` crosses the view.
pub(crate) fn sweep(offset: Vec3, velocity: Vec3) -> Vec2 {
    let (heading, range) = flat(offset).normalize_and_length();
    let range = range.max(MIN_SWEEP_DISTANCE);
    let yaw_rate = heading.cross(velocity).z / range;
    let pitch_rate = (offset.z * heading.dot(velocity) - range * velocity.z)
        / (range * range + offset.z * offset.z);
    Vec2::new(yaw_rate.to_degrees(), pitch_rate.to_degrees())
}
