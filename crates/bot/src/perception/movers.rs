//! Which doors and lifts a bot knows the state of. It takes all the others to be at rest.

use fragmind_world::{Aabb, Vec3};

use super::Senses;

impl Senses<'_> {
    /// Learns the state of the movers that the bot has set off itself, that it can hear, or that it
    /// sees an enemy through or on. Without the last, it would not fire through a distant open
    /// door.
    pub(super) fn sense_movers(&mut self) {
        let origin = self.origin();
        let profile = &self.venue.game.movement;
        let contacts = &self.memory.contacts;
        let is_heard = |travel_bounds: Aabb| {
            travel_bounds.nearest(origin).distance(origin) <= self.abilities.hearing
        };
        let is_seen = |travel_bounds: Aabb| {
            let eye = self.status.body.eye(profile);
            // The margin takes in a player who rides the mover, or of whom only the head shows.
            let bounds = travel_bounds.grown(Vec3::Z * profile.standing.size().z);
            let mut enemies_in_sight = contacts
                .iter()
                .filter(|contact| contact.is_enemy && contact.is_in_sight());
            enemies_in_sight.any(|enemy| bounds.entry(eye, enemy.position).is_some())
        };
        let can_sense = |travel_bounds: Aabb| is_heard(travel_bounds) || is_seen(travel_bounds);
        self.memory.machinery.copy_known_state(
            self.frame.machinery,
            &self.venue.level,
            self.id,
            can_sense,
        );
    }
}
