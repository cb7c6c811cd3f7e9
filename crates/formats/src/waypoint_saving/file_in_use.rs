//! The file that Save writes, for the viewer and the console alike.
//!
//! After a save, the same command line loads exactly what was saved. Where that cannot be, the
//! report says what the next start needs.

use std::path::{Path, PathBuf};

use fragmind_support::files::{Destination, is_same_file};
use fragmind_world::{FileVersion, Level, WaypointOrigin, Waypoints};

use super::fidelity::loads_as;
use super::saving::{ExistingFile, Overwrite, SaveError, SaveReport, file_name};
use crate::disk::{self, absolute, file_version};
use crate::map::Map;
use crate::waypoints::lookup::{GRAVE_EXTENSION, Lookup, NATIVE_EXTENSION};
use crate::waypoints::{HpbKind, WaypointFile, WaypointFormat};

const GRAVE_FORMAT: WaypointFormat = WaypointFormat::Hpb(HpbKind::Grave);

/// The format in which a graph is saved for a map that has no waypoint file yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NewGraphFormat {
    Native,
    /// Grave Bot's format is used if it holds the graph and the next start finds it.
    Grave,
}

/// Knows which file Save writes, and what that held when it was loaded or last saved.
#[derive(Clone, Debug)]
pub struct FileInUse {
    origin: WaypointOrigin,
    map_name: String,
    /// This file was loaded or saved last.
    known: Option<FileVersion>,
    saved: Waypoints,
    generation: u64,
}

/// The file that a save writes.
struct Target {
    path: PathBuf,
    format: WaypointFormat,
    /// This sentence says why it is not the usual file.
    reason: Option<String>,
}

impl FileInUse {
    pub fn new(level: &Level) -> Self {
        Self {
            origin: level.waypoint_origin.clone(),
            map_name: level.name.clone(),
            known: level.waypoint_origin.loaded_file.clone(),
            saved: level.waypoints.clone(),
            generation: 0,
        }
    }

    /// Returns the absolute path of the file, which need not exist yet. It looks at the disk, so do
    /// not call it each tick.
    pub fn path(&self) -> PathBuf {
        absolute(&self.target(&self.saved, NewGraphFormat::Native).path)
    }

    /// Returns the waypoints as they were loaded or last saved.
    pub fn saved(&self) -> &Waypoints {
        &self.saved
    }

    /// This number grows whenever the file is saved or loaded.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// Returns a sentence that says what the next start needs in order to load `path`, if it needs
    /// anything.
    pub fn next_start_remark(&self, path: &Path) -> Option<String> {
        if self.is_loaded_at_start(path) {
            return None;
        }
        if self.origin.named_file.is_none() && !self.lookup().searches_anywhere() {
            return Some("The next start does not load it by itself.".to_owned());
        }
        Some(format!(
            "The next start loads it only with --waypoints {}",
            absolute(path).display()
        ))
    }

    /// Lists the `.waypoints` files that are in use for this command line, or may have been in an
    /// earlier run. The first is beside the file in use, and has its name.
    pub fn native_places(&self) -> Vec<PathBuf> {
        let mut places = vec![self.path().with_extension(NATIVE_EXTENSION)];
        if self.origin.named_file.is_none() {
            places.extend(
                self.lookup()
                    .native_places()
                    .iter()
                    .map(|place| absolute(place)),
            );
        }
        places
    }

    /// Saves the waypoints without loss, moving on to a `.waypoints` file if the one in use cannot
    /// take them.
    ///
    /// # Errors
    /// [`SaveError::Conflict`] if the file has changed or appeared since it was loaded or saved,
    /// unless `overwrite` allows for that.
    pub fn save(
        &mut self,
        waypoints: &Waypoints,
        new_graph: NewGraphFormat,
        overwrite: &Overwrite,
    ) -> Result<SaveReport, SaveError> {
        let Target {
            path,
            format,
            reason,
        } = self.target(waypoints, new_graph);
        let mut bytes = self.encode(waypoints, format, &path)?;
        // A file that the next start would refuse must not take the place of one that it loads.
        WaypointFile::parse_any(
            &format!("{} would not load again", file_name(&path)),
            &bytes,
        )?;
        if let Some(existing) = ExistingFile::read(&path)? {
            check_holds_only_waypoints(&existing)?;
            let known = self.known_as(&path);
            let is_unchanged = existing.is_unchanged_since(known);
            if is_unchanged && loads_as(&existing.bytes, waypoints) {
                // The file keeps any comments that were typed into it.
                bytes = existing.bytes;
            } else if !is_unchanged && existing.bytes != bytes {
                existing.check_consent(overwrite, known.is_some())?;
            }
        }
        let backup = Destination::edited(&path).forced(true).save(&bytes)?;
        self.remember(Some(file_version(&path, &bytes)), waypoints);
        let remarks = reason
            .into_iter()
            .chain(self.next_start_remark(&path))
            .collect();
        Ok(SaveReport {
            path,
            backup,
            losses: Vec::new(),
            remarks,
        })
    }

