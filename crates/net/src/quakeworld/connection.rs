//! One client's connection to a QuakeWorld server: the handshake, the pace of its commands, and
//! leaving.

use std::time::Duration;

use fragmind::native::{Census, Team};
use fragmind_formats::QuakeWorldChecksums;
use fragmind_support::Random;
use fragmind_world::PlayerId;

use super::bot_client::BotClient;
use super::config::QuakeWorldConfig;
use super::identity::Identity;
use super::ktx::MatchStatus;
use super::session::{Session, SignOnProgress, SignOnState};
use super::wire::user_command::{self, COMMANDS_PER_MOVE, UserCommand};
use super::wire::{MAX_CLIENTS, PROTOCOL_VERSION, charset};
use super::{map_loading, status};
use crate::client::appearance::Appearance;
use crate::client::bot_controller::{SlotState, ThinkContext};
use crate::client::connection::{
    ConnectRequest, ConnectionEvent, MatchPhase, ServerConnection, ServerStatus,
};
use crate::client::flood_limit::CommandChannel;
use crate::client::lifecycle::{Lifecycle, Phase};
use crate::client::server_config::LoadedMap;
use crate::error::{DisconnectReason, MapLoadError};
use crate::options::{MapSources, Protocol};
use crate::{connectionless, text};

/// A server answers each datagram, and takes more than 79 a second for cheating.
const COMMAND_INTERVAL: Duration = Duration::from_millis(13);
/// Time that has passed beyond this since the last command is not played.
const MAX_COMMAND_DURATION: Duration = Duration::from_millis(50);
/// A server sends only in reply, so a client that is signing on polls it this often.
const SIGN_ON_POLL_INTERVAL: Duration = Duration::from_millis(4);
/// A datagram is sent this often while the bot is neither playing nor signing on.
const KEEP_ALIVE_INTERVAL: Duration = Duration::from_millis(50);
const SIGN_ON_STEP_TIMEOUT: Duration = Duration::from_secs(40);

const DISCONNECT_COMMAND: &str = "drop";
/// One of these bytes starts each connectionless reply.
const REPLY_CHALLENGE: u8 = b'c';
const REPLY_CONNECTED: u8 = b'j';
const REPLY_PRINT: u8 = b'n';

/// The number with which a server answers `getchallenge`.
type Challenge = i32;

pub(crate) struct Connection {
    identity: Identity,
    pub(super) lifecycle: Lifecycle<Challenge, Session>,
    known_checksum: Option<MapChecksum>,
    sign_on_progress: Option<SignOnProgress>,
    last_progress_at: Duration,
    /// The end of the last user command.
    played_until: Duration,
    /// The most recent user commands, oldest first.
    recent_commands: [UserCommand; COMMANDS_PER_MOVE],
    has_unsent_command: bool,
}

/// The checksums that the server has said a map should have.
#[derive(Clone)]
struct MapChecksum {
    map_name: String,
    checksums: QuakeWorldChecksums,
}

impl Connection {
    /// Creates a connection that sends nothing before `start`.
    fn new(identity: Identity, start: Duration) -> Self {
        let lifecycle = Lifecycle::new(identity.name(), start);
        Self {
            identity,
            lifecycle,
            known_checksum: None,
            sign_on_progress: None,
            last_progress_at: start,
            played_until: start,
            recent_commands: Default::default(),
            has_unsent_command: false,
        }
    }

    /// Queues a user command, and makes the datagram that carries it due at once.
    pub(super) fn send_user_command(&mut self, command: UserCommand, now: Duration) {
        self.recent_commands.rotate_left(1);
        self.recent_commands[COMMANDS_PER_MOVE - 1] = command;
        self.has_unsent_command = true;
        self.lifecycle.next_send = now;
    }

