//! Recordings: the debug stream's lines, packed with gzip. Whatever comes before a cut can still be unpacked.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::bufread::MultiGzDecoder;
use flate2::write::GzEncoder;
use fragmind_support::files::{Destination, OutputStream, WriteError};
use serde::Deserialize;

const VERSION: u64 = 1;
const HEADER_TYPE: &str = "fragmind";
const LONGEST_LINE: u64 = 64 << 20;

/// What every line has.
#[derive(Deserialize)]
pub struct Envelope<'a> {
    #[serde(rename = "type")]
    pub kind: &'a str,
    #[serde(default, rename = "t")]
    pub time: f64,
    version: Option<u64>,
}

impl<'a> Envelope<'a> {
    pub fn of(line: &'a str) -> Option<Self> {
        serde_json::from_str(line).ok()
    }
}

/// The first line of a stream.
pub fn header() -> String {
    format!(r#"{{"type":"{HEADER_TYPE}","version":{VERSION}}}"#)
}

/// Of whatever version.
pub fn is_one(path: &Path) -> bool {
    path.is_file() && std::fs::File::open(path).is_ok_and(|file| Lines::start(file).is_some())
}

pub struct Recorder(GzEncoder<OutputStream>);

impl Recorder {
    pub fn create(destination: &Destination) -> Result<Self, WriteError> {
        Ok(Self(GzEncoder::new(destination.stream()?, Compression::default())))
    }

    pub fn write(&mut self, line: &str) -> io::Result<()> {
        writeln!(self.0, "{line}")
    }

    /// Completes the recording. Returns the path of the backup, if it has replaced someone's work.
    pub fn finish(self) -> io::Result<Option<PathBuf>> {
        self.0.finish()?.finish().map_err(io::Error::other)
    }
}

/// The whole lines of a stream after its header, packed or not.
pub struct Lines<'a> {
    source: Box<dyn BufRead + Send + 'a>,
    /// Known once there are no more.
    pub was_cut_short: bool,
}

impl<'a> Lines<'a> {
    pub fn open(source: impl Read + Send + 'a) -> Result<Self, String> {
        match Self::start(source).ok_or("this is no recording; `fragmind play --record FILE` makes one")? {
            (lines, VERSION) => Ok(lines),
            (_, other) => {
                Err(format!("recordings of version {other} need another fragmind; this one reads version {VERSION}"))
            }
        }
    }

    fn start(source: impl Read + Send + 'a) -> Option<(Self, u64)> {
        let mut source = BufReader::new(source);
        let is_packed = source.fill_buf().ok()?.starts_with(&[0x1F]);
        let source: Box<dyn BufRead + Send> =
            if is_packed { Box::new(BufReader::new(MultiGzDecoder::new(source))) } else { Box::new(source) };
        let mut lines = Self { source, was_cut_short: false };
        let first = lines.read(256)?;
        let header = Envelope::of(first.trim_start_matches('\u{FEFF}')).filter(|first| first.kind == HEADER_TYPE)?;
        Some((lines, header.version?))
    }

    fn read(&mut self, longest: u64) -> Option<String> {
        let mut line = String::new();
        let read = self.source.by_ref().take(longest).read_line(&mut line);
        let is_whole = line.pop() == Some('\n');
        self.was_cut_short |= !is_whole && !matches!(read, Ok(0));
        is_whole.then_some(line)
    }
}

impl Iterator for Lines<'_> {
    type Item = String;

    fn next(&mut self) -> Option<String> {
        self.read(LONGEST_LINE)
    }
}