    /// Saves to a file that the user has named, in the format of its extension. That becomes the
    /// file in use only if the next start loads it and it holds the waypoints whole.
    ///
    /// # Errors
    /// [`SaveError::Conflict`] if it exists and is not the unchanged file in use, unless
    /// `overwrite` allows for that. [`SaveError::MoreThanWaypoints`] if it is a map.
    pub fn save_as(
        &mut self,
        path: &Path,
        waypoints: &Waypoints,
        overwrite: &Overwrite,
    ) -> Result<SaveReport, SaveError> {
        if is_same_file(path, &self.target(waypoints, NewGraphFormat::Native).path) {
            return self.save(waypoints, NewGraphFormat::Native, overwrite);
        }
        let existing = ExistingFile::read(path)?;
        if let Some(existing) = &existing {
            check_holds_only_waypoints(existing)?;
        }
        let format = WaypointFormat::for_file(path).map_err(|problem| SaveError::Format {
            path: path.to_owned(),
            problem,
        })?;
        let bytes = self.encode(waypoints, format, path)?;
        if let Some(existing) = existing.filter(|existing| existing.bytes != bytes) {
            existing.check_consent(overwrite, false)?;
        }
        let backup = Destination::edited(path).forced(true).save(&bytes)?;
        let mut remarks = Vec::new();
        if self.is_loaded_at_start(path) {
            remarks.push("The next start loads this file.".to_owned());
            if loads_as(&bytes, waypoints) {
                self.remember(Some(file_version(path, &bytes)), waypoints);
            }
        }
        Ok(SaveReport {
            path: path.to_owned(),
            backup,
            losses: format.losses_with_layout(waypoints, None),
            remarks,
        })
    }

    /// Reads the file in use again. From then on its present contents count as known.
    pub fn reload(&mut self) -> Result<Waypoints, SaveError> {
        self.load_as_saved(&self.path_to_reload())
    }

    /// Reads a file that the user has named. Reading another file than the one in use gives no
    /// right to replace it.
    pub fn load(&mut self, path: &Path) -> Result<Waypoints, SaveError> {
        if is_same_file(path, &self.path_to_reload()) {
            return self.reload();
        }
        Ok(WaypointFile::open_file_or_map(path)?
            .checked_for_map(&self.map_name)?
            .waypoints)
    }

    /// Answers a conflict in saving `waypoints` by reading the file instead.
    ///
    /// # Errors
    /// [`SaveError::Conflict`] again, if the file is no longer the `version` that was asked about.
    pub fn load_conflicting(
        &mut self,
        waypoints: &Waypoints,
        version: String,
    ) -> Result<Waypoints, SaveError> {
        let path = self.target(waypoints, NewGraphFormat::Native).path;
        if let Some(existing) = ExistingFile::read(&path)? {
            existing.check_consent(&Overwrite::Version(version), true)?;
        }
        self.load_as_saved(&path)
    }

    fn load_as_saved(&mut self, path: &Path) -> Result<Waypoints, SaveError> {
        let file = WaypointFile::open_file_or_map(path)?.checked_for_map(&self.map_name)?;
        self.remember(file.stored, &file.waypoints);
        Ok(file.waypoints)
    }

    fn remember(&mut self, file: Option<FileVersion>, waypoints: &Waypoints) {
        self.known = file;
        self.saved.clone_from(waypoints);
        self.generation += 1;
    }

