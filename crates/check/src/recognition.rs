//! Telling a plan or a report that fragmind has made, which a rerun may replace, from anyone else's
//! file. The files of earlier releases must be recognised too.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use fragmind_support::files::seal;

use crate::floor_plan::BACKGROUND_COLOUR;
use crate::report::TITLE_SUFFIX;

/// No plan or report is this large, so no more of a file is read.
const MAX_BYTES: u64 = 256 << 20;

/// Tells whether the file is a floor plan that nobody has edited.
pub fn is_plan(path: &Path) -> bool {
    let Some(markup) = read_unedited(path) else {
        return false;
    };
    let mut lines = markup.lines();
    let first_line = lines.next().unwrap_or_default();
    let second_line = lines.next().unwrap_or_default();

    let has_header = first_line.starts_with(r#"<svg xmlns="http://www.w3.org/2000/svg" width="#);
    let background_fill = format!(r#" fill="{BACKGROUND_COLOUR}""#);
    let has_background =
        second_line.starts_with("<rect x=") && second_line.contains(&background_fill);
    has_header && has_background
}

/// Tells whether the file is a map report that nobody has edited.
pub fn is_report(path: &Path) -> bool {
    let Some(markup) = read_unedited(path) else {
        return false;
    };
    let Some((head, body)) = markup.split_once("</title><style>") else {
        return false;
    };
    head.starts_with("<!DOCTYPE html>")
        && head.ends_with(TITLE_SUFFIX)
        && body.contains(r#"<ul class="verdicts">"#)
}

fn read_unedited(path: &Path) -> Option<String> {
    let file = File::open(path).ok()?;
    let mut markup = String::new();
    file.take(MAX_BYTES).read_to_string(&mut markup).ok()?;
    if seal::is_broken(&markup) {
        None
    } else {
        Some(markup)
    }
}