    /// Returns the phase that a reply to the handshake leads to.
    fn phase_after(&self, reply: &[u8]) -> Option<Phase<Challenge, Session>> {
        let (&kind, rest) = reply.split_first()?;
        let reply_text = charset::to_ascii(&charset::decode(rest.split(|&byte| byte == 0).next()?));
        match (self.lifecycle.phase(), kind) {
            (Phase::Challenging, REPLY_CHALLENGE) => {
                Some(Phase::Connecting(reply_text.trim().parse().ok()?))
            }
            (Phase::Connecting(_), REPLY_CONNECTED) => Some(Phase::Connected(Box::new(
                Session::new(self.identity.qport),
            ))),
            (Phase::Challenging | Phase::Connecting(_), REPLY_PRINT) => Some(Phase::Closed(
                DisconnectReason::from_refusal(text::for_display(&reply_text)),
            )),
            _ => None,
        }
    }

    fn note_sign_on_progress(&mut self, progress: Option<SignOnProgress>, now: Duration) {
        if progress != self.sign_on_progress {
            self.sign_on_progress = progress;
            self.last_progress_at = now;
        }
    }

    /// Closes the connection after the server has dropped the client.
    ///
    /// A server tells its map's checksum only when it drops a client for having another, so that is
    /// remembered for the next connection.
    fn close_after_drop(&mut self, message: &str) {
        if let Some(checksums) = parse_map_checksums(message)
            && let Some(config) = self.server_config()
            && config.map_checksums != Some(checksums)
        {
            self.known_checksum = Some(MapChecksum {
                map_name: config.map_name,
                checksums,
            });
            self.lifecycle.close(DisconnectReason::MapMismatch);
        } else {
            self.lifecycle
                .close(DisconnectReason::from_drop(text::for_display(message)));
        }
    }

    /// Returns the duration of the next user command, in whole milliseconds, and counts that time
    /// as played. What is left of a millisecond goes to the command after it.
    fn take_unplayed_ms(&mut self, now: Duration) -> u8 {
        let start = self
            .played_until
            .max(now.saturating_sub(MAX_COMMAND_DURATION));
        let duration_ms = (now - start).as_millis() as u8;
        self.played_until = start + Duration::from_millis(duration_ms.into());
        duration_ms
    }
}

impl ServerConnection for Connection {
    type Config = QuakeWorldConfig;
    type BotClient = BotClient;
    const PROTOCOL: Protocol = Protocol::QuakeWorld;
    const SLOT_COUNT: PlayerId = MAX_CLIENTS;
    const MAX_SLEEP: Duration = Duration::from_millis(1);

    fn status_request(_nonce: &str) -> String {
        status::REQUEST.to_owned()
    }

    fn parse_status(datagram: &[u8], _nonce: &str) -> Option<ServerStatus> {
        let reply = connectionless::payload(datagram)?.strip_prefix(&[REPLY_PRINT, b'\\'])?;
        status::parse(&charset::decode(reply))
    }

    fn load_map(
        config: &QuakeWorldConfig,
        sources: &MapSources,
        download: Option<&[u8]>,
    ) -> Result<LoadedMap<QuakeWorldConfig>, MapLoadError> {
        map_loading::load_map(config, sources, download)
    }

    fn connect(request: &ConnectRequest<'_>, random: &mut Random, now: Duration) -> Self {
        Self::new(Identity::new(request, random), now)
    }

    fn reconnect(&self, password: Option<&str>, start: Duration) -> Self {
        let mut identity = self.identity.clone();
        identity.set_password(password);
        Self {
            known_checksum: self.known_checksum.clone(),
            ..Self::new(identity, start)
        }
    }

