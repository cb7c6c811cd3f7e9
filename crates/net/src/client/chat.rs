//! Chat and voice lines, in both directions. Neither game has voice commands, so team chat carries
//! them.

use fragmind::Bots;
use fragmind::native::Decision;
use fragmind_support::text::sanitize_chat;
use fragmind_world::PlayerId;

/// A line that a bot wants to say.
pub(crate) struct OutgoingChat {
    pub text: String,
    pub is_voice_line: bool,
}

impl OutgoingChat {
    /// Returns the line that a bot has decided to say, if any.
    pub fn from_decision(decision: &Decision) -> Option<Self> {
        if decision.speech.is_empty() {
            return None;
        }
        Some(Self {
            text: sanitize_chat(&decision.speech),
            is_voice_line: !decision.speech_context.is_empty(),
        })
    }

    pub fn to_command(&self) -> String {
        let command = if self.is_voice_line {
            "say_team"
        } else {
            "say"
        };
        format!("{command} \"{}\"", self.text)
    }
}

/// A line of team chat that has come from the server.
pub(crate) struct TeamChat {
    pub speaker: PlayerId,
    pub is_from_bot: bool,
    pub text: String,
}

/// Lets the bots hear what people have said in team chat. They take no orders from other bots.
pub(crate) fn relay_team_chat(bots: &mut Bots, lines: impl Iterator<Item = TeamChat>) {
    for line in lines.filter(|line| !line.is_from_bot) {
        bots.hear_from(line.speaker, &line.text);
    }
}
