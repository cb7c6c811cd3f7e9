//! Sequenced datagrams, with one block of reliable data in flight at a time.

use std::collections::VecDeque;

use super::charset;
use super::opcodes::ClientOpcode;
use crate::client::flood_limit::CommandChannel;

/// Each of a header's two words holds a sequence number and this flag.
const FLAG_BIT: u32 = 1 << 31;
/// A move's checksum is salted from a table that is indexed by the sequence, modulo this period.
const SALT_PERIOD: u32 = 1020;
/// The table is all zeros from this index on, so the client skips the sequences that come before.
const FIRST_UNSALTED_SEQUENCE: u32 = 512;
const MAX_BLOCK_BYTES: usize = 1024;
const MAX_COMMAND_BYTES: usize = MAX_BLOCK_BYTES / 2;
/// A command in a block has an opcode before it and a zero after it.
const COMMAND_OVERHEAD_BYTES: usize = 2;
/// A server that asks for more commands than this without taking any gets no more.
const MAX_QUEUED_COMMANDS: usize = 64;
const MAX_DATAGRAMS_BEHIND: u32 = 4;

/// The header of a server's datagram.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Header {
    sequence: u32,
    has_reliable_block: bool,
    /// The newest of the client's sequences that the server has seen.
    pub acknowledged_sequence: u32,
    /// The server flips this with each reliable block that it receives.
    acknowledged_toggle: bool,
}

#[derive(Debug)]
pub(crate) struct Channel {
    qport: u16,
    pub next_sequence: u32,
    last_header: Header,
    /// This flips with each reliable block that is received.
    incoming_toggle: bool,
    /// This flips with each new reliable block that is sent.
    outgoing_toggle: bool,
    /// The reliable block that is in flight, which is empty if there is none.
    block: Vec<u8>,
    /// The sequence of the last datagram that held the block.
    block_sequence: u32,
    queued_commands: VecDeque<String>,
}

impl Channel {
    pub fn new(qport: u16) -> Self {
        Self {
            qport,
            next_sequence: FIRST_UNSALTED_SEQUENCE,
            last_header: Header::default(),
            incoming_toggle: false,
            outgoing_toggle: false,
            block: Vec::new(),
            block_sequence: 0,
            queued_commands: VecDeque::new(),
        }
    }

    /// Returns whether the server is no more than a few datagrams behind.
    pub fn is_server_keeping_up(&self) -> bool {
        // The remainder leaves out the sequences that have been skipped.
        let datagrams_behind =
            (self.next_sequence - self.last_header.acknowledged_sequence) % FIRST_UNSALTED_SEQUENCE;
        datagrams_behind <= MAX_DATAGRAMS_BEHIND
    }

    /// Returns whether the next datagram will start a new reliable block.
    pub fn has_block_ready(&self) -> bool {
        self.block.is_empty() && !self.queued_commands.is_empty()
    }

    /// Returns whether sequences have just been skipped. The server takes those for lost datagrams.
    pub fn has_just_skipped_sequences(&self) -> bool {
        self.next_sequence % SALT_PERIOD == FIRST_UNSALTED_SEQUENCE
    }

