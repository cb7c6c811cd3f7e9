//! Finding a map by its path or name.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use fragmind_support::text;

use crate::package::{self, Package};
use crate::{Archive, Format, LARGEST_FILE, Map, MapError, MeshAxes, WaypointFile, built_in};

/// The folders inside a game's own that hold its data.
const BASE_FOLDERS: [&str; 9] = ["baseoa", "baseq3", "ktx", "qw", "id1", "valve", "hl2mp", "tf", "cstrike"];
/// A game keeps its maps in this folder within its own.
pub(crate) const MAPS_FOLDER: &str = "maps";
/// Of loose files. Compiled maps come before their sources.
const EXTENSIONS: [&str; 6] = ["bsp", "map", "vmf", "glb", "gltf", "obj"];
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
const STEAM_GAMES: [&str; 5] = ["Quake 3 Arena", "Quake", "Half-Life", "Half-Life 2 Deathmatch", "Team Fortress 2"];

/// The folders in which maps are looked up by name. An earlier folder wins; within one, a loose file wins over the
/// archives, and an archive over those whose names sort before it.
#[derive(Clone, Debug, Default)]
pub struct SearchPath {
    folders: Vec<PathBuf>,
    /// For the meshes that are loaded.
    pub axes: MeshAxes,
}

impl SearchPath {
    /// Searches `folders` alone. Each may be a game's folder, its base folder, or any folder with maps.
    pub fn new(folders: &[PathBuf]) -> Result<Self, MapError> {
        let mut path = Self::default();
        for folder in folders {
            fs::read_dir(folder)
                .map_err(|error| MapError::new(folder.display(), format!("not a usable folder: {error}")))?;
            path.add(folder);
        }
        Ok(path)
    }

