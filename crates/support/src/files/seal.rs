//! A checksum at the end of generated HTML or SVG, which shows whether someone has edited the file
//! since.

use xxhash_rust::xxh3::xxh3_64;

const OPENING: &str =
    "<!-- Made by fragmind, which replaces this file unless it has been edited. Checksum: ";
/// The root element of sealed markup has this attribute.
const SEALED_ATTRIBUTE: &str = "data-sealed";

/// Appends the seal, as a comment. The markup's root element must have `data-sealed`.
pub fn apply(markup: &str) -> String {
    format!("{markup}{OPENING}{:016x} -->\n", xxh3_64(markup.as_bytes()))
}

/// Tells whether the seal no longer fits, or has been dropped, as many editors drop comments. The
/// files of releases that made no seals have neither the seal nor the attribute.
pub fn is_broken(markup: &str) -> bool {
    match markup.rsplit_once(OPENING) {
        Some((body, _)) => apply(body) != markup,
        None => markup.contains(SEALED_ATTRIBUTE),
    }
}
