//! Copies of the waypoints for other programs. They go into a folder of their own, so that no start
//! loads one by chance.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use fragmind_support::files::{Destination, WriteError, is_same_file};
use fragmind_world::{FileVersion, Waypoints};

use super::saving::{ExistingFile, Overwrite, SaveError, SaveReport};
use crate::disk::file_version;
use crate::map::Map;
use crate::waypoints::WaypointFormat;

const FOLDER: &str = "exports";
const EXTENSIONS: [&str; 5] = ["gbw", "wpt", "HPB_wpt", "map", "waypoints"];
/// These formats are copies of a compiled map or of its entities.
const COMPILED_EXTENSIONS: [&str; 2] = ["ent", "bsp"];

/// Exports the waypoints of one map, and remembers what it has written.
pub struct Exporter {
    map: Map,
    written: HashMap<PathBuf, FileVersion>,
}

impl Exporter {
    pub fn new(map: Map) -> Self {
        Self {
            map,
            written: HashMap::new(),
        }
    }

    /// Lists the names of the files that can be exported, one for each format.
    pub fn file_names(&self) -> Vec<String> {
        let mut extensions = EXTENSIONS.to_vec();
        if self.map.format().is_compiled() && !self.map.has_brushes_in_entities() {
            extensions.extend(COMPILED_EXTENSIONS);
        }
        extensions
            .iter()
            .map(|extension| format!("{}.{extension}", self.map.name))
            .collect()
    }

    /// Writes one of [`Self::file_names`] into the `exports` folder beside `file_in_use`.
    ///
    /// # Errors
    /// [`SaveError::Conflict`] if this exporter has not written what is there, unless `overwrite`
    /// allows for that.
    pub fn export(
        &mut self,
        file_name: &str,
        file_in_use: &Path,
        waypoints: &Waypoints,
        overwrite: &Overwrite,
    ) -> Result<SaveReport, SaveError> {
        let folder = file_in_use.with_file_name(FOLDER);
        let is_in_folder = |input: &PathBuf| {
            is_same_file(&input.with_file_name(file_name), &folder.join(file_name))
        };
        if self.map.files.iter().any(is_in_folder) {
            return Err(SaveError::ExportFolderInUse { folder });
        }
        let path = folder.join(file_name);
        let format_error = |problem| SaveError::Format {
            path: path.clone(),
            problem,
        };
        let format = WaypointFormat::for_file(&path).map_err(format_error)?;
        let bytes = format
            .write(waypoints, Some(&self.map), &self.map.name)
            .map_err(format_error)?;

        let known = self.written.get(&path);
        let destination = match ExistingFile::read(&path)? {
            Some(existing) if existing.is_unchanged_since(known) => Destination::disposable(&path),
            Some(existing) if existing.bytes != bytes => {
                existing.check_consent(overwrite, known.is_some())?;
                Destination::edited(&path).forced(true)
            }
            Some(_) | None => Destination::edited(&path),
        };
        std::fs::create_dir_all(&folder).map_err(|cause| WriteError::io(&folder, cause))?;
        let backup = destination.save(&bytes)?;
        self.written
            .insert(path.clone(), file_version(&path, &bytes));
        let losses = format.losses_with_layout(waypoints, Some(&self.map));
        Ok(SaveReport {
            path,
            backup,
            losses,
            remarks: Vec::new(),
        })
    }
}
