//! Shows bots that play on a remote server. The tabs can watch, wind back, use the console and ask
//! for routes.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use std::time::Duration;

use fragmind_bot::Venue;
use fragmind_control::Script;

use crate::action::Action;
use crate::broadcast::Broadcast;
use crate::playback::{Playback, Source};
use crate::route_query::send_route;
use crate::server::Viewer;

const POLL_INTERVAL: Duration = Duration::from_millis(16);

/// What a command from the page's console has printed.
pub struct ConsoleAnswer {
    pub output: Vec<String>,
    pub problems: Vec<String>,
}

/// Feeds the viewer from a network client. Its clones feed the same viewer.
#[derive(Clone)]
pub struct RemoteFeed {
    broadcast: Broadcast,
    playback: Arc<Mutex<Playback>>,
    venue: Arc<Mutex<Option<Arc<Venue>>>>,
}

impl RemoteFeed {
    /// Starts the threads that serve the tabs. One calls `run_script` with whatever is typed into
    /// the page's console.
    pub fn new(
        viewer: Viewer,
        run_script: impl Fn(Script) -> ConsoleAnswer + Send + 'static,
    ) -> Self {
        let broadcast = viewer.broadcast.clone();
        let feed = Self {
            playback: Arc::new(Mutex::new(Playback::new(Source::Server, broadcast.clone()))),
            broadcast,
            venue: Arc::default(),
        };
        let (commands, typed_commands) = mpsc::channel();
        let console_feed = feed.clone();
        std::thread::spawn(move || console_feed.answer_commands(typed_commands, run_script));
        let action_feed = feed.clone();
        std::thread::spawn(move || action_feed.serve_tabs(viewer, &commands));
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
        self.playback().push_live_line(line);
    }

    /// Prints a line in every tab's console.
    pub fn print(&self, text: &str, is_problem: bool) {
        self.broadcast.print(text, is_problem);
    }

    fn playback(&self) -> MutexGuard<'_, Playback> {
        self.playback.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn venue(&self) -> Option<Arc<Venue>> {
        self.venue.lock().ok()?.clone()
    }

    fn serve_tabs(&self, mut viewer: Viewer, commands: &mpsc::Sender<String>) {
        loop {
            std::thread::sleep(POLL_INTERVAL);
            let seconds = self.playback().clock.poll();
            self.playback().advance(seconds);
            for (tab, action) in viewer.take_actions() {
                self.playback().apply(tab, &action);
                if let Action::Console { text } = action {
                    // The console's thread lives as long as the sender does.
                    let _ = commands.send(text);
                } else if let Action::Route { from, to } = action
                    && let Some(venue) = self.venue()
                {
                    send_route(&self.broadcast, tab, &venue, from, to);
                }
            }
        }
    }

    /// A command may wait for its answer, which must not hold up the playback.
    fn answer_commands(
        &self,
        commands: mpsc::Receiver<String>,
        run_script: impl Fn(Script) -> ConsoleAnswer,
    ) {
        for text in commands {
            let answer = run_script(Script::remote(&text));
            for line in &answer.output {
                self.print(line, false);
            }
            for line in &answer.problems {
                self.print(line, true);
            }
            if answer.output.is_empty() && answer.problems.is_empty() {
                self.broadcast.acknowledge();
            }
        }
    }
}
