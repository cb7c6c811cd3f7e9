//! The bots' signals. They are emitted after the tick, when a script may do anything in answer.

use fragmind::Reason;
use godot::prelude::*;

use crate::convert::living_node;

pub enum BotSignal {
    BehaviourChanged { bot: InstanceId, reason: Reason },
    Said { bot: InstanceId, text: String },
    RespawnRequested { bot: InstanceId },
}

impl BotSignal {
    /// Has Godot emit the signal at the end of the physics frame, unless the bot has been freed by then.
    pub fn emit_deferred(self) {
        let (bot, arguments) = match self {
            Self::BehaviourChanged { bot, reason } => (
                bot,
                vec!["behaviour_changed", reason.from, reason.to, reason.why],
            ),
            Self::Said { bot, ref text } => (bot, vec!["said", text]),
            Self::RespawnRequested { bot } => (bot, vec!["respawn_requested"]),
        };
        let arguments: Vec<Variant> = arguments.iter().map(|text| text.to_variant()).collect();
        if let Some(mut bot) = living_node::<Node>(bot) {
            bot.call_deferred("emit_signal", &arguments);
        }
    }
}
