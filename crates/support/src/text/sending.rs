//! Keeps text harmless on its way to a game server.

const MAX_CHAT_CHARS: usize = 140;
const MAX_NAME_CHARS: usize = 32;

/// Removes from a chat line anything that could end a command or start another.
pub fn sanitize_chat(line: &str) -> String {
    let is_allowed = |c: &char| (*c == ' ' || c.is_ascii_graphic()) && !"\";%\\".contains(*c);
    line.chars()
        .filter(is_allowed)
        .take(MAX_CHAT_CHARS)
        .collect()
}

/// Reduces the name of a player or a skin to what can be sent.
pub fn sanitize_name(name: &str) -> String {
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
    fn a_players_name_cannot_break_out_of_a_chat_line() {
        assert_eq!(sanitize_chat("bye x\"; kill\n%s"), "bye x kills");
    }
}
