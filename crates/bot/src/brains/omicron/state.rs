//! What the leaves of the AI tree keep between them.

use fragmind_world::PlayerId;
use serde::{Deserialize, Serialize};

use super::long_term_goal::LongTermGoal;
use super::settings::{BUILT_IN, Settings};
use crate::context::{BotContext, Intent};

/// Every leaf is updated this often.
pub(super) const THINK_DELAY_SECONDS: f32 = 0.05;

/// The inner node of the tree that a leaf hangs from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Node {
    Battle,
    Seek,
    Root,
}

#[derive(Serialize, Deserialize)]
pub(super) struct OmicronState {
    #[serde(skip, default = "built_in_settings")]
    pub settings: &'static Settings,
    node: Node,
    /// The player whom the battle leaves fight.
    pub enemy: PlayerId,
    pub long_term_goal: Option<LongTermGoal>,
    /// The chat message that the stand leaf is typing.
    pub chat_message: String,
    next_nearby_search: f64,
    /// The bot goes out of its way for no mechanism before this time.
    pub next_mechanism_use: f64,
}

fn built_in_settings() -> &'static Settings {
    &BUILT_IN
}

impl Default for OmicronState {
    fn default() -> Self {
        Self {
            settings: built_in_settings(),
            node: Node::Root,
            enemy: 0,
            long_term_goal: None,
            chat_message: String::new(),
            next_nearby_search: f64::MIN,
            next_mechanism_use: f64::MIN,
        }
    }
}

impl OmicronState {
    /// Initialises what the leaves below `node` share. Every leaf calls this on being entered.
    ///
    /// The path from one leaf to another leads through the nodes between them. A change between
    /// two battle leaves or two seek leaves passes no new node, and so initialises nothing.
    pub fn enter_node(&mut self, node: Node, bot: &mut BotContext<'_>) {
        if self.node == node && node != Node::Root {
            return;
        }
        self.node = node;
        *bot.intent = Intent::default();
        self.next_nearby_search = bot.time;
        if node == Node::Battle {
            // A fight changes what the bot needs and where it is.
            self.long_term_goal = None;
        }
    }

    pub fn is_nearby_search_due(&self, bot: &BotContext<'_>) -> bool {
        bot.time >= self.next_nearby_search
    }

    pub fn schedule_nearby_search(&mut self, bot: &BotContext<'_>) {
        self.next_nearby_search = bot.time_after(self.settings.nearby_interval);
    }
}
