//! Recordings: the debug stream's lines, packed with gzip. If a file is cut short, whatever comes
//! before the cut can still be read.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::bufread::MultiGzDecoder;
use flate2::write::GzEncoder;
use fragmind_support::files::{Destination, OutputStream, WriteError};
use serde::Deserialize;

const VERSION: u64 = 1;
const HEADER_TYPE: &str = "fragmind";
const MAX_HEADER_BYTES: u64 = 256;
const MAX_LINE_BYTES: u64 = 64 << 20;
const FIRST_GZIP_BYTE: u8 = 0x1F;
const BYTE_ORDER_MARK: char = '\u{FEFF}';

/// Why a stream cannot be read as a recording.
#[derive(Debug, thiserror::Error)]
pub enum RecordingError {
    #[error("this is no recording; `fragmind play --record FILE` makes one")]
    NoHeader,
    #[error(
        "recordings of version {found} need another fragmind; this one reads version {supported}"
    )]
    OtherVersion { found: u64, supported: u64 },
}

/// The fields that every line has.
#[derive(Deserialize)]
pub struct Envelope<'a> {
    #[serde(rename = "type")]
    pub kind: &'a str,
    #[serde(default, rename = "t")]
    pub time: f64,
    version: Option<u64>,
}

impl<'a> Envelope<'a> {
    /// Parses a line. Returns `None` unless it is a JSON object with a `type`.
    pub fn parse(line: &'a str) -> Option<Self> {
        serde_json::from_str(line).ok()
    }
}

/// Returns the first line of a stream.
pub fn header() -> String {
    format!(r#"{{"type":"{HEADER_TYPE}","version":{VERSION}}}"#)
}

/// Returns whether the file is a recording of any version.
pub fn is_recording(path: &Path) -> bool {
    if !path.is_file() {
        return false;
    }
    let Ok(file) = File::open(path) else {
        return false;
    };
    match Lines::open(file) {
        Ok(_) | Err(RecordingError::OtherVersion { .. }) => true,
        Err(RecordingError::NoHeader) => false,
    }
}

/// Writes a recording line by line.
pub struct Recorder(GzEncoder<OutputStream>);

impl Recorder {
    /// Starts a recording. The caller writes the [`header`] first.
    ///
    /// # Errors
    /// Fails if the destination cannot be written.
    pub fn create(destination: &Destination) -> Result<Self, WriteError> {
        Ok(Self(GzEncoder::new(
            destination.stream()?,
            Compression::default(),
        )))
    }

    pub fn write(&mut self, line: &str) -> io::Result<()> {
        writeln!(self.0, "{line}")
    }

    /// Completes the recording. Returns the path of the backup, if it has replaced someone's work.
    pub fn finish(self) -> io::Result<Option<PathBuf>> {
        let output = self.0.finish()?;
        output.finish().map_err(io::Error::other)
    }
}

/// Iterates over the whole lines that follow a stream's header. The stream need not be packed.
pub struct Lines<'a> {
    reader: Box<dyn BufRead + Send + 'a>,
    /// The stream ended within a line. This is known once there are no more lines.
    pub was_cut_short: bool,
}

impl<'a> Lines<'a> {
    /// Reads the stream's header.
    ///
    /// # Errors
    /// Fails if the stream is no recording, or is one of another version.
    pub fn open(stream: impl Read + Send + 'a) -> Result<Self, RecordingError> {
        let reader = unpacked(stream).ok_or(RecordingError::NoHeader)?;
        let mut lines = Self {
            reader,
            was_cut_short: false,
        };
        let version = lines
            .read_header_version()
            .ok_or(RecordingError::NoHeader)?;
        if version != VERSION {
            return Err(RecordingError::OtherVersion {
                found: version,
                supported: VERSION,
            });
        }
        Ok(lines)
    }

    fn read_header_version(&mut self) -> Option<u64> {
        let line = self.read_line(MAX_HEADER_BYTES)?;
        let envelope = Envelope::parse(line.trim_start_matches(BYTE_ORDER_MARK))?;
        if envelope.kind == HEADER_TYPE {
            envelope.version
        } else {
            None
        }
    }

    fn read_line(&mut self, max_bytes: u64) -> Option<String> {
        let mut line = String::new();
        let bytes_read = self.reader.by_ref().take(max_bytes).read_line(&mut line);
        let last_character = line.pop();
        if last_character == Some('\n') {
            return Some(line);
        }
        let is_clean_end = matches!(bytes_read, Ok(0));
        self.was_cut_short |= !is_clean_end;
        None
    }
}

impl Iterator for Lines<'_> {
    type Item = String;

    fn next(&mut self) -> Option<String> {
        self.read_line(MAX_LINE_BYTES)
    }
}

/// Wraps the stream in a decoder if it is packed. Returns `None` if it cannot be read at all.
fn unpacked<'a>(stream: impl Read + Send + 'a) -> Option<Box<dyn BufRead + Send + 'a>> {
    let mut reader = BufReader::new(stream);
    let is_packed = reader.fill_buf().ok()?.starts_with(&[FIRST_GZIP_BYTE]);
    if is_packed {
        Some(Box::new(BufReader::new(MultiGzDecoder::new(reader))))
    } else {
        Some(Box::new(reader))
    }
}
