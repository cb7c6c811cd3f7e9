//! Quake's own character set.

/// This bit selects the alternative colour of a character.
const COLOUR_BIT: u8 = 0x80;
const GOLD_LEFT_BRACKET: u8 = 16;
const GOLD_RIGHT_BRACKET: u8 = 17;
const GOLD_ZERO: u8 = 18;
const GOLD_NINE: u8 = 27;

/// Returns text in which each byte is the character with that number, so that nothing is lost.
pub(crate) fn decode(bytes: &[u8]) -> String {
    bytes.iter().copied().map(char::from).collect()
}

/// Undoes [`decode`].
pub(crate) fn encode(text: &str) -> impl Iterator<Item = u8> {
    text.chars()
        .filter_map(|character| u8::try_from(character).ok())
}

/// Converts decoded text to ASCII. A symbol that has no counterpart becomes a full stop.
pub(crate) fn to_ascii(text: &str) -> String {
    let convert = |byte: u8| match byte & !COLOUR_BIT {
        GOLD_LEFT_BRACKET => '[',
        GOLD_RIGHT_BRACKET => ']',
        digit @ GOLD_ZERO..=GOLD_NINE => char::from(b'0' + digit - GOLD_ZERO),
        ascii @ (b'\n' | b' '..=b'~') => char::from(ascii),
        _ => '.',
    };
    encode(text).map(convert).collect()
}
