//! Text from outside: decoding it, showing it safely, and guessing what a wrong name meant.

mod encoding;
mod sending;
mod spelling;

pub use encoding::{MAX_SETTINGS_BYTES, ReadError, decode, encode, is_utf16, read};
pub use sending::{sanitize_chat, sanitize_name};
pub use spelling::{UnknownName, letters_apart, near_names, one_of, suggestion, typo_of};

/// Returns the number, from 1, of the line that the byte at `offset` is on.
pub fn line_at(source: &str, offset: usize) -> usize {
    1 + source
        .bytes()
        .take(offset)
        .filter(|&byte| byte == b'\n')
        .count()
}

/// Spells out control characters, so that the text cannot steer a terminal.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}
