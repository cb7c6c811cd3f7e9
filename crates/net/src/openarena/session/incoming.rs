//! Receives a server's message. The message is parsed whole before any of it is applied.

use super::gamestate::Gamestate;
use super::opcodes::ServerOpcode;
use super::snapshot::Snapshot;
use super::{COMMAND_HISTORY_LENGTH, CONFIG_STRING_SYSTEM_INFO, Session};
use crate::client::connection::ConnectionEvent;
use crate::openarena::wire::channel::{WireFormat, scramble};
use crate::openarena::wire::{BitReader, DecodeResult, Malformed};
use crate::text;

/// This many bytes at the start of a server's message are not scrambled.
const UNSCRAMBLED_BYTES: usize = 4;
const MAX_CONFIG_STRING_BYTES: usize = 8192;
const MAX_UNREAD_TEAM_CHAT: usize = 8;

#[derive(Default)]
struct ServerMessage {
    new_commands: Vec<ServerCommand>,
    gamestate: Option<Gamestate>,
    has_usable_snapshot: bool,
}

struct ServerCommand {
    number: u32,
    text: String,
}

impl Session {
    /// Receives a datagram. One that is malformed changes nothing.
    pub fn receive(&mut self, datagram: &[u8]) -> DecodeResult<Option<ConnectionEvent>> {
        let Some(sequence) = self.channel.receive(datagram, &mut self.payload)? else {
            return Ok(None);
        };
        let acknowledged_command = BitReader::new(&self.payload).unsigned(32)?;
        if !(self.acknowledged_command..=self.client_commands.last_number)
            .contains(&acknowledged_command)
        {
            return Err(Malformed);
        }
        if self.channel.format == WireFormat::Scrambled {
            let key = (self.channel.challenge ^ sequence) as u8;
            scramble(
                &mut self.payload,
                UNSCRAMBLED_BYTES,
                key,
                self.client_commands.get(acknowledged_command),
            );
        }
        let mut snapshot = std::mem::take(&mut self.spare_snapshot);
        let message = self.parse_payload(sequence, &mut snapshot)?;

        self.channel.incoming_sequence = sequence;
        self.acknowledged_command = acknowledged_command;
        Ok(self.apply_message(message, snapshot))
    }

    /// Parses the unscrambled payload. If it holds a snapshot, that is written to `snapshot`.
    fn parse_payload(&self, sequence: u32, snapshot: &mut Snapshot) -> DecodeResult<ServerMessage> {
        let mut reader = BitReader::new(&self.payload);
        let mut message = ServerMessage::default();
        let _acknowledged_command = reader.unsigned(32)?;
        loop {
            match ServerOpcode::read(&mut reader)? {
                ServerOpcode::Nop => {}
                ServerOpcode::Command => {
                    self.parse_command(&mut reader, &mut message.new_commands)?
                }
                ServerOpcode::Gamestate => message.gamestate = Some(Gamestate::read(&mut reader)?),
                ServerOpcode::Snapshot => {
                    let is_usable =
                        snapshot.read(&mut reader, sequence, &self.snapshots, self.baselines())?;
                    message.has_usable_snapshot = is_usable && self.has_gamestate();
                }
                ServerOpcode::End => return Ok(message),
                ServerOpcode::ConfigString | ServerOpcode::Baseline => return Err(Malformed),
            }
        }
    }

    /// Parses a reliable command, and adds it to `new_commands` unless it is a repeat.
    fn parse_command(
        &self,
        reader: &mut BitReader<'_>,
        new_commands: &mut Vec<ServerCommand>,
    ) -> DecodeResult<()> {
        let number = reader.unsigned(32)?;
        let text = reader.string()?;
        let last_number = new_commands
            .last()
            .map_or(self.server_commands.last_number, |last| last.number);
        if number <= last_number {
            return Ok(());
        }
        // A server drops a client before it gets this far ahead of it.
        if number - last_number > COMMAND_HISTORY_LENGTH as u32 {
            return Err(Malformed);
        }
        new_commands.push(ServerCommand { number, text });
        Ok(())
    }

    fn apply_message(
        &mut self,
        message: ServerMessage,
        snapshot: Snapshot,
    ) -> Option<ConnectionEvent> {
        for ServerCommand { number, text } in message.new_commands {
            self.apply_command(&text);
            self.server_commands.insert(number, text);
        }
        if let Some(gamestate) = message.gamestate {
            self.server_commands.last_number = gamestate.last_command_number;
            self.snapshots.invalidate();
            self.user_commands.clear();
            self.point_owners.clear();
            self.obelisk_health.clear();
            self.gamestate = Some(gamestate);
            return Some(ConnectionEvent::NewMap);
        }
        if !message.has_usable_snapshot {
            self.spare_snapshot = snapshot;
            return None;
        }
        self.spare_snapshot = self.snapshots.push(snapshot);
        self.snapshot()
            .is_in_world()
            .then_some(ConnectionEvent::Snapshot)
    }

    /// Applies the few server commands that matter to a bot. Nothing that a server sends is run.
    fn apply_command(&mut self, command: &str) {
        let mut words = command.split_whitespace();
        let name = words.next().unwrap_or_default();
        let first_argument = words.next().unwrap_or_default();
        let quoted = text::quoted_argument(command);
        match name {
            "cs" => {
                self.partial_config_string.clear();
                self.append_to_config_string(quoted);
                self.finish_config_string(first_argument);
            }
            // These three bring the start, the middle and the end of a big config string.
            "bcs0" => {
                self.partial_config_string.clear();
                self.append_to_config_string(quoted);
            }
            "bcs1" => self.append_to_config_string(quoted),
            "bcs2" => {
                self.append_to_config_string(quoted);
                self.finish_config_string(first_argument);
            }
            "domStatus" => self.point_owners = numbers(words),
            "oh" => self.obelisk_health = numbers(command.split_whitespace().skip(1)),
            "disconnect" => self.drop_message = Some(text::for_display(quoted)),
            "tchat" if self.unread_team_chat.len() < MAX_UNREAD_TEAM_CHAT => {
                self.unread_team_chat.push(quoted.to_owned());
            }
            _ => {}
        }
    }

    fn append_to_config_string(&mut self, piece: &str) {
        if self.partial_config_string.len() < MAX_CONFIG_STRING_BYTES {
            self.partial_config_string.push_str(piece);
        }
    }

    fn finish_config_string(&mut self, index: &str) {
        if let Ok(index) = index.parse::<usize>()
            && let Some(gamestate) = &mut self.gamestate
            && let Some(config_string) = gamestate.config_strings.get_mut(index)
        {
            config_string.clone_from(&self.partial_config_string);
            self.has_config_changed |= index <= CONFIG_STRING_SYSTEM_INFO;
        }
    }
}

fn numbers<'a>(words: impl Iterator<Item = &'a str>) -> Vec<i32> {
    words.map_while(|word| word.parse().ok()).collect()
}
