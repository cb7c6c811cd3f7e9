//! Sequenced datagrams: their headers, fragments and scrambling.

use super::{Decoded, Malformed};

const FRAGMENTED: u32 = 1 << 31;
const FRAGMENT: usize = 1300;
const LONGEST_MESSAGE: usize = 16_384;
/// More messages than this are not lost in a row without a timeout, so a number so far ahead is damage.
const LONGEST_GAP: u32 = 8192;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    /// Protocol 68's, whatever number the server gives it: scrambled.
    Legacy,
    /// ioquake3's: plain, with a checksum in the header.
    Checked,
}

#[derive(Debug)]
pub(crate) struct Channel {
    /// Servers do not say which they speak, so until a message has been accepted each datagram decides it.
    pub format: Format,
    pub challenge: u32,
    qport: u16,
    sent: u32,
    /// The number of the last message accepted.
    pub accepted: u32,
    assembly: Assembly,
}

/// A message that is coming in fragments, in any order.
#[derive(Debug, Default)]
struct Assembly {
    sequence: u32,
    bytes: Vec<u8>,
    /// A bit for each fragment that has come.
    arrived: u32,
    /// Known once the last fragment has come.
    length: Option<usize>,
}

impl Channel {
    pub fn new(challenge: u32, qport: u16) -> Self {
        Self { format: Format::Legacy, challenge, qport, sent: 0, accepted: 0, assembly: Assembly::default() }
    }

    fn checksum(&self, sequence: u32) -> [u8; 4] {
        (self.challenge ^ sequence.wrapping_mul(self.challenge)).to_le_bytes()
    }

    /// Starts the next datagram. A client's messages are never long enough to need fragments.
    pub fn write_header(&mut self, datagram: &mut Vec<u8>) {
        self.sent += 1;
        datagram.clear();
        datagram.extend(self.sent.to_le_bytes());
        datagram.extend(self.qport.to_le_bytes());
        if self.format == Format::Checked {
            datagram.extend(self.checksum(self.sent));
        }
    }

    /// If `datagram` completes a new message, puts that into `payload` and returns its number.
    pub fn receive(&mut self, datagram: &[u8], payload: &mut Vec<u8>) -> Decoded<Option<u32>> {
        let (number, mut rest) = datagram.split_first_chunk().ok_or(Malformed)?;
        let number = u32::from_le_bytes(*number);
        let sequence = number & !FRAGMENTED;
        if sequence <= self.accepted {
            return Ok(None);
        }
        if sequence - self.accepted > LONGEST_GAP {
            return Err(Malformed);
        }
        let checked = rest.strip_prefix(&self.checksum(sequence));
        if self.accepted == 0 {
            self.format = if checked.is_some() { Format::Checked } else { Format::Legacy };
        }
        if self.format == Format::Checked {
            rest = checked.ok_or(Malformed)?;
        }
        let whole = if number & FRAGMENTED == 0 { Some(rest) } else { self.assembly.add(sequence, rest)? };
        payload.clear();
        payload.extend(whole.unwrap_or_default());
        Ok(whole.map(|_| sequence))
    }
}

impl Assembly {
    /// The whole message, once this is the last of it to come.
    fn add(&mut self, sequence: u32, fragment: &[u8]) -> Decoded<Option<&[u8]>> {
        let (&[a, b, c, d], bytes) = fragment.split_first_chunk().ok_or(Malformed)?;
        let [offset, length] = [[a, b], [c, d]].map(|field| usize::from(u16::from_le_bytes(field)));
        if length != bytes.len() || length > FRAGMENT || offset % FRAGMENT != 0 || offset + length > LONGEST_MESSAGE {
            return Err(Malformed);
        }
        if std::mem::replace(&mut self.sequence, sequence) != sequence {
            (self.arrived, self.length) = (0, None);
        }
        self.bytes.resize(LONGEST_MESSAGE, 0);
        self.bytes[offset..offset + length].copy_from_slice(bytes);
        self.arrived |= 1 << (offset / FRAGMENT);
        self.length = self.length.filter(|_| length == FRAGMENT).or((length < FRAGMENT).then_some(offset + length));
        let is_whole = |length: &usize| self.arrived.trailing_ones() as usize > length / FRAGMENT;
        Ok(self.length.filter(is_whole).map(|length| &self.bytes[..length]))
    }
}

/// Scrambles `payload` from byte `start` on, or unscrambles it.
pub(crate) fn scramble(payload: &mut [u8], start: usize, mut key: u8, key_text: &str) {
    let mut characters = key_text.bytes().cycle();
    for (index, byte) in payload.iter_mut().enumerate().skip(start) {
        key ^= characters.next().unwrap_or(0) << (index % 2);
        *byte ^= key;
    }
}
