use fragmind::native::Vec3;

const RADIUS: f32 = 32.0;
const PATIENCE: f32 = 2.0;

/// Counts the time in which a bot has somewhere to go and stays put.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct StuckWatch {
    anchor: Vec3,
    /// Spent near the anchor with somewhere to go. A pause does not reset it, so dithering counts too.
    pub seconds: f32,
}

impl StuckWatch {
    /// The seconds to add to the bot's total. Once it has stayed for long enough, the whole stay counts.
    pub fn observe(&mut self, origin: Vec3, is_travelling: bool, dt: f32) -> f32 {
        if origin.distance(self.anchor) > RADIUS {
            *self = Self { anchor: origin, seconds: 0.0 };
        }
        let counted = |seconds: f32| if seconds >= PATIENCE { seconds } else { 0.0 };
        let before = counted(self.seconds);
        self.seconds += if is_travelling { dt } else { 0.0 };
        counted(self.seconds) - before
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn total(steps: impl Iterator<Item = (f32, bool)>) -> f32 {
        let mut watch = StuckWatch::default();
        steps.map(|(x, is_travelling)| watch.observe(Vec3::X * x, is_travelling, 0.25)).sum()
    }

    #[test]
    fn a_stay_of_two_seconds_counts_whole_and_a_shorter_one_not_at_all() {
        assert_eq!(total((0..12).map(|step| (step as f32, true))), 3.0);
        assert_eq!(total((0..70).map(|step| ((step / 7 * 40) as f32, true))), 0.0);
    }

    #[test]
    fn waiting_is_not_stuck_and_does_not_hide_it() {
        assert_eq!(total((0..40).map(|_| (0.0, false))), 0.0);
        assert_eq!(total((0..40).map(|step| (0.0, step % 2 == 0))), 5.0);
    }
}
