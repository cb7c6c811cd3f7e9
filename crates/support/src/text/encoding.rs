//! Turning bytes into text, and back.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

use super::printable;

pub const MAX_SETTINGS_BYTES: u64 = 1 << 20;
/// DOS editors end a file with Ctrl-Z, and map compilers with a zero.
const END_MARKS: [char; 2] = ['\x1A', '\0'];

/// Why a file of settings could not be read.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    #[error("{}: {cause}", shown(path))]
    Io { path: PathBuf, cause: io::Error },
    #[error("{}: the file is too large; the limit is 1 MiB", shown(path))]
    TooLarge { path: PathBuf },
}

/// Decodes UTF-8, UTF-16 with its byte order mark, or else Latin-1 as Windows has it. Every line
/// end becomes `\n`.
pub fn decode(bytes: &[u8]) -> String {
    let encoding_without_mark = if str::from_utf8(bytes).is_ok() {
        UTF_8
    } else {
        WINDOWS_1252
    };
    let (text, ..) = encoding_without_mark.decode(bytes);
    text.trim_end_matches(END_MARKS)
        .replace("\r\n", "\n")
        .replace('\r', "\n")
}

/// Reads and decodes a file of settings.
pub fn read(path: &Path) -> Result<String, ReadError> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_SETTINGS_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|cause| ReadError::Io {
            path: path.to_owned(),
            cause,
        })?;
    if bytes.len() as u64 > MAX_SETTINGS_BYTES {
        return Err(ReadError::TooLarge {
            path: path.to_owned(),
        });
    }
    Ok(decode(&bytes))
}

pub fn is_utf16(bytes: &[u8]) -> bool {
    Encoding::for_bom(bytes).is_some_and(|(encoding, _)| encoding != UTF_8)
}

/// Encodes as Latin-1 if that is wanted and can hold the text, and otherwise as UTF-8.
pub fn encode(text: &str, as_latin1: bool) -> Vec<u8> {
    let (latin1, _, is_lossy) = WINDOWS_1252.encode(text);
    if as_latin1 && !is_lossy {
        latin1.into_owned()
    } else {
        text.into()
    }
}

fn shown(path: &Path) -> String {
    printable(&path.display().to_string())
}