    /// Also searches the places where the games are usually installed.
    pub fn with_installed_games(mut self) -> Self {
        let under = |root: Option<PathBuf>, names: &'static [&str]| {
            root.into_iter().flat_map(move |root| names.iter().map(move |name| root.join(name)))
        };
        let programs = std::env::var_os("ProgramFiles(x86)").map(PathBuf::from);
        let steam = [dirs::data_dir(), programs.clone()].map(|root| Some(root?.join("Steam/steamapps/common")));
        under(dirs::home_dir(), &[".openarena", ".q3a", ".quakespasm", "nquake"])
            .chain(under(dirs::config_dir(), &["OpenArena", "Quake3"]))
            .chain(under(programs, &["OpenArena", "Quake III Arena"]))
            .chain(SYSTEM_FOLDERS.map(PathBuf::from))
            .chain(steam.into_iter().flat_map(|root| under(root, &STEAM_GAMES)))
            .for_each(|folder| self.add(&folder));
        self
    }

    fn add(&mut self, folder: &Path) {
        let bases = BASE_FOLDERS.iter().map(|base| folder.join(base));
        self.folders.extend(std::iter::once(folder.to_owned()).chain(bases).filter(|folder| folder.is_dir()));
    }

    /// Like [`Self::open`], but entities without geometry are laid over the map that they are named after.
    pub fn load(&self, map: &str) -> Result<Map, MapError> {
        let opened = self.open(map)?;
        if opened.format() != Format::Entities {
            return Ok(opened);
        }
        let name = opened.name.split('#').next().unwrap_or_default().to_lowercase();
        let beside = Path::new(map).parent().map(|folder| Path::new(".").join(folder));
        let base = beside.iter().chain(&self.folders).find_map(|folder| self.find_in(folder, &name, &["bsp"]));
        let missing = || {
            MapError::new(
                &opened.source,
                format!("this holds entities only; put {name}.bsp beside it, or name its folder with --data"),
            )
        };
        let base = base.ok_or_else(missing)??;
        let entity_file = PathBuf::from(&opened.source);
        let mut combined = base.with_entities_of(opened)?;
        combined.waypoint_origin.named_file = Some(entity_file);
        Ok(combined)
    }

    /// The map that lies beside a waypoint file or in the folders and has its name, with the waypoints laid over it.
    pub fn map_for(&self, file: &WaypointFile) -> Option<Result<Map, MapError>> {
        let path = Path::new(&file.source);
        let name = file.waypoints.map.as_deref().or(path.file_stem()?.to_str())?.to_lowercase();
        let beside = Path::new(".").join(path.parent()?);
        let has_geometry =
            |map: &Result<Map, MapError>| !map.as_ref().is_ok_and(|map| map.format() == Format::Entities);
        let nearby = self.find_in(&beside, &name, &EXTENSIONS).filter(has_geometry);
        let with_geometry =
            nearby.or_else(|| built_in::load(&name)).or_else(|| self.find(&name).filter(has_geometry))?;
        Some(with_geometry.and_then(|mut map| map.lay_over(file.clone()).map(|()| map)))
    }

    /// Reads a map file, a built-in map, or the map of that name in the folders.
    pub fn open(&self, map: &str) -> Result<Map, MapError> {
        let path = Path::new(map);
        if path.is_file() {
            return self.open_file(path);
        }
        if map.contains(['/', '\\']) {
            return Err(MapError::new(map, if path.is_dir() { "this is a folder, not a map" } else { "no such file" }));
        }
        let lower_case = map.to_lowercase();
        if let Some(map) = built_in::load(&lower_case) {
            return map;
        }
        let named =
            lower_case.rsplit_once('.').filter(|(_, extension)| EXTENSIONS.contains(extension) || *extension == "ent");
        let found = match named {
            Some((name, extension)) => self.folders.iter().find_map(|folder| self.find_in(folder, name, &[extension])),
            None => self.find(&lower_case),
        };
        found.unwrap_or_else(|| Err(self.no_such_map(named.map_or(&lower_case, |(name, _)| name))))
    }

    /// The map in the folders that has this name, in lower case. The name is only compared, never used as a path.
    pub fn find(&self, name: &str) -> Option<Result<Map, MapError>> {
        self.find_all(name).next()
    }

    /// Like [`Self::find`], with the one of each folder.
    pub fn find_all(&self, name: &str) -> impl Iterator<Item = Result<Map, MapError>> {
        self.folders.iter().filter_map(move |folder| self.find_in(folder, name, &EXTENSIONS))
    }

    fn find_in(&self, folder: &Path, name: &str, extensions: &[&str]) -> Option<Result<Map, MapError>> {
        if let Some(path) = loose_file(folder, name, extensions) {
            return Some(self.open_file(&path));
        }
        let mut packages = packages(folder).flatten().filter(|_| extensions.contains(&"bsp"));
        packages.find_map(|mut package| unpack(&mut package, name)).map(|map| with_companions(map?, folder))
    }

    fn open_file(&self, path: &Path) -> Result<Map, MapError> {
        let mut start = [0; 4];
        let is_package =
            fs::File::open(path).and_then(|mut file| std::io::Read::read_exact(&mut file, &mut start)).is_ok()
                && Package::is_one(&start);
        if !is_package {
            let map = Map::parse_file(&path.display().to_string(), &read_file(path)?, Some(path), self.axes)?;
            if map.format() == Format::Entities {
                return Ok(map);
            }
            return with_companions(map, &Path::new(".").join(path.parent().unwrap_or(Path::new(""))));
        }
        let mut package = Package::open(path)?;
        let names: Vec<String> = package.maps().map(str::to_owned).collect();
        if let [first, _, ..] = &names[..] {
            let problem = format!(
                "the archive holds {} maps; name one, such as {first}, and give the archive's folder with --data",
                names.len()
            );
            return Err(MapError::new(path.display(), problem));
        }
        let unpacked = names.first().and_then(|name| unpack(&mut package, name));
        let map = unpacked.ok_or_else(|| MapError::new(path.display(), "the archive holds no map"))??;
        Ok(map.with_found_waypoints())
    }

    /// Every .pk3 that can be read.
    pub fn archives(&self) -> Vec<Archive> {
        self.folders.iter().flat_map(|folder| files(folder, &["pk3"])).filter_map(|path| Archive::open(&path)).collect()
    }

    fn no_such_map(&self, name: &str) -> MapError {
        let damaged = self.folders.iter().flat_map(|folder| packages(folder)).find_map(Result::err);
        let unreadable = damaged.map_or(String::new(), |error| format!(" Not searched: {error}."));
        let names = self.names();
        let advice = match text::suggestion(name, names.iter().map(String::as_str)) {
            near if !near.is_empty() => near,
            _ if self.folders.is_empty() => {
                "; no game is installed. Name the folder that holds the map with --data.".into()
            }
            _ => ". Give its path, or name the folder that holds it with --data.".into(),
        };
        MapError::new(name, format!("no such map{advice}{unreadable}"))
    }

    /// Every name that [`Self::load`] would find, in order.
    pub fn names(&self) -> Vec<String> {
        let mut names: BTreeSet<String> = built_in::MAPS.iter().map(|&(name, ..)| name.to_owned()).collect();
        for folder in &self.folders {
            names.extend(loose_files(folder, &EXTENSIONS).map(|(name, _)| name));
            packages(folder).flatten().for_each(|package| names.extend(package.maps().map(str::to_owned)));
        }
        names.into_iter().collect()
    }
}

