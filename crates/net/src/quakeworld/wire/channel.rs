//! Numbered datagrams, with one block of reliable data on its way at a time.

use std::collections::VecDeque;

const TOP_BIT: u32 = 1 << 31;
/// A move's checksum is salted from a table that is indexed by the sequence, modulo `SALT_PERIOD`. From `FIRST_BLANK`
/// on that table is all zeros, so only those sequences are used.
const SALT_PERIOD: u32 = 1020;
const FIRST_BLANK: u32 = 512;
const LARGEST_BLOCK: usize = 1024;
/// A server that asks for more than this without taking any is not answered.
const MOST_QUEUED: usize = 64;
const TEXT_COMMAND: u8 = 4;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Header {
    sequence: u32,
    has_block: bool,
    /// The newest of the client's sequences that the server has seen.
    pub acknowledged: u32,
    toggle: bool,
}

#[derive(Debug)]
pub(crate) struct Channel {
    qport: u16,
    /// Of the next datagram.
    pub sequence: u32,
    last: Header,
    /// These flip with each block that is received, and with each that is sent.
    received_toggle: bool,
    sent_toggle: bool,
    block: Vec<u8>,
    block_sent_in: u32,
    queue: VecDeque<String>,
}

impl Channel {
    pub fn new(qport: u16) -> Self {
        Self {
            qport,
            sequence: FIRST_BLANK,
            last: Header { sequence: 0, has_block: false, acknowledged: 0, toggle: false },
            received_toggle: false,
            sent_toggle: false,
            block: Vec::new(),
            block_sent_in: 0,
            queue: VecDeque::new(),
        }
    }

    pub fn command(&mut self, line: String) {
        if self.queue.len() < MOST_QUEUED && line.len() < LARGEST_BLOCK / 2 {
            self.queue.push_back(line);
        }
    }

    pub fn is_acknowledged(&self) -> bool {
        self.block.is_empty() && self.queue.is_empty()
    }

    /// The server is no more than a few datagrams behind.
    pub fn is_answered(&self) -> bool {
        (self.sequence - self.last.acknowledged) % FIRST_BLANK <= 4
    }

    pub fn has_block_ready(&self) -> bool {
        self.block.is_empty() && !self.queue.is_empty()
    }

    /// The server takes the sequences that have just been left out for lost datagrams.
    pub fn has_just_leapt(&self) -> bool {
        self.sequence % SALT_PERIOD == FIRST_BLANK
    }

    /// The header and payload of a datagram that is newer than any so far. It counts once it is [accepted](Self::accept).
    pub fn open<'a>(&self, datagram: &'a [u8]) -> Option<(Header, &'a [u8])> {
        let (first, rest) = datagram.split_first_chunk()?;
        let (second, payload) = rest.split_first_chunk()?;
        let [first, second] = [first, second].map(|word| u32::from_le_bytes(*word));
        let header = Header {
            sequence: first & !TOP_BIT,
            has_block: first >= TOP_BIT,
            acknowledged: second & !TOP_BIT,
            toggle: second >= TOP_BIT,
        };
        // A server only answers, and with the client's own numbers, so a damaged one cannot shut out the later ones.
        let is_possible =
            header.sequence <= self.sequence && (self.last.acknowledged..self.sequence).contains(&header.acknowledged);
        (header.sequence > self.last.sequence && is_possible).then_some((header, payload))
    }

    pub fn accept(&mut self, header: Header) {
        self.last = header;
        self.received_toggle ^= header.has_block;
        if header.toggle == self.sent_toggle {
            self.block.clear();
        }
    }

    /// Starts a datagram, to which unreliable data may be added.
    pub fn write(&mut self, datagram: &mut Vec<u8>) {
        let mut has_block = !self.block.is_empty() && self.last.acknowledged > self.block_sent_in;
        if self.has_block_ready() {
            while let Some(line) = self.queue.pop_front_if(|line| self.block.len() + line.len() + 2 <= LARGEST_BLOCK) {
                self.block.extend([TEXT_COMMAND].iter().chain(line.as_bytes()).chain(&[0]));
            }
            (has_block, self.sent_toggle) = (true, !self.sent_toggle);
        }
        datagram.clear();
        datagram.extend((self.sequence | (u32::from(has_block) * TOP_BIT)).to_le_bytes());
        datagram.extend((self.last.sequence | (u32::from(self.received_toggle) * TOP_BIT)).to_le_bytes());
        datagram.extend(self.qport.to_le_bytes());
        if has_block {
            datagram.extend(&self.block);
            self.block_sent_in = self.sequence;
        }
        self.sequence += 1;
        if self.sequence.is_multiple_of(SALT_PERIOD) {
            self.sequence += FIRST_BLANK;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn answer(channel: &mut Channel, sequence: u32, toggle: bool) {
        let datagram = [sequence, sequence | (u32::from(toggle) * TOP_BIT)].map(u32::to_le_bytes).concat();
        channel.accept(channel.open(&datagram).unwrap().0);
    }

    fn next_block(channel: &mut Channel) -> Vec<u8> {
        let mut datagram = Vec::new();
        channel.write(&mut datagram);
        datagram.split_off(10)
    }

    #[test]
    fn a_block_is_sent_again_only_when_a_later_datagram_has_got_through_without_it() {
        let mut channel = Channel::new(1);
        channel.command("new".to_owned());
        assert_eq!(next_block(&mut channel), b"\x04new\0");
        channel.command("begin".to_owned());
        assert_eq!(next_block(&mut channel), b"");
        answer(&mut channel, 513, false);
        assert_eq!(next_block(&mut channel), b"\x04new\0");
        answer(&mut channel, 514, true);
        assert_eq!(next_block(&mut channel), b"\x04begin\0");
    }

    #[test]
    fn every_sequence_has_a_blank_salt() {
        let mut channel = Channel::new(1);
        for _ in 0..3000 {
            assert!(channel.sequence % SALT_PERIOD >= FIRST_BLANK);
            next_block(&mut channel);
        }
    }
}
