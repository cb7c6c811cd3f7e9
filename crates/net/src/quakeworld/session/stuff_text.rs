//! Parses the lines that a server stuffs into its clients' consoles.
//!
//! A server may send any line at all. Only the few that are needed to join are recognised.

use crate::text;

const MAX_NUMERIC_ARGUMENTS: usize = 3;

#[derive(Debug, PartialEq)]
pub(super) enum StuffedCommand<'a> {
    /// A step of the sign-on, which is to be sent back.
    Echo(String),
    /// The server asks which extensions the client speaks.
    ListExtensions,
    /// A line that proves the client's address, which is to be sent connectionless. It always goes
    /// to the server itself, whatever address the command names.
    AddressProof(String),
    ServerInfo(&'a str),
    /// The client has been told everything, and may begin to play.
    Skins,
    ChangingMap,
    Reconnect,
}

pub(super) fn parse(line: &str) -> Option<StuffedCommand<'_>> {
    let words: Vec<&str> = line.split_whitespace().collect();
    match words[..] {
        ["cmd", "pext"] => Some(StuffedCommand::ListExtensions),
        ["cmd", "new" | "prespawn" | "spawn", ref arguments @ ..] if are_few_numbers(arguments) => {
            Some(StuffedCommand::Echo(words[1..].join(" ")))
        }
        ["packet", ..] => parse_address_proof(line),
        ["fullserverinfo", ..] => Some(StuffedCommand::ServerInfo(text::quoted_argument(line))),
        ["skins"] => Some(StuffedCommand::Skins),
        ["changing"] => Some(StuffedCommand::ChangingMap),
        ["reconnect"] => Some(StuffedCommand::Reconnect),
        _ => None,
    }
}

/// Parses `packet ADDRESS "ip NUMBERS"`.
fn parse_address_proof(line: &str) -> Option<StuffedCommand<'_>> {
    let contents = line.trim_end().strip_suffix('"')?.rsplit('"').next()?;
    let words: Vec<&str> = contents.split(' ').collect();
    match words[..] {
        ["ip", ref arguments @ ..] if are_few_numbers(arguments) => {
            Some(StuffedCommand::AddressProof(contents.to_owned()))
        }
        _ => None,
    }
}

fn are_few_numbers(words: &[&str]) -> bool {
    words.len() <= MAX_NUMERIC_ARGUMENTS && words.iter().all(|word| word.parse::<i32>().is_ok())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_steps_of_the_sign_on_are_recognised_and_nothing_else_is() {
        assert_eq!(
            parse("cmd spawn 3 0"),
            Some(StuffedCommand::Echo("spawn 3 0".to_owned()))
        );
        assert_eq!(
            parse("packet 127.0.0.1:9 \"ip 2 771\""),
            Some(StuffedCommand::AddressProof("ip 2 771".to_owned()))
        );
        let unrecognised_lines = [
            "cmd kill",
            "cmd new;kill",
            "cmd spawn 1 $password",
            "packet 127.0.0.1:9 \"rcon x quit\"",
            "connect 127.0.0.1:9",
            "exec a.cfg",
            "alias skins quit",
            "quit",
        ];
        for line in unrecognised_lines {
            assert_eq!(parse(line), None, "{line}");
        }
    }
}
