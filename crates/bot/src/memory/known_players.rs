//! The list of the players whom a bot knows of: finding, adding and forgetting contacts.

use fragmind_world::{PlayerId, Vec3};

use super::Memory;
use super::contact::Contact;
use crate::Venue;

/// A bot steers round the players who are this near, and whom it has seen or felt this recently.
const NEIGHBOUR_RANGE: f32 = 256.0;
const NEIGHBOUR_MEMORY_SECONDS: f64 = 0.3;
/// A player who was last sensed further off than this is taken to be still outside that range.
const MAX_LAST_DISTANCE: f32 = 1.5 * NEIGHBOUR_RANGE;

impl Memory {
    pub fn contact(&self, id: PlayerId) -> Option<&Contact> {
        self.contacts.iter().find(|contact| contact.id == id)
    }

    pub fn is_in_sight(&self, id: PlayerId) -> bool {
        self.contact(id).is_some_and(Contact::is_in_sight)
    }

    /// The target is looked up many times in each tick, and is found soonest at the front.
    pub fn move_contact_to_front(&mut self, id: PlayerId) {
        if let Some(index) = self.contacts.iter().position(|contact| contact.id == id) {
            self.contacts.swap(0, index);
        }
    }

    /// Returns whether the bot has lately known of many players at once.
    pub fn knows_of_a_brawl(&self) -> bool {
        self.brawl_ends_at.is_some()
    }

    /// Starts, prolongs or ends a brawl.
    pub fn review_brawl(&mut self, time: f64) {
        const MAX_CONTACTS_IN_A_SKIRMISH: usize = 3;
        /// The dead are forgotten but are back within moments, so a brawl lasts through a lull of this length.
        const LULL_SECONDS: f64 = 8.0;

        if self.contacts.len() > MAX_CONTACTS_IN_A_SKIRMISH {
            self.brawl_ends_at = Some(time + LULL_SECONDS);
        } else if self.brawl_ends_at.is_some_and(|ends_at| time >= ends_at) {
            self.brawl_ends_at = None;
        }
    }

    /// Returns a player's contact, which is added if this is the first sign of them. In either case
    /// it takes on `is_enemy`.
    pub fn find_or_add_contact(
        &mut self,
        id: PlayerId,
        is_enemy: bool,
        venue: &Venue,
    ) -> &mut Contact {
        if let Some(index) = self.contacts.iter().position(|contact| contact.id == id) {
            let contact = &mut self.contacts[index];
            contact.is_enemy = is_enemy;
            return contact;
        }
        let toughness = venue.game.player.spawn_health as f32;
        let history = self.spare_histories.pop().unwrap_or_default();
        let contact = self
            .contacts
            .push_mut(Contact::new(id, is_enemy, toughness, history));
        if is_enemy {
            contact.note_equipment(std::mem::take(&mut self.stranger), &venue.game);
        }
        contact
    }

    pub fn forget_contacts(&mut self, is_gone: impl Fn(&Contact) -> bool) {
        for contact in self.contacts.extract_if(.., |contact| is_gone(contact)) {
            self.spare_histories.push(contact.into_empty_history());
        }
    }

    /// Forgets those who were sensed longest ago, until `limit` are left or all the rest are in sight.
    pub fn forget_stalest_contacts(&mut self, limit: usize) {
        while self.contacts.len() > limit {
            let hidden = self
                .contacts
                .iter()
                .filter(|contact| !contact.is_in_sight());
            let Some(stalest) = hidden.min_by(|a, b| a.sensed_at.total_cmp(&b.sensed_at)) else {
                return;
            };
            let id = stalest.id;
            self.forget_contacts(|contact| contact.id == id);
        }
    }

    /// Adds to `neighbours` where the players around `origin` are believed to be, so that the bot
    /// can avoid walking into them.
    pub fn list_neighbours(&self, origin: Vec3, time: f64, neighbours: &mut Vec<Vec3>) {
        let is_recent = |sensed_at: f64| time - sensed_at < NEIGHBOUR_MEMORY_SECONDS;
        let mut add_if_near = |position: Vec3| {
            if position.distance_squared(origin) < NEIGHBOUR_RANGE * NEIGHBOUR_RANGE {
                neighbours.push(position);
            }
        };
        for contact in &self.contacts {
            let is_near = contact.position.distance_squared(origin) < MAX_LAST_DISTANCE.powi(2);
            // One branch on both is far easier to predict than one on each.
            if (is_near & is_recent(contact.sensed_at))
                && (contact.is_enemy || !self.is_listed_teammate(contact.id))
                && let Some(sighting) = contact.last_sighting()
                && is_recent(sighting.time)
            {
                let player = &sighting.player;
                add_if_near(player.origin + player.velocity * (time - sighting.time) as f32);
            }
        }
        for teammate in &self.teammates {
            add_if_near(teammate.origin);
        }
        if let Some(bump) = self.last_bump.filter(|bump| is_recent(bump.time)) {
            add_if_near(bump.position);
        }
    }

    fn is_listed_teammate(&self, id: PlayerId) -> bool {
        self.teammates.iter().any(|teammate| teammate.id == id)
    }
}
