//! Shows bots that play on a remote server. The tabs can watch, use the console and ask for routes.

use std::sync::{Arc, Mutex};

use fragmind_bot::Venue;
use fragmind_control::Script;

use crate::action::Action;
use crate::broadcast::Broadcast;
use crate::playback_clock::{PlaybackClock, Source};
use crate::route_query::send_route;
use crate::server::Viewer;

/// Feeds the viewer from a network client. Its clones feed the same viewer.
#[derive(Clone)]
pub struct RemoteFeed {
    broadcast: Broadcast,
    venue: Arc<Mutex<Option<Arc<Venue>>>>,
}

impl RemoteFeed {
    /// Starts a thread that serves the tabs. It calls `run_script` with whatever is typed into the
    /// page's console.
    pub fn new(viewer: Viewer, run_script: impl Fn(Script) + Send + 'static) -> Self {
        let feed = Self {
            broadcast: viewer.broadcast.clone(),
            venue: Arc::default(),
        };
        PlaybackClock::default().publish(&feed.broadcast, Source::Server);
        let thread_feed = feed.clone();
        std::thread::spawn(move || thread_feed.handle_actions(viewer, run_script));
        feed
    }

    /// Sets the venue on which routes are found from now on.
    pub fn set_venue(&self, venue: &Arc<Venue>) {
        if let Ok(mut current) = self.venue.lock() {
            *current = Some(Arc::clone(venue));
        }
    }

    /// Sends a line of the debug stream to the tabs.
    pub fn show(&self, line: &str) {
        self.broadcast.send_stream_line(line);
    }

    /// Prints a line in every tab's console.
    pub fn print(&self, text: &str, is_problem: bool) {
        self.broadcast.print(text, is_problem);
    }

    fn venue(&self) -> Option<Arc<Venue>> {
        self.venue.lock().ok()?.clone()
    }

    fn handle_actions(&self, mut viewer: Viewer, run_script: impl Fn(Script)) {
        while let Some((tab, action)) = viewer.actions.blocking_recv() {
            if let Action::Console { text } = action {
                run_script(Script::remote(&text));
            } else if let Action::Route { from, to } = action
                && let Some(venue) = self.venue()
            {
                send_route(&self.broadcast, tab, &venue, from, to);
            }
        }
    }
}
