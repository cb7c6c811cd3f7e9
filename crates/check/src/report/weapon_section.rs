//! The report's section on weapon balance: each weapon's share of the kills.

use std::cmp::Reverse;

use maud::{Markup, html};

use super::section::{Section, percent, share_bar, table};
use crate::match_statistics::{MatchStatistics, WeaponStatistics};

const HEADINGS: [&str; 5] = [
    "Cause of death",
    "Kills",
    "Share",
    "Mean range",
    "Self deaths",
];
/// A weapon with more than this share of the kills dominates the level.
const MAX_BALANCED_KILL_SHARE: f64 = 0.6;

struct WeaponRow<'a> {
    name: &'a str,
    totals: &'a WeaponStatistics,
    kill_share: f64,
}

impl WeaponRow<'_> {
    fn cells(&self) -> Markup {
        let totals = self.totals;
        html! {
            td { (self.name) }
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

pub(super) fn build(statistics: &MatchStatistics) -> Section {
    let rows = rows_deadliest_first(statistics);
    let leader = rows.first().filter(|row| row.totals.kills > 0);
    let verdict = match leader {
        Some(leader) => format!(
            "The {} leads, with {} of the kills.",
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

fn rows_deadliest_first(statistics: &MatchStatistics) -> Vec<WeaponRow<'_>> {
    let all_kills: u32 = statistics.weapons.values().map(|totals| totals.kills).sum();
    let mut rows = Vec::new();
    for (name, totals) in &statistics.weapons {
        let kill_share = f64::from(totals.kills) / f64::from(all_kills.max(1));
        rows.push(WeaponRow {
            name,
            totals,
            kill_share,
        });
    }
    rows.sort_by_key(|row| Reverse((row.totals.kills, row.totals.self_deaths)));
    rows
}
