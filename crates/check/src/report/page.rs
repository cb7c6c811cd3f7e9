//! The layout of the report's page: headline figures and verdicts first, and then the evidence.

use fragmind_arena::Arena;
use fragmind_support::files::seal;
use fragmind_team::HasEngine;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::section::Section;
use super::storey_plans::StoreyPlans;
use super::{
    heat_maps, lint_section, pickup_section, spawn_section, stuck_section, verdict_section,
    weapon_section,
};
use crate::match_statistics::MatchStatistics;
use crate::verdict::Verdict;

/// The page's title is the map's name and then this.
pub(crate) const TITLE_SUFFIX: &str = " · map report";
const SECONDS_PER_MINUTE: f64 = 60.0;
/// This keeps the kill rate finite for a match that has not begun.
const MIN_MINUTES: f64 = 1e-6;

impl MatchStatistics {
    /// Returns the map report, as one page of HTML that needs no other file.
    pub fn to_report_html(&self, arena: &Arena, verdict: &Verdict) -> String {
        let venue = arena.bots.engine().venue();
        let plans = StoreyPlans::new(venue);
        let sections = [
            verdict_section::build(verdict, &plans),
            pickup_section::build(self, venue, &plans, arena.state.time()),
            spawn_section::build(self, venue, &plans),
            weapon_section::build(self, &arena.state),
            stuck_section::build(self, venue, &plans),
            lint_section::build(venue, &plans),
        ];
        let page = html! {
            (DOCTYPE)
            html lang="en" data-sealed="" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    title { (venue.level.name) (TITLE_SUFFIX) }
                    style { (PreEscaped(include_str!("style.css"))) }
                }
                body {
                    (plans.definitions())
                    h1 { (venue.level.name) " " small { (venue.mode) " · " (venue.game.name) } }
                    (headline_figures(self, arena))
                    (verdict_list(&sections))
                    (heat_maps::render(self, &plans))
                    @for section in &sections {
                        h2 id=(section.title) { (section.title) }
                        .section { (section.body) }
                    }
                }
            }
        };
        seal::apply(&page.into_string())
    }
}

fn headline_figures(statistics: &MatchStatistics, arena: &Arena) -> Markup {
    let minutes = arena.state.time() / SECONDS_PER_MINUTE;
    let bot_count = arena.specs.iter().flatten().count();
    let kills: u32 = statistics.weapons.values().map(|weapon| weapon.kills).sum();
    let kills_per_minute = f64::from(kills) / minutes.max(MIN_MINUTES);

    // The sums of floats are folds from 0, since an empty `sum` is -0 and would be printed so.
    let lives: u32 = statistics.spawns.values().map(|spawn| spawn.lives).sum();
    let seconds_alive = statistics
        .spawns
        .values()
        .fold(0.0, |sum, spawn| sum + spawn.seconds_alive);
    let mean_life_seconds = seconds_alive / f64::from(lives.max(1));
    let stuck_seconds = arena
        .state
        .players
        .iter()
        .fold(0.0, |sum, player| sum + player.stats.stuck_seconds);

    html! {
        .figures {
            p { b { (format!("{minutes:.0}")) } "minutes played" }
            p { b { (bot_count) } "bots" }
            p { b { (format!("{kills_per_minute:.1}")) } "kills a minute" }
            p { b { (format!("{mean_life_seconds:.0} s")) } "mean life" }
            p { b { (format!("{stuck_seconds:.0} s")) } "stuck, in all" }
        }
    }
}

fn verdict_list(sections: &[Section]) -> Markup {
    html! {
        ul.verdicts {
            @for section in sections {
                li.worrying[section.is_worrying] {
                    a href={ "#" (section.title) } { (section.title) }
                    " "
                    (section.verdict)
                }
            }
        }
    }
}
