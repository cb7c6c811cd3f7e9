//! What a bot hands back to its host in each tick.

use fragmind_movement::{Command, Special};
use fragmind_support::label::{self, Label};
use fragmind_world::{DeclaredLink, Vec3, WaypointId};
use serde::{Deserialize, Serialize};

use crate::Change;

/// A [`Change`] has this name for the time between two lives.
const DEAD: &str = "dead";
pub(super) const RESPAWN_REASON: &str = "respawned";

/// What a bot does in one tick.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[warn(missing_docs)]
pub struct Decision {
    /// The keys, buttons and view angles, for the game to apply as it would a person's.
    pub command: Command,
    /// The velocity that the keys are meant to bring about, or `None` if the bot means to coast.
    pub velocity: Option<Vec3>,
    /// A chat message from the bot. It is empty if there is none.
    pub speech: String,
    /// If the message is a voice command, which is for the bot's team alone, this is the voice
    /// context that it comes from. Otherwise it is empty.
    pub speech_context: String,
    /// The bot's changes of behaviour in this tick, in order.
    pub changes: Vec<Change>,
    /// The voice context of the behaviour that the bot has just changed to.
    #[serde(with = "label::optional")]
    pub context: Option<Label>,
    /// If a teammate has just called out an order, this tells whether the bot obeys it.
    pub obeys: Option<bool>,
    /// The level's waypoint that the bot has just reached on its way.
    pub reached: Option<WaypointId>,
    /// Whether the bot has somewhere to go, and is not waiting for a lift, a door or an item.
    pub is_travelling: bool,
    /// The site of an action point, with `true` if the bot has just reached it and `false` if it
    /// has just given up on it.
    pub arrival: Option<(usize, bool)>,
    /// Whether the bot has been told to leave the game.
    pub leaves: bool,
    /// The link of the host's that the bot is on.
    #[doc(hidden)]
    pub declared_link: Option<DeclaredLink>,
    /// Carries a special action from the brain to the command.
    pub(crate) special: Option<Special>,
}

impl Decision {
    pub(super) fn report_death(&mut self, behaviour: &'static str) {
        self.changes.push(Change {
            from: behaviour,
            to: DEAD,
            why: "died",
        });
    }

    /// Makes this tick's changes start from death, and not from what the bot did in its last life.
    pub(super) fn report_new_life(&mut self, behaviour: &'static str) {
        let restart = self
            .changes
            .iter()
            .position(|change| change.why == RESPAWN_REASON);
        if let Some(index) = restart {
            self.changes.drain(..index);
            self.changes[0].from = DEAD;
        } else {
            let to = self.changes.first().map_or(behaviour, |change| change.from);
            let change = Change {
                from: DEAD,
                to,
                why: RESPAWN_REASON,
            };
            self.changes.insert(0, change);
        }
    }

    /// Clears what holds for only one tick.
    pub(super) fn clear_events(&mut self) {
        self.speech.clear();
        self.speech_context.clear();
        self.changes.clear();
        self.context = None;
        self.obeys = None;
        self.reached = None;
        self.arrival = None;
        self.declared_link = None;
        self.special = None;
    }
}
