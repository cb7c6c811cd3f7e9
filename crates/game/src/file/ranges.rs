//! Refuses the numbers in a game file that would stall a match or fill it with NaN.

use std::ops::RangeInclusive;

use toml::Value;

use super::error::GameFileProblem;
use super::inherit::entry_name;

/// No number in a game file may be larger than this.
const MAX_VALUE: f64 = 1e6;

/// Checks every number in `value`. `path` is its dotted key with a leading dot, or empty for the
/// whole file.
pub(super) fn check_numbers(path: &str, value: &Value) -> Result<(), GameFileProblem> {
    match value {
        Value::Table(table) => {
            let table_path = match entry_name(value) {
                Some(name) if !path.is_empty() => format!("{path}.{name}"),
                _ => path.to_owned(),
            };
            table
                .iter()
                .try_for_each(|(key, value)| check_numbers(&format!("{table_path}.{key}"), value))
        }
        Value::Array(values) => values
            .iter()
            .try_for_each(|value| check_numbers(path, value)),
        Value::Integer(number) => check_number(path, *number as f64),
        Value::Float(number) => check_number(path, *number),
        Value::String(_) | Value::Boolean(_) | Value::Datetime(_) => Ok(()),
    }
}

fn check_number(path: &str, value: f64) -> Result<(), GameFileProblem> {
    let range = allowed_range(path);
    if range.contains(&value) {
        return Ok(());
    }
    Err(GameFileProblem::OutOfRange {
        key: path[1..].to_owned(),
        value,
        min: *range.start(),
        max: *range.end(),
    })
}

fn allowed_range(path: &str) -> RangeInclusive<f64> {
    match path.rsplit('.').next().unwrap_or_default() {
        "gravity" if path.contains(".projectile.") => 0.0..=MAX_VALUE,
        "health" if path.contains(".projects.") => 0.0..=MAX_VALUE,
        "min" | "max" | "eye_standing" | "eye_crouching" | "loft" => -512.0..=512.0,
        "speed" | "ladder_speed" | "gravity" | "turn_rate" | "spawn_health" | "full_health"
        | "health" => 1.0..=MAX_VALUE,
        "refire" | "longest_step" | "interval" | "armour_wear" | "ground_snap" | "haste"
        | "crouch_speed" | "swim_speed" => 0.001..=MAX_VALUE,
        "ground_acceleration"
        | "air_acceleration"
        | "water_acceleration"
        | "flight_acceleration" => 0.001..=MAX_VALUE,
        "pellets" | "pierces" | "ammo_per_shot" | "clip" => 1.0..=255.0,
        "armour_share" | "armour_absorbing" | "spread_height" | "min_ground_normal" | "bounce"
        | "crouched_spread" => 0.0..=1.0,
        "spread" | "aimed_spread" | "moving_spread" => 0.0..=80.0,
        "recoil" if path.starts_with(".weapons") => 0.0..=10.0,
        "sprint" => 1.0..=4.0,
        "headshot" => 1.0..=100.0,
        "aiming_speed" => 0.1..=1.0,
        "regrowth" | "recoil_recovery" | "flow" | "carry_speed" => 0.01..=MAX_VALUE,
        _ => 0.0..=MAX_VALUE,
    }
}
