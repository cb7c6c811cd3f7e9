//! Reads a server's text, and keeps it harmless on its way to a terminal.

use fragmind_support::text::printable;

const MAX_DISPLAYED_CHARS: usize = 200;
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_players_name_cannot_steer_a_terminal() {
        assert_eq!(for_display("^1Red\u{1b}[2J\n"), "Red\\u{1b}[2J");
    }
}
