//! The report's sections. Each comes to a verdict, and backs it with a plan and a table.

use std::cmp::Reverse;

use fragmind::native::Vec3;
use fragmind_bot::Venue;
use maud::{Markup, html};

use super::heat::{Atlas, Pin};
use super::{Chronicle, SPAWN_KILL, SpawnRecord};
use crate::faults::place;
use crate::{Severity, faults, lint};

const GOOD: &str = "#5dd98a";
const DOUBTFUL: &str = "#ffc857";
const BAD: &str = "#ff6b6b";
const MOST_ROWS: usize = 200;
/// Fewer lives than this say nothing about a spawn point.
const ENOUGH_LIVES: u32 = 20;

pub(super) struct Section {
    pub title: &'static str,
    pub verdict: String,
    pub is_worrying: bool,
    pub body: Markup,
}

fn bar(share: f64) -> Markup {
    html! { span.bar { span style=(format!("width:{:.0}%", 100.0 * share.min(1.0))) {} } (format!("{:.0}%", 100.0 * share)) }
}

fn table(headings: &[&str], rows: impl Iterator<Item = Markup>) -> Markup {
    html! { table { tr { @for heading in headings { th { (heading) } } } @for row in rows.take(MOST_ROWS) { tr { (row) } } } }
}

fn badge(number: usize, colour: &str) -> Markup {
    html! { td { span.badge style={ "background:" (colour) } { (number + 1) } } }
}

impl Chronicle {
    pub(super) fn pickup_use(&self, venue: &Venue, atlas: &Atlas<'_>, seconds: f64) -> Section {
        let taken = |pickup: usize| self.pickups.get(&pickup).copied().unwrap_or(0);
        let problem = |pickup: usize| venue.nav.obstacle(pickup).filter(|_| taken(pickup) == 0);
        let colour = |pickup: usize| {
            if problem(pickup).is_some() {
                BAD
            } else if taken(pickup) == 0 {
                DOUBTFUL
            } else {
                GOOD
            }
        };
        let mut pickups = Vec::from_iter(
            (0..venue.level.pickups.len())
                .filter(|&pickup| venue.item_id(pickup).is_some() || problem(pickup).is_some()),
        );
        pickups
            .sort_by_key(|&pickup| (problem(pickup).is_none(), &venue.level.pickups[pickup].classname, taken(pickup)));
        let [unreachable, unused] =
            [BAD, DOUBTFUL].map(|wanted| pickups.iter().filter(|&&pickup| colour(pickup) == wanted).count());
        let pins = pickups.iter().enumerate().rev().map(|(number, &pickup)| {
            let own = &venue.level.pickups[pickup];
            Pin {
                at: own.origin,
                colour: colour(pickup),
                label: (number + 1).to_string(),
                title: own.classname.clone(),
            }
        });
        let row = |(number, &pickup): (usize, &usize)| {
            let (own, respawn) = (&venue.level.pickups[pickup], f64::from(venue.respawn_time(pickup)));
            html! {
                (badge(number, colour(pickup))) td { (own.classname) } td { (place(own.placed)) } td { (taken(pickup)) }
                td { @if let Some(problem) = problem(pickup) { "unreachable: " (problem) } @else { (bar(f64::from(taken(pickup)) / (1.0 + seconds / respawn.max(0.1)))) } }
            }
        };
        Section {
            title: "Pickups",
            verdict: format!(
                "{unreachable} of {} cannot be reached, and {unused} more were never taken.",
                pickups.len()
            ),
            is_worrying: unreachable > 0,
            body: html! { (atlas.pinned(pins)) (table(&["", "Item", "At", "Taken", "Of as often as it could be"], pickups.iter().enumerate().map(row))) },
        }
    }

    /// A spawn point is unfair if its lives bring a number of kills that chance does not explain.
    pub(super) fn spawn_fairness(&self, venue: &Venue, atlas: &Atlas<'_>) -> Section {
        let [kills, lives] =
            self.spawns.values().fold([0, 0], |[kills, lives], spawn| [kills + spawn.kills, lives + spawn.lives]);
        let usual = f64::from(kills) / f64::from(lives.max(1));
        let judge = |record: &SpawnRecord| {
            let lives = f64::from(record.lives);
            let (gap, noise) = (f64::from(record.kills) / lives - usual, 3.0 * (usual * (1.0 + usual) / lives).sqrt());
            match () {
                () if record.lives < ENOUGH_LIVES => ("too few lives to tell", "#aab4c4"),
                () if f64::from(record.cut_short) > 0.3 * lives => ("exposed", BAD),
                () if gap < -noise.max(0.25 * usual) => ("a poor start", BAD),
                () if gap > noise.max(0.25 * usual) => ("a head start", DOUBTFUL),
                () => ("fair", GOOD),
            }
        };
        let in_play = venue
            .level
            .spawns
            .iter()
            .enumerate()
            .filter(|(spawn, own)| self.spawns.contains_key(spawn) || (own.in_play && own.team.is_none()));
        let spawns = Vec::from_iter(
            in_play.map(|(spawn, own)| (own.origin, self.spawns.get(&spawn).copied().unwrap_or_default())),
        );
        let pins = spawns.iter().enumerate().map(|(number, (at, record))| Pin {
            at: *at,
            colour: judge(record).1,
            label: (number + 1).to_string(),
            title: judge(record).0.to_owned(),
        });
        let row = |(number, (at, record)): (usize, &(Vec3, SpawnRecord))| {
            let (lives, (verdict, colour)) = (f64::from(record.lives.max(1)), judge(record));
            html! {
                (badge(number, colour)) td { (place(*at)) } td { (record.lives) } td { (format!("{:.0} s", record.seconds / lives)) }
                td { (format!("{:.2}", f64::from(record.kills) / lives)) } td { (bar(f64::from(record.cut_short) / lives)) } td { (verdict) }
            }
        };
        let judged = spawns.iter().filter(|(_, record)| record.lives >= ENOUGH_LIVES);
        let unfair = judged.clone().filter(|(_, record)| judge(record).1 != GOOD).count();
        let headings = ["", "At", "Lives", "Mean life", "Kills a life", &format!("Dead within {SPAWN_KILL} s"), ""];
        Section {
            title: "Spawn points",
            verdict: match judged.count() {
                0 => "There were too few lives to judge them; play longer, as with --minutes 60.".to_owned(),
                judged => format!("{unfair} of the {judged} with enough lives to judge stand out as unfair."),
            },
            is_worrying: unfair > 0,
            body: html! { (atlas.pinned(pins)) (table(&headings, spawns.iter().enumerate().map(row))) },
        }
    }

