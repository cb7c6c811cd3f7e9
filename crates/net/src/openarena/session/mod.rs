//! The conversation of a connected client: reliable commands both ways, the gamestate and
//! snapshots.

mod gamestate;
mod incoming;
mod opcodes;
mod outgoing;
mod snapshot;

use fragmind_world::PlayerId;

#[cfg(test)]
pub(super) use self::gamestate::CONFIG_STRING_COUNT;
use self::gamestate::Gamestate;
pub(super) use self::snapshot::Snapshot;
use self::snapshot::SnapshotHistory;
use super::wire::channel::Channel;
use super::wire::entity_state::EntityState;
use super::wire::user_command::UserCommand;
use crate::client::flood_limit::CommandChannel;
use crate::client::units::seconds_from_ms;
use crate::info_string;

pub(super) const DISCONNECT_COMMAND: &str = "disconnect";

/// Each side remembers this many reliable commands.
const COMMAND_HISTORY_LENGTH: usize = 64;
/// With more unacknowledged commands than this, a message could outgrow one datagram.
const MAX_UNACKNOWLEDGED_COMMANDS: u32 = 4;
const CONFIG_STRING_SERVER_INFO: usize = 0;
const CONFIG_STRING_SYSTEM_INFO: usize = 1;
const CONFIG_STRINGS_SCORES: [usize; 2] = [6, 7];
const CONFIG_STRING_START_TIME: usize = 21;
const SECONDS_PER_MINUTE: f32 = 60.0;

#[derive(Debug)]
pub(crate) struct Session {
    pub channel: Channel,
    client_commands: CommandHistory,
    /// The number of the last client command that the server has acknowledged.
    acknowledged_command: u32,
    server_commands: CommandHistory,
    gamestate: Option<Gamestate>,
    /// A long config string arrives in several commands, which are joined here.
    partial_config_string: String,
    snapshots: SnapshotHistory,
    /// These are sent with every message until they are replaced.
    pub user_commands: Vec<UserCommand>,
    /// The server's reason, once it has closed the connection.
    pub drop_message: Option<String>,
    /// Whether the server's settings have changed since this was last cleared.
    pub has_config_changed: bool,
    pub unread_team_chat: Vec<String>,
    /// In domination, this has the number of the team that holds each point.
    pub point_owners: Vec<i32>,
    /// In overload, this has the health of the red obelisk and the blue one, in percent.
    pub obelisk_health: Vec<i32>,
    /// These two buffers are kept so that receiving a message does not allocate.
    payload: Vec<u8>,
    spare_snapshot: Snapshot,
}

/// The most recent reliable commands in one direction. They are also the keys for scrambling.
#[derive(Debug)]
struct CommandHistory {
    commands: [String; COMMAND_HISTORY_LENGTH],
    last_number: u32,
}

impl Session {
    pub fn new(challenge: u32, qport: u16) -> Self {
        Self {
            channel: Channel::new(challenge, qport),
            client_commands: CommandHistory::new(),
            acknowledged_command: 0,
            server_commands: CommandHistory::new(),
            gamestate: None,
            partial_config_string: String::new(),
            snapshots: SnapshotHistory::default(),
            user_commands: Vec::new(),
            drop_message: None,
            has_config_changed: false,
            unread_team_chat: Vec::new(),
            point_owners: Vec::new(),
            obelisk_health: Vec::new(),
            payload: Vec::new(),
            spare_snapshot: Snapshot::default(),
        }
    }

    pub fn has_gamestate(&self) -> bool {
        self.gamestate.is_some()
    }

    pub fn config_string(&self, index: usize) -> &str {
        self.gamestate
            .as_ref()
            .map_or("", |gamestate| &gamestate.config_strings[index])
    }

    /// Returns red's score and blue's.
    pub fn team_scores(&self) -> [i32; 2] {
        CONFIG_STRINGS_SCORES.map(|index| self.config_string(index).parse().unwrap_or(0))
    }

    /// Returns the time until the server's time limit, if it has one.
    pub fn seconds_left(&self) -> Option<f32> {
        let limit_minutes = crate::info_string::number(self.server_info(), "timelimit");
        let start_ms: i32 = self.config_string(CONFIG_STRING_START_TIME).parse().ok()?;
        let seconds_played = seconds_from_ms(self.snapshot().time_ms.saturating_sub(start_ms));
        let limit_seconds = SECONDS_PER_MINUTE * limit_minutes as f32;
        (limit_minutes > 0).then_some(limit_seconds - seconds_played)
    }

    pub fn server_info(&self) -> &str {
        self.config_string(CONFIG_STRING_SERVER_INFO)
    }

    pub fn system_info(&self) -> &str {
        self.config_string(CONFIG_STRING_SYSTEM_INFO)
    }

    pub fn baselines(&self) -> &[EntityState] {
        self.gamestate
            .as_ref()
            .map_or(&[], |gamestate| &gamestate.baselines)
    }

    /// Returns this client's slot. Before the first gamestate it is one that no player has.
    pub fn client_slot(&self) -> PlayerId {
        self.gamestate
            .as_ref()
            .map_or(PlayerId::MAX, |gamestate| gamestate.client_slot)
    }

    pub fn checksum_feed(&self) -> i32 {
        self.gamestate
            .as_ref()
            .map_or(0, |gamestate| gamestate.checksum_feed)
    }

    pub fn server_id(&self) -> i32 {
        info_string::number(self.system_info(), "sv_serverid")
    }

    /// Returns the newest snapshot.
    pub fn snapshot(&self) -> &Snapshot {
        self.snapshots.newest()
    }

    #[cfg(test)]
    pub fn server_command(&self, number: u32) -> &str {
        self.server_commands.get(number)
    }
}

impl CommandChannel for Session {
    fn queue_command(&mut self, command: String) {
        let unacknowledged_count = self.client_commands.last_number - self.acknowledged_command;
        if unacknowledged_count < MAX_UNACKNOWLEDGED_COMMANDS || command == DISCONNECT_COMMAND {
            self.client_commands
                .insert(self.client_commands.last_number + 1, command);
        }
    }

    fn is_acknowledged(&self) -> bool {
        self.acknowledged_command == self.client_commands.last_number
    }
}

impl CommandHistory {
    fn new() -> Self {
        Self {
            commands: [const { String::new() }; _],
            last_number: 0,
        }
    }

    fn get(&self, number: u32) -> &str {
        &self.commands[number as usize % COMMAND_HISTORY_LENGTH]
    }

    fn last(&self) -> &str {
        self.get(self.last_number)
    }

    fn insert(&mut self, number: u32, command: String) {
        self.commands[number as usize % COMMAND_HISTORY_LENGTH] = command;
        self.last_number = number;
    }
}
