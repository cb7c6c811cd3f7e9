//! Conversions between the protocols' whole numbers and seconds or degrees.

const MILLISECONDS_PER_SECOND: f32 = 1000.0;
const DEGREES_PER_TURN: f32 = 360.0;
const SHORT_ANGLES_PER_TURN: f32 = 65_536.0;
const BYTE_ANGLES_PER_TURN: f32 = 256.0;

#[inline]
pub(crate) fn seconds_from_ms(milliseconds: i32) -> f32 {
    milliseconds as f32 / MILLISECONDS_PER_SECOND
}

/// Converts a server's clock, which grows too large for an `f32`, to seconds.
#[inline]
pub(crate) fn time_from_ms(milliseconds: i32) -> f64 {
    f64::from(milliseconds) / f64::from(MILLISECONDS_PER_SECOND)
}

/// Converts degrees to 65,536ths of a turn.
#[inline]
pub(crate) fn short_from_degrees(degrees: f32) -> u16 {
    (degrees * SHORT_ANGLES_PER_TURN / DEGREES_PER_TURN).round() as i32 as u16
}

/// Converts 65,536ths of a turn to degrees, from -180 to 180.
#[inline]
pub(crate) fn degrees_from_short(angle: u16) -> f32 {
    f32::from(angle.cast_signed()) * DEGREES_PER_TURN / SHORT_ANGLES_PER_TURN
}

/// Converts 256ths of a turn to degrees.
#[inline]
pub(crate) fn degrees_from_byte(angle: i32) -> f32 {
    angle as f32 * DEGREES_PER_TURN / BYTE_ANGLES_PER_TURN
}
