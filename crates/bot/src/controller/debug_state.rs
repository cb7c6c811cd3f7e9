//! What a bot is doing and believes, for a person who asks why.

use fragmind_world::{PlayerId, Vec3};

use super::BotController;
use crate::Venue;
use crate::memory::{ChosenPlace, Contact};

/// A snapshot of one bot's plans and beliefs.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct DebugState {
    /// The names of the bot's behaviours, from its brain's up to the one that is running.
    pub behaviours: Vec<&'static str>,
    /// Where the bot is going, in words.
    pub goal: Option<String>,
    /// The route to the goal, as far as it has been planned.
    pub route: Vec<Vec3>,
    /// The player whom the bot is fighting.
    pub target: Option<PlayerId>,
    /// The other players whom the bot knows of.
    pub contacts: Vec<ContactSnapshot>,
    /// The positions at which the bot thinks that an unseen enemy may be.
    pub guesses: Vec<Vec3>,
    /// The place that the bot, or its squad for it, has last chosen by weighted tests.
    pub chosen_place: Option<ChosenPlace>,
    /// The width of the bot's view, in degrees.
    pub view_cone: f32,
}

/// Another player, as the bot believes them to be.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ContactSnapshot {
    pub player: PlayerId,
    pub is_enemy: bool,
    /// Where the player was last seen or heard.
    pub position: Vec3,
    /// When the player was there, on the game's clock.
    pub time: f64,
    /// The damage that it takes to kill the player.
    pub toughness: f32,
}

impl BotController {
    /// Returns a snapshot of the bot's plans and beliefs.
    pub fn debug_state(&self, venue: &Venue) -> DebugState {
        DebugState {
            behaviours: self.layers.names(),
            goal: self.goal().map(|goal| venue.describe_goal(goal)),
            route: self.path_follower.remaining_points().collect(),
            target: self.intent.target,
            contacts: self
                .memory
                .contacts
                .iter()
                .map(ContactSnapshot::of)
                .collect(),
            guesses: self.layers.guesses(),
            chosen_place: self.memory.chosen_place.clone(),
            view_cone: self.abilities.view_cone,
        }
    }
}

impl ContactSnapshot {
    pub(crate) fn of(contact: &Contact) -> Self {
        Self {
            player: contact.id,
            is_enemy: contact.is_enemy,
            position: contact.position,
            time: contact.sensed_at,
            toughness: contact.toughness,
        }
    }
}
