//! Chooses the colours that a bot wears: its team's, or else its own.

use fragmind::native::{Mode, Team};

use super::roster::Roster;
use crate::client::appearance::{Appearance, PaletteColour, nearest_colour};

pub(super) const COLOUR_COUNT: usize = 14;
const RED: u8 = 4;
const BLUE: u8 = 13;
/// These are the game's colours that have a clear hue.
const PALETTE: [PaletteColour; 8] = [
    PaletteColour {
        number: RED,
        hue: 0,
    },
    PaletteColour { number: 6, hue: 18 },
    PaletteColour {
        number: 12,
        hue: 40,
    },
    PaletteColour { number: 3, hue: 60 },
    PaletteColour {
        number: 11,
        hue: 115,
    },
    PaletteColour {
        number: BLUE,
        hue: 170,
    },
    PaletteColour {
        number: 8,
        hue: 205,
    },
    PaletteColour {
        number: 9,
        hue: 228,
    },
];

pub(super) fn own_colours(appearance: &Appearance, defaults: [u8; 2]) -> [u8; 2] {
    std::array::from_fn(|half| {
        appearance.hues[half].map_or(defaults[half], |hue| nearest_colour(hue, &PALETTE))
    })
}

/// Bots dress like the first person on their team. Without one they wear red or blue, whichever the
/// other team's people do not.
pub(super) fn team_colours(team: Team, roster: &Roster, mode: Mode) -> [u8; 2] {
    let [usual, spare] = if team == Team::Red {
        [RED, BLUE]
    } else {
        [BLUE, RED]
    };
    if mode == Mode::Ctf {
        return [usual; 2];
    }
    let colours_on = |wanted: Team| {
        let (_, person) = roster
            .people()
            .find(|(_, person)| person.team == Some(wanted))?;
        Some(person.colours)
    };
    if let Some(colours) = colours_on(team) {
        return colours;
    }
    let is_taken = colours_on(team.opponent()).is_some_and(|[_, trousers]| trousers == usual);
    if is_taken { [spare; 2] } else { [usual; 2] }
}
