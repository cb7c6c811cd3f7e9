//! What a QuakeWorld server is playing, as read from its server info and its list of models.

use fragmind::native::Mode;
use fragmind_formats::QuakeWorldChecksums;
use fragmind_game::Playfield;
use fragmind_support::text::printable;

use super::items::{self, ShownItem};
use super::roster;
use super::session::{Session, WorldState};
use super::wire::message::MovementSettings;
use crate::client::server_config::ServerConfig;
use crate::info_string;

/// These are values of the server's `deathmatch` setting.
const COOPERATIVE: i32 = 0;
const FIRST_WITH_WEAPONS_STAY: i32 = 2;
const FIRST_WITH_FAST_AMMO: i32 = 3;
const FIRST_WITH_ALL_WEAPONS: i32 = 4;
const WITHOUT_AMMO_PICKUPS: i32 = 4;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct QuakeWorldConfig {
    /// The map's name in lower case.
    pub map_name: String,
    /// The map's checksums, if the server has told them.
    pub map_checksums: Option<QuakeWorldChecksums>,
    pub deathmatch: DeathmatchRules,
    pub has_teams: bool,
    /// KTX names its mode, such as `4on4` or `ctf`, with any variations after hyphens.
    pub mode_name: String,
    /// These are the settings that the server has announced with the map.
    pub movement: MovementSettings,
    /// This replaces the speed in `movement`, once a bot in the world has seen another.
    pub speed: Option<f32>,
    /// This multiplies the gravity in `movement`, once the server has sent a factor other than 1.
    pub gravity_factor: Option<f32>,
    /// These replace the map's own items, once a bot has seen that the server's differ.
    pub items: Option<Vec<ShownItem>>,
}

/// The server's `deathmatch` setting, which selects the rules for pickups.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct DeathmatchRules(i32);

impl QuakeWorldConfig {
    pub(super) fn from_session(session: &Session) -> Self {
        let path = session.world.map_path().to_lowercase();
        let map_name = path
            .strip_prefix("maps/")
            .and_then(|file| file.strip_suffix(".bsp"))
            .unwrap_or(&path);
        Self {
            map_name: map_name.to_owned(),
            map_checksums: None,
            deathmatch: DeathmatchRules(info_string::number(&session.server_info, "deathmatch")),
            has_teams: roster::has_teams(&session.server_info),
            mode_name: info_string::value(&session.server_info, "mode").to_lowercase(),
            movement: session.world.movement,
            speed: None,
            gravity_factor: None,
            items: None,
        }
    }

    /// Returns the config with which to load the map again, if the server has shown that it plays
    /// otherwise than `playfield` does.
    pub(super) fn corrected(&self, world: &WorldState, playfield: &Playfield) -> Option<Self> {
        let mut corrected = self.clone();
        corrected.gravity_factor = world.gravity_factor.filter(|&factor| factor != 1.0);

        let speed_in_use = self.speed.unwrap_or(self.movement.speed);
        let speed = world.own_speed.unwrap_or(world.movement.speed);
        let may_be_haste_rune = self.mode() == Mode::Ctf && speed > speed_in_use;
        if speed != speed_in_use && !may_be_haste_rune {
            corrected.speed = Some(speed);
        }

        let items = ShownItem::all(world);
        if !items.is_empty() && items::differ(&items, &playfield.level, playfield.mode) {
            corrected.items = Some(items);
        }
        (corrected != *self).then_some(corrected)
    }

    pub(super) fn mode(&self) -> Mode {
        if !self.has_teams {
            Mode::Deathmatch
        } else if self.mode_name.starts_with("ctf") {
            Mode::Ctf
        } else {
            Mode::Team
        }
    }
}

impl ServerConfig for QuakeWorldConfig {
    /// This is the checksum that the client tells the server.
    type PureChecksums = i32;

    fn map_name(&self) -> &str {
        &self.map_name
    }

    fn is_compatible_with(&self, other: &Self) -> bool {
        let accepts_checksum =
            self.map_checksums.is_none() || self.map_checksums == other.map_checksums;
        // A server announces the speed of whichever player has moved last.
        let movement = MovementSettings {
            speed: other.movement.speed,
            ..self.movement
        };
        accepts_checksum
            && self.map_name == other.map_name
            && self.deathmatch == other.deathmatch
            && self.mode() == other.mode()
            && movement == other.movement
    }

    fn unsupported_mode_warning(&self) -> Option<String> {
        if self.deathmatch == DeathmatchRules(COOPERATIVE) {
            return Some(
                "the server is cooperative, but the bots play it as a deathmatch".to_owned(),
            );
        }
        // The team modes have names such as `2on2` and `3on3on3`.
        let is_known = |part: &str| {
            ["", "ffa", "ctf", "xonx"].contains(&part)
                || part.split("on").all(|size| size.parse::<u8>().is_ok())
        };
        let unknown = self.mode_name.split('-').find(|part| !is_known(part))?;
        Some(format!(
            "the mode {} is not known to the bots, who play it as {}",
            printable(unknown),
            self.mode()
        ))
    }
}

impl DeathmatchRules {
    pub fn weapons_stay(self) -> bool {
        self.0 >= FIRST_WITH_WEAPONS_STAY
    }

    pub fn has_fast_ammo_respawn(self) -> bool {
        self.0 >= FIRST_WITH_FAST_AMMO
    }

    /// Returns false if everyone has all the weapons from the start.
    pub fn has_weapon_pickups(self) -> bool {
        self.0 < FIRST_WITH_ALL_WEAPONS
    }

    pub fn has_ammo_pickups(self) -> bool {
        self.0 != WITHOUT_AMMO_PICKUPS
    }
}
