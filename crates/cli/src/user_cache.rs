//! Where the user's cache is, and how large it may grow.

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use bytesize::ByteSize;
use fragmind_support::cache::Cache;
use fragmind_support::text::printable;

pub const FOLDER_VARIABLE: &str = "FRAGMIND_CACHE";
const LIMIT_VARIABLE: &str = "FRAGMIND_CACHE_LIMIT";

/// Returns the user's cache, or `None` on a system that has no folder for one.
pub fn open() -> Result<Option<Cache>> {
    let limit = match variable(LIMIT_VARIABLE) {
        None => Cache::DEFAULT_LIMIT,
        Some(text) => {
            let text = text.to_string_lossy();
            let unreadable = |_| {
                anyhow!(
                    "{LIMIT_VARIABLE} is `{}`; give a size such as 500MB or 2GiB",
                    printable(&text)
                )
            };
            text.trim()
                .parse::<ByteSize>()
                .map_err(unreadable)?
                .as_u64()
        }
    };
    let folder = variable(FOLDER_VARIABLE)
        .map(PathBuf::from)
        .or_else(|| Some(dirs::cache_dir()?.join("fragmind")));
    Ok(folder.map(|folder| Cache::new(folder, limit)))
}

/// An empty variable counts as one that is not set.
fn variable(name: &str) -> Option<std::ffi::OsString> {
    std::env::var_os(name).filter(|value| !value.is_empty())
}
