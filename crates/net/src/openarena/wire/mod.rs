//! The protocol's encodings. Nothing here knows what a field means.

pub(super) mod adaptive;
mod bits;
pub(super) mod channel;
pub(super) mod delta;
mod huffman;
pub(super) mod text;
pub(super) mod usercmd;

pub(super) use bits::{Reader, Writer};

/// A datagram that breaks the protocol. It is dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Malformed;

pub(super) type Decoded<T> = Result<T, Malformed>;

/// Opens a datagram that is outside any connection.
pub(super) const CONNECTIONLESS: [u8; 4] = [0xFF; 4];

pub(super) fn write_connectionless(datagram: &mut Vec<u8>, text: &str) {
    datagram.clear();
    datagram.extend(CONNECTIONLESS.iter().chain(text.as_bytes()));
}

/// The first word of a connectionless datagram, and the rest.
pub(super) fn read_connectionless(datagram: &[u8]) -> Option<(String, String)> {
    let text = String::from_utf8_lossy(datagram.strip_prefix(&CONNECTIONLESS)?);
    let (word, rest) = text.split_once([' ', '\n']).unwrap_or((&text, ""));
    Some((word.to_owned(), rest.trim_end_matches(['\0', '\n']).to_owned()))
}
