//! The interface between a squad and a protocol.

use std::time::Duration;

use fragmind::native::{Census, Team};
use fragmind_support::Random;
use fragmind_world::PlayerId;

use super::appearance::Appearance;
use super::bot_controller::{SlotState, ThinkContext};
use super::server_config::{LoadedMap, ServerConfig};
use crate::error::{DisconnectReason, DownloadError, MapLoadError};
use crate::options::{MapSources, Protocol};

/// One bot's connection to a server, from its first datagram to its last.
pub(crate) trait ServerConnection: Sized + 'static {
    type Config: ServerConfig;
    /// The state that a bot has while it is in the world.
    type BotClient;
    const PROTOCOL: Protocol;
    const SLOT_COUNT: PlayerId;
    /// The longest time for which the event loop may sleep.
    const MAX_SLEEP: Duration;

    /// Returns the text of a connectionless status request.
    fn status_request(nonce: &str) -> String;

    /// Parses the reply to a status request.
    fn parse_status(datagram: &[u8], nonce: &str) -> Option<ServerStatus>;

    /// Loads the server's map, from `download` if the server has sent it. This is slow.
    fn load_map(
        config: &Self::Config,
        sources: &MapSources,
        download: Option<&[u8]>,
    ) -> Result<LoadedMap<Self::Config>, MapLoadError>;

    fn connect(request: &ConnectRequest<'_>, random: &mut Random, now: Duration) -> Self;

    /// Returns a new connection that sends nothing before `start`. It has the same identity, so a
    /// server that still holds the old slot gives it back.
    fn reconnect(&self, password: Option<&str>, start: Duration) -> Self;

    fn receive(&mut self, datagram: &[u8], now: Duration) -> Option<ConnectionEvent>;

    /// Writes the next datagram into `datagram` if one is due, and returns whether it has.
    fn transmit(&mut self, now: Duration, datagram: &mut Vec<u8>) -> bool;

    /// Starts to leave the server.
    fn disconnect(&mut self, now: Duration);

    /// Returns why the connection has ended, once it has.
    fn disconnect_reason(&self, now: Duration) -> Option<DisconnectReason>;

    /// Returns whether the server may have given this client a slot, but has not said which.
    fn is_awaiting_slot(&self) -> bool;

    fn slot(&self) -> Option<PlayerId>;

    /// Returns the name of the player in a slot, which is empty if the slot is free.
    fn player_name(&self, slot: PlayerId) -> &str;

    /// Fills in all of the census except the squad's own bots.
    fn fill_census(&self, is_squad_bot: impl Fn(PlayerId) -> bool, census: &mut Census);

    /// Gives the client another name or other looks, without leaving the game.
    fn set_appearance(&mut self, appearance: &Appearance);

    /// Returns the server's name for a team.
    fn team_name(&self, team: Team) -> &str {
        team.name()
    }

    fn match_phase(&self) -> MatchPhase {
        MatchPhase::Open
    }

    /// Sends a command as if a player had typed it.
    #[cfg(feature = "scripted-person")]
    fn send_command(&mut self, command: String);

    fn server_config(&self) -> Option<Self::Config>;

    /// Returns whether the server has changed a setting since the last call.
    fn take_config_changed(&mut self) -> bool;

    /// Asks the server for its map, which arrives as [`ConnectionEvent::DownloadEnded`]. Returns
    /// false if the connection cannot download.
    fn start_download(&mut self) -> bool {
        false
    }

    /// Enters the world of the current map, unless the client has done so already. `map` has the
    /// checksums that the server asks for.
    fn enter_world(&mut self, map: &LoadedMap<Self::Config>, now: Duration);

    /// Returns whether it is time to play, in a protocol whose clients set the pace.
    fn is_command_due(&self, _now: Duration) -> bool {
        false
    }

    /// Lets the bot think and queues its commands. Returns `None` if it is not in the world.
    fn play(
        &mut self,
        bot_client: &mut Option<Self::BotClient>,
        context: ThinkContext<'_, Self::Config>,
    ) -> Option<SlotState>;
}

/// Something in a datagram that the squad has to act on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum ConnectionEvent {
    /// The server has announced a map, which may be the same one again.
    NewMap,
    /// A snapshot has arrived for a client that is in the world, and it needs an answer.
    Snapshot,
    DownloadEnded(Result<Vec<u8>, DownloadError>),
}

/// What a client says about itself when it connects.
pub(crate) struct ConnectRequest<'a> {
    pub appearance: &'a Appearance,
    pub password: Option<&'a str>,
    /// A QuakeWorld match that is under way lets nobody in without one of its teams' names.
    pub team_name: &'a str,
}

/// How freely players can come and change sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MatchPhase {
    Open,
    /// Anybody can join, and nobody can change teams.
    TeamsFixed,
    /// Nobody can change teams, and a newcomer gets in only in the place of a player who has left.
    Locked,
}

/// A server's reply to a status request. It does not mark spectators, so everyone counts as
/// playing.
pub(crate) struct ServerStatus {
    pub map_name: String,
    pub census: Census,
    /// The reply lists those who are still loading the map too.
    pub people: Vec<ListedPerson>,
}

/// Each text is empty if the protocol's status does not tell it.
#[derive(Clone, Default)]
pub(crate) struct ListedPerson {
    pub name: String,
    pub team_name: String,
}
