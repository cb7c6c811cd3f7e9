//! Changes to the level in mid-match. Only new waypoints restart the bots' brains.

use std::sync::Arc;

use fragmind_bot::Venue;
use fragmind_game::{Item, Mode};
use fragmind_world::{Aabb, Collision, Pickup, Waypoints};

use super::Bots;

impl Bots {
    /// Returns the match's own venue. One that is shared is copied first.
    fn venue_mut(&mut self) -> &mut Venue {
        Arc::make_mut(&mut self.venue)
    }

    /// Replaces the level's waypoints. The brains restart, since their plans name the old ones.
    pub fn set_waypoints(&mut self, waypoints: Waypoints) {
        self.venue_mut().playfield_mut().level.waypoints = waypoints;
        for member in self.roster.members_mut() {
            member.controller.on_waypoints_changed(&self.venue);
        }
        self.roles.review_soon();
    }

    /// Replaces the collision by one of the same geometry, such as one that adds barriers.
    pub fn set_collision(&mut self, collision: Arc<dyn Collision>) {
        self.venue_mut().playfield_mut().level.collision = collision;
    }

    pub fn set_mode(&mut self, mode: Mode) {
        if self.venue.mode != mode {
            self.venue_mut().playfield_mut().mode = mode;
            self.roles.review_soon();
        }
    }

    /// `definitions` must start with those that the game has now.
    pub fn set_item_definitions(&mut self, definitions: &[Item]) {
        if self.venue.game.items.len() != definitions.len() {
            self.venue_mut().playfield_mut().game.items = definitions.to_vec();
        }
    }

    /// Replaces the level's pickups. Once the bots have started to play, the list must not shrink.
    pub fn set_pickups(&mut self, pickups: Vec<Pickup>) {
        let has_started = self
            .roster
            .iter()
            .any(|(_, member)| member.status.is_some());
        let venue = Arc::make_mut(&mut self.venue);
        let is_unchanged = venue.set_pickups(pickups);
        // Pathways lead round the pickups, but a bot that is on one must be able to stay on it.
        if !has_started {
            venue.forget_generated_pathways();
        }
        for member in self.roster.members_mut() {
            member
                .controller
                .on_pickups_changed(&self.venue, &is_unchanged);
        }
    }

    /// Has the routes go round `blocked_barriers`. `unblocked` is the venue as it was built.
    pub fn set_blocked_barriers(&mut self, unblocked: &Venue, blocked_barriers: &[Aabb]) {
        self.venue_mut()
            .set_blocked_barriers(unblocked, blocked_barriers);
        for member in self.roster.members_mut() {
            member.controller.on_routes_changed();
        }
    }
}
