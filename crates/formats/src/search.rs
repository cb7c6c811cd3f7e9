//! Finding a map by its path or name.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use fragmind_world::text;

use crate::pk3::Pk3;
use crate::{Archive, LARGEST_FILE, Map, MapError, built_in};

/// The folders inside a game's own that hold its data.
const BASE_FOLDERS: [&str; 2] = ["baseoa", "baseq3"];

/// The folders in which maps are looked up by name. An earlier folder wins; within one, as in the game,
/// a loose file wins over the archives, and an archive over those whose names sort before it.
#[derive(Clone, Debug, Default)]
pub struct SearchPath {
    folders: Vec<PathBuf>,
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
        let system = [
            "/usr/share/games/openarena",
            "/usr/lib/openarena-server",
            "/usr/share/openarena",
            "/usr/local/share/games/openarena",
            "/opt/openarena",
            "/usr/share/games/quake3",
            "/Applications/OpenArena",
        ];
        under(dirs::home_dir(), &[".openarena", ".q3a"])
            .chain(under(dirs::config_dir(), &["OpenArena", "Quake3"]))
            .chain(under(std::env::var_os("ProgramFiles(x86)").map(PathBuf::from), &["OpenArena", "Quake III Arena"]))
            .chain(system.map(PathBuf::from))
            .for_each(|folder| self.add(&folder));
        self
    }

    fn add(&mut self, folder: &Path) {
        let bases = BASE_FOLDERS.iter().map(|base| folder.join(base));
        self.folders.extend(std::iter::once(folder.to_owned()).chain(bases).filter(|folder| folder.is_dir()));
    }

    /// Loads a map file, a built-in map, or the map of that name in the folders.
    pub fn load(&self, map: &str) -> Result<Map, MapError> {
        let path = Path::new(map);
        if path.is_file() {
            return load_file(path);
        }
        if map.contains(['/', '\\']) {
            return Err(MapError::new(map, if path.is_dir() { "this is a folder, not a map" } else { "no such file" }));
        }
        let lower_case = map.to_lowercase();
        let name = lower_case.strip_suffix(".bsp").unwrap_or(&lower_case);
        match built_in::MAPS.iter().find(|(known, _)| *known == name) {
            Some((name, bytes)) => Map::parse(name, bytes),
            None => self.find(name).unwrap_or_else(|| Err(self.no_such_map(name))),
        }
    }

    /// The map in the folders that has this name, in lower case. The name is only compared, never used as a path.
    pub fn find(&self, name: &str) -> Option<Result<Map, MapError>> {
        self.folders.iter().find_map(|folder| {
            let loose = loose_maps(folder).find(|(found, _)| found == name).map(|(_, path)| load_file(&path));
            loose.or_else(|| archives(folder).flatten().find_map(|mut archive| archive.find(name)))
        })
    }

    /// Every .pk3 that can be read.
    pub fn archives(&self) -> Vec<Archive> {
        self.folders.iter().flat_map(|folder| files(folder, "pk3")).filter_map(|path| Archive::open(&path)).collect()
    }

    fn no_such_map(&self, name: &str) -> MapError {
        let damaged = self.folders.iter().flat_map(|folder| archives(folder)).find_map(Result::err);
        let unreadable = damaged.map_or(String::new(), |error| format!(" Not searched: {error}."));
        let names = self.names();
        let advice = match text::suggestion(name, names.iter().map(String::as_str)) {
            _ if self.folders.is_empty() => {
                "; no game is installed. Name the folder that holds the map with --data.".into()
            }
            near if near.is_empty() => ". Give its path, or name the folder that holds it with --data.".into(),
            near => near,
        };
        MapError::new(name, format!("no such map{advice}{unreadable}"))
    }

    /// Every name that [`Self::load`] would find, in order.
    pub fn names(&self) -> Vec<String> {
        let mut names: BTreeSet<String> = built_in::MAPS.iter().map(|&(name, _)| name.to_owned()).collect();
        for folder in &self.folders {
            names.extend(loose_maps(folder).map(|(name, _)| name));
            names.extend(archives(folder).flatten().flat_map(|archive| archive.maps()).map(|(name, _)| name));
        }
        names.into_iter().collect()
    }
}

fn load_file(path: &Path) -> Result<Map, MapError> {
    let fail = |problem: &dyn std::fmt::Display| MapError::new(path.display(), problem);
    if has_extension(path, "pk3") {
        let mut archive = Pk3::open(path)?;
        return match archive.maps().as_slice() {
            [] => Err(fail(&"the archive holds no map")),
            [(name, entry)] => archive.load(name, *entry),
            [(first, _), others @ ..] => Err(fail(&format!(
                "the archive holds {} maps; name one, such as {first}, and give the archive's folder with --data",
                others.len() + 1
            ))),
        };
    }
    let size = fs::metadata(path).map_err(|error| fail(&error))?.len();
    if size > LARGEST_FILE {
        return Err(fail(&format!("{} MiB is too large for a map", size >> 20)));
    }
    Map::parse(&path.display().to_string(), &fs::read(path).map_err(|error| fail(&error))?)
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

/// In the game's order: by name, whatever the case.
fn files(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<_> = entries.map(|entry| entry.path()).filter(|path| has_extension(path, extension)).collect();
    paths.sort_by_cached_key(|path| path.as_os_str().to_ascii_uppercase());
    paths
}

/// Compiled maps come before their sources.
fn loose_maps(folder: &Path) -> impl Iterator<Item = (String, PathBuf)> {
    let of_kind = |extension: &str| [files(&folder.join("maps"), extension), files(folder, extension)].concat();
    let paths = [of_kind("bsp"), of_kind("map")].concat();
    paths.into_iter().filter_map(|path| Some((path.file_stem()?.to_str()?.to_lowercase(), path)))
}

fn archives(folder: &Path) -> impl Iterator<Item = Result<Pk3, MapError>> {
    files(folder, "pk3").into_iter().rev().map(|path| Pk3::open(&path))
}
