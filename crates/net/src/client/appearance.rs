//! How a bot appears to the players on a server.

use fragmind::native::Looks;
use fragmind_control::BotTag;
use fragmind_support::text::sanitize_name;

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
            skin: looks.skin.as_deref().map(sanitize_name),
            hues: looks.colours,
        }
    }

    pub fn named(name: &str) -> Self {
        Self {
            name: sanitize_name(name),
            ..Self::default()
        }
    }
}

/// One of a game's player colours.
pub(crate) struct PaletteColour {
    /// The game knows the colour by this number.
    pub number: u8,
    /// This is Half-Life's hue, from 0 to 255.
    pub hue: u8,
}

/// Returns the number of the colour whose hue is nearest.
pub(crate) fn nearest_colour(hue: u8, palette: &[PaletteColour]) -> u8 {
    let distance =
        |colour: &&PaletteColour| hue.wrapping_sub(colour.hue).cast_signed().unsigned_abs();
    palette
        .iter()
        .min_by_key(distance)
        .map_or(0, |colour| colour.number)
}
