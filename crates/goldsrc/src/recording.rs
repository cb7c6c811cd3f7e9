//! Writes the debug stream to a file, on another thread so that a slow disk holds up no frame.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, SyncSender};
use std::thread::{self, JoinHandle};

/// This is about a minute of the stream.
const MAX_WAITING_LINES: usize = 2048;

pub struct Recording {
    path: PathBuf,
    lines: Option<SyncSender<String>>,
    writer: Option<JoinHandle<io::Result<()>>>,
}

#[derive(Debug, thiserror::Error)]
#[error("cannot record to {}: {cause}", path.display())]
pub struct RecordingError {
    path: PathBuf,
    cause: io::Error,
}

impl Recording {
    /// Starts a new file. One that exists is never replaced.
    pub fn start(path: &Path) -> Result<Self, RecordingError> {
        let path = path.to_owned();
        let mut file = match File::create_new(&path) {
            Ok(file) => file,
            Err(cause) => return Err(RecordingError { path, cause }),
        };
        let (sender, receiver) = mpsc::sync_channel::<String>(MAX_WAITING_LINES);
        let writer = thread::spawn(move || {
            for line in receiver {
                writeln!(file, "{line}")?;
            }
            Ok(())
        });
        Ok(Self {
            path,
            lines: Some(sender),
            writer: Some(writer),
        })
    }

    /// After an error the recording is over, and the file holds what came before.
    pub fn write(&mut self, line: String) -> Result<(), RecordingError> {
        let was_taken = self
            .lines
            .as_ref()
            .is_some_and(|lines| lines.try_send(line).is_ok());
        if was_taken {
            return Ok(());
        }
        let cause = self.finish().err();
        Err(RecordingError {
            path: self.path.clone(),
            cause: cause.unwrap_or_else(|| io::Error::other("the disk does not keep up")),
        })
    }

    fn finish(&mut self) -> io::Result<()> {
        // The writer ends once the channel is closed.
        self.lines = None;
        let outcome = self.writer.take().and_then(|writer| writer.join().ok());
        outcome.unwrap_or(Ok(()))
    }
}

impl Drop for Recording {
    fn drop(&mut self) {
        // There is nobody left to tell of an error in the last lines.
        let _ = self.finish();
    }
}
