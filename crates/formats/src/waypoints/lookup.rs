//! The order in which waypoint files are looked for. Loading and saving both go by it, so that they agree.

use std::path::{Path, PathBuf};

use fragmind_world::WaypointOrigin;

use crate::search;

pub(super) const NATIVE_ENDING: &str = "waypoints";
pub(super) const GRAVE_ENDING: &str = "gbw";
/// A file with an earlier ending goes before one with a later.
const COMPANION_ENDINGS: [&str; 4] = [NATIVE_ENDING, GRAVE_ENDING, "wpt", "hpb_wpt"];
const CURRENT_FOLDER: &str = ".";

/// The search for one map's waypoint file. It leaves aside any file that the user has named.
#[derive(Clone, Copy)]
pub(crate) struct Lookup<'a> {
    pub origin: &'a WaypointOrigin,
    pub map_name: &'a str,
}

impl Lookup<'_> {
    /// Returns the file that a start would load now.
    pub fn find(self) -> Option<PathBuf> {
        self.find_with(&COMPANION_ENDINGS)
    }

    /// Returns the `.waypoints` file that goes before all others, whether or not it exists yet.
    pub fn native_file(self) -> PathBuf {
        self.find_with(&[NATIVE_ENDING]).unwrap_or_else(|| self.new_file(NATIVE_ENDING))
    }

    /// Returns the path for a new file: beside a loose map, and otherwise in the current folder.
    pub fn new_file(self, ending: &str) -> PathBuf {
        let beside_map = self.origin.companion_folder.as_deref().filter(|_| !self.origin.searches_current_folder);
        self.file_in(beside_map.unwrap_or(Path::new(CURRENT_FOLDER)), ending)
    }

    /// Returns the file that is saved to when the usual one cannot be written.
    pub fn fallback_file(self) -> PathBuf {
        self.file_in(Path::new(CURRENT_FOLDER), NATIVE_ENDING)
    }

    /// Lists every place where a `.waypoints` file would be found.
    pub fn native_places(self) -> Vec<PathBuf> {
        let mut places = vec![self.new_file(NATIVE_ENDING)];
        if let Some(folder) = &self.origin.companion_folder {
            places.push(self.file_in(&folder.join(search::MAPS_FOLDER), NATIVE_ENDING));
            places.push(self.file_in(folder, NATIVE_ENDING));
        }
        places
    }

    pub fn searches_anywhere(self) -> bool {
        self.origin.searches_current_folder || self.origin.companion_folder.is_some()
    }

    fn file_in(self, folder: &Path, ending: &str) -> PathBuf {
        folder.join(format!("{}.{ending}", self.map_name))
    }

    fn find_with(self, endings: &[&str]) -> Option<PathBuf> {
        let name = self.map_name.to_lowercase();
        if self.origin.searches_current_folder {
            let is_for_map = |path: &PathBuf| {
                let stem = path.file_stem().unwrap_or_default();
                stem.to_string_lossy().to_lowercase() == name
            };
            let in_current_folder = search::files(Path::new(CURRENT_FOLDER), &[NATIVE_ENDING]);
            if let Some(path) = in_current_folder.into_iter().find(is_for_map) {
                return Some(path);
            }
        }
        search::loose_file(self.origin.companion_folder.as_deref()?, &name, endings)
    }
}