    fn lookup(&self) -> Lookup<'_> {
        Lookup {
            origin: &self.origin,
            map_name: &self.map_name,
        }
    }

    fn known_as(&self, path: &Path) -> Option<&FileVersion> {
        self.known
            .as_ref()
            .filter(|known| is_same_file(&known.path, path))
    }

    fn encode(
        &self,
        waypoints: &Waypoints,
        format: WaypointFormat,
        path: &Path,
    ) -> Result<Vec<u8>, SaveError> {
        let written = format.write(waypoints, None, &self.map_name);
        written.map_err(|problem| SaveError::Format {
            path: path.to_owned(),
            problem,
        })
    }

    fn path_to_reload(&self) -> PathBuf {
        if let Some(known) = &self.known {
            return known.path.clone();
        }
        let found = if self.origin.named_file.is_none() {
            self.lookup().find()
        } else {
            None
        };
        let graph_file = self.new_graph_file().filter(|path| path.is_file());
        found.or(graph_file).unwrap_or_else(|| self.path())
    }

    fn target(&self, waypoints: &Waypoints, new_graph: NewGraphFormat) -> Target {
        let preferred = self.preferred_target(waypoints, new_graph);
        let fallback = self.lookup().fallback_file();
        if is_writable(&preferred.path) || !is_writable(&fallback) {
            return preferred;
        }
        let reason = format!("{} cannot be written.", absolute(&preferred.path).display());
        Target {
            path: fallback,
            format: WaypointFormat::Native,
            reason: Some(reason),
        }
    }

    fn preferred_target(&self, waypoints: &Waypoints, new_graph: NewGraphFormat) -> Target {
        let native = |path, reason| Target {
            path,
            format: WaypointFormat::Native,
            reason,
        };
        let Some(FileVersion { path: known, .. }) = &self.known else {
            let is_for_grave = new_graph == NewGraphFormat::Grave && GRAVE_FORMAT.holds(waypoints);
            return match self.new_graph_file() {
                Some(path) if is_for_grave => Target {
                    path,
                    format: GRAVE_FORMAT,
                    reason: None,
                },
                Some(_) | None => native(self.lookup().native_file(), None),
            };
        };
        if self.is_superseded(known) {
            let reason = format!("Another file now goes before {}.", file_name(known));
            return native(self.lookup().native_file(), Some(reason));
        }
        let format = format_of(known);
        if format == WaypointFormat::Native || format.holds(waypoints) {
            return Target {
                path: known.clone(),
                format,
                reason: None,
            };
        }
        let reason = format!(
            "{} cannot hold these waypoints, so it is left as it was.",
            file_name(known)
        );
        match self.origin.named_file {
            Some(_) => native(known.with_extension(NATIVE_EXTENSION), Some(reason)),
            None => native(self.lookup().native_file(), Some(reason)),
        }
    }

    /// Returns `MAP.gbw`, unless the next start would pass it over.
    fn new_graph_file(&self) -> Option<PathBuf> {
        if self.origin.named_file.is_some() || self.origin.searches_current_folder {
            return None;
        }
        let path = self.lookup().new_file(GRAVE_EXTENSION);
        let is_first = self
            .lookup()
            .find()
            .is_none_or(|found| is_same_file(&found, &path));
        is_first.then_some(path)
    }

    /// Tells whether a file has appeared that the next start would load in place of `known`.
    fn is_superseded(&self, known: &Path) -> bool {
        let is_outside_lookup =
            self.origin.named_file.is_some() || is_same_file(known, &self.lookup().fallback_file());
        !is_outside_lookup
            && self
                .lookup()
                .find()
                .is_some_and(|found| !is_same_file(&found, known))
    }

    fn is_loaded_at_start(&self, path: &Path) -> bool {
        if let Some(named) = &self.origin.named_file {
            return is_same_file(named, path);
        }
        let lookup = self.lookup();
        if lookup.searches_anywhere() && is_same_file(&lookup.native_file(), path) {
            return true;
        }
        // Without a waypoint file, a start goes on to the map's entity file.
        let loaded = self
            .origin
            .loaded_file
            .as_ref()
            .map(|file| file.path.clone());
        lookup
            .find()
            .or(loaded)
            .is_some_and(|found| is_same_file(&found, path))
    }
}

/// A file is written in the format that it has, whatever its extension.
fn format_of(path: &Path) -> WaypointFormat {
    let bytes = disk::read_file(path).unwrap_or_default();
    match WaypointFile::parse_any("", &bytes) {
        Ok(file) => file.format,
        Err(_) => WaypointFormat::for_file(path).unwrap_or(WaypointFormat::Native),
    }
}

fn is_writable(path: &Path) -> bool {
    Destination::edited(path).forced(true).check().is_ok()
}

/// A file that cannot be read counts as a map if it has a map's extension, and otherwise as damaged
/// waypoints.
fn check_holds_only_waypoints(existing: &ExistingFile<'_>) -> Result<(), SaveError> {
    if WaypointFile::parse("", &existing.bytes).is_some() {
        return Ok(());
    }
    let is_map = match Map::parse("", &existing.bytes) {
        Ok(map) => !map.holds_only_waypoints(),
        Err(_) => matches!(
            WaypointFormat::for_file(existing.path),
            Ok(WaypointFormat::Fragment | WaypointFormat::Entities | WaypointFormat::Compiled)
        ),
    };
    if is_map {
        return Err(SaveError::MoreThanWaypoints {
            path: existing.path.to_owned(),
        });
    }
    Ok(())
}
