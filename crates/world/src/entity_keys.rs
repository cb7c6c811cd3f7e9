use crate::{Angles, Entity, LARGEST_COORDINATE, Vec3};

/// An entity's values, read as leniently as the games read them.
pub trait Keys {
    fn number(&self, key: &str) -> Option<f32>;
    /// The games take 0 to mean "the default" for speeds and most times.
    fn non_zero(&self, key: &str) -> Option<f32>;
    fn vector(&self, key: &str) -> Option<Vec3>;
    fn has_flag(&self, flag: u32) -> bool;
    fn origin(&self) -> Vec3;
    fn angles(&self) -> Angles;
    /// Where the angles point, with yaw -1 for up and -2 for down.
    fn direction(&self) -> Vec3;
    /// The same for angles under another key.
    fn direction_of(&self, key: &str) -> Vec3;
}

impl Keys for Entity {
    fn number(&self, key: &str) -> Option<f32> {
        self.get(key).and_then(leading_number)
    }

    fn non_zero(&self, key: &str) -> Option<f32> {
        self.number(key).filter(|&number| number != 0.0)
    }

    fn vector(&self, key: &str) -> Option<Vec3> {
        let mut numbers = self.get(key)?.split_whitespace().map(leading_number);
        Some(Vec3::from([(); 3].map(|()| numbers.next().flatten().unwrap_or(0.0))))
    }

    fn has_flag(&self, flag: u32) -> bool {
        self.number("spawnflags").is_some_and(|flags| flags as u32 & flag != 0)
    }

    fn origin(&self) -> Vec3 {
        self.vector("origin").unwrap_or(Vec3::ZERO)
    }

    fn angles(&self) -> Angles {
        match (self.vector("angles"), self.number("angle")) {
            (Some(angles), _) => Angles { pitch: angles.x, yaw: angles.y },
            (None, yaw) => Angles::level(yaw.unwrap_or(0.0)),
        }
    }

    fn direction(&self) -> Vec3 {
        pointing(self.angles())
    }

    fn direction_of(&self, key: &str) -> Vec3 {
        pointing(self.vector(key).map_or(Angles::default(), |angles| Angles { pitch: angles.x, yaw: angles.y }))
    }
}

fn pointing(angles: Angles) -> Vec3 {
    match angles {
        Angles { pitch: 0.0, yaw: -1.0 } => Vec3::Z,
        Angles { pitch: 0.0, yaw: -2.0 } => Vec3::NEG_Z,
        angles => angles.forward().map(|part| if part.abs() < 1e-6 { 0.0 } else { part }),
    }
}

/// The number that `text` starts with, kept within the size of a level.
fn leading_number(text: &str) -> Option<f32> {
    let digits = text.bytes().take(40).take_while(|byte| b"+-.0123456789eE".contains(byte)).count();
    let number: f32 = (1..=digits).rev().find_map(|length| text[..length].parse().ok())?;
    Some(number.clamp(-LARGEST_COORDINATE, LARGEST_COORDINATE))
}
