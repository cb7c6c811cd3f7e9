//! Measures the time in which a bot has somewhere to go and stays put.

use fragmind::native::Vec3;

/// A bot that is within this distance of where it was has not moved on.
const STAY_RADIUS: f32 = 32.0;
/// A stay that is shorter than this does not count as being stuck.
const MIN_STUCK_SECONDS: f32 = 2.0;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct StuckDetector {
    stay_origin: Vec3,
    seconds_in_place: f32,
}

impl StuckDetector {
    /// Returns for how long the bot has tried to travel during its present stay. A pause does not
    /// reset this, so dithering counts too.
    pub fn seconds_in_place(&self) -> f32 {
        self.seconds_in_place
    }

    /// Records one tick, and returns the seconds to add to the bot's total. Once the bot has
    /// stayed for long enough, the whole stay counts.
    pub fn observe(&mut self, origin: Vec3, is_travelling: bool, dt: f32) -> f32 {
        if origin.distance(self.stay_origin) > STAY_RADIUS {
            self.stay_origin = origin;
            self.seconds_in_place = 0.0;
        }
        let counted_before = self.counted_seconds();
        if is_travelling {
            self.seconds_in_place += dt;
        }
        self.counted_seconds() - counted_before
    }

    fn counted_seconds(&self) -> f32 {
        if self.seconds_in_place >= MIN_STUCK_SECONDS {
            self.seconds_in_place
        } else {
            0.0
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TICK_SECONDS: f32 = 0.25;

    /// Returns the stuck time of a bot whose X and wish to travel are functions of the tick.
    fn stuck_seconds(ticks: u32, x_at: fn(u32) -> u32, is_travelling_at: fn(u32) -> bool) -> f32 {
        let mut detector = StuckDetector::default();
        let mut total = 0.0;
        for tick in 0..ticks {
            let origin = Vec3::X * x_at(tick) as f32;
            total += detector.observe(origin, is_travelling_at(tick), TICK_SECONDS);
        }
        total
    }

    #[test]
    fn a_stay_of_two_seconds_counts_whole_and_a_shorter_one_not_at_all() {
        assert_eq!(stuck_seconds(12, |tick| tick, |_| true), 3.0);
        assert_eq!(stuck_seconds(70, |tick| tick / 7 * 40, |_| true), 0.0);
    }

    #[test]
    fn waiting_is_not_stuck_and_does_not_hide_it() {
        assert_eq!(stuck_seconds(40, |_| 0, |_| false), 0.0);
        assert_eq!(stuck_seconds(40, |_| 0, |tick| tick % 2 == 0), 5.0);
    }
}
