//! Sines and arc tangents in degrees, for views. A library's versions branch on the quadrant, which
//! the processor mispredicts for angles that point anywhere. These do not branch, and give the same
//! bits on every platform.

use std::hint::select_unpredictable;

const QUARTER_TURN_DEGREES: f32 = 90.0;

/// These are Taylor's series, in the square of the angle. They are exact to a float's precision
/// within an eighth of a turn.
const SINE_SERIES: [f32; 5] = [1.0, -1.0 / 6.0, 1.0 / 120.0, -1.0 / 5040.0, 1.0 / 362_880.0];
const COSINE_SERIES: [f32; 5] = [1.0, -1.0 / 2.0, 1.0 / 24.0, -1.0 / 720.0, 1.0 / 40_320.0];
/// This is formula 4.4.49 of Abramowitz and Stegun, for tangents from 0 to 1.
const ARC_TANGENT_SERIES: [f32; 9] = [
    1.0,
    -0.333_331_45,
    0.199_935_51,
    -0.142_089,
    0.106_562_64,
    -0.075_289_64,
    0.042_909_615,
    -0.016_165_737,
    0.002_866_225_7,
];

/// Returns the sine and the cosine of an angle.
#[inline]
pub(super) fn sin_cos_degrees(degrees: f32) -> (f32, f32) {
    let quarter_turns = nearest_whole(degrees / QUARTER_TURN_DEGREES);
    let rest = degrees - QUARTER_TURN_DEGREES * quarter_turns as f32;
    // For a huge angle, rounding leaves a remainder beyond the series' range.
    let radians = rest
        .clamp(-QUARTER_TURN_DEGREES, QUARTER_TURN_DEGREES)
        .to_radians();
    let sin = radians * polynomial(SINE_SERIES, radians * radians);
    let cos = polynomial(COSINE_SERIES, radians * radians);

    let (sin, cos) = select_unpredictable(quarter_turns & 1 == 0, (sin, cos), (cos, -sin));
    // Each half turn negates both.
    let sign = (1 - (quarter_turns & 2)) as f32;
    (sign * sin, sign * cos)
}

/// Returns the angle of the vector (`x`, `y`), from -180 to 180 degrees.
#[inline]
pub(super) fn atan2_degrees(y: f32, x: f32) -> f32 {
    let longer_side = x.abs().max(y.abs()).max(f32::MIN_POSITIVE);
    let tangent = x.abs().min(y.abs()) / longer_side;
    let mut degrees = (tangent * polynomial(ARC_TANGENT_SERIES, tangent * tangent)).to_degrees();
    degrees = select_unpredictable(y.abs() > x.abs(), QUARTER_TURN_DEGREES - degrees, degrees);
    degrees = select_unpredictable(x < 0.0, 2.0 * QUARTER_TURN_DEGREES - degrees, degrees);
    degrees.copysign(y)
}

/// Rounds without the library call that `f32::round` is on most processors.
#[inline]
fn nearest_whole(value: f32) -> i32 {
    (value + 0.5_f32.copysign(value)) as i32
}

#[inline]
fn polynomial<const N: usize>(coefficients: [f32; N], x: f32) -> f32 {
    coefficients
        .into_iter()
        .rev()
        .reduce(|sum, coefficient| sum * x + coefficient)
        .unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn they_agree_with_the_exact_functions_all_the_way_round() {
        for step in -8000..=8000 {
            let degrees = step as f32 / 8.0;
            let (exact_sin, exact_cos) = f64::from(degrees).to_radians().sin_cos();
            let (sin, cos) = sin_cos_degrees(degrees);
            assert!((f64::from(sin) - exact_sin).abs() < 2e-7, "{degrees}");
            assert!((f64::from(cos) - exact_cos).abs() < 2e-7, "{degrees}");

            let exact_angle = f64::from(sin).atan2(cos.into()).to_degrees();
            let angle = atan2_degrees(300.0 * sin, 300.0 * cos);
            assert!((f64::from(angle) - exact_angle).abs() < 3e-5, "{degrees}");
        }
    }

    #[test]
    fn odd_input_gives_finite_results() {
        assert_eq!(atan2_degrees(0.0, 0.0), 0.0);
        let (sin, cos) = sin_cos_degrees(1e30);
        assert!((sin.hypot(cos) - 1.0).abs() < 1e-3);
    }
}
