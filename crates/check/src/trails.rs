//! Where the players went, for the floor plan. A long match is kept as stretches from all through it,
//! so that the picture stays small.

use fragmind_world::Vec3;

const SAMPLES_PER_PERIOD: usize = 100;
const MAX_PERIODS: usize = 60;

/// A few seconds of the match.
struct Period {
    number: usize,
    /// Each player has a stretch.
    stretches: Vec<Vec<Vec3>>,
}

#[derive(Default)]
pub(crate) struct Trails {
    periods: Vec<Period>,
    sample_count: usize,
    /// Every other period has been dropped this many times.
    thinnings: u32,
}

impl Trails {
    pub fn add_sample(&mut self, positions: impl ExactSizeIterator<Item = Vec3>) {
        let number = self.sample_count / SAMPLES_PER_PERIOD;
        if self.sample_count.is_multiple_of(SAMPLES_PER_PERIOD) {
            self.start_period(number);
        }
        self.sample_count += 1;
        if let Some(period) = self
            .periods
            .last_mut()
            .filter(|period| period.number == number)
        {
            period.stretches.resize(positions.len(), Vec::new());
            for (stretch, position) in period.stretches.iter_mut().zip(positions) {
                stretch.push(position);
            }
        }
    }

    pub fn stretches(&self) -> impl Iterator<Item = &[Vec3]> {
        self.periods
            .iter()
            .flat_map(|period| &period.stretches)
            .map(Vec::as_slice)
    }

    fn start_period(&mut self, number: usize) {
        self.periods.push(Period {
            number,
            stretches: Vec::new(),
        });
        self.periods
            .retain(|period| period.number.trailing_zeros() >= self.thinnings);
        if self.periods.len() > MAX_PERIODS {
            self.thinnings += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_hour_is_drawn_to_its_end_in_a_bounded_picture() {
        let samples = 36_000;
        let mut trails = Trails::default();
        for sample in 0..samples {
            trails.add_sample([Vec3::X * sample as f32].into_iter());
        }
        let drawn: Vec<&Vec3> = trails.stretches().flatten().collect();
        assert!(drawn.len() <= (MAX_PERIODS + 1) * SAMPLES_PER_PERIOD);
        assert!(drawn.last().unwrap().x > 0.97 * samples as f32);
    }
}
