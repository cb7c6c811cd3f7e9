//! The protocol's encodings. Nothing here knows what a field means to the game.

pub(super) mod adaptive_huffman;
mod bit_stream;
pub(super) mod channel;
pub(super) mod delta;
pub(super) mod entity_state;
mod huffman;
pub(super) mod player_state;
pub(super) mod user_command;

pub(super) use bit_stream::{BitReader, BitWriter};

use fragmind_world::PlayerId;

pub(super) const MAX_CLIENTS: PlayerId = 64;
pub(super) const ENTITY_NUMBER_BITS: u32 = 10;
/// This entity number stands for no entity. It also ends a list of entities.
pub(super) const NO_ENTITY: u16 = 1023;

/// The error for a datagram that breaks the protocol. Such a datagram is dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Malformed;

pub(super) type DecodeResult<T> = Result<T, Malformed>;

/// The text of a connectionless datagram.
pub(super) struct ConnectionlessMessage {
    pub command: String,
    pub arguments: String,
}

impl ConnectionlessMessage {
    pub fn parse(datagram: &[u8]) -> Option<Self> {
        let text = String::from_utf8_lossy(crate::connectionless::payload(datagram)?);
        let (command, arguments) = text.split_once([' ', '\n']).unwrap_or((&text, ""));
        Some(Self {
            command: command.to_owned(),
            arguments: arguments.trim_end_matches(['\0', '\n']).to_owned(),
        })
    }

    /// Returns the argument at `index`, if there is one and it is a whole number.
    pub fn number(&self, index: usize) -> Option<i32> {
        self.arguments.split_whitespace().nth(index)?.parse().ok()
    }
}
