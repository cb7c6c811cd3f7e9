//! Which nodes stand for which player.

use std::cell::RefCell;
use std::rc::Rc;

use fragmind::PlayerId;
use godot::prelude::*;

/// A clone shares the list, so that behaviours see who is in the match now.
#[derive(Clone, Default)]
pub struct Roster(Rc<RefCell<Vec<Entry>>>);

#[derive(Clone, Copy)]
struct Entry {
    player: PlayerId,
    node: InstanceId,
    body: InstanceId,
}

impl Roster {
    /// Adds a player, or notes that their node is now under another body.
    pub(super) fn set(&self, player: PlayerId, node: InstanceId, body: InstanceId) {
        let entry = Entry { player, node, body };
        let mut entries = self.0.borrow_mut();
        match entries.iter_mut().find(|known| known.player == player) {
            Some(known) => *known = entry,
            None => entries.push(entry),
        }
    }

    pub(super) fn remove(&self, player: PlayerId) {
        self.0.borrow_mut().retain(|entry| entry.player != player);
    }

    /// Takes a player's body, or their `FragmindBot` or `FragmindPerson`.
    pub fn player_of(&self, node: InstanceId) -> Option<PlayerId> {
        Some(
            self.find(|entry| entry.node == node || entry.body == node)?
                .player,
        )
    }

    pub fn body_of(&self, player: PlayerId) -> Option<InstanceId> {
        Some(self.find(|entry| entry.player == player)?.body)
    }

    pub(super) fn node_of(&self, player: PlayerId) -> Option<InstanceId> {
        Some(self.find(|entry| entry.player == player)?.node)
    }

    fn find(&self, is_wanted: impl Fn(&Entry) -> bool) -> Option<Entry> {
        self.0.borrow().iter().copied().find(is_wanted)
    }
}
