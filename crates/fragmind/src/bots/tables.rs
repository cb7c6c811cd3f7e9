//! Hands the changes of the match's tables to the bots, once a tick.

use std::sync::Arc;

use super::Bots;
use crate::internal::Mode;
use crate::obstacles::Purpose;

impl Bots {
    /// This is false before the first tick, and always for a host that tells whole frames.
    pub(super) fn has_published_tables(&self) -> bool {
        !Arc::ptr_eq(
            &self.engine.venue().level.collision,
            &self.venue.built.level.collision,
        )
    }

    pub(super) fn publish_tables(&mut self) {
        if !self.has_published_tables() {
            self.engine
                .set_collision(self.obstacles.collision(Purpose::Planning));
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
            self.stored_nav.note_pickups_changed();
            if self.engine.venue().nav.has_pending_pickups() {
                self.rebuilding.request();
            }
        }
        if let Some(links) = self.links.take_changed() {
            self.engine.set_declared_links(links);
            self.rebuilding.request();
        }
    }
}
