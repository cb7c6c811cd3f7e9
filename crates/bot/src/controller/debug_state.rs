//! What a bot is doing and believes, for a person who asks why.

use fragmind_world::{PlayerId, Vec3};

#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct DebugState {
    /// From its brain's up to the one that is running.
    pub behaviours: Vec<&'static str>,
    /// Where it is going, in words.
    pub goal: Option<String>,
    /// As far as it has been planned.
    pub route: Vec<Vec3>,
    pub target: Option<PlayerId>,
    pub contacts: Vec<Belief>,
    /// Where it thinks an unseen enemy may be.
    pub guesses: Vec<Vec3>,
    /// Degrees.
    pub view_cone: f32,
}

/// Another player, as the bot believes them to be.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Belief {
    pub player: PlayerId,
    pub is_enemy: bool,
    pub position: Vec3,
    /// When they were there, on the game's clock.
    pub time: f64,
    /// The damage that it takes to kill them.
    pub toughness: f32,
}

impl Belief {
    pub(crate) fn of(contact: &crate::memory::Contact) -> Self {
        let (player, is_enemy, position) = (contact.id, contact.is_enemy, contact.position);
        Self { player, is_enemy, position, time: contact.sensed_at, toughness: contact.toughness }
    }
}
