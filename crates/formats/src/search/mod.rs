//! Finds a map by its path or its name.

mod installed_games;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use fragmind_support::text;

use crate::archives::{Archive, Package, packages_in};
use crate::built_in::{BUILT_IN_MAPS, BuiltInMap};
use crate::disk;
use crate::error::{Cause, MapError, SearchAdvice};
use crate::map::Map;
use crate::map_data::MapFormat;
use crate::meshes::MeshAxes;
use crate::waypoints::WaypointFile;

/// A game's folder holds its data in subfolders of these names.
const BASE_FOLDERS: [&str; 9] = [
    "baseoa", "baseq3", "ktx", "qw", "id1", "valve", "hl2mp", "tf", "cstrike",
];
const BSP_EXTENSION: &str = "bsp";
const ENTITY_FILE_EXTENSION: &str = "ent";
/// Loose files are tried in this order, so that a compiled map comes before its source.
const MAP_EXTENSIONS: [&str; 6] = [BSP_EXTENSION, "map", "vmf", "glb", "gltf", "obj"];

/// The folders in which maps are looked up by name. An earlier folder wins. Within one, a loose
/// file wins over the archives except in Quake, and an archive wins over those whose names sort before it.
#[derive(Clone, Debug, Default)]
pub struct SearchPath {
    folders: Vec<PathBuf>,
    /// This many of the folders were named by the user. The others hold installed games.
    data_folder_count: usize,
    /// Meshes are loaded with these axes.
    pub axes: MeshAxes,
}

impl SearchPath {
    /// Creates a search of `folders` alone. Each may be a game's folder, its base folder, or any
    /// folder with maps.
    ///
    /// # Errors
    /// Fails if a folder cannot be read.
    pub fn new(folders: &[PathBuf]) -> Result<Self, MapError> {
        let mut search = Self::default();
        for folder in folders {
            fs::read_dir(folder)
                .map_err(|error| MapError::new(folder.display(), Cause::UnusableFolder(error)))?;
            search.add_game_folder(folder);
        }
        search.data_folder_count = search.folders.len();
        Ok(search)
    }

    pub(crate) fn folders(&self) -> &[PathBuf] {
        &self.folders
    }

    pub(crate) fn data_folders(&self) -> &[PathBuf] {
        &self.folders[..self.data_folder_count]
    }

    /// Adds the places where the games are usually installed.
    pub fn with_installed_games(mut self) -> Self {
        for folder in installed_games::usual_folders() {
            self.add_game_folder(&folder);
        }
        self
    }

    fn add_game_folder(&mut self, folder: &Path) {
        let base_folders = BASE_FOLDERS.iter().map(|base| folder.join(base));
        let candidates = std::iter::once(folder.to_owned()).chain(base_folders);
        self.folders
            .extend(candidates.filter(|candidate| candidate.is_dir()));
    }

    /// Reads a map as [`Self::open`] does. A file of entities without geometry is combined with the
    /// compiled map that it is named after.
    ///
    /// # Errors
    /// Fails if a file cannot be found or read, or if the entities do not fit their map.
    pub fn load(&self, path_or_name: &str) -> Result<Map, MapError> {
        let map = self.open(path_or_name)?;
        if map.format() == MapFormat::Entities {
            return self.combine_with_compiled_map(map, Path::new(path_or_name));
        }
        Ok(map)
    }

    fn combine_with_compiled_map(&self, entity_file: Map, path: &Path) -> Result<Map, MapError> {
        let map_name = entity_file
            .name
            .split('#')
            .next()
            .unwrap_or_default()
            .to_lowercase();
        let nearby_folder = containing_folder(path);
        let mut folders = nearby_folder.iter().chain(&self.folders);
        let Some(compiled) =
            folders.find_map(|folder| self.find_in(folder, &map_name, &[BSP_EXTENSION]))
        else {
            return Err(MapError::new(
                &entity_file.source,
                Cause::EntitiesWithoutMap { map_name },
            ));
        };
        let entity_path = PathBuf::from(&entity_file.source);
        let mut map = compiled?.with_entities_from(entity_file)?;
        map.waypoint_origin.named_file = Some(entity_path);
        Ok(map)
    }

