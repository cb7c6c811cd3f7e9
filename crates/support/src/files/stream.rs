//! A file that is written bit by bit, such as a recording.

use std::fs::File;
use std::io::{self, BufWriter, Seek, Write};
use std::path::PathBuf;

use same_file::Handle;

use super::{Destination, WriteError};

/// An open [`Destination`]. Its errors name the file.
pub struct OutputStream {
    destination: Destination,
    file: BufWriter<File>,
    /// The bytes go to a nameless file, so that a killed run leaves the old file whole and nothing
    /// else behind.
    is_deferred: bool,
}

impl OutputStream {
    pub(super) fn in_place(destination: Destination, file: File) -> Self {
        Self {
            destination,
            file: BufWriter::new(file),
            is_deferred: false,
        }
    }

    pub(super) fn deferred(destination: Destination, nameless_file: File) -> Self {
        Self {
            destination,
            file: BufWriter::new(nameless_file),
            is_deferred: true,
        }
    }

    /// Completes the file. Returns the path of the backup, if one was made.
    pub fn finish(mut self) -> Result<Option<PathBuf>, WriteError> {
        self.file
            .flush()
            .map_err(|cause| self.destination.failure(cause))?;
        if !self.is_deferred && !self.has_been_displaced() {
            return Ok(None);
        }
        let file = self.file.get_mut();
        file.rewind()
            .map_err(|cause| self.destination.failure(cause))?;
        self.destination.replace_with(file)
    }

    /// Tells whether another file has taken this one's place, as when a console command saves to
    /// the same path. That file then gets a backup, so that neither is lost.
    fn has_been_displaced(&self) -> bool {
        let file = self.file.get_ref();
        if !file.metadata().is_ok_and(|file| file.is_file()) {
            return false;
        }
        let written = file.try_clone().and_then(Handle::from_file);
        let at_path = Handle::from_path(self.destination.path());
        matches!((written, at_path), (Ok(written), Ok(at_path)) if written != at_path)
    }

    fn named(&self, cause: io::Error) -> io::Error {
        io::Error::new(cause.kind(), self.destination.failure(cause))
    }
}

impl Write for OutputStream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes).map_err(|cause| self.named(cause))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush().map_err(|cause| self.named(cause))
    }
}