    fn receive(&mut self, datagram: &[u8], now: Duration) -> Option<ConnectionEvent> {
        let Some(session) = self.lifecycle.session_mut() else {
            let phase = self.phase_after(connectionless::payload(datagram)?)?;
            self.lifecycle.advance_handshake(phase, now);
            return None;
        };
        let earlier_sign_on = session.world.sign_on;
        let event = match session.receive(datagram) {
            Ok(event) => event,
            Err(error) => {
                tracing::debug!("{} ignores a datagram because {error}", self.lifecycle.name);
                return None;
            }
        };
        let sign_on = session.world.sign_on;
        let progress = session.world.sign_on_progress();
        let should_reply_at_once =
            sign_on != SignOnState::Playing && session.channel.has_block_ready();
        let is_acknowledged = session.is_acknowledged();
        let drop_message = session.drop_message.take();

        if sign_on != earlier_sign_on {
            tracing::debug!(
                "the sign-on of {} has reached {sign_on:?}",
                self.lifecycle.name
            );
        }
        self.lifecycle.last_heard = now;
        self.note_sign_on_progress(progress, now);
        if should_reply_at_once {
            self.lifecycle.next_send = now;
        }
        if let Some(message) = drop_message {
            self.close_after_drop(&message);
            return None;
        }
        if self.lifecycle.has_queued_disconnect() && is_acknowledged {
            self.lifecycle.close(DisconnectReason::Left);
        }
        event
    }

    fn transmit(&mut self, now: Duration, datagram: &mut Vec<u8>) -> bool {
        let address_proof = self
            .lifecycle
            .session_mut()
            .and_then(|session| session.address_proof.take());
        if let Some(proof) = address_proof {
            connectionless::write(datagram, &proof);
            return true;
        }
        if !self.lifecycle.is_send_due(now) {
            return false;
        }
        self.lifecycle.begin_send(now, DISCONNECT_COMMAND);
        match self.lifecycle.phase_mut() {
            Phase::Challenging => connectionless::write(datagram, "getchallenge\n"),
            Phase::Connecting(challenge) => {
                let qport = self.identity.qport;
                let userinfo = self.identity.userinfo();
                connectionless::write(
                    datagram,
                    &format!("connect {PROTOCOL_VERSION} {qport} {challenge} "),
                );
                datagram.extend(charset::encode(&format!("\"{userinfo}\"\n")));
            }
            Phase::Connected(session) => {
                let unsent_move = self.has_unsent_command.then_some(self.recent_commands);
                self.has_unsent_command = false;
                write_sequenced_datagram(session, unsent_move, datagram);
                self.lifecycle.next_send = now + idle_send_interval(session);
            }
            Phase::Closed(_) => return false,
        }
        true
    }

    fn disconnect(&mut self, now: Duration) {
        self.lifecycle.disconnect(now);
    }

    fn disconnect_reason(&self, now: Duration) -> Option<DisconnectReason> {
        let has_sign_on_stalled =
            self.sign_on_progress.is_some() && now > self.last_progress_at + SIGN_ON_STEP_TIMEOUT;
        self.lifecycle
            .disconnect_reason(now)
            .or(has_sign_on_stalled.then_some(DisconnectReason::TimedOut))
    }

    fn is_awaiting_slot(&self) -> bool {
        self.lifecycle
            .is_awaiting_slot(|session| session.world.slot.is_some())
    }

    fn slot(&self) -> Option<PlayerId> {
        self.lifecycle.session()?.world.slot
    }

    fn player_name(&self, slot: PlayerId) -> &str {
        self.lifecycle
            .session()
            .map_or("", |session| &session.roster.player(slot).name)
    }

    fn fill_census(&self, is_squad_bot: impl Fn(PlayerId) -> bool, census: &mut Census) {
        if let Some(session) = self.lifecycle.session() {
            session
                .roster
                .fill_census(&session.server_info, is_squad_bot, census);
        }
    }

    fn set_appearance(&mut self, appearance: &Appearance) {
        self.identity
            .set_appearance(appearance, self.lifecycle.session_mut());
    }

    fn team_name(&self, team: Team) -> &str {
        self.lifecycle
            .session()
            .map_or(team.name(), |session| session.roster.team_names.name(team))
    }

    fn match_phase(&self) -> MatchPhase {
        let Some(session) = self.lifecycle.session() else {
            return MatchPhase::Open;
        };
        if !MatchStatus::of_server(&session.server_info).fixes_teams() {
            MatchPhase::Open
        } else if session.world.lobby.is_locked {
            MatchPhase::Locked
        } else {
            MatchPhase::TeamsFixed
        }
    }

