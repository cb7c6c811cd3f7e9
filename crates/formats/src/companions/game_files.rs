//! Finds the game's files that a compiler would read: models, materials and shader scripts.

use std::path::{Path, PathBuf};

use fragmind_support::text;

use super::Companions;
use super::included_files::is_source_folder;
use crate::archives::{Package, normalised_name, packages_in};
use crate::disk;

const SHADER_FOLDER: &str = "scripts";
const SHADER_EXTENSION: &str = "shader";

/// The folders and archives that a map's assets are looked for in, in order.
pub(crate) struct GameFiles {
    folders: Vec<GameFolder>,
}

struct GameFolder {
    path: PathBuf,
    packages: Vec<Package>,
}

impl Companions<'_> {
    /// Opens the map's own folders and the `--data` folders.
    pub fn own_game_files(&self) -> GameFiles {
        self.game_files_with(self.search.data_folders())
    }

    /// Opens the installed games as well.
    pub fn all_game_files(&self) -> GameFiles {
        self.game_files_with(self.search.folders())
    }

    fn game_files_with(&self, other_folders: &[PathBuf]) -> GameFiles {
        let map_path = self.real_map_path();
        let map_folder = map_path.as_deref().and_then(Path::parent);
        let tree = self.own_tree().filter(|tree| is_source_folder(tree));
        let game_folder = tree.as_deref().and_then(Path::parent);
        let paths = map_folder
            .into_iter()
            .chain(game_folder)
            .chain(other_folders.iter().map(PathBuf::as_path));
        let open = |path: &Path| GameFolder {
            path: path.to_owned(),
            packages: packages_in(path).flatten().collect(),
        };
        GameFiles {
            folders: paths.map(open).collect(),
        }
    }
}

impl GameFiles {
    /// Reads a file by its path within a game, such as `models/crate.md3`.
    pub fn read(&mut self, name: &str) -> Option<Vec<u8>> {
        let name = normalised_name(name);
        self.folders
            .iter_mut()
            .find_map(|folder| folder.read(&name))
    }

    /// Returns the text of every shader script. Of two that define a shader, the earlier counts.
    pub fn shader_scripts(&mut self) -> Vec<String> {
        let mut scripts = Vec::new();
        for folder in &mut self.folders {
            for name in folder.shader_script_names() {
                scripts.extend(folder.read(&name).map(|bytes| text::decode(&bytes)));
            }
        }
        scripts
    }
}

impl GameFolder {
    fn read(&mut self, name: &str) -> Option<Vec<u8>> {
        let leaves_folder = name.starts_with('/') || name.split('/').any(|part| part == "..");
        if leaves_folder {
            return None;
        }
        match disk::find_in_any_case(&self.path, name) {
            Some(path) => disk::read_file(&path).ok(),
            None => self
                .packages
                .iter_mut()
                .find_map(|package| package.read(name)),
        }
    }

    fn shader_script_names(&self) -> Vec<String> {
        let loose_files = disk::list_files(&self.path.join(SHADER_FOLDER), &[SHADER_EXTENSION]);
        let loose_names = loose_files
            .iter()
            .filter_map(|path| Some(format!("{SHADER_FOLDER}/{}", path.file_name()?.to_str()?)));
        let packed_names = self
            .packages
            .iter()
            .flat_map(Package::entry_names)
            .filter(|name| name.starts_with(SHADER_FOLDER) && name.ends_with(SHADER_EXTENSION))
            .cloned();
        let mut names: Vec<String> = loose_names.chain(packed_names).collect();
        names.sort();
        names.dedup();
        names
    }
}
