//! The conversation of a client that has been let in: reliable commands both ways, the game's state, and snapshots.

mod incoming;

use self::incoming::{Gamestate, Message};
use super::wire::channel::{Channel, Format, scramble};
use super::wire::delta::{Entity, PlayerState};
use super::wire::usercmd::{self, UserCommand};
use super::wire::{Decoded, Malformed, Reader, Writer};
use crate::client::News;
use crate::text;

/// How many commands either side remembers.
const COMMANDS_KEPT: usize = 64;
const SNAPSHOTS_KEPT: usize = 32;
const CONFIG_STRINGS: usize = 1024;
const LONGEST_CONFIG_STRING: usize = 8192;
/// With more own commands than this unacknowledged, a message could outgrow one datagram.
const MOST_UNACKNOWLEDGED: u32 = 4;

pub(crate) const SERVER_INFO: usize = 0;
pub(crate) const SYSTEM_INFO: usize = 1;

/// What a message brought.

#[derive(Clone, Debug, Default)]
pub(crate) struct Snapshot {
    /// Of the message that it came in; 0 for none.
    pub sequence: u32,
    pub time: i32,
    pub flags: u8,
    pub player: PlayerState,
    /// In the order of their numbers.
    pub entities: Vec<Entity>,
}

impl Snapshot {
    const NOT_IN_WORLD: u8 = 2;
    /// Flips with each new match.
    pub const RESTART: u8 = 4;

    pub fn entity(&self, number: u16) -> Option<&Entity> {
        find(&self.entities, number)
    }
}

fn find(entities: &[Entity], number: u16) -> Option<&Entity> {
    entities.binary_search_by_key(&number, |entity| entity.number).ok().map(|at| &entities[at])
}

/// The last commands of one direction. They are also the keys of the scrambling.
#[derive(Debug)]
struct Commands {
    texts: [String; COMMANDS_KEPT],
    latest: u32,
}

impl Commands {
    fn new() -> Self {
        Self { texts: [const { String::new() }; _], latest: 0 }
    }

    fn get(&self, number: u32) -> &str {
        &self.texts[number as usize % COMMANDS_KEPT]
    }

    fn put(&mut self, number: u32, text: String) {
        (self.texts[number as usize % COMMANDS_KEPT], self.latest) = (text, number);
    }
}

#[derive(Debug)]
pub(crate) struct Session {
    pub channel: Channel,
    own: Commands,
    acknowledged: u32,
    received: Commands,
    game: Option<Gamestate>,
    /// A config string that is coming in pieces.
    pieces: String,
    snapshots: [Snapshot; SNAPSHOTS_KEPT],
    /// The number of the message with the newest snapshot.
    newest: u32,
    /// Sent with every message, until they are replaced.
    pub moves: Vec<UserCommand>,
    /// The server's reason, once it has closed the connection.
    pub farewell: Option<String>,
    /// The server's settings have changed since this was last cleared.
    pub has_new_settings: bool,
    /// Lines that have yet to be read.
    pub team_chat: Vec<String>,
    /// Kept for their memory.
    payload: Vec<u8>,
    spare: Snapshot,
}

impl Session {
    pub fn new(challenge: u32, qport: u16) -> Self {
        Self {
            channel: Channel::new(challenge, qport),
            own: Commands::new(),
            acknowledged: 0,
            received: Commands::new(),
            game: None,
            pieces: String::new(),
            snapshots: Default::default(),
            newest: 0,
            moves: Vec::new(),
            farewell: None,
            has_new_settings: false,
            team_chat: Vec::new(),
            payload: Vec::new(),
            spare: Snapshot::default(),
        }
    }

    pub fn has_gamestate(&self) -> bool {
        self.game.is_some()
    }

    pub fn config(&self, index: usize) -> &str {
        self.game.as_ref().map_or("", |game| &game.config[index])
    }

    pub fn baselines(&self) -> &[Entity] {
        self.game.as_ref().map_or(&[], |game| &game.baselines)
    }

    /// This client's slot.
    pub fn client(&self) -> u16 {
        self.game.as_ref().map_or(u16::MAX, |game| game.client)
    }

    pub fn checksum_feed(&self) -> i32 {
        self.game.as_ref().map_or(0, |game| game.checksum_feed)
    }

    pub fn server_id(&self) -> i32 {
        text::number(self.config(SYSTEM_INFO), "sv_serverid")
    }

    pub fn snapshot(&self) -> &Snapshot {
        &self.snapshots[self.newest as usize % SNAPSHOTS_KEPT]
    }

    #[cfg(test)]
    pub fn received_command(&self, number: u32) -> &str {
        self.received.get(number)
    }

