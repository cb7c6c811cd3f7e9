//! Turns wall-clock time into game time, with the pause and speed that the tabs have chosen.

use std::time::{Duration, Instant};

use crate::action::Action;

const POLL_INTERVAL: Duration = Duration::from_millis(4);
/// After a stall, no more than this much wall-clock time is made up for.
const MAX_CATCH_UP_SECONDS: f64 = 0.1;
const MIN_SPEED: f64 = 0.01;
const MAX_SPEED: f64 = 64.0;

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
    /// Sleeps out the poll interval, and then does what [`Self::poll`] does.
    pub fn wait(&mut self) -> f64 {
        std::thread::sleep(POLL_INTERVAL.saturating_sub(self.last_poll.elapsed()));
        self.poll()
    }

    /// Returns the game seconds since the last call.
    pub fn poll(&mut self) -> f64 {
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
            | Action::Close
            | Action::History(_)
            | Action::Input(_)
            | Action::Say { .. } => {}
        }
    }

    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    pub fn speed(&self) -> f64 {
        self.speed
    }
}
