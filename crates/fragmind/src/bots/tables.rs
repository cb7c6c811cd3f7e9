//! Hands the changes of the match's tables to the bots, once a tick.
//!
//! The host's [`Venue`](crate::Venue) is never changed. The match copies its routes once, and then
//! updates its copy in place.

use std::sync::Arc;

use super::Bots;
use crate::internal::Mode;

impl Bots {
    pub(super) fn publish_tables(&mut self) {
        let built = &self.venue.built;
        let is_first_tick =
            Arc::ptr_eq(&self.engine.venue().level.collision, &built.level.collision);
        if is_first_tick {
            self.engine
                .set_collision(self.barriers.collision_for_bots(&self.venue));
        }

        let has_teams = self
            .players
            .iter()
            .any(|(_, player)| player.status.team.is_some());
        self.engine.set_mode(if has_teams {
            Mode::Team
        } else {
            Mode::Deathmatch
        });
        self.engine.set_item_definitions(self.items.definitions());
        if let Some(pickups) = self.items.take_changed_pickups(&self.venue) {
            self.engine.set_pickups(pickups);
        }
        if let Some(blocked_barriers) = self.barriers.take_changed_blocked_barriers() {
            self.engine.set_blocked_barriers(built, &blocked_barriers);
        }
    }
}
