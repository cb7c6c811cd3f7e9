//! A checksum at the end of generated HTML or SVG, which shows whether someone has edited the file since.

use xxhash_rust::xxh3::xxh3_64;

const OPENING: &str = "<!-- Made by fragmind, which replaces this file unless it has been edited. Checksum: ";

/// Appends the seal, as a comment.
pub fn apply(markup: &str) -> String {
    format!("{markup}{OPENING}{:016x} -->\n", xxh3_64(markup.as_bytes()))
}

/// Tells whether the seal is missing or no longer fits. Many editors drop comments when they save.
pub fn is_broken(markup: &str) -> bool {
    markup.rsplit_once(OPENING).is_none_or(|(body, _)| apply(body) != markup)
}