    #[cfg(feature = "scripted-person")]
    fn send_command(&mut self, command: String) {
        if let Some(session) = self.lifecycle.session_mut() {
            session.queue_command(command);
        }
    }

    fn server_config(&self) -> Option<QuakeWorldConfig> {
        let mut config = QuakeWorldConfig::from_session(self.lifecycle.session()?);
        if let Some(known) = &self.known_checksum
            && known.map_name == config.map_name
        {
            config.map_checksums = Some(known.checksums);
        }
        Some(config)
    }

    fn take_config_changed(&mut self) -> bool {
        let Some(session) = self.lifecycle.session_mut() else {
            return false;
        };
        std::mem::take(&mut session.has_config_changed)
    }

    fn start_download(&mut self) -> bool {
        let Some(session) = self.lifecycle.session_mut() else {
            return false;
        };
        let can_download = session.world.sign_on == SignOnState::LoadingMap;
        if can_download {
            session.start_download();
        }
        can_download
    }

    fn enter_world(&mut self, map: &LoadedMap<QuakeWorldConfig>, _now: Duration) {
        if let Some(session) = self.lifecycle.session_mut() {
            session.enter_world(map.pure_checksums);
        }
    }

    fn is_command_due(&self, now: Duration) -> bool {
        let is_playing = self
            .lifecycle
            .session()
            .is_some_and(|session| session.world.sign_on == SignOnState::Playing);
        is_playing && now >= self.played_until + COMMAND_INTERVAL
    }

    fn play(
        &mut self,
        bot_client: &mut Option<BotClient>,
        mut context: ThinkContext<'_, QuakeWorldConfig>,
    ) -> Option<SlotState> {
        let now = context.now;
        let duration_ms = self.take_unplayed_ms(now);
        let session = self.lifecycle.session_mut()?;
        let Some(slot) = session.world.local_player().map(|player| player.slot) else {
            self.send_user_command(UserCommand::idle(duration_ms), now);
            return None;
        };
        let bot_client = bot_client
            .get_or_insert_with(|| BotClient::new(slot, &context.map.venue, now.as_secs_f64()));
        let command = bot_client.play(session, &mut context, duration_ms);
        let state = bot_client.slot_state();
        let mode = context.map.playfield.mode;
        self.identity
            .update_colours(session, state.team, mode, now.as_secs_f64());
        self.identity
            .raw_team_name
            .clone_from(&session.roster.player(slot).raw_team_name);
        self.send_user_command(command, now);
        Some(state)
    }
}

fn write_sequenced_datagram(
    session: &mut Session,
    unsent_move: Option<[UserCommand; COMMANDS_PER_MOVE]>,
    datagram: &mut Vec<u8>,
) {
    let sequence = session.channel.next_sequence;
    let has_skipped_sequences = session.channel.has_just_skipped_sequences();
    session.channel.write(datagram);
    let Some(mut commands) = unsent_move else {
        return;
    };
    if has_skipped_sequences {
        // The server will run the older commands again to make up for the datagrams that it thinks
        // were lost, so they must take no time.
        for older_command in &mut commands[..COMMANDS_PER_MOVE - 1] {
            older_command.duration_ms = 0;
        }
    }
    user_command::write_move(datagram, sequence, &commands);
}

/// Returns the time after which to send again if no user command comes first.
fn idle_send_interval(session: &Session) -> Duration {
    let is_signing_on = session.world.sign_on_progress().is_some();
    if is_signing_on && session.channel.is_server_keeping_up() {
        SIGN_ON_POLL_INTERVAL
    } else {
        KEEP_ALIVE_INTERVAL
    }
}

/// Finds the server's checksums in the message with which it drops a client that has another map.
/// They are the two numbers after ` != `.
fn parse_map_checksums(drop_message: &str) -> Option<QuakeWorldChecksums> {
    let (_, numbers) = drop_message.split_once(" != ")?;
    let mut numbers = numbers.split(['/', '.']);
    Some(QuakeWorldChecksums {
        whole: numbers.next()?.parse().ok()?,
        geometry: numbers.next()?.parse().ok()?,
    })
}
