//! Random numbers that are the same on every machine.

use glam::Vec3;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;
use serde::{Deserialize, Serialize};

/// Multiplying by this, which is 2^64 over the golden ratio, spreads a small number over all the
/// bits.
const GOLDEN_GAMMA: u64 = 0x9E37_79B9_7F4A_7C15;
const MIX_SHIFT: u32 = 29;
const FULL_TURN_DEGREES: f32 = 360.0;

/// One stream of random numbers.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Random(Pcg32);

impl Random {
    /// These are the streams of a match's parts. Its bots count theirs from 1.
    pub const SIMULATION_STREAM: u64 = 0;
    pub const CONSOLE_STREAM: u64 = u64::MAX;
    pub const SQUADS_STREAM: u64 = u64::MAX - 1;
    pub const MAP_SCRIPT_STREAM: u64 = u64::MAX - 2;
    pub const VOICE_STREAM: u64 = u64::MAX - 3;

    /// Creates a stream. The streams of one seed are independent of each other.
    pub fn new(seed: u64, stream: u64) -> Self {
        // Small seeds and streams would start out alike, so both are spread over all the bits
        // first.
        let combined = seed ^ stream.rotate_left(u32::BITS);
        let spread = combined.wrapping_add(1).wrapping_mul(GOLDEN_GAMMA);
        Self(Pcg32::new(spread ^ (spread >> MIX_SHIFT), stream))
    }

    /// Returns a number from 0 up to but not including 1.
    pub fn fraction(&mut self) -> f32 {
        let bits = self.0.next_u32() >> (u32::BITS - f32::MANTISSA_DIGITS);
        bits as f32 / (1 << f32::MANTISSA_DIGITS) as f32
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.fraction()
    }

    /// Returns a number from `-limit` to `limit`.
    pub fn plus_or_minus(&mut self, limit: f32) -> f32 {
        self.between(-limit, limit)
    }

    /// Returns a roughly normal number, with mean 0 and standard deviation 1, that is never beyond
    /// 3.
    pub fn normal(&mut self) -> f32 {
        self.plus_or_minus(1.0) + self.plus_or_minus(1.0) + self.plus_or_minus(1.0)
    }

    pub fn chance(&mut self, probability: f32) -> bool {
        self.fraction() < probability
    }

    /// Returns a whole number from 0 up to but not including `count`.
    pub fn below(&mut self, count: usize) -> usize {
        ((u64::from(self.0.next_u32()) * count as u64) >> u32::BITS) as usize
    }

    pub fn pick<'a, T>(&mut self, choices: &'a [T]) -> Option<&'a T> {
        choices.get(self.below(choices.len()))
    }

    /// Returns a unit vector in the XY plane.
    pub fn horizontal_direction(&mut self) -> Vec3 {
        let (sin, cos) = libm::sincosf(self.between(0.0, FULL_TURN_DEGREES).to_radians());
        Vec3::new(cos, sin, 0.0)
    }
}
