//! Runs one bot's brain in the library: seats it, gives it frames, and sends what it says.

use std::time::Duration;

use fragmind::Bots;
use fragmind::native::{BotSpec, Command, Frame, Recruit, Status, Team};
use fragmind_support::text::printable;
use fragmind_world::PlayerId;

use super::chat::OutgoingChat;
use super::flood_limit::{CommandChannel, FloodLimiter};
use super::server_config::{LoadedMap, ServerConfig};

/// What the squad lends to a bot each time that it plays.
pub(crate) struct ThinkContext<'a, T: ServerConfig> {
    pub map: &'a LoadedMap<T>,
    pub bots: &'a mut Bots,
    pub name: &'a str,
    pub spec: BotSpec,
    pub may_chat: bool,
    /// The team that the bot should be on. The client changes this if it gives up on that team.
    pub wanted_team: &'a mut Option<Team>,
    pub ready_policy: ReadyPolicy,
    /// The client sets this if the server has shown that the map must be loaded with other settings.
    pub corrected_config: &'a mut Option<T>,
    pub now: Duration,
}

/// Says when a bot may declare itself ready for a match.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ReadyPolicy {
    /// Whether a match may start without any person.
    pub readies_alone: bool,
    /// Whether the teams are even, each bot is on its team, and nobody is still expected to come or go.
    pub can_match_start: bool,
    /// Whether a person has connected, and is not in the game yet.
    pub is_anyone_loading: bool,
    /// Whether the match that is under way is about to turn such a person away.
    pub is_anyone_locked_out: bool,
}

/// A bot's standing on the server, as of the last time that it played.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct SlotState {
    pub slot: PlayerId,
    pub team: Option<Team>,
    pub is_spectating: bool,
    pub has_flag: bool,
    pub score: i32,
    /// How often the bot has asked for a team without getting onto it.
    pub failed_team_requests: u32,
    pub seconds_since_last_update: f32,
}

/// What a bot has decided to do and to say.
pub(crate) struct BotOutput {
    pub command: Command,
    pub chat: Option<OutgoingChat>,
}

pub(crate) struct BotController {
    pub state: SlotState,
    pub flood_limiter: FloodLimiter,
    /// The spec of the brain that is in the bot's slot.
    seated_spec: Option<BotSpec>,
    has_warned_of_refused_frame: bool,
}

impl BotController {
    pub fn new(slot: PlayerId, flood_limiter: FloodLimiter) -> Self {
        Self {
            state: SlotState {
                slot,
                ..SlotState::default()
            },
            flood_limiter,
            seated_spec: None,
            has_warned_of_refused_frame: false,
        }
    }

    /// Makes the next call of [`Self::ensure_seated`] start a new brain.
    pub fn reset_brain(&mut self) {
        self.seated_spec = None;
    }

    /// Puts a new brain into the bot's slot, unless the wanted one is there already.
    pub fn ensure_seated(&mut self, context: &mut ThinkContext<'_, impl ServerConfig>) {
        let slot = self.state.slot;
        let is_seated =
            self.seated_spec == Some(context.spec) && context.bots.decision(slot).is_some();
        if !is_seated {
            self.seated_spec = Some(context.spec);
            context.bots.seat(
                slot,
                Recruit {
                    name: Some(context.name.to_owned()),
                    ..context.spec.into()
                },
            );
        }
    }

    /// Lets the bot think. Returns `None` if the library refuses the frame, which happens when the
    /// server has sent something impossible.
    pub fn think(
        &mut self,
        context: &mut ThinkContext<'_, impl ServerConfig>,
        frame: &Frame<'_>,
        status: &Status,
    ) -> Option<BotOutput> {
        let decision = match context.bots.think_alone(self.state.slot, frame, status) {
            Ok(decision) => decision,
            Err(error) => {
                self.log_refused_frame(context.name, &error);
                return None;
            }
        };
        let chat = if context.may_chat {
            OutgoingChat::from_decision(decision)
        } else {
            None
        };
        let command = decision.command;
        if let Some(commentary) = context.bots.commentary() {
            commentary.score(self.state.slot, self.state.score);
        }
        Some(BotOutput { command, chat })
    }

    /// Sends a chat line and adds it to the debug stream. The flood limit may drop the line.
    pub fn say(
        &mut self,
        chat: &OutgoingChat,
        channel: &mut impl CommandChannel,
        bots: &mut Bots,
        time: f64,
    ) {
        let was_sent = self
            .flood_limiter
            .try_send(channel, chat.to_command(), time);
        if was_sent && let Some(commentary) = bots.commentary() {
            commentary.say(self.state.slot, &chat.text, chat.is_voice_line);
        }
    }

    /// Logs the first refusal as a warning and the rest at debug level, since the cause may last
    /// for many frames.
    fn log_refused_frame(&mut self, name: &str, error: &fragmind::Error) {
        let cause = printable(&error.to_string());
        if self.has_warned_of_refused_frame {
            tracing::debug!("{name} skips a frame from the server: {cause}");
        } else {
            self.has_warned_of_refused_frame = true;
            tracing::warn!("{name} skips a frame from the server: {cause}");
        }
    }
}
