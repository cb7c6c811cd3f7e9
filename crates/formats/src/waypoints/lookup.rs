//! The order in which waypoint files are looked for. Loading and saving both go by it, so that they
//! agree.

use std::path::{Path, PathBuf};

use fragmind_world::WaypointOrigin;

use crate::disk;

pub(crate) const NATIVE_EXTENSION: &str = "waypoints";
pub(crate) const GRAVE_EXTENSION: &str = "gbw";
/// A file with an earlier extension goes before one with a later.
const COMPANION_EXTENSIONS: [&str; 4] = [NATIVE_EXTENSION, GRAVE_EXTENSION, "wpt", "hpb_wpt"];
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
        self.find_with(&COMPANION_EXTENSIONS)
    }

    /// Returns the `.waypoints` file that goes before all others, whether or not it exists yet.
    pub fn native_file(self) -> PathBuf {
        self.find_with(&[NATIVE_EXTENSION])
            .unwrap_or_else(|| self.new_file(NATIVE_EXTENSION))
    }

    /// Returns the path for a new file: beside a loose map, and otherwise in the current folder.
    pub fn new_file(self, extension: &str) -> PathBuf {
        match &self.origin.companion_folder {
            Some(folder) if !self.origin.searches_current_folder => self.file_in(folder, extension),
            Some(_) | None => self.file_in(Path::new(CURRENT_FOLDER), extension),
        }
    }

    /// Returns the file that is saved to when the usual one cannot be written.
    pub fn fallback_file(self) -> PathBuf {
        self.file_in(Path::new(CURRENT_FOLDER), NATIVE_EXTENSION)
    }

    /// Lists every place where a `.waypoints` file would be found.
    pub fn native_places(self) -> Vec<PathBuf> {
        let mut places = vec![self.new_file(NATIVE_EXTENSION)];
        if let Some(folder) = &self.origin.companion_folder {
            places.push(self.file_in(&folder.join(disk::MAPS_FOLDER), NATIVE_EXTENSION));
            places.push(self.file_in(folder, NATIVE_EXTENSION));
        }
        places
    }

    pub fn searches_anywhere(self) -> bool {
        self.origin.searches_current_folder || self.origin.companion_folder.is_some()
    }

    fn file_in(self, folder: &Path, extension: &str) -> PathBuf {
        folder.join(format!("{}.{extension}", self.map_name))
    }

    fn find_with(self, extensions: &[&str]) -> Option<PathBuf> {
        let name = self.map_name.to_lowercase();
        if self.origin.searches_current_folder {
            let is_for_map = |path: &PathBuf| {
                let stem = path.file_stem().unwrap_or_default();
                stem.to_string_lossy().to_lowercase() == name
            };
            let in_current_folder =
                disk::list_files(Path::new(CURRENT_FOLDER), &[NATIVE_EXTENSION]);
            if let Some(path) = in_current_folder.into_iter().find(is_for_map) {
                return Some(path);
            }
        }
        disk::find_loose_file(self.origin.companion_folder.as_deref()?, &name, extensions)
    }
}
