//! What the console can change about bots that are already playing.

/// Each is explained where the console names it.
#[derive(Clone, Debug, PartialEq)]
pub struct Tuning {
    pub branch_chance: f32,
}

impl Default for Tuning {
    fn default() -> Self {
        Self { branch_chance: 0.5 }
    }
}
