//! How a bot keeps and compares times.

/// Times that are this close count as equal, so that rounding never costs a whole tick.
pub(crate) const TIME_TOLERANCE_SECONDS: f64 = 1e-4;

/// The timing of one tick. Perception copies it from the host's frame, whose fields of the same
/// names explain it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Clock {
    pub time: f64,
    pub dt: f32,
    pub shot_delay: f32,
    pub launch_delay: f32,
    pub is_intermission: bool,
}
