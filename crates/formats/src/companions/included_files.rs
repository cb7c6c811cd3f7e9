//! Finds the maps that a map includes. A map may come from a stranger, so nothing is read from
//! outside its own tree and the `--data` folders.

use std::path::{Path, PathBuf};

use fragmind_support::text;

use super::Companions;
use crate::disk;
use crate::error::MapSourceError;
use crate::map_data::MapData;

const MAX_NESTING: usize = 8;
const MAX_INCLUDES: usize = 4096;
/// A map below a folder of such a name may include whatever else is below it.
const SOURCE_FOLDERS: [&str; 2] = ["maps", "mapsrc"];

impl Companions<'_> {
    /// Reads an included map with `read`. Returns `None` if there is no such file where it may be.
    /// `line` is that of the entity which names it.
    pub fn include(
        &mut self,
        name: &str,
        line: usize,
        read: impl FnOnce(&str, &mut Self) -> Result<MapData, MapSourceError>,
    ) -> Result<Option<MapData>, MapSourceError> {
        let Some(path) = self.find_included(name) else {
            return Ok(None);
        };
        self.include_count += 1;
        if self.include_chain.len() == MAX_NESTING || self.include_count > MAX_INCLUDES {
            return Err(MapSourceError::TooManyIncludes {
                line,
                max_nesting: MAX_NESTING,
                max_count: MAX_INCLUDES,
            });
        }
        let bytes = disk::read_file(&path)
            .map_err(|cause| MapSourceError::UnreadableInclude { line, cause })?;
        self.add_to_fingerprint(&bytes);
        self.files_read.push(path.clone());

        self.include_chain.push(path);
        let data = read(&text::decode(&bytes), self);
        self.include_chain.pop();
        data.map(Some).map_err(|cause| MapSourceError::InInclude {
            line,
            name: name.to_owned(),
            cause: Box::new(cause),
        })
    }

    fn find_included(&self, name: &str) -> Option<PathBuf> {
        let trees: Vec<PathBuf> = self
            .own_tree()
            .into_iter()
            .chain(
                self.search
                    .data_folders()
                    .iter()
                    .filter_map(|folder| folder.canonicalize().ok()),
            )
            .collect();
        let including_file = self
            .include_chain
            .last()
            .cloned()
            .or_else(|| self.real_map_path());
        let own_folder = including_file
            .as_deref()
            .and_then(Path::parent)
            .map(Path::to_owned);
        let below_trees = trees
            .iter()
            .flat_map(|tree| [tree.clone(), tree.join(disk::MAPS_FOLDER)]);
        own_folder
            .into_iter()
            .chain(below_trees)
            .filter_map(|folder| disk::find_in_any_case(&folder, name)?.canonicalize().ok())
            .find(|path| trees.iter().any(|tree| path.starts_with(tree)))
    }

    /// Returns the nearest folder of map sources that the map is in, or else the map's own folder.
    pub(super) fn own_tree(&self) -> Option<PathBuf> {
        let map_path = self.real_map_path()?;
        let folder = map_path.parent()?;
        let tree = folder.ancestors().find(|folder| is_source_folder(folder));
        Some(tree.unwrap_or(folder).to_owned())
    }

    pub(super) fn real_map_path(&self) -> Option<PathBuf> {
        self.map_path?.canonicalize().ok()
    }
}

pub(super) fn is_source_folder(folder: &Path) -> bool {
    let name = folder.file_name().unwrap_or_default();
    SOURCE_FOLDERS
        .iter()
        .any(|known| name.eq_ignore_ascii_case(known))
}
