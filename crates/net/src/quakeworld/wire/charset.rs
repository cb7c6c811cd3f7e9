//! Converts Quake's own character set to ASCII.

/// This bit selects the alternative colour of a character.
const COLOUR_BIT: u8 = 0x80;
const GOLD_LEFT_BRACKET: u8 = 16;
const GOLD_RIGHT_BRACKET: u8 = 17;
const GOLD_ZERO: u8 = 18;
const GOLD_NINE: u8 = 27;

/// Converts text to ASCII. A symbol that has no counterpart becomes a full stop.
pub(crate) fn to_ascii(bytes: &[u8]) -> String {
    let convert = |byte: &u8| match byte & !COLOUR_BIT {
        GOLD_LEFT_BRACKET => '[',
        GOLD_RIGHT_BRACKET => ']',
        digit @ GOLD_ZERO..=GOLD_NINE => char::from(b'0' + digit - GOLD_ZERO),
        ascii @ (b'\n' | b' '..=b'~') => char::from(ascii),
        _ => '.',
    };
    bytes.iter().map(convert).collect()
}
