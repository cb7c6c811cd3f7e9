//! The parts of one map's report, from which a page of one map or of two is laid out.

use fragmind_arena::Arena;
use fragmind_bot::Venue;
use fragmind_team::HasEngine;
use maud::{Markup, html};

use super::section::Section;
use super::storey_plans::StoreyPlans;
use super::{
    heat_maps, lint_section, pickup_section, place_section, side_section, spawn_section,
    stuck_section, verdict_section, weapon_section,
};
use crate::match_statistics::MatchStatistics;
use crate::verdict::Verdict;

const MAX_PROBLEMS_IN_SUMMARY: usize = 3;
const SECONDS_PER_MINUTE: f64 = 60.0;
/// This keeps the kill rate finite for a match that has not begun.
const MIN_MINUTES: f64 = 1e-6;

/// A match that has ended, and what it has shown.
#[derive(Clone, Copy)]
pub struct PlayedMatch<'a> {
    pub arena: &'a Arena,
    pub statistics: &'a MatchStatistics,
    pub verdict: &'a Verdict,
}

impl<'a> PlayedMatch<'a> {
    pub(super) fn venue(self) -> &'a Venue {
        self.arena.bots.engine().venue()
    }
}

/// One of the numbers at the top of the page.
pub(super) struct Metric {
    pub name: &'static str,
    pub value: f64,
    pub decimals: usize,
}

pub(super) struct MapReport<'a> {
    pub played: PlayedMatch<'a>,
    pub plans: StoreyPlans<'a>,
    pub sections: Vec<Section>,
}

impl<'a> MapReport<'a> {
    pub fn new(played: PlayedMatch<'a>, plans: StoreyPlans<'a>) -> Self {
        let PlayedMatch {
            arena,
            statistics,
            verdict,
        } = played;
        let venue = played.venue();
        let mut sections = vec![
            verdict_section::build(verdict, &plans),
            place_section::build(statistics, venue, &plans),
        ];
        sections.extend(side_section::build(
            &statistics.sides,
            &arena.state,
            venue,
            &plans,
        ));
        if !venue.level.pickups.is_empty() {
            sections.push(pickup_section::build(
                statistics,
                venue,
                &plans,
                arena.state.time(),
            ));
        }
        sections.extend([
            spawn_section::build(statistics, venue, &plans),
            weapon_section::build(statistics, &arena.state),
            stuck_section::build(statistics, venue, &plans),
            lint_section::build(venue, &plans),
        ]);
        Self {
            played,
            plans,
            sections,
        }
    }

    /// Returns the verdict, and one line from each section.
    pub fn summary(&self) -> Markup {
        let verdict = self.played.verdict;
        html! {
            p.banner.worrying[!verdict.playable] { (verdict.headline()) }
            ul.verdicts {
                @for problem in verdict.problems.iter().take(MAX_PROBLEMS_IN_SUMMARY) {
                    li.worrying { a href="#Verdict" { "Problem" } " " (problem.message) }
                }
                @for section in self.sections.iter().skip(1) {
                    li.worrying[section.is_worrying] {
                        a href={ "#" (section.title) } { (section.title) }
                        " "
                        (section.verdict)
                    }
                }
            }
        }
    }

    pub fn heat_maps(&self) -> Markup {
        heat_maps::render(self.played.statistics, &self.plans)
    }

    pub fn metrics(&self) -> [Metric; 7] {
        let PlayedMatch {
            arena, statistics, ..
        } = self.played;
        let minutes = arena.state.time() / SECONDS_PER_MINUTE;
        let bot_count = arena.specs.iter().flatten().count();
        let kills: u32 = statistics.weapons.values().map(|weapon| weapon.kills).sum();
        let lives: u32 = statistics.spawns.values().map(|spawn| spawn.lives).sum();
        // The sums of floats are folds from 0, since an empty `sum` is -0 and would be printed so.
        let spawns = statistics.spawns.values();
        let seconds_alive = spawns.fold(0.0, |sum, spawn| sum + spawn.seconds_alive);
        let players = arena.state.players.iter();
        let stuck_seconds = players.fold(0.0, |sum, player| sum + player.stats.stuck_seconds);

        let venue = self.played.venue();
        let unreachable = venue.counted_pickups().filter(|&pickup| {
            !statistics.pickup_counts.contains_key(&pickup)
                && venue.why_unreachable(pickup).is_some()
        });

        let metric = |name, value, decimals| Metric {
            name,
            value,
            decimals,
        };
        [
            metric("minutes played", minutes, 0),
            metric("bots", bot_count as f64, 0),
            metric("problems", self.played.verdict.problems.len() as f64, 0),
            metric("unreachable pickups", unreachable.count() as f64, 0),
            metric(
                "kills a minute",
                f64::from(kills) / minutes.max(MIN_MINUTES),
                1,
            ),
            metric(
                "seconds in a mean life",
                seconds_alive / f64::from(lives.max(1)),
                1,
            ),
            metric("seconds stuck, in all", f64::from(stuck_seconds), 0),
        ]
    }
}