    /// Finds the map that a waypoint file is for, and gives it those waypoints. The map is looked
    /// for beside the file, then among the built-in maps, and then in the folders.
    pub fn load_map_for_waypoints(&self, file: &WaypointFile) -> Option<Result<Map, MapError>> {
        let path = Path::new(&file.source);
        let file_stem = path.file_stem()?.to_str();
        let name = file.waypoints.map.as_deref().or(file_stem)?.to_lowercase();
        let nearby_folder = containing_folder(path)?;

        let may_have_geometry = |found: &Result<Map, MapError>| match found {
            Ok(map) => map.format() != MapFormat::Entities,
            Err(_) => true,
        };
        let found = self
            .find_in(&nearby_folder, &name, &MAP_EXTENSIONS)
            .filter(may_have_geometry)
            .or_else(|| BuiltInMap::find(&name).map(Map::load_built_in))
            .or_else(|| self.find(&name).filter(may_have_geometry))?;
        Some(found.and_then(|mut map| {
            map.replace_waypoints(file.clone())?;
            Ok(map)
        }))
    }

    /// Reads a map file, a built-in map, or the map of that name in the folders.
    ///
    /// # Errors
    /// Fails if the map cannot be found or read.
    pub fn open(&self, path_or_name: &str) -> Result<Map, MapError> {
        let path = Path::new(path_or_name);
        if path.is_file() {
            return self.open_file(path);
        }
        if path_or_name.contains(['/', '\\']) {
            let cause = if path.is_dir() {
                Cause::IsFolder
            } else {
                Cause::NoSuchFile
            };
            return Err(MapError::new(path_or_name, cause));
        }
        let name = path_or_name.to_lowercase();
        if let Some(built_in) = BuiltInMap::find(&name) {
            return Map::load_built_in(built_in);
        }
        if let Some((stem, extension)) = name.rsplit_once('.')
            && (MAP_EXTENSIONS.contains(&extension) || extension == ENTITY_FILE_EXTENSION)
        {
            let found = self
                .folders
                .iter()
                .find_map(|folder| self.find_in(folder, stem, &[extension]));
            return found.unwrap_or_else(|| Err(self.no_such_map(path_or_name, stem)));
        }
        self.find(&name)
            .unwrap_or_else(|| Err(self.no_such_map(path_or_name, &name)))
    }

    /// Reads the first map in the folders that has this name, which is in lower case. The name is
    /// only compared, and never used as a path.
    pub fn find(&self, name: &str) -> Option<Result<Map, MapError>> {
        self.find_all(name).next()
    }

    /// Does what [`Self::find`] does, for each folder that has such a map.
    pub fn find_all(&self, name: &str) -> impl Iterator<Item = Result<Map, MapError>> {
        self.folders
            .iter()
            .filter_map(move |folder| self.find_in(folder, name, &MAP_EXTENSIONS))
    }

    /// Opens every `.pk3` file that can be read.
    pub fn archives(&self) -> Vec<Archive> {
        let paths = self
            .folders
            .iter()
            .flat_map(|folder| disk::list_files(folder, &["pk3"]));
        paths.filter_map(|path| Archive::open(&path)).collect()
    }

    /// Lists every name that [`Self::load`] would find, in alphabetical order.
    pub fn map_names(&self) -> Vec<String> {
        let mut names: BTreeSet<String> = BUILT_IN_MAPS
            .iter()
            .map(|map| map.name.to_owned())
            .collect();
        for folder in &self.folders {
            names.extend(disk::loose_files(folder, &MAP_EXTENSIONS).map(|file| file.name));
            for package in readable_packages(folder) {
                names.extend(package.map_names().map(str::to_owned));
            }
        }
        names.into_iter().collect()
    }

