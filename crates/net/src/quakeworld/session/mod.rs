//! The conversation of a connected client: it applies the server's messages and signs on to each
//! map.

mod download;
mod stuff_text;
mod world_state;

use fragmind_world::PlayerId;

use self::stuff_text::StuffedCommand;
pub(super) use self::world_state::{SignOnProgress, SignOnState, WorldState};
use super::ktx::MatchStatus;
use super::obituaries::Obituaries;
use super::roster::Roster;
use super::wire::channel::Channel;
use super::wire::charset;
use super::wire::extensions::Extensions;
use super::wire::message::{self, ListPage, Message};
use crate::client::connection::ConnectionEvent;
use crate::client::flood_limit::CommandChannel;
use crate::info_string;

/// These bound every list and every text that a server can make grow.
const MAX_LIST_LENGTH: usize = 256;
const MAX_PRECACHED_NAMES: usize = 4096;
const MAX_TEXT_BYTES: usize = 4096;

const PRINT_LEVEL_OBITUARY: u8 = 1;
const PRINT_LEVEL_NOTICE: u8 = 2;
const PRINT_LEVEL_CHAT: u8 = 3;

/// Why a datagram has been dropped, with nothing of it applied.
#[derive(Debug, thiserror::Error)]
pub(super) enum DatagramError {
    #[error("it is out of sequence")]
    OutOfSequence,
    #[error("it is malformed")]
    Malformed,
}

#[derive(Debug)]
pub(super) struct Session {
    pub channel: Channel,
    pub world: WorldState,
    pub roster: Roster,
    pub server_info: String,
    /// Whether the server's settings have changed since this was last cleared.
    pub has_config_changed: bool,
    /// A line that the server wants to be sent connectionless.
    pub address_proof: Option<String>,
    /// The server's last notice, once it has closed the connection.
    pub drop_message: Option<String>,
    extensions: Extensions,
    obituaries: Obituaries,
    last_notice: String,
    /// A stuffed line may arrive in pieces. This holds the start of one.
    partial_stuffed_line: String,
}

impl Session {
    pub fn new(qport: u16) -> Self {
        let mut channel = Channel::new(qport);
        channel.queue_command("new".to_owned());
        Self {
            channel,
            world: WorldState::default(),
            roster: Roster::default(),
            server_info: String::new(),
            has_config_changed: false,
            address_proof: None,
            drop_message: None,
            extensions: Extensions::default(),
            obituaries: Obituaries::default(),
            last_notice: String::new(),
            partial_stuffed_line: String::new(),
        }
    }

    /// Goes on with the sign-on, if that has been waiting for the map to be loaded.
    pub fn enter_world(&mut self, map_checksum: i32) {
        if self.world.sign_on == SignOnState::LoadingMap {
            self.world.sign_on = SignOnState::Spawning;
            self.channel.queue_command(format!(
                "prespawn {} 0 {map_checksum}",
                self.world.spawn_count
            ));
        }
    }

    /// Parses a datagram whole and then applies it. Returns the last event in it.
    pub fn receive(&mut self, datagram: &[u8]) -> Result<Option<ConnectionEvent>, DatagramError> {
        let (header, payload) = self
            .channel
            .parse_header(datagram)
            .ok_or(DatagramError::OutOfSequence)?;
        let messages =
            message::parse_all(payload, self.extensions).ok_or(DatagramError::Malformed)?;
        self.channel.accept(header);
        let is_update = messages
            .iter()
            .any(|message| matches!(message, Message::Player(_)));
        if is_update {
            self.world.players.clear();
            self.world.acknowledged_sequence = header.acknowledged_sequence;
        }
        let mut last_event = None;
        for message in messages {
            last_event = self.apply(message).or(last_event);
        }
        Ok(last_event)
    }

    fn apply(&mut self, message: Message<'_>) -> Option<ConnectionEvent> {
        match message {
            Message::Disconnect => self.drop_message = Some(std::mem::take(&mut self.last_notice)),
            Message::Stat { index, value } => self.world.set_stat(index, value),
            Message::Event(event) => push_bounded(&mut self.world.events, event),
            Message::Print { level, text } => self.apply_print(level, &text),
            Message::StuffText(text) => self.apply_stuff_text(&text),
            Message::SetView(view) => self.world.forced_view = Some(view),
            Message::ServerData {
                spawn_count,
                slot,
                movement,
                extensions,
            } => {
                self.extensions = extensions;
                self.world = WorldState {
                    spawn_count,
                    slot: Some(slot),
                    movement,
                    ..WorldState::default()
                };
                self.request_list("soundlist", 0);
            }
            Message::Frags { slot, frags } => self.roster.player_mut(slot).frags = frags,
            Message::Baseline(entity) => self.world.set_baseline(entity),
            Message::MaxSpeed(speed) => {
                self.world.own_speed = Some(speed).filter(|speed| *speed > 0.0);
                self.world.is_compared_with_map = false;
            }
            Message::GravityFactor(factor) => {
                self.world.gravity_factor = Some(factor).filter(|factor| *factor > 0.0);
                self.world.is_compared_with_map = false;
            }
            Message::Intermission => self.world.is_intermission = true,
            Message::UserInfo { slot, info } => self.set_user_info(slot, &info),
            Message::UserInfoKey { slot, key, value } => {
                self.roster.player_mut(slot).set_key(&key, &value);
                self.assign_teams();
            }
            Message::ServerInfoKey { key, value } => self.set_server_info_key(&key, &value),
            Message::Download { data, percent } => {
                return self
                    .receive_download_piece(data, percent)
                    .map(ConnectionEvent::DownloadEnded);
            }
            Message::Player(player) => push_bounded(&mut self.world.players, player),
            Message::SoundList(page) => self.apply_sound_list(page),
            Message::ModelList(page) => return self.apply_model_list(page),
            Message::Entities(deltas) => self.world.set_entities(&deltas),
            Message::Ignored => {}
        }
        None
    }

