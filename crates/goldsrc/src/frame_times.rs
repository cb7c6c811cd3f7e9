//! How much of the server's frames the plug-in takes.

use std::fmt;
use std::time::Duration;

/// The times include what the engine and the game do when a bot joins or moves.
#[derive(Default)]
pub struct FrameTimes {
    count: u64,
    total: Duration,
    longest: Duration,
}

impl FrameTimes {
    pub fn add(&mut self, time: Duration) {
        self.count += 1;
        self.total += time;
        self.longest = self.longest.max(time);
    }
}

impl fmt::Display for FrameTimes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let milliseconds = |time: Duration| time.as_secs_f64() * 1000.0;
        let mean = milliseconds(self.total) / self.count.max(1) as f64;
        let longest = milliseconds(self.longest);
        write!(f, "frames: mean {mean:.3} ms, longest {longest:.3} ms")
    }
}