    /// Returns the header and the payload of a datagram that is newer than any so far. The datagram
    /// counts as received only once its header is passed to [`Self::accept`].
    pub fn parse_header<'a>(&self, datagram: &'a [u8]) -> Option<(Header, &'a [u8])> {
        let (sequence_word, rest) = split_word(datagram)?;
        let (acknowledgement_word, payload) = split_word(rest)?;
        let header = Header {
            sequence: sequence_word & !FLAG_BIT,
            has_reliable_block: sequence_word & FLAG_BIT != 0,
            acknowledged_sequence: acknowledgement_word & !FLAG_BIT,
            acknowledged_toggle: acknowledgement_word & FLAG_BIT != 0,
        };
        // A server only ever answers, and with the client's own numbers. Checking that keeps a
        // damaged number from shutting out all later datagrams.
        let possible_acknowledgements = self.last_header.acknowledged_sequence..self.next_sequence;
        let is_possible = header.sequence <= self.next_sequence
            && possible_acknowledgements.contains(&header.acknowledged_sequence);
        let is_new = header.sequence > self.last_header.sequence;
        (is_new && is_possible).then_some((header, payload))
    }

    pub fn accept(&mut self, header: Header) {
        self.last_header = header;
        self.incoming_toggle ^= header.has_reliable_block;
        if header.acknowledged_toggle == self.outgoing_toggle {
            self.block.clear();
        }
    }

    /// Starts the next datagram. The caller may append unreliable data to it.
    pub fn write(&mut self, datagram: &mut Vec<u8>) {
        let was_block_lost =
            !self.block.is_empty() && self.last_header.acknowledged_sequence > self.block_sequence;
        let is_block_new = self.has_block_ready();
        if is_block_new {
            self.start_block();
        }
        let sends_block = is_block_new || was_block_lost;

        datagram.clear();
        datagram.extend(header_word(self.next_sequence, sends_block));
        datagram.extend(header_word(self.last_header.sequence, self.incoming_toggle));
        datagram.extend(self.qport.to_le_bytes());
        if sends_block {
            datagram.extend(&self.block);
            self.block_sequence = self.next_sequence;
        }

        self.next_sequence += 1;
        if self.next_sequence.is_multiple_of(SALT_PERIOD) {
            self.next_sequence += FIRST_UNSALTED_SEQUENCE;
        }
    }

    /// Moves as many queued commands as fit into a new reliable block.
    fn start_block(&mut self) {
        while let Some(command) = self.queued_commands.pop_front_if(|command| {
            self.block.len() + command.len() + COMMAND_OVERHEAD_BYTES <= MAX_BLOCK_BYTES
        }) {
            self.block.push(ClientOpcode::StringCommand as u8);
            self.block.extend(charset::encode(&command));
            self.block.push(0);
        }
        self.outgoing_toggle = !self.outgoing_toggle;
    }
}

impl CommandChannel for Channel {
    fn queue_command(&mut self, command: String) {
        if self.queued_commands.len() < MAX_QUEUED_COMMANDS && command.len() < MAX_COMMAND_BYTES {
            self.queued_commands.push_back(command);
        }
    }

    fn is_acknowledged(&self) -> bool {
        self.block.is_empty() && self.queued_commands.is_empty()
    }
}

fn split_word(bytes: &[u8]) -> Option<(u32, &[u8])> {
    let (word, rest) = bytes.split_first_chunk()?;
    Some((u32::from_le_bytes(*word), rest))
}

fn header_word(sequence: u32, flag: bool) -> [u8; 4] {
    let word = if flag { sequence | FLAG_BIT } else { sequence };
    word.to_le_bytes()
}

#[cfg(test)]
mod tests {
    use super::*;

    const CLIENT_HEADER_BYTES: usize = 10;

    fn acknowledge(channel: &mut Channel, sequence: u32, toggle: bool) {
        let datagram = [header_word(sequence, false), header_word(sequence, toggle)].concat();
        let (header, _payload) = channel.parse_header(&datagram).unwrap();
        channel.accept(header);
    }

    fn next_payload(channel: &mut Channel) -> Vec<u8> {
        let mut datagram = Vec::new();
        channel.write(&mut datagram);
        datagram.split_off(CLIENT_HEADER_BYTES)
    }

    #[test]
    fn a_block_is_sent_again_only_when_a_later_datagram_has_got_through_without_it() {
        let mut channel = Channel::new(1);
        channel.queue_command("new".to_owned());
        assert_eq!(next_payload(&mut channel), b"\x04new\0");
        channel.queue_command("begin".to_owned());
        assert_eq!(next_payload(&mut channel), b"");
        acknowledge(&mut channel, 513, false);
        assert_eq!(next_payload(&mut channel), b"\x04new\0");
        acknowledge(&mut channel, 514, true);
        assert_eq!(next_payload(&mut channel), b"\x04begin\0");
    }

    #[test]
    fn every_sequence_is_unsalted() {
        let mut channel = Channel::new(1);
        for _ in 0..3000 {
            assert!(channel.next_sequence % SALT_PERIOD >= FIRST_UNSALTED_SEQUENCE);
            next_payload(&mut channel);
        }
    }
}
