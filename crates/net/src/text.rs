//! The kinds of text that both protocols have: commands, and lists of keys and values.

use fragmind_support::text::printable;

/// Opens a datagram that is outside any connection.
pub(crate) const CONNECTIONLESS: [u8; 4] = [0xFF; 4];

pub(crate) fn write_connectionless(datagram: &mut Vec<u8>, text: &str) {
    datagram.clear();
    datagram.extend(CONNECTIONLESS.iter().chain(text.as_bytes()));
}

fn pairs(info: &str) -> impl Iterator<Item = (&str, &str)> {
    let mut parts = info.strip_prefix('\\').unwrap_or(info).split('\\');
    std::iter::from_fn(move || parts.next().zip(parts.next()))
}

pub(crate) fn with_value(info: &str, key: &str, value: &str) -> String {
    pairs(info)
        .filter(|&(name, _)| name != key)
        .chain([(key, value)])
        .flat_map(|(key, value)| ["\\", key, "\\", value])
        .collect()
}

/// The value of `key` in `\key\value\key\value`, or nothing.
pub(crate) fn value<'a>(info: &'a str, key: &str) -> &'a str {
    pairs(info).find(|(name, _)| name.eq_ignore_ascii_case(key)).map_or("", |(_, value)| value)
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

/// What of a name or a skin can be sent.
pub(crate) fn inert_name(word: &str) -> String {
    word.chars().filter(|&c| c.is_ascii_alphanumeric() || " ./_-".contains(c)).take(24).collect()
}

pub(crate) fn check_password(password: &str) -> Result<(), String> {
    let is_sendable = password.len() <= 256 && !password.contains(|c: char| c.is_control() || "\\\";".contains(c));
    is_sendable.then_some(()).ok_or("a password can have 256 characters, none of them \\, \" or ;".to_owned())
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
