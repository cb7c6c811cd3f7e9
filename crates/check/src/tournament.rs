//! Seeded duels between entrants, and ratings from their frags.

use std::sync::Arc;

use fragmind::native::{BotSpec, Team};
use fragmind_arena::Limits;
use fragmind_bot::Venue;
use fragmind_support::Random;
use rayon::prelude::*;

use crate::arena_at;

/// Tournaments that are drawn again from the matches played, for the confidence intervals.
const RESAMPLINGS: usize = 400;
const MEAN_RATING: f32 = 1500.0;

/// How matches are played.
pub struct Tournament<'a> {
    pub venues: &'a [Arc<Venue>],
    pub seconds: f64,
    pub tick_rate: u32,
    /// Bots for each entrant, in a mode that has teams.
    pub side: usize,
    pub seed: u64,
}

/// One match, between the entrants with these indices.
#[derive(Clone, Copy, Debug)]
pub struct Bout {
    pub entrants: [usize; 2],
    /// Each side's kills, and the other's deaths that are nobody's kill.
    pub frags: [u32; 2],
}

/// On Elo's scale: 400 points more is ten frags for each of the other's. The interval holds 95 times in 100.
#[derive(Clone, Copy, Debug)]
pub struct Rating {
    pub points: f32,
    pub interval: [f32; 2],
}

impl Tournament<'_> {
    /// The match with this number, which picks its map, its seed and who joins first.
    pub fn duel(&self, specs: [BotSpec; 2], number: usize) -> [u32; 2] {
        let venue = &self.venues[number % self.venues.len()];
        let (limits, swapped) = (Limits { score: None, seconds: Some(self.seconds) }, number / self.venues.len() % 2);
        let mut arena = arena_at(venue, limits, self.seed.wrapping_add(number as u64), self.tick_rate);
        for slot in 0..2 * if venue.mode.has_teams() { self.side } else { 1 } {
            arena.add_bot(specs[(slot % 2) ^ swapped], Some(Team::RED_AND_BLUE[slot % 2]), None);
        }
        while !arena.state.is_intermission() {
            arena.tick();
            arena.state.drain_events().for_each(drop);
        }
        let deaths = |side: usize| {
            arena.state.players.iter().skip(side ^ swapped).step_by(2).map(|player| player.tally.deaths).sum()
        };
        [deaths(1), deaths(0)]
    }

    /// Each pair plays `rounds` matches on each map. `tell` is called after each match.
    pub fn play(&self, entrants: &[BotSpec], rounds: usize, tell: &(dyn Fn() + Sync)) -> Vec<Bout> {
        let pairs =
            (0..entrants.len()).flat_map(|first| (first + 1..entrants.len()).map(move |second| [first, second]));
        let fixtures: Vec<_> =
            pairs.flat_map(|pair| (0..rounds * self.venues.len()).map(move |number| (pair, number))).collect();
        let play = |&(pair, number): &([usize; 2], usize)| Bout {
            entrants: pair,
            frags: self.duel(pair.map(|at| entrants[at]), number),
        };
        fixtures.par_iter().map(play).inspect(|_| tell()).collect()
    }
}

/// For each of `count` entrants. The bouts of a pair must lie together.
pub fn ratings(count: usize, bouts: &[Bout]) -> Vec<Rating> {
    let mut random = Random::new(0, 0);
    let mut redraw = || {
        let drawn =
            bouts.chunk_by(|a, b| a.entrants == b.entrants).flat_map(|pair| std::iter::repeat_n(pair, pair.len()));
        fit(count, drawn.map(|pair| pair[random.below(pair.len())]))
    };
    let samples: Vec<Vec<f32>> = (0..RESAMPLINGS).map(|_| redraw()).collect();
    let fitted = fit(count, bouts.iter().copied());
    let rating = |(entrant, &points): (usize, &f32)| {
        // A few matches may all have ended alike, and then drawing them again shows nothing of chance.
        let margin = least_margin(entrant, &fitted, bouts);
        let mut own: Vec<f32> = samples.iter().map(|sample| sample[entrant]).collect();
        own.sort_by(f32::total_cmp);
        Rating {
            points,
            interval: [
                own[RESAMPLINGS / 40].min(points - margin),
                own[RESAMPLINGS - 1 - RESAMPLINGS / 40].max(points + margin),
            ],
        }
    };
    fitted.iter().enumerate().map(rating).collect()
}

/// Half of an entrant's interval, if each frag were a throw of dice of its own.
fn least_margin(entrant: usize, points: &[f32], bouts: &[Bout]) -> f32 {
    let information = |&Bout { entrants: [first, second], frags }: &Bout| {
        let chance = 1.0 / (1.0 + 10_f32.powf((points[second] - points[first]) / 400.0));
        (frags[0] + frags[1]) as f32 * chance * (1.0 - chance)
    };
    let own: f32 = bouts.iter().filter(|bout| bout.entrants.contains(&entrant)).map(information).sum();
    // The mean is fixed, so the others take a share of any difference.
    let share = 1.0 - 1.0 / points.len() as f32;
    1.96 * 400.0 / std::f32::consts::LN_10 * share / (own + 0.25).sqrt()
}

/// The Bradley-Terry strengths that make the frags likeliest.
fn fit(count: usize, bouts: impl Iterator<Item = Bout>) -> Vec<f32> {
    // Half a frag each way keeps one who has never scored at a finite rating.
    let mut frags = vec![vec![0.5_f32; count]; count];
    for Bout { entrants: [first, second], frags: [won, lost] } in bouts {
        frags[first][second] += won as f32;
        frags[second][first] += lost as f32;
    }
    let mut strengths = vec![1.0_f32; count];
    for own in (0..count).cycle().take(200 * count).filter(|_| count > 1) {
        let others = (0..count).filter(|&other| other != own);
        let expected: f32 = others
            .clone()
            .map(|other| (frags[own][other] + frags[other][own]) / (strengths[own] + strengths[other]))
            .sum();
        strengths[own] = others.map(|other| frags[own][other]).sum::<f32>() / expected;
    }
    let mean = strengths.iter().map(|strength| strength.log10()).sum::<f32>() / count as f32;
    strengths.iter().map(|strength| MEAN_RATING + 400.0 * (strength.log10() - mean)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_frags_to_none_prove_nothing() {
        let [winner, loser] = ratings(2, &[Bout { entrants: [0, 1], frags: [1, 0] }; 2])[..] else { panic!() };
        assert!(winner.points > loser.points && winner.interval[0] < MEAN_RATING && loser.interval[1] > MEAN_RATING);
    }

    #[test]
    fn ten_frags_to_one_are_400_points_and_more_matches_narrow_the_interval() {
        let bouts =
            |count: u32| Vec::from_iter((0..count).map(|at| Bout { entrants: [0, 1], frags: [100, 5 + at % 2 * 10] }));
        let [few, many] = [4, 400].map(|count| ratings(2, &bouts(count)));
        assert!((many[0].points - many[1].points - 400.0).abs() < 1.0);
        let width = |rating: Rating| rating.interval[1] - rating.interval[0];
        assert!(
            width(few[0]) > 5.0 * width(many[0]) && (few[0].interval[0]..few[0].interval[1]).contains(&few[0].points)
        );
    }
}
