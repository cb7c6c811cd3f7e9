//! The protocol's encodings.

pub(super) mod channel;
pub(super) mod message;
mod reader;
pub(super) mod usercmd;

/// Quake's own character set, in which the high bit is a colour, as ASCII.
pub(super) fn plain(bytes: &[u8]) -> String {
    let letter = |byte: &u8| match byte & 0x7F {
        16 => '[',
        17 => ']',
        digit @ 18..=27 => char::from(b'0' + digit - 18),
        byte @ (b'\n' | b' '..=b'~') => char::from(byte),
        _ => '.',
    };
    bytes.iter().map(letter).collect()
}
