//! Reads an entity's values as numbers, vectors and directions, as leniently as the games do.

use crate::{Angles, Entity, MAX_COORDINATE, Vec3};

/// Maps use these angles to mean straight up and straight down.
const UP_ANGLES: Angles = Angles::level(-1.0);
const DOWN_ANGLES: Angles = Angles::level(-2.0);
/// A smaller component of a direction is rounding noise, and becomes 0.
const MIN_DIRECTION_COMPONENT: f32 = 1e-6;
const MAX_NUMBER_LENGTH: usize = 40;

/// Typed access to an entity's values.
pub trait EntityKeys {
    /// Returns the number that the value starts with.
    fn number(&self, key: &str) -> Option<f32>;
    /// Returns a number other than 0. The games take 0 to mean the default for speeds and most
    /// times.
    fn non_zero(&self, key: &str) -> Option<f32>;
    /// Returns three numbers. One that is missing or unreadable counts as 0.
    fn vector(&self, key: &str) -> Option<Vec3>;
    /// Returns whether `spawnflags` has any bit of `flag`.
    fn has_flag(&self, flag: u32) -> bool;
    fn origin(&self) -> Vec3;
    /// Reads `angles`, or else the yaw in `angle`.
    fn angles(&self) -> Angles;
    /// Returns the direction of the entity's angles, where yaw -1 means up and -2 means down.
    fn direction(&self) -> Vec3;
    /// Does what [`Self::direction`] does, for the angles under another key.
    fn direction_of(&self, key: &str) -> Vec3;
}

impl EntityKeys for Entity {
    fn number(&self, key: &str) -> Option<f32> {
        self.get(key).and_then(leading_number)
    }

    fn non_zero(&self, key: &str) -> Option<f32> {
        self.number(key).filter(|&number| number != 0.0)
    }

    fn vector(&self, key: &str) -> Option<Vec3> {
        let mut vector = Vec3::ZERO;
        for (axis, word) in self.get(key)?.split_whitespace().take(3).enumerate() {
            vector[axis] = leading_number(word).unwrap_or(0.0);
        }
        Some(vector)
    }

    fn has_flag(&self, flag: u32) -> bool {
        self.number("spawnflags")
            .is_some_and(|flags| flags as u32 & flag != 0)
    }

    fn origin(&self) -> Vec3 {
        self.vector("origin").unwrap_or(Vec3::ZERO)
    }

    fn angles(&self) -> Angles {
        match self.vector("angles") {
            Some(vector) => angles_from_vector(vector),
            None => Angles::level(self.number("angle").unwrap_or(0.0)),
        }
    }

    fn direction(&self) -> Vec3 {
        direction_from_angles(self.angles())
    }

    fn direction_of(&self, key: &str) -> Vec3 {
        direction_from_angles(self.vector(key).map(angles_from_vector).unwrap_or_default())
    }
}

/// Converts a map's pitch, yaw and roll, of which the roll is dropped.
fn angles_from_vector(vector: Vec3) -> Angles {
    Angles {
        pitch: vector.x,
        yaw: vector.y,
    }
}

fn direction_from_angles(angles: Angles) -> Vec3 {
    if angles == UP_ANGLES {
        Vec3::Z
    } else if angles == DOWN_ANGLES {
        Vec3::NEG_Z
    } else {
        angles.forward().map(|component| {
            if component.abs() < MIN_DIRECTION_COMPONENT {
                0.0
            } else {
                component
            }
        })
    }
}

/// Returns the number that `text` starts with, clamped to the size of a level.
fn leading_number(text: &str) -> Option<f32> {
    let is_numeric = |byte: &u8| b"+-.0123456789eE".contains(byte);
    let max_length = text
        .bytes()
        .take(MAX_NUMBER_LENGTH)
        .take_while(is_numeric)
        .count();
    let number: f32 = (1..=max_length)
        .rev()
        .find_map(|length| text[..length].parse().ok())?;
    Some(number.clamp(-MAX_COORDINATE, MAX_COORDINATE))
}
