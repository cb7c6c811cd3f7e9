//! Tuning a personality by an evolution strategy: each generation tries variations in mirrored pairs, on the same maps
//! and seeds, and moves towards the better of each pair.

use fragmind::native::BotSpec;
use fragmind_bot::Personality;
use fragmind_support::Random;
use rayon::prelude::*;

use crate::Tournament;

const PAIRS: usize = 24;
/// Of a variation, as a share of each figure's range.
const SPREAD: f32 = 0.16;

/// Returns the personality for `pupil`. `tell` gets each generation's mean share of the frags.
pub fn search(
    tournament: &Tournament<'_>,
    pupil: BotSpec,
    opponents: &[BotSpec],
    generations: usize,
    tell: &dyn Fn(f32),
) -> &'static Personality {
    let (mut genes, mut random) = (pupil.personality.genes(), Random::new(tournament.seed, 1));
    for generation in 0..generations {
        let variations: Vec<Vec<f32>> =
            (0..PAIRS).map(|_| genes.iter().map(|_| random.bell() * SPREAD).collect()).collect();
        let trial = |(pair, variation): (usize, &Vec<f32>)| {
            [1.0, -1.0].map(|sign| {
                let varied: Vec<f32> = genes.iter().zip(variation).map(|(gene, change)| gene + sign * change).collect();
                let (spec, number) =
                    (pupil.with_personality(pupil.personality.with_genes(&varied)), generation * PAIRS + pair);
                let [won, lost] = tournament
                    .duel([spec, opponents[number / tournament.venues.len() % opponents.len()]], number)
                    .map(|frags| frags as f32 + 0.5);
                won / (won + lost)
            })
        };
        let shares: Vec<[f32; 2]> = variations.par_iter().enumerate().map(trial).collect();
        let scale =
            (shares.iter().map(|[plus, minus]| (plus - minus).powi(2)).sum::<f32>() / PAIRS as f32).sqrt().max(1e-3);
        // The steps shrink, so that the last generations settle in place of following noise.
        let pace = 1.6 * (1.0 - 0.8 * generation as f32 / generations as f32) / PAIRS as f32;
        for (variation, [plus, minus]) in variations.iter().zip(&shares) {
            genes
                .iter_mut()
                .zip(variation)
                .for_each(|(gene, change)| *gene = (*gene + pace * change * (plus - minus) / scale).clamp(0.0, 1.0));
        }
        tell(shares.as_flattened().iter().sum::<f32>() / (2 * PAIRS) as f32);
    }
    pupil.personality.with_genes(&genes)
}
