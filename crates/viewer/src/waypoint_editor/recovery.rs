//! Offers the edits back that an earlier run left unsaved. Their file stays until the user has
//! answered.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use fragmind_formats::{FileInUse, MapError, WaypointFile, same_waypoints};
use fragmind_support::files::is_same_file;
use fragmind_world::Waypoints;
use serde_json::{Value, json};

use super::autosave;

pub(super) struct Offer {
    pub id: usize,
    pub path: PathBuf,
    pub waypoints: Waypoints,
    written_at: SystemTime,
}

impl Offer {
    /// Lists the files that hold abandoned edits for the file in use.
    pub fn find_files(file_in_use: &FileInUse) -> Vec<PathBuf> {
        let mut files: Vec<PathBuf> = Vec::new();
        for found in file_in_use
            .native_places()
            .iter()
            .flat_map(|place| autosave::find_abandoned(place))
        {
            if !files.iter().any(|listed| is_same_file(listed, &found)) {
                files.push(found);
            }
        }
        files.sort_by_cached_key(|path| std::cmp::Reverse(modified(path)));
        files
    }

    pub fn read(id: usize, path: PathBuf, map_name: &str) -> Result<Self, MapError> {
        let waypoints = WaypointFile::open_file_or_map(&path)?
            .checked_for_map(map_name)?
            .waypoints;
        let written_at = modified(&path).unwrap_or(SystemTime::UNIX_EPOCH);
        Ok(Self {
            id,
            path,
            waypoints,
            written_at,
        })
    }

    /// Removes the offer's file, unless another viewer has answered the offer and put edits of its
    /// own there.
    pub fn remove_file(&self) -> io::Result<()> {
        let on_disk = WaypointFile::open_file_or_map(&self.path);
        let is_as_offered =
            on_disk.is_ok_and(|file| same_waypoints(&file.waypoints, &self.waypoints));
        if !is_as_offered || autosave::is_in_use(&self.path) {
            return Ok(());
        }
        autosave::remove_lock(&self.path);
        fs::remove_file(&self.path)
    }

    /// Describes the offer for the page.
    pub fn describe(&self, file_in_use: &Path) -> Value {
        let since_epoch = self
            .written_at
            .duration_since(SystemTime::UNIX_EPOCH)
            .unwrap_or_default();
        json!({
            "id": self.id,
            "file": self.path.display().to_string(),
            "points": self.waypoints.live().count(),
            "written_at": since_epoch.as_secs(),
            "is_older_than_file": modified(file_in_use).is_some_and(|saved_at| saved_at > self.written_at),
        })
    }
}

fn modified(path: &Path) -> Option<SystemTime> {
    fs::metadata(path).ok()?.modified().ok()
}