pub(crate) fn unpack(package: &mut Package, name: &str) -> Option<Result<Map, MapError>> {
    let entry = package.read(&format!("maps/{name}.bsp"))?;
    let map = entry.and_then(|(source, bytes)| Map::parse(&source, &bytes));
    Some(map.map(|mut map| {
        map.files = vec![package.path.clone()];
        map.waypoint_origin.searches_current_folder = true;
        map
    }))
}

/// Adds what lies beside a map.
fn with_companions(map: Map, folder: &Path) -> Result<Map, MapError> {
    let mut map = with_override(map, folder)?;
    map.waypoint_origin.companion_folder = Some(folder.to_owned());
    Ok(map.with_found_waypoints())
}

/// The servers of Quake and Half-Life replace a map's entities with those of `NAME.ent`.
fn with_override(map: Map, folder: &Path) -> Result<Map, MapError> {
    let takes_one = matches!(map.format(), Format::Bsp29 | Format::Bsp2 | Format::Bsp30);
    match takes_one.then(|| loose_file(folder, &map.name.to_lowercase(), &["ent"])).flatten() {
        Some(path) => {
            let bytes = read_file(&path)?;
            let entities = Map::parse_file(&path.display().to_string(), &bytes, Some(&path), MeshAxes::default())?;
            map.with_entities_of(entities)
        }
        None => Ok(map),
    }
}

pub(crate) fn read_file(path: &Path) -> Result<Vec<u8>, MapError> {
    let fail = |problem: &dyn std::fmt::Display| MapError::new(path.display(), problem);
    match fs::metadata(path).map_err(|error| fail(&error))? {
        file if !file.is_file() => Err(fail(&"this is not a file")),
        file if file.len() > LARGEST_FILE => {
            Err(fail(&format!("{} MiB is too large for a map; the limit is {}", file.len() >> 20, LARGEST_FILE >> 20)))
        }
        _ => fs::read(path).map_err(|error| fail(&error)),
    }
}

/// In the game's order: by name, whatever the case.
pub(crate) fn files(folder: &Path, extensions: &[&str]) -> Vec<PathBuf> {
    let is_wanted = |path: &PathBuf| {
        path.extension().is_some_and(|own| extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension)))
    };
    let mut paths: Vec<_> =
        fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).filter(is_wanted).collect();
    paths.sort_by_cached_key(|path| path.as_os_str().to_ascii_uppercase());
    paths
}

/// Each with its name in lower case, in the order of `extensions`.
fn loose_files(folder: &Path, extensions: &[&str]) -> impl Iterator<Item = (String, PathBuf)> {
    let paths = extensions
        .iter()
        .flat_map(|&extension| [files(&folder.join(MAPS_FOLDER), &[extension]), files(folder, &[extension])].concat());
    paths.filter_map(|path| Some((path.file_stem()?.to_str()?.to_lowercase(), path)))
}

pub(crate) fn loose_file(folder: &Path, name: &str, extensions: &[&str]) -> Option<PathBuf> {
    loose_files(folder, extensions).find(|(found, _)| found == name).map(|(_, path)| path)
}

fn packages(folder: &Path) -> impl Iterator<Item = Result<Package, MapError>> {
    files(folder, &package::EXTENSIONS).into_iter().rev().map(|path| Package::open(&path))
}
