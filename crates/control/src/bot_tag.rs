//! The tag in front of a bot's name on a real server.

use std::fmt;
use std::str::FromStr;

use fragmind_support::text::printable;

const DEFAULT_TAG: &str = "[bot]";
/// A tag and a name must fit into the 31 characters that a QuakeWorld server keeps.
const MAX_TAG_CHARS: usize = 10;
const MARKER: &str = "bot";
/// One of these follows the marker. A space does not count, since a person may be "no bot at all".
const MARKER_ENDS: [char; 6] = [']', ')', '}', '>', '|', ':'];
/// These would end a command or an info string, or set a colour.
const FORBIDDEN: &str = "\"\\;%^&";

/// A tag by which people, and other fragmind processes, can tell a bot from a person.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BotTag(String);

/// Why a text cannot be a [`BotTag`].
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum BotTagError {
    /// People could take a bot with this tag for a person.
    #[error(
        "the tag `{}` does not mark a bot; it needs the word bot and then one of ] ) }} > | :",
        printable(.0)
    )]
    Unrecognisable(String),
    /// A server would cut or refuse the tag.
    #[error("a tag has at most {MAX_TAG_CHARS} ASCII characters, and none of {FORBIDDEN}")]
    Unsendable,
}

impl BotTag {
    /// Returns whether a player's name starts with any valid tag.
    pub fn marks(name: &str) -> bool {
        let start: String = name.chars().take(MAX_TAG_CHARS).collect();
        let start = start.to_ascii_lowercase();
        start.match_indices(MARKER).any(|(offset, _)| {
            let is_inside_word = start[..offset].ends_with(char::is_alphanumeric);
            !is_inside_word && start[offset + MARKER.len()..].starts_with(MARKER_ENDS)
        })
    }

    /// Returns `name` without this tag, if it starts with it.
    pub fn strip_from<'a>(&self, name: &'a str) -> &'a str {
        name.strip_prefix(&self.0).unwrap_or(name)
    }
}

impl Default for BotTag {
    fn default() -> Self {
        Self(DEFAULT_TAG.to_owned())
    }
}

impl FromStr for BotTag {
    type Err = BotTagError;

    fn from_str(tag: &str) -> Result<Self, BotTagError> {
        let tag = tag.trim_start();
        let is_sendable = |c: char| (c == ' ' || c.is_ascii_graphic()) && !FORBIDDEN.contains(c);
        if tag.len() > MAX_TAG_CHARS || !tag.chars().all(is_sendable) {
            return Err(BotTagError::Unsendable);
        }
        if !Self::marks(tag) {
            return Err(BotTagError::Unrecognisable(tag.to_owned()));
        }
        Ok(Self(tag.to_owned()))
    }
}

impl fmt::Display for BotTag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_valid_tag_is_recognised_and_peoples_names_are_not() {
        for tag in ["[bot]", "(BOT) ", "bot|", "[eu-bot]", "Bot: "] {
            let tag: BotTag = tag.parse().unwrap();
            assert!(BotTag::marks(&format!("{tag}Bob")), "{tag}");
        }
        for name in [
            "",
            "Abbot]",
            "botanist",
            "no bot here",
            "[robot]",
            "I hate the [bot]s",
        ] {
            assert!(!BotTag::marks(name), "{name}");
            assert!(name.parse::<BotTag>().is_err(), "{name}");
        }
        assert_eq!("[bot]\";".parse::<BotTag>(), Err(BotTagError::Unsendable));
    }
}
