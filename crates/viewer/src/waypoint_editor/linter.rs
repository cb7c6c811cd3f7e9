//! Lints the waypoints on a thread of its own, because walking every link takes longer than a tick.

use std::sync::{Arc, mpsc};

use fragmind_bot::Venue;
use fragmind_check::lint;
use serde_json::json;

use crate::broadcast::{Audience, Broadcast, MessageType};

pub(super) struct Linter(mpsc::Sender<Arc<Venue>>);

impl Linter {
    pub fn start(broadcast: Broadcast) -> Self {
        let (sender, venues) = mpsc::channel::<Arc<Venue>>();
        std::thread::spawn(move || {
            while let Ok(first) = venues.recv() {
                let newest = venues.try_iter().last().unwrap_or(first);
                let report = lint(&newest.level.waypoints, Some(&newest));
                broadcast.send(
                    MessageType::Lint,
                    Audience::All,
                    json!({ "findings": report.findings }),
                );
            }
        });
        Self(sender)
    }

    /// The tabs get the findings later. A venue is skipped if a newer one arrives first.
    pub fn submit(&self, venue: &Arc<Venue>) {
        // Editing can go on without lint, should its thread have died.
        let _ = self.0.send(Arc::clone(venue));
    }
}
