//! Keeps text harmless, both on its way to a server's console and on its way to a terminal.

use fragmind_support::text::printable;

const MAX_DISPLAYED_CHARS: usize = 200;
const MAX_CHAT_CHARS: usize = 140;
const MAX_NAME_CHARS: usize = 32;
/// This character and the letter or digit after it set the colour of Quake III's text.
const COLOUR_ESCAPE: char = '^';

/// Returns what stands between the quotes of a command. The closing quote may be missing.
pub(crate) fn quoted_argument(command: &str) -> &str {
    command.split('"').nth(1).unwrap_or_default()
}

/// Makes a server's text fit for a terminal: short, on one line, and without colour codes.
pub(crate) fn for_display(text: &str) -> String {
    let mut pieces = text.trim().split(COLOUR_ESCAPE);
    let first_piece = pieces.next().unwrap_or_default();
    let other_pieces = pieces.map(|piece| {
        piece
            .strip_prefix(|c: char| c.is_ascii_alphanumeric())
            .unwrap_or(piece)
    });
    let characters = std::iter::once(first_piece)
        .chain(other_pieces)
        .flat_map(str::chars);
    printable(&String::from_iter(characters.take(MAX_DISPLAYED_CHARS)))
}

/// Removes from a chat line anything that could end a command or start another.
pub(crate) fn sanitize_chat(line: &str) -> String {
    let is_allowed = |c: &char| (*c == ' ' || c.is_ascii_graphic()) && !"\";%\\".contains(*c);
    line.chars()
        .filter(is_allowed)
        .take(MAX_CHAT_CHARS)
        .collect()
}

/// Reduces the name of a player or a skin to what can be sent.
pub(crate) fn sanitize_name(name: &str) -> String {
    let is_allowed = |c: &char| c.is_ascii_alphanumeric() || " ./_-".contains(*c);
    name.chars()
        .filter(is_allowed)
        .take(MAX_NAME_CHARS)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_players_name_cannot_break_out_of_a_chat_line_or_steer_a_terminal() {
        assert_eq!(sanitize_chat("bye x\"; kill\n%s"), "bye x kills");
        assert_eq!(for_display("^1Red\u{1b}[2J\n"), "Red\\u{1b}[2J");
    }
}
