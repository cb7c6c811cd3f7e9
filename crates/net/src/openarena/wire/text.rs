//! The two kinds of text in the protocol: commands, and lists of keys and values.

use fragmind_world::text::printable;

/// What the protocol makes of a byte in a string.
pub(crate) fn plain(byte: u8) -> u8 {
    if byte == b'%' || !byte.is_ascii() { b'.' } else { byte }
}

/// The value of `key` in `\key\value\key\value`, or nothing.
pub(crate) fn value<'a>(info: &'a str, key: &str) -> &'a str {
    let mut parts = info.strip_prefix('\\').unwrap_or(info).split('\\');
    let mut pairs = std::iter::from_fn(|| parts.next().zip(parts.next()));
    pairs.find(|(name, _)| name.eq_ignore_ascii_case(key)).map_or("", |(_, value)| value)
}

/// Like [`value`], with 0 for anything but a whole number.
pub(crate) fn number(info: &str, key: &str) -> i32 {
    value(info, key).trim().parse().unwrap_or(0)
}

/// What stands between the quotes of a command. The closing one may be missing.
pub(crate) fn quoted(command: &str) -> &str {
    command.split('"').nth(1).unwrap_or_default()
}

/// A server's words for a terminal: short, on one line, and without colour codes.
pub(crate) fn readable(said: &str) -> String {
    let mut pieces = said.trim().split('^');
    let first = pieces.next().unwrap_or_default();
    let rest = pieces.map(|piece| piece.strip_prefix(|c: char| c.is_ascii_alphanumeric()).unwrap_or(piece));
    printable(&std::iter::once(first).chain(rest).flat_map(str::chars).take(200).collect::<String>())
}

/// `said` without anything that could end a command or start another.
pub(crate) fn inert(said: &str) -> String {
    said.chars().filter(|&c| (c == ' ' || c.is_ascii_graphic()) && !"\";%\\".contains(c)).take(140).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_players_name_cannot_break_out_of_a_chat_line_or_steer_a_terminal() {
        assert_eq!(inert("bye x\"; kill\n%s"), "bye x kills");
        assert_eq!(readable("^1Red\u{1b}[2J\n"), "Red\\u{1b}[2J");
    }
}
