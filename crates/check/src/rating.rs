//! Elo ratings from a tournament's frags, with confidence intervals.

use fragmind_support::Random;

use crate::tournament::MatchResult;

const MEAN_RATING: f32 = 1500.0;
/// This many points more means ten frags for each of the other's.
const POINTS_PER_TENFOLD: f32 = 400.0;

const FIT_ITERATIONS: usize = 200;
/// Each pair starts with this many frags each way, which keeps an entrant who has never scored at a
/// finite rating.
const PRIOR_FRAGS: f32 = 0.5;
/// This much information is assumed before any match, which keeps the interval finite.
const PRIOR_INFORMATION: f32 = 0.25;

/// The intervals come from this many tournaments that are drawn again from the matches played.
const BOOTSTRAP_SAMPLES: usize = 400;
/// A 95% interval leaves out this many samples at each end, or spans this many standard errors.
const TAIL_SAMPLES: usize = BOOTSTRAP_SAMPLES / 40;
const STANDARD_ERRORS: f32 = 1.96;

/// A rating on Elo's scale, where 400 points more means ten frags for each of the other's.
#[derive(Clone, Copy, Debug)]
pub struct Rating {
    pub points: f32,
    /// The lower end of the 95% confidence interval.
    pub low: f32,
    /// The upper end of that interval.
    pub high: f32,
}

/// Returns the rating of each entrant. The results of one pair of entrants must lie together.
pub fn ratings(entrant_count: usize, results: &[MatchResult]) -> Vec<Rating> {
    let mut random = Random::new(0, 0);
    let mut bootstrap_fits = Vec::with_capacity(BOOTSTRAP_SAMPLES);
    for _ in 0..BOOTSTRAP_SAMPLES {
        let resampled = resample(results, &mut random);
        bootstrap_fits.push(fit_points(entrant_count, &resampled));
    }
    let fitted = fit_points(entrant_count, results);

    let mut ratings = Vec::new();
    for (entrant, &points) in fitted.iter().enumerate() {
        let mut samples: Vec<f32> = bootstrap_fits.iter().map(|fit| fit[entrant]).collect();
        samples.sort_by(f32::total_cmp);
        // If a few matches have all ended alike, resampling them gives too narrow an interval.
        let margin = min_margin(entrant, &fitted, results);
        let low = samples[TAIL_SAMPLES].min(points - margin);
        let high = samples[BOOTSTRAP_SAMPLES - 1 - TAIL_SAMPLES].max(points + margin);
        ratings.push(Rating { points, low, high });
    }
    ratings
}

/// Draws for each pair, with replacement, as many of its results as it has.
fn resample(results: &[MatchResult], random: &mut Random) -> Vec<MatchResult> {
    let mut resampled = Vec::with_capacity(results.len());
    for pair_results in results.chunk_by(|a, b| a.entrants == b.entrants) {
        for _ in 0..pair_results.len() {
            resampled.push(pair_results[random.below(pair_results.len())]);
        }
    }
    resampled
}

/// Returns half of the interval that an entrant would have if each frag were an independent trial.
fn min_margin(entrant: usize, points: &[f32], results: &[MatchResult]) -> f32 {
    let information: f32 = results
        .iter()
        .filter(|result| result.entrants.contains(&entrant))
        .map(|result| fisher_information(result, points))
        .sum();
    // The mean is fixed, so the others take a share of any difference.
    let entrant_share = 1.0 - 1.0 / points.len() as f32;
    let margin_of_one_unit = STANDARD_ERRORS * POINTS_PER_TENFOLD / std::f32::consts::LN_10;
    margin_of_one_unit * entrant_share / (information + PRIOR_INFORMATION).sqrt()
}

fn fisher_information(result: &MatchResult, points: &[f32]) -> f32 {
    let [first, second] = result.entrants;
    let odds_against_first = 10_f32.powf((points[second] - points[first]) / POINTS_PER_TENFOLD);
    let chance = 1.0 / (1.0 + odds_against_first);
    let frag_count: u32 = result.frags.iter().sum();
    frag_count as f32 * chance * (1.0 - chance)
}

/// Returns the ratings under which the frags are likeliest in the Bradley-Terry model.
fn fit_points(entrant_count: usize, results: &[MatchResult]) -> Vec<f32> {
    let strengths = fit_strengths(&frag_table(entrant_count, results));
    let mean_logarithm = strengths
        .iter()
        .map(|strength| strength.log10())
        .sum::<f32>()
        / entrant_count as f32;
    strengths
        .iter()
        .map(|strength| MEAN_RATING + POINTS_PER_TENFOLD * (strength.log10() - mean_logarithm))
        .collect()
}

/// Returns the frags that each entrant, by row, has scored against each other, by column.
fn frag_table(entrant_count: usize, results: &[MatchResult]) -> Vec<Vec<f32>> {
    let mut table = vec![vec![PRIOR_FRAGS; entrant_count]; entrant_count];
    for result in results {
        let [first, second] = result.entrants;
        let [first_frags, second_frags] = result.frags;
        table[first][second] += first_frags as f32;
        table[second][first] += second_frags as f32;
    }
    table
}

fn fit_strengths(frags: &[Vec<f32>]) -> Vec<f32> {
    let entrant_count = frags.len();
    let mut strengths = vec![1.0_f32; entrant_count];
    if entrant_count < 2 {
        return strengths;
    }
    for _ in 0..FIT_ITERATIONS {
        for entrant in 0..entrant_count {
            let mut frags_scored = 0.0;
            let mut frags_expected_per_strength = 0.0;
            for opponent in (0..entrant_count).filter(|&opponent| opponent != entrant) {
                let frags_between = frags[entrant][opponent] + frags[opponent][entrant];
                frags_scored += frags[entrant][opponent];
                frags_expected_per_strength +=
                    frags_between / (strengths[entrant] + strengths[opponent]);
            }
            strengths[entrant] = frags_scored / frags_expected_per_strength;
        }
    }
    strengths
}

#[cfg(test)]
mod tests {
    use super::*;

    fn result(frags: [u32; 2]) -> MatchResult {
        MatchResult {
            entrants: [0, 1],
            frags,
        }
    }

    fn interval_width(rating: Rating) -> f32 {
        rating.high - rating.low
    }

    #[test]
    fn two_frags_to_none_prove_nothing() {
        let [winner, loser] = ratings(2, &[result([1, 0]); 2])[..] else {
            panic!("two ratings were expected")
        };
        assert!(winner.points > loser.points);
        assert!(winner.low < MEAN_RATING);
        assert!(loser.high > MEAN_RATING);
    }

    #[test]
    fn ten_frags_to_one_are_400_points_and_more_matches_narrow_the_interval() {
        let two_matches = [result([100, 5]), result([100, 15])];
        let after_few = ratings(2, &two_matches.repeat(2));
        let after_many = ratings(2, &two_matches.repeat(200));
        assert!((after_many[0].points - after_many[1].points - 400.0).abs() < 1.0);
        assert!(interval_width(after_few[0]) > 5.0 * interval_width(after_many[0]));
        let Rating { points, low, high } = after_few[0];
        assert!((low..high).contains(&points));
    }
}
