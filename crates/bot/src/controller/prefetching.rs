//! Prefetching a bot's data before it thinks. In a crowd, all of it has left the processor's cache since
//! the last tick.

use fragmind_support::prefetch;

use super::BotController;
use crate::Venue;

/// Each stage follows the pointers that the one before has fetched. When a batch of bots runs one
/// stage before any runs the next, their waits for memory overlap.
#[derive(Clone, Copy, Debug)]
pub enum PrefetchStage {
    Controller,
    ContactsAndPath,
    SightingsAndArea,
}

impl PrefetchStage {
    pub const IN_ORDER: [Self; 3] = [
        Self::Controller,
        Self::ContactsAndPath,
        Self::SightingsAndArea,
    ];
}

impl BotController {
    /// Prefetches a part of what [`Self::think`] reads in every tick.
    pub fn prefetch(&self, stage: PrefetchStage, venue: &Venue) {
        match stage {
            PrefetchStage::Controller => prefetch(self),
            PrefetchStage::ContactsAndPath => {
                prefetch(self.memory.contacts.as_slice());
                self.layers.prefetch_brain();
                self.path_follower.prefetch_place(&venue.nav);
            }
            PrefetchStage::SightingsAndArea => {
                for contact in &self.memory.contacts {
                    if contact.is_in_sight() {
                        contact.prefetch_sightings();
                    }
                }
                self.path_follower.prefetch_surroundings(&venue.nav);
            }
        }
    }
}