    /// Whether the server has carried out every command so far.
    pub fn is_acknowledged(&self) -> bool {
        self.acknowledged == self.own.latest
    }

    /// Queues a command, which is repeated until the server has it.
    pub fn command(&mut self, text: String) {
        if self.own.latest - self.acknowledged < MOST_UNACKNOWLEDGED || text == "disconnect" {
            self.own.put(self.own.latest + 1, text);
        }
    }

    /// A datagram that is malformed changes nothing.
    pub fn receive(&mut self, datagram: &[u8]) -> Decoded<Option<News>> {
        let Some(sequence) = self.channel.receive(datagram, &mut self.payload)? else { return Ok(None) };
        let acknowledged = Reader::new(&self.payload).bits(32)?;
        if !(self.acknowledged..=self.own.latest).contains(&acknowledged) {
            return Err(Malformed);
        }
        if self.channel.format == Format::Legacy {
            scramble(&mut self.payload, 4, (self.channel.challenge ^ sequence) as u8, self.own.get(acknowledged));
        }
        let mut snapshot = std::mem::take(&mut self.spare);
        let Message { commands, gamestate, has_snapshot } = self.read(sequence, &mut snapshot)?;

        (self.channel.accepted, self.acknowledged) = (sequence, acknowledged);
        for (number, command) in commands {
            self.obey(&command);
            self.received.put(number, command);
        }
        if let Some(game) = gamestate {
            self.received.latest = game.command_number;
            self.snapshots.iter_mut().for_each(|snapshot| snapshot.sequence = 0);
            self.moves.clear();
            self.game = Some(game);
            return Ok(Some(News::Gamestate));
        }
        let is_in_world = has_snapshot && snapshot.flags & Snapshot::NOT_IN_WORLD == 0;
        if has_snapshot {
            self.newest = sequence;
            std::mem::swap(&mut self.snapshots[sequence as usize % SNAPSHOTS_KEPT], &mut snapshot);
        }
        self.spare = snapshot;
        Ok(is_in_world.then_some(News::Snapshot))
    }

    /// Only these few commands mean anything here. Nothing that a server sends is run.
    fn obey(&mut self, command: &str) {
        let mut words = command.split_whitespace();
        let (name, quoted) = (words.next().unwrap_or_default(), text::quoted(command));
        if matches!(name, "cs" | "bcs0") {
            self.pieces.clear();
        }
        match name {
            "cs" | "bcs0" | "bcs1" | "bcs2" if self.pieces.len() < LONGEST_CONFIG_STRING => {
                self.pieces.push_str(quoted)
            }
            "disconnect" => self.farewell = Some(text::readable(quoted)),
            "tchat" if self.team_chat.len() < 8 => self.team_chat.push(quoted.to_owned()),
            _ => {}
        }
        if matches!(name, "cs" | "bcs2")
            && let Some((index, game)) =
                words.next().and_then(|index| index.parse::<usize>().ok()).zip(self.game.as_mut())
            && let Some(string) = game.config.get_mut(index)
        {
            string.clone_from(&self.pieces);
            self.has_new_settings |= index <= SYSTEM_INFO;
        }
    }

    pub fn write(&mut self, datagram: &mut Vec<u8>) {
        const MOVE: u32 = 2;
        const MOVE_AND_START_OVER: u32 = 3;
        const COMMAND: u32 = 4;
        const END: u32 = 5;

        self.channel.write_header(datagram);
        let (header, server_id, accepted) = (datagram.len(), self.server_id() as u32, self.channel.accepted);
        let (mut writer, key_text) = (Writer::new(datagram), self.received.get(self.received.latest));
        [server_id, accepted, self.received.latest].into_iter().for_each(|field| writer.bits(field, 32));
        for number in self.acknowledged + 1..=self.own.latest {
            writer.bits(COMMAND, 8);
            writer.bits(number, 32);
            writer.string(self.own.get(number));
        }
        if !self.moves.is_empty() {
            writer.bits(if self.snapshot().sequence == accepted { MOVE } else { MOVE_AND_START_OVER }, 8);
            writer.bits(self.moves.len() as u32, 8);
            let key = self.checksum_feed() as u32 ^ accepted ^ usercmd::hash(key_text);
            for (command, before) in self.moves.iter().zip([&UserCommand::default()].into_iter().chain(&self.moves)) {
                command.write(before, key, &mut writer);
            }
        }
        writer.bits(END, 8);
        if self.channel.format == Format::Legacy {
            scramble(&mut datagram[header..], 12, (self.channel.challenge ^ server_id ^ accepted) as u8, key_text);
        }
    }
}
