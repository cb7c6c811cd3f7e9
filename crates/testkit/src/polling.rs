//! Waiting for something that another thread or process does.

use std::time::{Duration, Instant};

/// This is generous, since it only has to end a test that has failed.
const TIMEOUT: Duration = Duration::from_secs(150);
const POLL_INTERVAL: Duration = Duration::from_millis(25);

/// Polls until `is_done` holds.
///
/// # Panics
/// Panics after a timeout, with `description` in the message.
#[track_caller]
pub fn eventually(description: &str, mut is_done: impl FnMut() -> bool) {
    let deadline = Instant::now() + TIMEOUT;
    while !is_done() {
        assert!(
            Instant::now() < deadline,
            "gave up waiting for {description}"
        );
        std::thread::sleep(POLL_INTERVAL);
    }
}
