//! Turns wall-clock time into game time, with the pause and speed that the tabs have chosen.

use std::time::{Duration, Instant};

use serde_json::json;
use strum::IntoStaticStr;

use crate::action::Action;
use crate::broadcast::{Audience, Broadcast, MessageType};

const POLL_INTERVAL: Duration = Duration::from_millis(4);
/// After a stall, no more than this much wall-clock time is made up for.
const MAX_CATCH_UP_SECONDS: f64 = 0.1;
const MIN_SPEED: f64 = 0.01;
const MAX_SPEED: f64 = 64.0;

/// Where the debug stream comes from. The page shows different controls for each.
#[derive(Clone, Copy, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Source {
    Live,
    Replay {
        position_seconds: f64,
        length_seconds: f64,
    },
    Server,
}

pub(crate) struct PlaybackClock {
    is_paused: bool,
    speed: f64,
    last_poll: Instant,
}

impl Default for PlaybackClock {
    fn default() -> Self {
        Self {
            is_paused: false,
            speed: 1.0,
            last_poll: Instant::now(),
        }
    }
}

impl PlaybackClock {
    /// Sleeps out the poll interval, and returns the game seconds since the last call.
    pub fn wait(&mut self) -> f64 {
        std::thread::sleep(POLL_INTERVAL.saturating_sub(self.last_poll.elapsed()));
        let now = Instant::now();
        let wall_seconds = (now - self.last_poll).as_secs_f64();
        self.last_poll = now;
        if self.is_paused {
            0.0
        } else {
            wall_seconds.min(MAX_CATCH_UP_SECONDS) * self.speed
        }
    }

    /// Applies whatever an action does to the pause and the speed.
    pub fn apply(&mut self, action: &Action) {
        match *action {
            Action::Pause { paused } => self.is_paused = paused,
            Action::Step { .. } => self.is_paused = true,
            Action::Speed { speed } => self.speed = speed.clamp(MIN_SPEED, MAX_SPEED),
            Action::Join => *self = Self::default(),
            Action::SpawnTestBot(_) => self.is_paused = false,
            Action::Seek { .. }
            | Action::Console { .. }
            | Action::Route { .. }
            | Action::Change(_)
            | Action::Save { .. }
            | Action::Export { .. }
            | Action::Discard { .. }
            | Action::RestoreBots
            | Action::Leave
            | Action::Input(_)
            | Action::Say { .. } => {}
        }
    }

    /// Sends the `session` message, from which the tabs set their playback controls.
    pub fn publish(&self, broadcast: &Broadcast, source: Source) {
        let position = match source {
            Source::Replay {
                position_seconds,
                length_seconds,
            } => Some([position_seconds, length_seconds]),
            Source::Live | Source::Server => None,
        };
        let source_name: &str = source.into();
        let session = json!({
            "source": source_name,
            "paused": self.is_paused,
            "speed": self.speed,
            "position": position,
        });
        broadcast.send(MessageType::Session, Audience::All, session);
    }
}
