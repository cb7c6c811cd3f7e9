//! A server may put any line into its clients' consoles. These are the only ones that mean anything here.

#[derive(Debug, PartialEq)]
pub(super) enum Stuffed<'a> {
    /// A step of the way in, to be sent back.
    Echo(String),
    /// To be sent outside the connection, always to the server itself: the address that it names is not read.
    Proof(String),
    Settings(&'a str),
    /// The client has been told everything, and may begin.
    Skins,
    Changing,
    Reconnect,
}

pub(super) fn understand(line: &str) -> Option<Stuffed<'_>> {
    let are_numbers = |words: &[&str]| words.len() <= 3 && words.iter().all(|word| word.parse::<i32>().is_ok());
    let quoted = crate::text::quoted(line);
    let words: Vec<&str> = line.split_whitespace().collect();
    match words[..] {
        ["cmd", "pext" | "new" | "prespawn" | "spawn", ref rest @ ..] if are_numbers(rest) => {
            Some(Stuffed::Echo(words[1..].join(" ")))
        }
        ["packet", ..] => {
            let words: Vec<&str> = line.trim_end().strip_suffix('"')?.rsplit('"').next()?.split(' ').collect();
            (words[0] == "ip" && are_numbers(&words[1..])).then(|| Stuffed::Proof(words.join(" ")))
        }
        ["fullserverinfo", ..] => Some(Stuffed::Settings(quoted)),
        ["skins"] => Some(Stuffed::Skins),
        ["changing"] => Some(Stuffed::Changing),
        ["reconnect"] => Some(Stuffed::Reconnect),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_steps_of_the_way_in_are_understood_and_nothing_else_is() {
        assert_eq!(understand("cmd spawn 3 0"), Some(Stuffed::Echo("spawn 3 0".to_owned())));
        assert_eq!(understand("packet 127.0.0.1:9 \"ip 2 771\""), Some(Stuffed::Proof("ip 2 771".to_owned())));
        let unknown = [
            "cmd kill",
            "cmd new;kill",
            "cmd spawn 1 $password",
            "packet 127.0.0.1:9 \"rcon x quit\"",
            "connect 127.0.0.1:9",
            "exec a.cfg",
            "alias skins quit",
            "quit",
        ];
        unknown.into_iter().for_each(|line| assert_eq!(understand(line), None, "{line}"));
    }
}
