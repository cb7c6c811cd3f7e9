//! A running hash of a match, by which two runs can be shown to be identical.

use xxhash_rust::xxh3::Xxh3Default;

use crate::simulation::Match;

#[derive(Default)]
pub(crate) struct Digest {
    hasher: Xxh3Default,
}

impl Digest {
    /// Adds every player's present state.
    pub fn add_tick(&mut self, state: &Match) {
        // Recorded digests depend on the order of the words, and on this padding.
        const PADDING: u32 = 0;

        for (body, player) in state.bodies.iter().zip(&state.players) {
            let words = [
                body.origin.x.to_bits(),
                body.origin.y.to_bits(),
                body.origin.z.to_bits(),
                body.view.pitch.to_bits(),
                player.inventory.health as u32,
                player.inventory.armour as u32,
                player.inventory.weapons,
                player.stats.score as u32,
                body.view.yaw.to_bits(),
                player.life.weapon as u32,
                PADDING,
                PADDING,
            ];
            self.hasher
                .update(words.map(u32::to_le_bytes).as_flattened());
        }
    }

    pub fn value(&self) -> u64 {
        self.hasher.digest()
    }
}
