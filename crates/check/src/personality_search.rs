//! Tuning a personality by an evolution strategy. Each generation tries variations in mirrored
//! pairs, both on the same map and seed, and moves towards the better of each pair.

use fragmind::native::BotSpec;
use fragmind_bot::Personality;
use fragmind_support::Random;
use rayon::prelude::*;

use crate::tournament::Tournament;

const PAIRS_PER_GENERATION: usize = 24;
/// The standard deviation of a variation, as a share of each gene's range.
const VARIATION_DEVIATION: f32 = 0.16;
const RANDOM_STREAM: u64 = 1;
/// Each side starts with this many frags, so that a match without any gives an even share.
const PRIOR_FRAGS: f32 = 0.5;

/// The steps shrink by the decay over the whole search, so that the last generations settle instead
/// of following noise.
const INITIAL_STEP_SIZE: f32 = 1.6;
const STEP_SIZE_DECAY: f32 = 0.8;
/// This keeps the step finite when the two of every pair did equally well.
const MIN_ADVANTAGE_SCALE: f32 = 1e-3;

/// A change to each gene, with the shares of the frags won when it was added and when subtracted.
struct MirroredTrial {
    variation: Vec<f32>,
    share_when_added: f32,
    share_when_subtracted: f32,
}

impl MirroredTrial {
    fn advantage(&self) -> f32 {
        self.share_when_added - self.share_when_subtracted
    }
}

/// Plays the matches of a search.
struct Evaluator<'a> {
    tournament: &'a Tournament<'a>,
    learner: BotSpec,
    opponents: &'a [BotSpec],
}

/// Returns a personality that is tuned for `learner` against `opponents`. Calls `on_generation`
/// with each generation's mean share of the frags.
pub fn search_personality(
    tournament: &Tournament<'_>,
    learner: BotSpec,
    opponents: &[BotSpec],
    generations: usize,
    on_generation: &dyn Fn(f32),
) -> &'static Personality {
    let evaluator = Evaluator {
        tournament,
        learner,
        opponents,
    };
    let mut genes = learner.personality.genes();
    let mut random = Random::new(tournament.seed, RANDOM_STREAM);
    for generation in 0..generations {
        let variations = draw_variations(genes.len(), &mut random);
        let first_match = generation * PAIRS_PER_GENERATION;
        let trials: Vec<MirroredTrial> = variations
            .into_par_iter()
            .enumerate()
            .map(|(pair, variation)| evaluator.try_both_ways(&genes, variation, first_match + pair))
            .collect();

        let decay = STEP_SIZE_DECAY * generation as f32 / generations as f32;
        step_towards_better(&mut genes, &trials, INITIAL_STEP_SIZE * (1.0 - decay));
        on_generation(mean_share(&trials));
    }
    learner.personality.with_genes(&genes)
}

fn draw_variations(gene_count: usize, random: &mut Random) -> Vec<Vec<f32>> {
    (0..PAIRS_PER_GENERATION)
        .map(|_| {
            (0..gene_count)
                .map(|_| random.normal() * VARIATION_DEVIATION)
                .collect()
        })
        .collect()
}

impl Evaluator<'_> {
    fn try_both_ways(
        &self,
        genes: &[f32],
        variation: Vec<f32>,
        match_number: usize,
    ) -> MirroredTrial {
        let added: Vec<f32> = genes
            .iter()
            .zip(&variation)
            .map(|(gene, change)| gene + change)
            .collect();
        let subtracted: Vec<f32> = genes
            .iter()
            .zip(&variation)
            .map(|(gene, change)| gene - change)
            .collect();
        MirroredTrial {
            variation,
            share_when_added: self.frag_share(&added, match_number),
            share_when_subtracted: self.frag_share(&subtracted, match_number),
        }
    }

    /// Plays one match with these genes. Each opponent is met on every map before the next one.
    fn frag_share(&self, genes: &[f32], match_number: usize) -> f32 {
        let candidate = self
            .learner
            .with_personality(self.learner.personality.with_genes(genes));
        let round = match_number / self.tournament.venues.len();
        let opponent = self.opponents[round % self.opponents.len()];
        let [frags_for, frags_against] = self
            .tournament
            .play_match([candidate, opponent], match_number);
        let won = frags_for as f32 + PRIOR_FRAGS;
        let lost = frags_against as f32 + PRIOR_FRAGS;
        won / (won + lost)
    }
}

/// Adds each variation to the genes, in proportion to its advantage.
fn step_towards_better(genes: &mut [f32], trials: &[MirroredTrial], step_size: f32) {
    let trial_count = trials.len() as f32;
    let mean_square = trials
        .iter()
        .map(|trial| trial.advantage().powi(2))
        .sum::<f32>()
        / trial_count;
    let advantage_scale = mean_square.sqrt().max(MIN_ADVANTAGE_SCALE);
    let step_per_trial = step_size / trial_count;
    for trial in trials {
        for (gene, change) in genes.iter_mut().zip(&trial.variation) {
            let step = step_per_trial * change * trial.advantage() / advantage_scale;
            *gene = (*gene + step).clamp(0.0, 1.0);
        }
    }
}

fn mean_share(trials: &[MirroredTrial]) -> f32 {
    let total: f32 = trials
        .iter()
        .flat_map(|trial| [trial.share_when_added, trial.share_when_subtracted])
        .sum();
    total / (2 * trials.len()) as f32
}
