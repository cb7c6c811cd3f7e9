//! The report's section on spawn points, which judges whether each gives a fair start.

use fragmind_bot::Venue;
use fragmind_world::Vec3;
use maud::{Markup, html};

use super::pins::Pin;
use super::section::{
    BAD_COLOUR, DOUBTFUL_COLOUR, GOOD_COLOUR, Section, badge_cell, place_cell, share_bar, table,
};
use super::storey_plans::StoreyPlans;
use crate::match_statistics::{MatchStatistics, SPAWN_KILL_SECONDS, SpawnStatistics};

/// Fewer lives than this say nothing about a spawn point.
const MIN_LIVES_TO_JUDGE: u32 = 20;
/// A spawn point is exposed if more than this share of its lives end in a spawn kill.
const MAX_SPAWN_KILL_SHARE: f64 = 0.3;
/// A spawn point's kills for each life are unfair if they differ from the level's mean both by this
/// many standard errors and by this share of the mean.
const MAX_STANDARD_ERRORS: f64 = 3.0;
const MAX_RELATIVE_DIFFERENCE: f64 = 0.25;
const UNKNOWN_COLOUR: &str = "#aab4c4";

/// The worst sorts first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fairness {
    Exposed,
    PoorStart,
    HeadStart,
    Fair,
    Unknown,
}

impl Fairness {
    /// Finds a spawn point unfair if its lives bring a number of kills that chance does not
    /// explain.
    fn judge(totals: &SpawnStatistics, mean_kills_per_life: f64) -> Self {
        if totals.lives < MIN_LIVES_TO_JUDGE {
            return Self::Unknown;
        }
        let lives = f64::from(totals.lives);
        if f64::from(totals.spawn_kills) > MAX_SPAWN_KILL_SHARE * lives {
            return Self::Exposed;
        }
        // This is the variance of a geometric distribution, which the kills of one life have.
        let variance = mean_kills_per_life * (1.0 + mean_kills_per_life);
        let standard_error = (variance / lives).sqrt();
        let tolerance = (MAX_STANDARD_ERRORS * standard_error)
            .max(MAX_RELATIVE_DIFFERENCE * mean_kills_per_life);
        let difference = f64::from(totals.kills) / lives - mean_kills_per_life;
        if difference < -tolerance {
            Self::PoorStart
        } else if difference > tolerance {
            Self::HeadStart
        } else {
            Self::Fair
        }
    }

    fn description(self) -> &'static str {
        match self {
            Self::Unknown => "too few lives to tell",
            Self::Exposed => "exposed",
            Self::PoorStart => "a poor start",
            Self::HeadStart => "a head start",
            Self::Fair => "fair",
        }
    }

    fn colour(self) -> &'static str {
        match self {
            Self::Unknown => UNKNOWN_COLOUR,
            Self::Exposed | Self::PoorStart => BAD_COLOUR,
            Self::HeadStart => DOUBTFUL_COLOUR,
            Self::Fair => GOOD_COLOUR,
        }
    }
}

struct SpawnRow {
    position: Vec3,
    totals: SpawnStatistics,
    fairness: Fairness,
}

impl SpawnRow {
    fn pin(&self, row_index: usize) -> Pin {
        Pin {
            position: self.position,
            colour: self.fairness.colour(),
            row_index,
            tooltip: self.fairness.description().to_owned(),
        }
    }

    fn cells(&self, row_index: usize, venue: &Venue) -> Markup {
        let totals = &self.totals;
        let lives = f64::from(totals.lives.max(1));
        html! {
            (badge_cell(row_index, self.fairness.colour()))
            (place_cell(self.position, venue))
            td { (totals.lives) }
            td { (format!("{:.0} s", totals.seconds_alive / lives)) }
            td { (format!("{:.2}", f64::from(totals.kills) / lives)) }
            td { (share_bar(f64::from(totals.spawn_kills) / lives)) }
            td { (self.fairness.description()) }
        }
    }
}

pub(super) fn build(
    statistics: &MatchStatistics,
    venue: &Venue,
    plans: &StoreyPlans<'_>,
) -> Section {
    let rows = judge_spawn_points(statistics, venue);
    let judged = rows
        .iter()
        .filter(|row| row.fairness != Fairness::Unknown)
        .count();
    let fair = rows
        .iter()
        .filter(|row| row.fairness == Fairness::Fair)
        .count();
    let unfair = judged - fair;
    let verdict = if judged == 0 {
        "There were too few lives to judge them; play longer, as with --minutes 60.".to_owned()
    } else {
        format!("{unfair} of the {judged} with enough lives to judge stand out as unfair.")
    };

    let spawn_kill_heading = format!("Dead within {SPAWN_KILL_SECONDS} s");
    let headings = [
        "",
        "At",
        "Lives",
        "Mean life",
        "Kills a life",
        &spawn_kill_heading,
        "",
    ];
    let pins = rows.iter().enumerate().map(|(index, row)| row.pin(index));
    let cells = rows
        .iter()
        .enumerate()
        .map(|(index, row)| row.cells(index, venue));
    Section {
        title: "Spawn points",
        verdict,
        is_worrying: unfair > 0,
        body: html! {
            (plans.with_pins(pins))
            (table(&headings, cells))
        },
    }
}

/// Returns a row for each spawn point that was used, or that any player could have used.
fn judge_spawn_points(statistics: &MatchStatistics, venue: &Venue) -> Vec<SpawnRow> {
    let kills: u32 = statistics.spawns.values().map(|totals| totals.kills).sum();
    let lives: u32 = statistics.spawns.values().map(|totals| totals.lives).sum();
    let mean_kills_per_life = f64::from(kills) / f64::from(lives.max(1));

    let mut rows = Vec::new();
    for (index, spawn) in venue.level.spawns.iter().enumerate() {
        let recorded = statistics.spawns.get(&index).copied();
        let is_open_to_all = spawn.in_play && spawn.team.is_none();
        if recorded.is_some() || is_open_to_all {
            let totals = recorded.unwrap_or_default();
            let fairness = Fairness::judge(&totals, mean_kills_per_life);
            rows.push(SpawnRow {
                position: spawn.origin,
                totals,
                fairness,
            });
        }
    }
    let spawn_kill_share =
        |row: &SpawnRow| f64::from(row.totals.spawn_kills) / f64::from(row.totals.lives.max(1));
    rows.sort_by(|a, b| spawn_kill_share(b).total_cmp(&spawn_kill_share(a)));
    rows.sort_by_key(|row| row.fairness);
    rows
}
