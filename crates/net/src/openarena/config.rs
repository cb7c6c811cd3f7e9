//! What an OpenArena server is playing, as read from its gamestate.

use fragmind::native::Vec3;
use fragmind_formats::Archive;

use super::entities::{self, EntityType};
use super::game_type::GameType;
use super::session::Session;
use crate::client::server_config::ServerConfig;
use crate::info_string;

/// A server keeps `pmove_msec` within these limits.
const MIN_FIXED_STEP_MS: i32 = 8;
const MAX_FIXED_STEP_MS: i32 = 33;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct OpenArenaConfig {
    /// The map's name in lower case.
    pub map_name: String,
    pub game_type: GameType,
    /// The archives that the server has read from, in the order in which it searches them.
    pub referenced_archives: Vec<ServerArchive>,
    /// All of the server's archives, if it is pure.
    pub pure_archives: Option<Vec<ServerArchive>>,
    /// The items that the map starts with.
    pub items: Vec<ItemPlacement>,
    pub rules: Rules,
    /// The server's gravity, if it has been seen to differ from the map's.
    pub gravity: Option<f32>,
    /// The server's running speed, if it has been seen to differ from the game's.
    pub speed: Option<f32>,
}

/// The settings that a server can change in mid-match.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rules {
    /// Whether everyone has a single weapon and the map has no pickups.
    pub has_no_items: bool,
    pub snaps_velocity: bool,
    /// The length of each step of movement, if the server fixes it.
    pub fixed_step_ms: Option<i32>,
    /// Whether the server tests a hitscan shot against what its shooter saw.
    pub compensates_lag: bool,
}

/// One of the server's `.pk3` files.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ServerArchive {
    /// The name without folder or extension.
    pub name: String,
    pub checksum: i32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ItemPlacement {
    /// The number that the game has for the kind of item.
    pub number: u8,
    pub origin: Vec3,
}

/// The archives that hold the game's client programs, whose checksums a pure server asks for.
pub(crate) struct ProgramArchives {
    pub cgame: Archive,
    pub ui: Archive,
}

impl OpenArenaConfig {
    pub fn from_session(session: &Session) -> Self {
        let server_info = session.server_info();
        let system_info = session.system_info();
        let is_pure = info_string::is_enabled(system_info, "sv_pure");
        Self {
            map_name: info_string::value(server_info, "mapname").to_lowercase(),
            game_type: GameType::of_server(session),
            referenced_archives: parse_archives(
                system_info,
                "sv_referencedPakNames",
                "sv_referencedPaks",
            ),
            pure_archives: is_pure.then(|| parse_archives(system_info, "sv_pakNames", "sv_paks")),
            items: initial_items(session),
            rules: Rules::parse(server_info, system_info),
            gravity: None,
            speed: None,
        }
    }
}

impl ServerConfig for OpenArenaConfig {
    /// This is `None` if the server is not pure.
    type PureChecksums = Option<ProgramArchives>;

    fn map_name(&self) -> &str {
        &self.map_name
    }

    fn is_compatible_with(&self, other: &Self) -> bool {
        self.map_name == other.map_name
            && self.game_type == other.game_type
            && self.pure_archives == other.pure_archives
            && self.items == other.items
            && self.rules == other.rules
    }

    fn unsupported_mode_warning(&self) -> Option<String> {
        let GameType::Unknown(number) = self.game_type else {
            return None;
        };
        Some(format!(
            "g_gametype {number} is not known to the bots, who play it as {}",
            self.game_type.mode()
        ))
    }
}

impl Rules {
    fn parse(server_info: &str, system_info: &str) -> Self {
        let has_fixed_step = info_string::is_enabled(system_info, "pmove_fixed");
        let step_ms = info_string::number(system_info, "pmove_msec")
            .clamp(MIN_FIXED_STEP_MS, MAX_FIXED_STEP_MS);
        Self {
            has_no_items: info_string::is_enabled(server_info, "g_instantgib")
                || info_string::is_enabled(server_info, "g_rockets"),
            snaps_velocity: !info_string::is_enabled(system_info, "pmove_float"),
            fixed_step_ms: has_fixed_step.then_some(step_ms),
            compensates_lag: info_string::is_enabled(server_info, "g_delagHitscan"),
        }
    }
}

impl ProgramArchives {
    /// Returns the command that a pure server waits for before it lets a client play.
    pub fn checksum_command(&self, server_id: i32, checksum_feed: i32) -> String {
        let cgame_checksum = self.cgame.pure_checksum(checksum_feed);
        let ui_checksum = self.ui.pure_checksum(checksum_feed);
        format!("cp {server_id} {cgame_checksum} {ui_checksum} @ {checksum_feed}")
    }
}

/// Pairs up the list of archive names and the list of checksums that are under two keys.
fn parse_archives(system_info: &str, names_key: &str, checksums_key: &str) -> Vec<ServerArchive> {
    let paths = info_string::value(system_info, names_key).split_whitespace();
    let checksums = info_string::value(system_info, checksums_key).split_whitespace();
    let parse = |(path, checksum): (&str, &str)| {
        Some(ServerArchive {
            name: path.rsplit('/').next()?.to_owned(),
            checksum: checksum.parse().ok()?,
        })
    };
    paths.zip(checksums).filter_map(parse).collect()
}

fn initial_items(session: &Session) -> Vec<ItemPlacement> {
    let items = session
        .baselines()
        .iter()
        .filter(|entity| EntityType::of(entity) == Some(EntityType::Item));
    items
        .map(|item| ItemPlacement {
            number: item.model_index() as u8,
            origin: entities::motion_at(item, 0).origin,
        })
        .collect()
}