    pub(super) fn weapon_balance(&self) -> Section {
        let mut weapons = Vec::from_iter(&self.weapons);
        weapons.sort_by_key(|(_, record)| Reverse((record.kills, record.self_deaths)));
        let kills = f64::from(weapons.iter().map(|(_, record)| record.kills).sum::<u32>().max(1));
        let rows = weapons.iter().map(|(name, record)| {
            html! {
                td { (name) } td { (record.kills) } td { (bar(f64::from(record.kills) / kills)) }
                td { @if record.kills > 0 { (format!("{:.0}", record.range / record.kills as f32)) } } td { (record.self_deaths) }
            }
        });
        let best = weapons
            .first()
            .map(|(name, record)| (name, f64::from(record.kills) / kills))
            .filter(|&(_, share)| share > 0.0);
        Section {
            title: "Weapons",
            verdict: best.map_or("Nobody killed anyone.".to_owned(), |(name, share)| {
                format!("The {name} leads, with {:.0}% of the kills.", 100.0 * share)
            }),
            is_worrying: best.is_some_and(|(_, share)| share > 0.6),
            body: table(&["Cause of death", "Kills", "Share", "Mean range", "Self deaths"], rows),
        }
    }

    pub(super) fn stalls(&self, atlas: &Atlas<'_>) -> Section {
        let mut places: Vec<(Vec3, u32)> = Vec::new();
        for (at, count) in self.stalls.spots() {
            match places.iter_mut().find(|(other, _)| other.distance(at) < 96.0) {
                Some((_, total)) => *total += count,
                None => places.push((at, count)),
            }
        }
        places.sort_by_key(|&(_, count)| Reverse(count));
        let pins = places.iter().enumerate().map(|(number, &(at, _))| Pin {
            at,
            colour: BAD,
            label: (number + 1).to_string(),
            title: place(at),
        });
        let rows = places
            .iter()
            .enumerate()
            .map(|(number, &(at, count))| html! { (badge(number, BAD)) td { (place(at)) } td { (count) } });
        let verdict = if places.is_empty() {
            "No bot got stuck.".to_owned()
        } else {
            format!("Places where a bot got no further for 2 seconds: {}.", places.len())
        };
        let body = html! { @if places.is_empty() { p { (verdict) } } @else { (atlas.pinned(pins)) (table(&["", "At", "Times"], rows)) } };
        Section { title: "Stuck", verdict, is_worrying: places.iter().any(|&(_, count)| count >= 3), body }
    }
}

impl Section {
    pub(super) fn lint(venue: &Venue, atlas: &Atlas<'_>) -> Self {
        let (findings, faults) = (lint(&venue.level.waypoints, Some(venue)).findings, faults(venue));
        let colour = |severity: Severity| [BAD, DOUBTFUL, "#8fd3ff"][severity as usize];
        let pins = findings.iter().enumerate().map(|(number, finding)| Pin {
            at: finding.position,
            colour: colour(finding.rule.severity),
            label: (number + 1).to_string(),
            title: finding.problem.clone(),
        });
        let rows = findings.iter().enumerate().map(|(number, finding)| {
            html! { (badge(number, colour(finding.rule.severity))) td { (finding.rule.name) } td { (finding.name) } td { (finding.problem) br; small { (finding.remedy) } } }
        });
        let count = findings.len() + faults.len();
        let verdict = if count == 0 {
            "Nothing is wrong with its entities, waypoints or script.".to_owned()
        } else {
            format!("Findings: {count}.")
        };
        let body = html! {
            @if count == 0 { p { (verdict) } }
            @if !findings.is_empty() { (atlas.pinned(pins)) (table(&["", "Kind", "Name", "Finding"], rows)) }
            @for fault in &faults { p { (fault) } }
        };
        Self {
            title: "Lint",
            verdict,
            is_worrying: !faults.is_empty() || findings.iter().any(|finding| finding.rule.severity != Severity::Note),
            body,
        }
    }
}
