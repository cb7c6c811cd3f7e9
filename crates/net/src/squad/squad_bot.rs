//! One bot of a squad, which outlives each of its connections.

use std::time::Duration;

use fragmind::Bots;
use fragmind::native::{BotSpec, Console, Looks, OwnBot, Team};

use super::SocketId;
use crate::client::bot_controller::{ReadyPolicy, SlotState, ThinkContext};
use crate::client::connection::ServerConnection;
use crate::client::server_config::{LoadedMap, ServerConfig};
use crate::error::DisconnectReason;

/// The delay starts at one second and doubles with each failure, up to this. A connection that
/// lasts longer than this resets the delay.
const MAX_RECONNECT_DELAY: Duration = Duration::from_secs(30);
const MAX_DELAY_DOUBLINGS: u32 = 5;

pub(super) struct SquadBot<C: ServerConnection> {
    pub socket: SocketId,
    /// The name without the tag.
    pub name: String,
    pub looks: Looks,
    /// The bot's position in the console's line-up of brains and skills.
    pub lineup_index: usize,
    pub spec: BotSpec,
    /// The team that the bot is on or is asking for.
    pub team: Option<Team>,
    pub connection: C,
    /// What the server is playing, as this connection was last told.
    pub server_config: Option<C::Config>,
    /// This is `Some` while the bot is in the world.
    pub slot_state: Option<SlotState>,
    bot_client: Option<C::BotClient>,
    /// Why the last connection ended. This is cleared when the next one enters the world.
    pub last_disconnect: Option<DisconnectReason>,
    /// When the current connection first entered the world.
    pub joined_at: Option<Duration>,
    failed_connections: u32,
}

impl<C: ServerConnection> SquadBot<C> {
    pub fn new(
        socket: SocketId,
        name: String,
        looks: Looks,
        lineup_index: usize,
        spec: BotSpec,
        connection: C,
    ) -> Self {
        Self {
            socket,
            name,
            looks,
            lineup_index,
            spec,
            team: None,
            connection,
            server_config: None,
            slot_state: None,
            bot_client: None,
            last_disconnect: None,
            joined_at: None,
            failed_connections: 0,
        }
    }

    pub fn is_in_world(&self) -> bool {
        self.slot_state.is_some()
    }

    pub fn is_on_wanted_team(&self) -> bool {
        self.slot_state.is_some_and(|state| state.team == self.team)
    }

    /// Returns whether a map that was loaded for `config` is the one that this bot is on.
    pub fn can_play_on(&self, config: &C::Config) -> bool {
        self.server_config
            .as_ref()
            .is_some_and(|current| current.is_compatible_with(config))
    }

    pub fn census_entry(&self) -> OwnBot {
        OwnBot {
            team: self.team,
            is_playing: self.slot_state.is_some_and(|state| !state.is_spectating),
            has_flag: self.slot_state.is_some_and(|state| state.has_flag),
        }
    }

    /// Returns the config with which to load the map again, if the bot has found that needed.
    pub fn play(
        &mut self,
        map: &LoadedMap<C::Config>,
        brains: &mut Bots,
        console: &Console,
        ready_policy: ReadyPolicy,
        now: Duration,
    ) -> Option<C::Config> {
        let mut corrected_config = None;
        self.team = console.team().or(self.team);
        let context = ThinkContext {
            map,
            bots: brains,
            name: &self.name,
            spec: self.spec,
            may_chat: console.allows_chat_by(&self.name),
            wanted_team: &mut self.team,
            ready_policy,
            corrected_config: &mut corrected_config,
            now,
        };
        let new_state = self.connection.play(&mut self.bot_client, context);
        self.slot_state = new_state.or(self.slot_state);
        corrected_config
    }

    /// Drops the bot's brain and all that it knows of the world. It gets a new one when it next
    /// plays.
    pub fn leave_world(&mut self, brains: Option<&mut Bots>) {
        self.bot_client = None;
        let state = self.slot_state.take();
        if let Some(state) = state
            && let Some(brains) = brains
            && let Some(player) = brains.player_in(state.slot)
        {
            // The handle has just been looked up, so it cannot be stale.
            let _ = brains.remove(player);
        }
    }

    /// Schedules a new connection with exponential back-off, and returns the delay.
    pub fn reconnect(
        &mut self,
        reason: DisconnectReason,
        password: Option<&str>,
        min_delay: Duration,
        now: Duration,
    ) -> Duration {
        let joined_at = self.joined_at.take();
        if joined_at.is_some_and(|time| now - time > MAX_RECONNECT_DELAY) {
            self.failed_connections = 0;
        }
        let back_off = Duration::from_secs(1 << self.failed_connections.min(MAX_DELAY_DOUBLINGS));
        let delay = back_off.min(MAX_RECONNECT_DELAY).max(min_delay);
        self.failed_connections += 1;
        self.connection = self.connection.reconnect(password, now + delay);
        self.server_config = None;
        self.last_disconnect = Some(reason);
        delay
    }
}
