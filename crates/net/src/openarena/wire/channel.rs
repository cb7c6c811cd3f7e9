//! Sequenced datagrams: their headers, fragments and scrambling.

use super::{DecodeResult, Malformed};

/// This bit of the sequence number marks a fragment.
const FRAGMENT_BIT: u32 = 1 << 31;
/// Every fragment but the last has exactly this size.
const FRAGMENT_BYTES: usize = 1300;
const MAX_MESSAGE_BYTES: usize = 16_384;
/// A connection times out before it loses this many messages in a row, so a sequence number that is
/// further ahead has been damaged.
const MAX_SEQUENCE_GAP: u32 = 8192;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum WireFormat {
    /// The format of protocol 68, whatever number the server gives it.
    Scrambled,
    /// The format of ioquake3, which is not scrambled and has a checksum in the header.
    Checksummed,
}

#[derive(Debug)]
pub(crate) struct Channel {
    /// A server does not say which format it uses, so each datagram decides it until a message has
    /// been accepted.
    pub format: WireFormat,
    pub challenge: u32,
    qport: u16,
    outgoing_sequence: u32,
    /// The sequence number of the last message that was accepted.
    pub incoming_sequence: u32,
    reassembly: Reassembly,
}

/// A message that is arriving in fragments, in any order.
#[derive(Debug, Default)]
struct Reassembly {
    sequence: u32,
    bytes: Vec<u8>,
    /// This has a bit for each fragment that has arrived.
    arrived_mask: u32,
    /// This is known once the last fragment has arrived.
    total_length: Option<usize>,
}

impl Channel {
    pub fn new(challenge: u32, qport: u16) -> Self {
        Self {
            format: WireFormat::Scrambled,
            challenge,
            qport,
            outgoing_sequence: 0,
            incoming_sequence: 0,
            reassembly: Reassembly::default(),
        }
    }

    fn checksum(&self, sequence: u32) -> [u8; 4] {
        (self.challenge ^ sequence.wrapping_mul(self.challenge)).to_le_bytes()
    }

    /// Starts the next datagram. A client's messages are never long enough to need fragments.
    pub fn write_header(&mut self, datagram: &mut Vec<u8>) {
        self.outgoing_sequence += 1;
        datagram.clear();
        datagram.extend(self.outgoing_sequence.to_le_bytes());
        datagram.extend(self.qport.to_le_bytes());
        if self.format == WireFormat::Checksummed {
            datagram.extend(self.checksum(self.outgoing_sequence));
        }
    }

    /// If `datagram` completes a new message, puts the message into `payload` and returns its
    /// sequence number.
    pub fn receive(&mut self, datagram: &[u8], payload: &mut Vec<u8>) -> DecodeResult<Option<u32>> {
        let (first_word, rest) = split_word(datagram)?;
        let is_fragment = first_word & FRAGMENT_BIT != 0;
        let sequence = first_word & !FRAGMENT_BIT;
        if sequence <= self.incoming_sequence {
            return Ok(None);
        }
        if sequence - self.incoming_sequence > MAX_SEQUENCE_GAP {
            return Err(Malformed);
        }

        let after_checksum = rest.strip_prefix(&self.checksum(sequence));
        if self.incoming_sequence == 0 {
            self.format = if after_checksum.is_some() {
                WireFormat::Checksummed
            } else {
                WireFormat::Scrambled
            };
        }
        let body = match self.format {
            WireFormat::Checksummed => after_checksum.ok_or(Malformed)?,
            WireFormat::Scrambled => rest,
        };

        let message = if is_fragment {
            self.reassembly.add_fragment(sequence, body)?
        } else {
            Some(body)
        };
        let Some(message) = message else {
            return Ok(None);
        };
        payload.clear();
        payload.extend(message);
        Ok(Some(sequence))
    }
}

impl Reassembly {
    /// Stores a fragment, and returns the whole message if that completes it.
    fn add_fragment(&mut self, sequence: u32, fragment: &[u8]) -> DecodeResult<Option<&[u8]>> {
        let (offset, rest) = split_short(fragment)?;
        let (length, bytes) = split_short(rest)?;
        let end = offset + length;
        if length != bytes.len()
            || length > FRAGMENT_BYTES
            || offset % FRAGMENT_BYTES != 0
            || end > MAX_MESSAGE_BYTES
        {
            return Err(Malformed);
        }
        if self.sequence != sequence {
            self.sequence = sequence;
            self.arrived_mask = 0;
            self.total_length = None;
        }
        self.bytes.resize(MAX_MESSAGE_BYTES, 0);
        self.bytes[offset..end].copy_from_slice(bytes);
        self.arrived_mask |= 1 << (offset / FRAGMENT_BYTES);
        if length < FRAGMENT_BYTES {
            self.total_length = Some(end);
        }

        let Some(total_length) = self.total_length else {
            return Ok(None);
        };
        let is_complete =
            self.arrived_mask.trailing_ones() as usize > total_length / FRAGMENT_BYTES;
        Ok(is_complete.then(|| &self.bytes[..total_length]))
    }
}

fn split_word(bytes: &[u8]) -> DecodeResult<(u32, &[u8])> {
    let (word, rest) = bytes.split_first_chunk().ok_or(Malformed)?;
    Ok((u32::from_le_bytes(*word), rest))
}

fn split_short(bytes: &[u8]) -> DecodeResult<(usize, &[u8])> {
    let (short, rest) = bytes.split_first_chunk().ok_or(Malformed)?;
    Ok((u16::from_le_bytes(*short).into(), rest))
}

/// Scrambles `payload` from byte `start` on. Doing it again unscrambles it.
pub(crate) fn scramble(payload: &mut [u8], start: usize, mut key: u8, key_text: &str) {
    let mut key_characters = key_text.bytes().cycle();
    for (index, byte) in payload.iter_mut().enumerate().skip(start) {
        key ^= key_characters.next().unwrap_or(0) << (index % 2);
        *byte ^= key;
    }
}
