//! The protocol's encodings. Nothing here knows what a field means.

pub(super) mod adaptive;
mod bits;
pub(super) mod channel;
pub(super) mod delta;
mod huffman;

pub(super) mod usercmd;

pub(super) use bits::{Reader, Writer};

use crate::text::CONNECTIONLESS;

/// A datagram that breaks the protocol. It is dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Malformed;

pub(super) type Decoded<T> = Result<T, Malformed>;

/// What the protocol makes of a byte in a string.
pub(super) fn plain(byte: u8) -> u8 {
    if byte == b'%' || !byte.is_ascii() { b'.' } else { byte }
}

/// The first word of a connectionless datagram, and the rest.
pub(super) fn read_connectionless(datagram: &[u8]) -> Option<(String, String)> {
    let text = String::from_utf8_lossy(datagram.strip_prefix(&CONNECTIONLESS)?);
    let (word, rest) = text.split_once([' ', '\n']).unwrap_or((&text, ""));
    Some((word.to_owned(), rest.trim_end_matches(['\0', '\n']).to_owned()))
}
