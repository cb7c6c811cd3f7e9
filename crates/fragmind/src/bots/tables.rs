//! Hands the changes of the match's tables to the bots, once a tick.

use std::sync::Arc;

use super::Bots;
use crate::internal::Mode;
use crate::obstacles::Purpose;

impl Bots {
    pub(super) fn publish_tables(&mut self) {
        let has_bare_collision = Arc::ptr_eq(
            &self.engine.venue().level.collision,
            &self.venue.built.level.collision,
        );
        if has_bare_collision {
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
