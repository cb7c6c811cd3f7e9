//! Seeded matches between every pair of entrants.

use std::sync::Arc;

use fragmind::native::{BotSpec, Team};
use fragmind_arena::{Arena, Limits};
use fragmind_bot::Venue;
use rayon::prelude::*;

use crate::empty_arena::empty_arena;

const SIDE_COUNT: usize = 2;

/// The maps and settings with which a tournament's matches are played.
pub struct Tournament<'a> {
    pub venues: &'a [Arc<Venue>],
    /// The length of each match.
    pub match_seconds: f64,
    pub tick_rate: u32,
    /// The number of bots that each entrant has in a mode with teams.
    pub bots_per_side: usize,
    pub seed: u64,
}

/// The result of one match. Both arrays have one element for each side.
#[derive(Clone, Copy, Debug)]
pub struct MatchResult {
    /// The index of each side's entrant.
    pub entrants: [usize; SIDE_COUNT],
    /// Each side's kills, plus those deaths of the other side that are nobody's kill.
    pub frags: [u32; SIDE_COUNT],
}

/// A match that is still to be played.
struct ScheduledMatch {
    entrants: [usize; SIDE_COUNT],
    number: usize,
}

impl Tournament<'_> {
    /// Lets each pair of entrants play `rounds` matches on each map. Calls `on_progress` after each
    /// match. The results of a pair lie together.
    pub fn play(
        &self,
        entrants: &[BotSpec],
        rounds: usize,
        on_progress: &(dyn Fn() + Sync),
    ) -> Vec<MatchResult> {
        self.schedule(entrants.len(), rounds)
            .into_par_iter()
            .map(|scheduled| {
                let specs = scheduled.entrants.map(|index| entrants[index]);
                let frags = self.play_match(specs, scheduled.number);
                on_progress();
                MatchResult {
                    entrants: scheduled.entrants,
                    frags,
                }
            })
            .collect()
    }

    fn schedule(&self, entrant_count: usize, rounds: usize) -> Vec<ScheduledMatch> {
        let mut schedule = Vec::new();
        for first in 0..entrant_count {
            for second in first + 1..entrant_count {
                for number in 0..rounds * self.venues.len() {
                    schedule.push(ScheduledMatch {
                        entrants: [first, second],
                        number,
                    });
                }
            }
        }
        schedule
    }

    /// Plays one match and returns each side's frags. Its number picks the map, the seed and which
    /// side joins first.
    pub(crate) fn play_match(
        &self,
        specs: [BotSpec; SIDE_COUNT],
        number: usize,
    ) -> [u32; SIDE_COUNT] {
        let venue = &self.venues[number % self.venues.len()];
        let round = number / self.venues.len();
        let is_swapped = round % 2 == 1;
        let mut joining_order = specs;
        if is_swapped {
            joining_order.reverse();
        }

        let limits = Limits {
            score: None,
            seconds: Some(self.match_seconds),
        };
        let seed = self.seed.wrapping_add(number as u64);
        let mut arena = empty_arena(venue, limits, seed, self.tick_rate);
        let bots_per_side = if venue.mode.has_teams() {
            self.bots_per_side
        } else {
            1
        };
        for _ in 0..bots_per_side {
            for (spec, team) in joining_order.into_iter().zip(Team::RED_AND_BLUE) {
                arena.add_bot(spec, Some(team), None);
            }
        }
        while !arena.state.is_intermission() {
            arena.tick();
            arena.state.drain_events().for_each(drop);
        }

        // A side's frags are the other side's deaths.
        let mut frags = [deaths_of_side(&arena, 1), deaths_of_side(&arena, 0)];
        if is_swapped {
            frags.reverse();
        }
        frags
    }
}

/// Adds up the deaths of the side whose first bot has this slot. The sides joined in turns.
fn deaths_of_side(arena: &Arena, first_slot: usize) -> u32 {
    arena
        .state
        .players
        .iter()
        .skip(first_slot)
        .step_by(SIDE_COUNT)
        .map(|player| player.stats.deaths)
        .sum()
}