    fn find_in(
        &self,
        folder: &Path,
        name: &str,
        extensions: &[&str],
    ) -> Option<Result<Map, MapError>> {
        // Only compiled maps are looked for in archives.
        let may_be_packed = extensions.contains(&BSP_EXTENSION);
        if let Some(path) = disk::find_loose_file(folder, name, extensions) {
            return match may_be_packed
                .then(|| quake_map_in_pak(folder, name))
                .flatten()
            {
                Some(map) => Some(with_companion_files(map, folder)),
                None => Some(self.open_file(&path)),
            };
        }
        if !may_be_packed {
            return None;
        }
        let found = readable_packages(folder).find_map(|mut package| package.load_map(name))?;
        Some(found.and_then(|map| with_companion_files(map, folder)))
    }

    fn open_file(&self, path: &Path) -> Result<Map, MapError> {
        if Package::is_package(path) {
            return open_only_map_in_package(path);
        }
        let map = Map::read_file(path, self)?;
        if map.format() == MapFormat::Entities {
            return Ok(map);
        }
        let folder = Path::new(".").join(path.parent().unwrap_or(Path::new("")));
        with_companion_files(map, &folder)
    }

    /// `name` is the one that was searched for: `as_typed` in lower case, and without its ending.
    fn no_such_map(&self, as_typed: &str, name: &str) -> MapError {
        let damaged_archive = self
            .folders
            .iter()
            .flat_map(|folder| packages_in(folder))
            .find_map(Result::err);
        let known_names = self.map_names();
        let has_near_name =
            !text::near_names(name, known_names.iter().map(String::as_str)).is_empty();
        let advice = if has_near_name {
            SearchAdvice::CheckSpelling {
                wanted: name.to_owned(),
                known_names,
            }
        } else if self.folders.is_empty() {
            SearchAdvice::NoGameInstalled
        } else {
            SearchAdvice::GivePath
        };
        MapError::new(
            as_typed,
            Cause::NoSuchMap {
                advice,
                damaged_archive,
            },
        )
    }
}

/// Returns the folder that a file is in. Unlike [`Path::parent`], it is never an empty path.
fn containing_folder(path: &Path) -> Option<PathBuf> {
    path.parent().map(|folder| Path::new(".").join(folder))
}

fn readable_packages(folder: &Path) -> impl Iterator<Item = Package> {
    packages_in(folder).filter_map(|package| {
        package
            .inspect_err(|error| tracing::debug!("skipped {error}"))
            .ok()
    })
}

/// Quake's servers, unlike the other games', look in their `.pak` files before their folders.
fn quake_map_in_pak(folder: &Path, name: &str) -> Option<Map> {
    let mut paks = readable_packages(folder).filter(Package::is_pak);
    let map = paks.find_map(|mut pak| pak.load_map(name))?.ok()?;
    matches!(map.format(), MapFormat::Bsp29 | MapFormat::Bsp2).then_some(map)
}

fn open_only_map_in_package(path: &Path) -> Result<Map, MapError> {
    let mut package = Package::open(path)?;
    let names: Vec<String> = package.map_names().map(str::to_owned).collect();
    if names.len() > 1 {
        let cause = Cause::ArchiveWithSeveralMaps {
            count: names.len(),
            first: names[0].clone(),
        };
        return Err(MapError::new(path.display(), cause));
    }
    match names.first().and_then(|name| package.load_map(name)) {
        Some(map) => Ok(map?.with_found_waypoints()),
        None => Err(MapError::new(path.display(), Cause::ArchiveWithoutMaps)),
    }
}

/// Applies the entity file and the waypoint file that lie beside a map, if it has them.
fn with_companion_files(map: Map, folder: &Path) -> Result<Map, MapError> {
    let mut map = with_entity_file(map, folder)?;
    map.waypoint_origin.companion_folder = Some(folder.to_owned());
    Ok(map.with_found_waypoints())
}

/// Replaces a map's entities with those of `NAME.ent`, as the servers of Quake and Half-Life do.
fn with_entity_file(map: Map, folder: &Path) -> Result<Map, MapError> {
    if !map.format().is_quake_bsp() {
        return Ok(map);
    }
    match disk::find_loose_file(folder, &map.name.to_lowercase(), &[ENTITY_FILE_EXTENSION]) {
        Some(path) => map.with_entities_from(Map::read_file(&path, &SearchPath::default())?),
        None => Ok(map),
    }
}
