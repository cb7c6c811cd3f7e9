//! The one way in which fragmind writes a file, so that no command can lose a user's work.
//!
//! A [`Destination`] knows what kind of file it is, and applies that kind's rule to whatever is
//! there already. The new file takes the old one's place only when it is whole.

mod backup;
mod destination;
mod draft;
mod paths;
pub mod seal;
mod stream;

use std::io;
use std::path::{Path, PathBuf};

pub use destination::Destination;
pub use paths::is_same_file;
pub use stream::OutputStream;

/// Why a file was not written. Whatever was there before is unchanged.
#[derive(Debug, thiserror::Error)]
pub enum WriteError {
    /// The file may be someone's work, and the write was not forced.
    #[error("{} exists already", path.display())]
    Exists { path: PathBuf },
    #[error("cannot write {}: it is read-only", path.display())]
    ReadOnly { path: PathBuf },
    #[error("cannot write {}: {cause}", path.display())]
    Io { path: PathBuf, cause: io::Error },
}

impl WriteError {
    pub fn io(path: &Path, cause: io::Error) -> Self {
        Self::Io {
            path: path.to_owned(),
            cause,
        }
    }
}
