//! Ctrl-C and SIGTERM.

use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Result;

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// From now on a signal only makes [`is_interrupted`] true, so that a match can end with its files
/// complete.
pub fn catch() -> Result<()> {
    ctrlc::set_handler(|| IS_INTERRUPTED.store(true, Ordering::Relaxed))?;
    Ok(())
}

pub fn is_interrupted() -> bool {
    IS_INTERRUPTED.load(Ordering::Relaxed)
}
