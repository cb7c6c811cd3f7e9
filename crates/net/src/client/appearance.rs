//! How a bot appears to the players on a server.

use fragmind::native::Looks;
use fragmind_control::BotTag;

use crate::text;

/// A name and looks that are safe to send.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Appearance {
    /// A bot's name has its tag in front.
    pub name: String,
    pub skin: Option<String>,
    /// These are Half-Life's hues of the top and of the bottom half.
    pub hues: [Option<u8>; 2],
}

impl Appearance {
    pub fn of_bot(tag: &BotTag, name: &str, looks: &Looks) -> Self {
        Self {
            name: format!("{tag}{name}"),
            skin: looks.skin.as_deref().map(text::sanitize_name),
            hues: looks.colours,
        }
    }

    pub fn named(name: &str) -> Self {
        Self {
            name: text::sanitize_name(name),
            ..Self::default()
        }
    }
}

/// Returns the colour whose hue is nearest. `palette` has a game's number and the hue of each.
pub(crate) fn nearest_colour(hue: u8, palette: &[(u8, u8)]) -> u8 {
    let distance = |other: u8| hue.wrapping_sub(other).cast_signed().unsigned_abs();
    let nearest = palette.iter().min_by_key(|&&(_, other)| distance(other));
    nearest.map_or(0, |&(colour, _)| colour)
}
