//! Game time by the wall clock: pause and speed.

use std::time::{Duration, Instant};

use serde_json::json;

use crate::action::Action;
use crate::board::{Audience, Board};

const HEARTBEAT: Duration = Duration::from_millis(4);
/// Seconds that are made up for after a hold-up.
const LONGEST_LAG: f64 = 0.1;

pub(crate) struct Pace {
    pub is_paused: bool,
    speed: f64,
    last: Instant,
}

impl Default for Pace {
    fn default() -> Self {
        Self { is_paused: false, speed: 1.0, last: Instant::now() }
    }
}

impl Pace {
    /// Waits a moment, and returns the game seconds that have passed since the last call.
    pub fn wait(&mut self) -> f64 {
        std::thread::sleep(HEARTBEAT.saturating_sub(self.last.elapsed()));
        let before = std::mem::replace(&mut self.last, Instant::now());
        if self.is_paused { 0.0 } else { (self.last - before).as_secs_f64().min(LONGEST_LAG) * self.speed }
    }

    pub fn obey(&mut self, action: &Action) {
        match *action {
            Action::Pause { paused } => self.is_paused = paused,
            Action::Step { .. } => self.is_paused = true,
            Action::Speed { speed } => self.speed = speed.clamp(0.01, 64.0),
            Action::Join => *self = Self::default(),
            Action::Drop { .. } => self.is_paused = false,
            _ => {}
        }
    }

    /// `position` is how far a recording has got, and its length.
    pub fn announce(&self, board: &Board, source: &str, position: Option<[f64; 2]>) {
        let session = json!({ "source": source, "paused": self.is_paused, "speed": self.speed, "position": position });
        board.send("session", Audience::All, session);
    }
}