    fn set_user_info(&mut self, slot: PlayerId, info: &str) {
        let player = self.roster.player_mut(slot);
        player.set_info(info);
        if !player.is_playing() {
            self.world.lobby.forget(slot);
        }
        self.assign_teams();
    }

    fn assign_teams(&mut self) {
        self.roster.assign_teams(&self.server_info);
    }

    fn apply_print(&mut self, level: u8, raw_text: &str) {
        if level == PRINT_LEVEL_NOTICE {
            self.world
                .lobby
                .read_notice(raw_text, &self.roster, self.world.slot);
        }
        let text = charset::to_ascii(raw_text);
        match level {
            PRINT_LEVEL_OBITUARY => {
                if let Some(kill) = self.obituaries.read(&text, &self.roster) {
                    push_bounded(&mut self.world.kills, kill);
                }
            }
            PRINT_LEVEL_NOTICE if !text.trim().is_empty() => {
                self.last_notice = text.replace('\n', " ");
                push_bounded(&mut self.world.announcements, text);
            }
            PRINT_LEVEL_CHAT => push_bounded(&mut self.world.chat, text),
            _ => {}
        }
    }

    fn set_server_info_key(&mut self, key: &str, value: &str) {
        if key == "status" {
            self.world.lobby.note_status(MatchStatus::named(value));
        }
        self.set_server_info(info_string::with_value(&self.server_info, key, value));
    }

    fn set_server_info(&mut self, server_info: String) {
        if server_info.len() < MAX_TEXT_BYTES {
            self.server_info = server_info;
            self.has_config_changed = true;
            self.assign_teams();
        }
    }

    fn expects_lists(&self) -> bool {
        self.world.sign_on == SignOnState::ReceivingLists && self.world.slot.is_some()
    }

    fn request_list(&mut self, command: &str, first_index: usize) {
        self.channel.queue_command(format!(
            "{command} {} {first_index}",
            self.world.spawn_count
        ));
    }

    fn apply_sound_list(&mut self, page: ListPage) {
        if !self.expects_lists() {
            return;
        }
        self.world.sound_names.extend(page.names);
        self.world.sound_names.truncate(MAX_PRECACHED_NAMES);
        if page.is_last {
            self.request_list("modellist", 0);
        } else {
            self.request_list("soundlist", self.world.sound_names.len());
        }
    }

    /// Applies a page of the model list. The map is known once that list is complete.
    fn apply_model_list(&mut self, page: ListPage) -> Option<ConnectionEvent> {
        if !self.expects_lists() {
            return None;
        }
        self.world.model_names.extend(page.names);
        self.world.model_names.truncate(MAX_PRECACHED_NAMES);
        if !page.is_last {
            self.request_list("modellist", self.world.model_names.len());
            return None;
        }
        self.world.sign_on = SignOnState::LoadingMap;
        Some(ConnectionEvent::NewMap)
    }

    fn apply_stuff_text(&mut self, text: &str) {
        let text = std::mem::take(&mut self.partial_stuffed_line) + text;
        let (whole_lines, partial_line) = text.rsplit_once('\n').unwrap_or(("", &text));
        if partial_line.len() < MAX_TEXT_BYTES {
            self.partial_stuffed_line.push_str(partial_line);
        }
        for command in whole_lines.lines().filter_map(stuff_text::parse) {
            match command {
                StuffedCommand::Echo(line) => self.channel.queue_command(line),
                StuffedCommand::ListExtensions => self.channel.queue_command(Extensions::offer()),
                StuffedCommand::AddressProof(line) => self.address_proof = Some(line),
                StuffedCommand::ServerInfo(info) => self.set_server_info(info.to_owned()),
                StuffedCommand::Skins => self.begin_playing(),
                StuffedCommand::ChangingMap => self.world.sign_on = SignOnState::ReceivingLists,
                StuffedCommand::Reconnect => self.channel.queue_command("new".to_owned()),
            }
        }
    }

    fn begin_playing(&mut self) {
        if self.world.sign_on == SignOnState::Spawning {
            self.world.sign_on = SignOnState::Playing;
            self.channel
                .queue_command(format!("begin {}", self.world.spawn_count));
        }
    }
}

impl CommandChannel for Session {
    fn queue_command(&mut self, command: String) {
        self.channel.queue_command(command);
    }

    fn is_acknowledged(&self) -> bool {
        self.channel.is_acknowledged()
    }
}

/// Adds an element to a list, unless the list is full.
fn push_bounded<T>(list: &mut Vec<T>, element: T) {
    if list.len() < MAX_LIST_LENGTH {
        list.push(element);
    }
}
