//! How much of the server's frames the plug-in takes.

use std::fmt;
use std::time::Duration;

#[derive(Default)]
pub struct FrameTimes {
    count: u64,
    own_total: Duration,
    longest_own: Duration,
    /// This includes what the engine and the game do when a bot joins, moves or respawns.
    longest_with_game: Duration,
}

impl FrameTimes {
    pub fn add(&mut self, total: Duration, game_call_time: Duration) {
        let own = total.saturating_sub(game_call_time);
        self.count += 1;
        self.own_total += own;
        self.longest_own = self.longest_own.max(own);
        self.longest_with_game = self.longest_with_game.max(total);
    }
}

impl fmt::Display for FrameTimes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let milliseconds = |time: Duration| time.as_secs_f64() * 1000.0;
        write!(
            f,
            "frames: mean {:.3} ms, longest {:.3} ms, or {:.3} ms with the game's work for the bots",
            milliseconds(self.own_total) / self.count.max(1) as f64,
            milliseconds(self.longest_own),
            milliseconds(self.longest_with_game),
        )
    }
}
