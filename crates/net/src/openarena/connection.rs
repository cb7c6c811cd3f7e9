//! One client's connection to an OpenArena server: the handshake, keep-alives and leaving.

use std::time::Duration;

use fragmind::native::{Census, Other};
use fragmind_support::Random;
use fragmind_world::PlayerId;

use super::bot_client::BotClient;
use super::config::OpenArenaConfig;
use super::game_type::GameType;
use super::identity::Identity;
use super::session::{DISCONNECT_COMMAND, Session};
use super::wire::user_command::UserCommand;
use super::wire::{ConnectionlessMessage, MAX_CLIENTS, adaptive_huffman};
use super::{map_loading, roster};
use crate::client::appearance::Appearance;
use crate::client::bot_controller::{SlotState, ThinkContext};
use crate::client::connection::{
    ConnectRequest, ConnectionEvent, ListedPerson, ServerConnection, ServerStatus,
};
use crate::client::flood_limit::CommandChannel;
use crate::client::lifecycle::{Lifecycle, Phase};
use crate::client::server_config::LoadedMap;
use crate::error::{DisconnectReason, MapLoadError};
use crate::options::{MapSources, Protocol};
use crate::{connectionless, info_string, text};

/// A message is sent this often while there is no snapshot to answer.
const KEEP_ALIVE_INTERVAL: Duration = Duration::from_millis(200);
/// This is assumed of a server that does not name its protocol.
const DEFAULT_PROTOCOL_VERSION: i32 = 71;

/// The server's answer to `getchallenge`.
pub(super) struct Challenge {
    number: i32,
    protocol_version: i32,
}

pub(crate) struct Connection {
    identity: Identity,
    pub(super) lifecycle: Lifecycle<Challenge, Session>,
}

impl Connection {
    /// Creates a connection that sends nothing before `start`.
    pub(super) fn new(identity: Identity, start: Duration) -> Self {
        let lifecycle = Lifecycle::new(&identity.player.appearance.name, start);
        Self {
            identity,
            lifecycle,
        }
    }

    /// Returns the phase that a reply to the handshake leads to.
    fn phase_after(&self, reply: &ConnectionlessMessage) -> Option<Phase<Challenge, Session>> {
        // Older servers echo neither the nonce nor the challenge.
        let echoes = |index: usize, sent: i32| reply.number(index).is_none_or(|echo| echo == sent);
        match (self.lifecycle.phase(), reply.command.as_str()) {
            (Phase::Challenging, "challengeResponse")
                if echoes(1, self.identity.nonce.cast_signed()) =>
            {
                let number = reply.number(0)?;
                let protocol_version = reply.number(2).unwrap_or(DEFAULT_PROTOCOL_VERSION);
                Some(Phase::Connecting(Challenge {
                    number,
                    protocol_version,
                }))
            }
            (Phase::Connecting(challenge), "connectResponse") if echoes(0, challenge.number) => {
                let session = Session::new(challenge.number.cast_unsigned(), self.identity.qport);
                Some(Phase::Connected(Box::new(session)))
            }
            (Phase::Challenging | Phase::Connecting(_), "print") => Some(Phase::Closed(
                DisconnectReason::from_refusal(text::for_display(&reply.arguments)),
            )),
            _ => None,
        }
    }
}

impl ServerConnection for Connection {
    type Config = OpenArenaConfig;
    type BotClient = BotClient;
    const PROTOCOL: Protocol = Protocol::OpenArena;
    const SLOT_COUNT: PlayerId = MAX_CLIENTS;
    const MAX_SLEEP: Duration = Duration::from_millis(20);

    fn status_request(nonce: &str) -> String {
        format!("getinfo {nonce}")
    }

    fn parse_status(datagram: &[u8], nonce: &str) -> Option<ServerStatus> {
        let ConnectionlessMessage {
            command,
            arguments: info,
        } = ConnectionlessMessage::parse(datagram)?;
        if command != "infoResponse" || info_string::value(&info, "challenge") != nonce {
            return None;
        }
        let count_of =
            |key| info_string::number(&info, key).clamp(0, MAX_CLIENTS.into()) as PlayerId;
        let client_count = count_of("clients");
        let free_slots = count_of("sv_maxclients").saturating_sub(client_count);
        // An old server does not tell its own bots from its clients.
        let people_count = match info_string::value(&info, "g_humanplayers") {
            "" => client_count,
            _ => count_of("g_humanplayers").min(client_count),
        };
        let player = |id| Other {
            id,
            team: None,
            is_spectating: false,
        };
        let census = Census {
            others: (0..people_count).map(player).collect(),
            server_bots: (people_count..client_count).map(player).collect(),
            room: Some(free_slots.into()),
            places: GameType::numbered(info_string::number(&info, "gametype")).max_players(),
            ..Census::default()
        };
        Some(ServerStatus {
            map_name: info_string::value(&info, "mapname").to_lowercase(),
            census,
            people: vec![ListedPerson::default(); people_count.into()],
        })
    }

    fn load_map(
        config: &OpenArenaConfig,
        sources: &MapSources,
        _download: Option<&[u8]>,
    ) -> Result<LoadedMap<OpenArenaConfig>, MapLoadError> {
        map_loading::load_map(config, sources)
    }

