//! Priorities for systemd's journal, which reads one from the start of each line.

use std::sync::LazyLock;

use tracing::Level;

/// Returns what a line on standard error starts with. That is nothing unless the journal reads it.
pub fn priority_prefix(level: Level) -> &'static str {
    static IS_READ_BY_JOURNAL: LazyLock<bool> = LazyLock::new(is_read_by_journal);

    if !*IS_READ_BY_JOURNAL {
        return "";
    }
    match level {
        Level::ERROR => "<3>",
        Level::WARN => "<4>",
        Level::INFO => "<6>",
        _ => "<7>",
    }
}

/// The variable is inherited, so it counts only if it names the stream that is in use.
#[cfg(unix)]
fn is_read_by_journal() -> bool {
    let Ok(stream) = nix::sys::stat::fstat(std::io::stderr()) else {
        return false;
    };
    let identity = format!("{}:{}", stream.st_dev, stream.st_ino);
    std::env::var("JOURNAL_STREAM").is_ok_and(|named| named == identity)
}

#[cfg(not(unix))]
fn is_read_by_journal() -> bool {
    false
}
