//! The files that the plug-in uses in the game's folder, such as `valve`.

use std::env::consts::DLL_EXTENSION;
use std::path::{Path, PathBuf};

use fragmind::native::Script;
use fragmind_support::text;

const LIBRARY_VARIABLE: &str = "FRAGMIND_GAME_LIBRARY";
/// The first of these that exists is run. The second is Grave Bot's.
const SETTINGS_FILES: [&str; 2] = ["fragmind.cfg", "grave_bot.cfg"];
/// A mod whose weapons are not Half-Life's is described by this game file.
const GAME_FILE: &str = "fragmind.toml";
const CACHE_FOLDER: &str = "fragmind_cache";
const BASE_GAME: &str = "valve";
/// The engine searches the folders that have these endings on a game's name, in this order.
const FOLDER_ENDINGS: [&str; 3] = ["_addon", "", "_downloads"];

#[derive(Clone, Debug, PartialEq)]
pub struct GameFolder(PathBuf);

#[derive(Debug, thiserror::Error)]
#[error(
    "the game's own library is not named; add a line such as `game_library dlls/hl.{DLL_EXTENSION}` \
     to {}, or set {LIBRARY_VARIABLE}",
    settings_file.display()
)]
pub struct NoGameLibrary {
    settings_file: PathBuf,
}

#[derive(Debug, thiserror::Error)]
#[error("there is no {map}.bsp in {}, or in the other folders of the game", folder.display())]
pub struct MapNotFound {
    map: String,
    folder: PathBuf,
}

impl GameFolder {
    pub fn new(path: PathBuf) -> Self {
        Self(path)
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Returns the folder's own name in lower case, which tells the mod.
    pub fn name(&self) -> String {
        let name = self.0.file_name().unwrap_or_default();
        name.to_string_lossy().to_lowercase()
    }

    pub fn settings(&self) -> Script {
        let mut paths = SETTINGS_FILES.iter().map(|name| self.0.join(name));
        let path = paths.find(|path| path.exists());
        path.map(|path| Script::from_file(&path))
            .unwrap_or_default()
    }

    pub fn game_library(&self) -> Result<PathBuf, NoGameLibrary> {
        let variable = std::env::var_os(LIBRARY_VARIABLE).filter(|value| !value.is_empty());
        let named = variable
            .map(PathBuf::from)
            .or_else(|| self.settings().game_library);
        // The system would look for a bare name in its own folders.
        named
            .and_then(|path| std::path::absolute(path).ok())
            .ok_or_else(|| NoGameLibrary {
                settings_file: self.0.join(SETTINGS_FILES[0]),
            })
    }

    pub fn game_file(&self) -> Option<PathBuf> {
        Some(self.0.join(GAME_FILE)).filter(|path| path.exists())
    }

    pub fn cache(&self) -> PathBuf {
        self.0.join(CACHE_FOLDER)
    }

    /// Finds the file that the engine has loaded for a map.
    pub fn find_map(&self, map: &str) -> Result<PathBuf, MapNotFound> {
        let own_name = self.0.file_name().unwrap_or_default().to_string_lossy();
        let games = [
            Some(own_name.into_owned()),
            self.fallback_game(),
            Some(BASE_GAME.to_owned()),
        ];
        let file_name = format!("{map}.bsp");
        for game in games.into_iter().flatten() {
            for ending in FOLDER_ENDINGS {
                let maps = self
                    .0
                    .with_file_name(format!("{game}{ending}"))
                    .join("maps");
                if let Some(path) = find_in_any_case(&maps, &file_name) {
                    return Ok(path);
                }
            }
        }
        Err(MapNotFound {
            map: map.to_owned(),
            folder: self.0.join("maps"),
        })
    }

    /// Returns the game whose files a mod borrows, if its `liblist.gam` names one.
    fn fallback_game(&self) -> Option<String> {
        let description = text::read(&self.0.join("liblist.gam")).ok()?;
        let mut lines = description.lines();
        let value = lines.find_map(|line| line.trim().strip_prefix("fallback_dir"))?;
        Some(
            value
                .split_whitespace()
                .next()?
                .trim_matches('"')
                .to_owned(),
        )
    }
}

fn find_in_any_case(folder: &Path, file_name: &str) -> Option<PathBuf> {
    let exact = folder.join(file_name);
    if exact.is_file() {
        return Some(exact);
    }
    let mut files = folder.read_dir().ok()?.flatten();
    let file = files.find(|file| file.file_name().eq_ignore_ascii_case(file_name))?;
    Some(file.path())
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_map_is_found_where_the_engine_looks_and_in_its_order() {
        let root = tempfile::tempdir().unwrap();
        let folder = GameFolder::new(root.path().join("mod"));
        fs::create_dir(folder.path()).unwrap();
        fs::write(
            folder.path().join("liblist.gam"),
            "game \"Mod\"\r\nfallback_dir \"gearbox\"\r\n",
        )
        .unwrap();
        assert!(folder.find_map("Yard").is_err());

        for game in [
            "valve_downloads",
            "valve",
            "gearbox",
            "mod_downloads",
            "mod",
            "mod_addon",
        ] {
            let maps = root.path().join(game).join("maps");
            fs::create_dir_all(&maps).unwrap();
            fs::write(maps.join("yard.bsp"), "").unwrap();
            assert_eq!(folder.find_map("Yard").unwrap().parent(), Some(&*maps));
        }
    }
}
