//! Reads the other files that a map needs, and remembers which they were. A mesh's buffers and its
//! side file are read here, and included maps and game assets in the submodules.

mod game_files;
mod included_files;

use std::path::{Component, Path, PathBuf};

use fragmind_support::text;
use xxhash_rust::xxh3::xxh3_64_with_seed;

pub(crate) use self::game_files::GameFiles;
use crate::disk;
use crate::error::MeshError;
use crate::limits::LimitCounter;
use crate::meshes::{MeshAxes, SideFile};
use crate::search::SearchPath;

pub(crate) struct Companions<'a> {
    map_path: Option<&'a Path>,
    search: &'a SearchPath,
    /// The limits hold for a map together with all that it includes.
    pub counter: LimitCounter,
    /// These files are being included, each by the one before.
    include_chain: Vec<PathBuf>,
    include_count: usize,
    /// The hash of everything besides the mesh itself that the level depends on, if there is any.
    hash: Option<u64>,
    pub files_read: Vec<PathBuf>,
}

impl<'a> Companions<'a> {
    pub fn new(map_path: Option<&'a Path>, search: &'a SearchPath) -> Self {
        Self {
            map_path,
            search,
            counter: LimitCounter::default(),
            include_chain: Vec::new(),
            include_count: 0,
            hash: None,
            files_read: Vec::new(),
        }
    }

    /// Returns the axes that the user has asked for, which go before the side file's.
    pub fn requested_axes(&self) -> MeshAxes {
        self.search.axes
    }

    /// Combines the hash of the map file with that of its companions.
    pub fn fingerprint(&self, file_hash: u64) -> u64 {
        self.hash.map_or(file_hash, |hash| {
            xxh3_64_with_seed(&hash.to_le_bytes(), file_hash)
        })
    }

    pub fn add_to_fingerprint(&mut self, bytes: &[u8]) {
        self.hash = Some(xxh3_64_with_seed(bytes, self.hash.unwrap_or(0)));
    }

    /// Reads a file that the mesh names. It must be in the mesh's folder or below.
    pub fn read(&mut self, file_name: &str) -> Result<Vec<u8>, MeshError> {
        let stays_inside = Path::new(file_name)
            .components()
            .all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
        let path = match self.map_path.and_then(Path::parent) {
            Some(folder) if stays_inside => folder.join(file_name),
            Some(_) | None => {
                return Err(MeshError::CompanionOutsideFolder {
                    file_name: file_name.to_owned(),
                });
            }
        };
        let bytes = disk::read_file(&path)?;
        self.files_read.push(path);
        self.add_to_fingerprint(&bytes);
        Ok(bytes)
    }

    /// Reads the side file, or returns an empty one if the mesh has none.
    pub fn read_side_file(&mut self) -> Result<SideFile, MeshError> {
        let Some(file_name) = self.side_file_name() else {
            return Ok(SideFile::default());
        };
        let bytes = self.read(&file_name)?;
        SideFile::parse(&text::decode(&bytes))
            .map_err(|cause| MeshError::InSideFile { file_name, cause })
    }

    /// Looks for `NAME.EXTENSION.toml`, and then for `NAME.toml`.
    fn side_file_name(&self) -> Option<String> {
        let map_path = self.map_path?;
        let candidates = ["toml", "TOML"].into_iter().flat_map(|extension| {
            [
                map_path.with_added_extension(extension),
                map_path.with_extension(extension),
            ]
        });
        candidates
            .filter(|path| path.is_file())
            .find_map(|path| Some(path.file_name()?.to_str()?.to_owned()))
    }
}