    fn connect(request: &ConnectRequest<'_>, random: &mut Random, now: Duration) -> Self {
        Self::new(Identity::new(request, random), now)
    }

    fn reconnect(&self, password: Option<&str>, start: Duration) -> Self {
        let mut identity = self.identity.clone();
        identity.set_password(password);
        Self::new(identity, start)
    }

    fn receive(&mut self, datagram: &[u8], now: Duration) -> Option<ConnectionEvent> {
        let Some(session) = self.lifecycle.session_mut() else {
            let phase = self.phase_after(&ConnectionlessMessage::parse(datagram)?)?;
            self.lifecycle.advance_handshake(phase, now);
            return None;
        };
        let earlier_sequence = session.channel.incoming_sequence;
        let Ok(event) = session.receive(datagram) else {
            tracing::debug!("{} ignores a malformed datagram", self.lifecycle.name);
            return None;
        };
        let is_new_message = session.channel.incoming_sequence != earlier_sequence;
        let drop_message = session.drop_message.take();
        if is_new_message {
            self.lifecycle.last_heard = now;
            self.lifecycle.next_send = now;
        }
        if let Some(message) = drop_message {
            self.lifecycle.close(DisconnectReason::from_drop(message));
            return None;
        }
        event
    }

    fn transmit(&mut self, now: Duration, datagram: &mut Vec<u8>) -> bool {
        if !self.lifecycle.is_send_due(now) {
            return false;
        }
        self.lifecycle.begin_send(now, DISCONNECT_COMMAND);
        match self.lifecycle.phase_mut() {
            Phase::Challenging => {
                connectionless::write(
                    datagram,
                    &format!("getchallenge {} Quake3Arena", self.identity.nonce),
                );
            }
            Phase::Connecting(challenge) => {
                write_connect_request(datagram, &self.identity, challenge)
            }
            Phase::Connected(session) => {
                session.write(datagram);
                self.lifecycle.next_send = now + KEEP_ALIVE_INTERVAL;
            }
            Phase::Closed(_) => return false,
        }
        true
    }

    fn disconnect(&mut self, now: Duration) {
        self.lifecycle.disconnect(now);
    }

    fn disconnect_reason(&self, now: Duration) -> Option<DisconnectReason> {
        self.lifecycle.disconnect_reason(now)
    }

    fn is_awaiting_slot(&self) -> bool {
        self.lifecycle.is_awaiting_slot(Session::has_gamestate)
    }

    fn slot(&self) -> Option<PlayerId> {
        self.lifecycle.session().map(Session::client_slot)
    }

    fn player_name(&self, slot: PlayerId) -> &str {
        self.lifecycle
            .session()
            .map_or("", |session| roster::player_name(session, slot))
    }

    fn fill_census(&self, is_squad_bot: impl Fn(PlayerId) -> bool, census: &mut Census) {
        if let Some(session) = self.lifecycle.session() {
            roster::fill_census(session, is_squad_bot, census);
        }
    }

    fn set_appearance(&mut self, appearance: &Appearance) {
        if self.identity.player.appearance == *appearance {
            return;
        }
        self.identity.set_appearance(appearance);
        if let Some(session) = self.lifecycle.session_mut() {
            session.queue_command(format!("userinfo \"{}\"", self.identity.userinfo));
        }
    }

    #[cfg(feature = "scripted-person")]
    fn send_command(&mut self, command: String) {
        if let Some(session) = self.lifecycle.session_mut() {
            session.queue_command(command);
        }
    }

    fn server_config(&self) -> Option<OpenArenaConfig> {
        self.lifecycle.session().map(OpenArenaConfig::from_session)
    }

    fn take_config_changed(&mut self) -> bool {
        let Some(session) = self.lifecycle.session_mut() else {
            return false;
        };
        std::mem::take(&mut session.has_config_changed)
    }

    /// A server puts a client into the world when it gets its first user command.
    fn enter_world(&mut self, map: &LoadedMap<OpenArenaConfig>, now: Duration) {
        let Some(session) = self.lifecycle.session_mut() else {
            return;
        };
        if !session.user_commands.is_empty() {
            return;
        }
        if let Some(archives) = &map.pure_checksums {
            session.queue_command(
                archives.checksum_command(session.server_id(), session.checksum_feed()),
            );
        }
        session.user_commands.push(UserCommand::default());
        self.lifecycle.next_send = now;
        tracing::debug!("{} is entering the world", self.lifecycle.name);
    }

    fn play(
        &mut self,
        bot_client: &mut Option<BotClient>,
        mut context: ThinkContext<'_, OpenArenaConfig>,
    ) -> Option<SlotState> {
        let session = self.lifecycle.session_mut()?;
        let bot_client =
            bot_client.get_or_insert_with(|| BotClient::new(session, &context.map.venue));
        Some(bot_client.play(session, &mut context))
    }
}

fn write_connect_request(datagram: &mut Vec<u8>, identity: &Identity, challenge: &Challenge) {
    let mut userinfo = identity.userinfo.clone();
    info_string::append(&mut userinfo, "protocol", challenge.protocol_version);
    info_string::append(&mut userinfo, "qport", identity.qport);
    info_string::append(&mut userinfo, "challenge", challenge.number);
    connectionless::write(datagram, "connect ");
    adaptive_huffman::compress(format!("\"{userinfo}\"").as_bytes(), datagram);
}
