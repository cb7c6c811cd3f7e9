//! The report's section on weapon balance: each weapon's accuracy, and its share of the kills.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use fragmind_arena::Match;
use maud::{Markup, html};

use super::section::{Section, percent, share_bar, table};
use crate::match_statistics::{MatchStatistics, WeaponStatistics};

const HEADINGS: [&str; 8] = [
    "Cause of death",
    "Shots",
    "Hits",
    "Accuracy",
    "Kills",
    "Share",
    "Mean range",
    "Self deaths",
];
/// A weapon with more than this share of the kills dominates the level.
const MAX_BALANCED_KILL_SHARE: f64 = 0.6;

#[derive(Default)]
struct WeaponRow<'a> {
    name: &'a str,
    shots: u32,
    hits: u32,
    totals: WeaponStatistics,
    kill_share: f64,
}

impl WeaponRow<'_> {
    fn cells(&self) -> Markup {
        let totals = self.totals;
        html! {
            td { (self.name) }
            @if self.shots > 0 {
                td { (self.shots) }
                td { (self.hits) }
                td { (percent(f64::from(self.hits) / f64::from(self.shots))) }
            } @else {
                td colspan="3" {}
            }
            td { (totals.kills) }
            td { (share_bar(self.kill_share)) }
            td {
                @if totals.kills > 0 {
                    (format!("{:.0}", totals.total_kill_range / totals.kills as f32))
                }
            }
            td { (totals.self_deaths) }
        }
    }
}

pub(super) fn build(statistics: &MatchStatistics, state: &Match) -> Section {
    let rows = rows_deadliest_first(statistics, state);
    let leader = rows.first().filter(|row| row.totals.kills > 0);
    let verdict = match leader {
        Some(leader) => format!(
            "The deadliest weapon is {}, with {} of the kills.",
            leader.name,
            percent(leader.kill_share)
        ),
        None => "Nobody killed anyone.".to_owned(),
    };
    Section {
        title: "Weapons",
        verdict,
        is_worrying: leader.is_some_and(|leader| leader.kill_share > MAX_BALANCED_KILL_SHARE),
        body: table(&HEADINGS, rows.iter().map(WeaponRow::cells)),
    }
}

fn rows_deadliest_first<'a>(
    statistics: &'a MatchStatistics,
    state: &'a Match,
) -> Vec<WeaponRow<'a>> {
    let all_kills: u32 = statistics.weapons.values().map(|totals| totals.kills).sum();
    let mut rows: BTreeMap<&str, WeaponRow<'_>> = BTreeMap::new();
    for (name, &totals) in &statistics.weapons {
        let row = WeaponRow {
            name,
            totals,
            kill_share: f64::from(totals.kills) / f64::from(all_kills.max(1)),
            ..WeaponRow::default()
        };
        rows.insert(name, row);
    }
    for (&weapon, stats) in state.players.iter().flat_map(|player| &player.weapon_stats) {
        let name = state.playfield().game.weapons[weapon].name.as_str();
        let row = rows.entry(name).or_default();
        row.name = name;
        row.shots += stats.shots;
        row.hits += stats.hits;
    }
    let mut rows: Vec<WeaponRow<'_>> = rows.into_values().collect();
    rows.sort_by_key(|row| Reverse((row.totals.kills, row.totals.self_deaths)));
    rows
}
