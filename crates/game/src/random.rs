use fragmind_world::{Angles, Vec3};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

/// A stream of dice that is the same on every machine.
#[derive(Clone, Debug)]
pub struct Random(Pcg32);

impl Random {
    /// Streams of one seed are independent of each other.
    pub fn new(seed: u64, stream: u64) -> Self {
        // Small seeds and streams would start out alike, so both are spread over all the bits first.
        let state = (seed ^ stream.rotate_left(32)).wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        Self(Pcg32::new(state ^ state >> 29, stream))
    }

    /// From 0 up to, but without, 1.
    pub fn unit(&mut self) -> f32 {
        (self.0.next_u32() >> 8) as f32 / (1 << 24) as f32
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.unit()
    }

    pub fn either_way(&mut self, most: f32) -> f32 {
        self.between(-most, most)
    }

    /// Bell-shaped, with mean 0 and standard deviation 1, never beyond 3.
    pub fn bell(&mut self) -> f32 {
        self.either_way(1.0) + self.either_way(1.0) + self.either_way(1.0)
    }

    pub fn chance(&mut self, probability: f32) -> bool {
        self.unit() < probability
    }

    pub fn below(&mut self, count: usize) -> usize {
        ((u64::from(self.0.next_u32()) * count as u64) >> 32) as usize
    }

    pub fn pick<'a, T>(&mut self, choices: &'a [T]) -> Option<&'a T> {
        choices.get(self.below(choices.len()))
    }

    /// A level unit vector.
    pub fn heading(&mut self) -> Vec3 {
        Angles::level(self.between(0.0, 360.0)).heading()
    }
}
