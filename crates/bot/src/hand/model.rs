//! The figures of people's hands, which `tools/referee/fit-hand` has fitted to demos of real matches.

use std::sync::LazyLock;

use fragmind_support::settings_file;
use serde::Deserialize;

/// The contents of `people.toml`.
pub(super) static PEOPLE: LazyLock<HandModel> = LazyLock::new(|| {
    settings_file::from_toml(include_str!("people.toml"))
        .expect("the built-in figures are checked by the tests")
});

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct HandModel {
    /// A stroke takes this long, times its degrees to the power of `stroke_exponent`.
    pub stroke_seconds: f32,
    pub stroke_exponent: f32,
    /// A hurried stroke takes this share of the usual time. It is the 10th percentile of people's.
    pub hurried_share: f32,
    /// A leisurely stroke takes this share of the usual time. It is the 75th percentile.
    pub leisurely_share: f32,
    /// The standard deviation of the time between people, as a share of it.
    pub pace_spread: f32,
    /// A stroke covers this share of the turn that is meant, on average.
    pub stroke_gain: f32,
    /// The standard deviations of its end, along it and across it, as shares of its length.
    pub stroke_scatter: f32,
    pub stroke_side_scatter: f32,
    /// The time between two corrections while tracking.
    pub correction_seconds: f32,
    /// Between corrections, the hand follows these shares of the target's movement and of the
    /// player's own.
    pub target_pursuit: f32,
    pub own_pursuit: f32,
    /// The time from a change in the target's movement to the same change in the hand's.
    pub pursuit_lag_seconds: f32,
    /// Aim is off by as far as the target crosses the view in this time, as a standard deviation.
    pub timing_error_seconds: f32,
    /// It is off by this much as well, in a fight in which both players run.
    pub moving_error_degrees: f32,
    /// An error in aim lasts for about this long.
    pub drift_seconds: f32,
    /// The error in pitch is this share of the error in yaw.
    pub pitch_error_share: f32,
    /// People look down by this many degrees on average.
    pub resting_pitch: f32,
    /// The standard deviation of `resting_pitch` between people, in degrees.
    pub resting_pitch_spread: f32,
}
