//! The places where the games are usually installed.

use std::path::PathBuf;

const HOME_FOLDERS: [&str; 4] = [".openarena", ".q3a", ".quakespasm", "nquake"];
const CONFIG_FOLDERS: [&str; 2] = ["OpenArena", "Quake3"];
const PROGRAM_FILES_FOLDERS: [&str; 2] = ["OpenArena", "Quake III Arena"];
const SYSTEM_FOLDERS: [&str; 8] = [
    "/usr/share/games/openarena",
    "/usr/lib/openarena-server",
    "/usr/share/openarena",
    "/usr/local/share/games/openarena",
    "/opt/openarena",
    "/usr/share/games/quake3",
    "/usr/share/games/quake",
    "/Applications/OpenArena",
];
const STEAM_LIBRARY: &str = "Steam/steamapps/common";
const STEAM_GAMES: [&str; 5] = [
    "Quake 3 Arena",
    "Quake",
    "Half-Life",
    "Half-Life 2 Deathmatch",
    "Team Fortress 2",
];

/// Lists the folders in the order in which they are searched. They need not exist.
pub(super) fn usual_folders() -> Vec<PathBuf> {
    let program_files = std::env::var_os("ProgramFiles(x86)").map(PathBuf::from);
    let mut folders = Vec::new();
    if let Some(home) = dirs::home_dir() {
        folders.extend(HOME_FOLDERS.map(|name| home.join(name)));
    }
    if let Some(config) = dirs::config_dir() {
        folders.extend(CONFIG_FOLDERS.map(|name| config.join(name)));
    }
    if let Some(program_files) = &program_files {
        folders.extend(PROGRAM_FILES_FOLDERS.map(|name| program_files.join(name)));
    }
    folders.extend(SYSTEM_FOLDERS.map(PathBuf::from));
    for steam_parent in [dirs::data_dir(), program_files].into_iter().flatten() {
        let library = steam_parent.join(STEAM_LIBRARY);
        folders.extend(STEAM_GAMES.map(|name| library.join(name)));
    }
    folders
}
