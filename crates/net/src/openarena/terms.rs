//! What a server is playing, as far as that decides how bots prepare.

use fragmind::native::{Mode, Vec3};
use fragmind_formats::Archive;

use super::session::{SERVER_INFO, SYSTEM_INFO, Session};
use super::{Ground, sight};
use crate::client::{self, Unready};
use crate::{Library, text};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Pak {
    /// Without folder or extension.
    pub name: String,
    pub checksum: i32,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Terms {
    /// In lower case.
    pub map: String,
    pub game_type: i32,
    /// The archives that the server has read from, in the order in which it searches them.
    pub used_paks: Vec<Pak>,
    /// All of its archives, if it is pure.
    pub pure_paks: Option<Vec<Pak>>,
    /// The items that the map starts with: each one's number and place.
    pub items: Vec<(u8, Vec3)>,
    /// Everyone has one weapon, and nothing lies about.
    pub is_without_items: bool,
    pub snaps_velocity: bool,
    /// Milliseconds in each step of movement, if the server fixes them.
    pub fixed_step: Option<i32>,
    pub rewinds_shots: bool,
    /// If the server has been seen to differ from the map.
    pub gravity: Option<f32>,
}

impl Terms {
    pub fn of(session: &Session) -> Self {
        let [server, system] = [SERVER_INFO, SYSTEM_INFO].map(|index| session.config(index));
        let paks = |names: &str, checksums: &str| {
            let pak = |(name, checksum): (&str, &str)| {
                Some(Pak { name: name.rsplit('/').next()?.to_owned(), checksum: checksum.parse().ok()? })
            };
            let [names, checksums] = [names, checksums].map(|key| text::value(system, key).split_whitespace());
            names.zip(checksums).filter_map(pak).collect()
        };
        Self {
            map: text::value(server, "mapname").to_lowercase(),
            game_type: text::number(server, "g_gametype"),
            used_paks: paks("sv_referencedPakNames", "sv_referencedPaks"),
            pure_paks: (text::number(system, "sv_pure") != 0).then(|| paks("sv_pakNames", "sv_paks")),
            items: session.baselines().iter().filter_map(|entity| sight::item(entity, 0)).collect(),
            is_without_items: ["g_instantgib", "g_rockets"].iter().any(|key| text::number(server, key) != 0),
            snaps_velocity: text::number(system, "pmove_float") == 0,
            fixed_step: (text::number(system, "pmove_fixed") != 0)
                .then(|| text::number(system, "pmove_msec").clamp(8, 33)),
            rewinds_shots: text::number(server, "g_delagHitscan") != 0,
            gravity: None,
        }
    }

    /// What can be changed in mid-match.
    fn physics(&self) -> (bool, bool, Option<i32>, bool) {
        (self.is_without_items, self.snaps_velocity, self.fixed_step, self.rewinds_shots)
    }

    pub fn mode(&self) -> Mode {
        match self.game_type {
            ..=2 | 10 => Mode::Deathmatch,
            4 | 9 => Mode::Ctf,
            _ => Mode::Team,
        }
    }
}

impl client::Terms for Terms {
    /// The archives with the game's programs, if the server is pure.
    type Pass = Option<[Archive; 2]>;

    fn map(&self) -> &str {
        &self.map
    }

    fn is_same_match(&self, other: &Self) -> bool {
        (&self.map, self.game_type, &self.pure_paks, &self.items)
            == (&other.map, other.game_type, &other.pure_paks, &other.items)
            && self.physics() == other.physics()
    }

    fn with_gravity(&self, gravity: f32) -> Self {
        Self { gravity: Some(gravity), ..self.clone() }
    }

    fn prepare(&self, library: &Library, _fetched: Option<&[u8]>) -> Result<Ground, Unready> {
        Ok(Ground::prepare(library, self)?)
    }

    fn caveat(&self) -> Option<String> {
        (self.game_type > 4)
            .then(|| format!("g_gametype {} is not known to the bots, who play it as {}", self.game_type, self.mode()))
    }
}
