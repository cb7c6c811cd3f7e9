use std::fmt::Write;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, ensure};
use clap::{Args, value_parser};
use fragmind::native::BotSpec;
use fragmind_bot::{BrainKind, Personality};
use fragmind_check::{Bout, Tournament, ratings, search};
use fragmind_control::SkillChoice;
use fragmind_formats::DEFAULT_MAP;
use fragmind_support::Random;
use serde::Serialize;

use crate::choices;
use crate::output::{self, progress_bar};
use crate::outputs::{self, Force, Output};
use crate::setup::Setup;

#[derive(Args)]
pub struct Options {
    /// Each brain enters at each skill
    #[arg(long, visible_alias = "brain", value_delimiter = ',', default_value = "tactician,omicron,grave,eliminator")]
    #[arg(value_parser = choices::brains(), hide_possible_values = true)]
    brains: Vec<BrainKind>,
    /// easy, normal, hard, expert, auto, or 0 to 3
    #[arg(long, visible_alias = "skill", value_delimiter = ',', default_value = "expert")]
    #[arg(value_parser = choices::skills(), hide_possible_values = true)]
    skills: Vec<SkillChoice>,
    /// The tactician enters with each of these: balanced, brawler, camper, joker or a .toml file
    #[arg(long, visible_alias = "personality", value_delimiter = ',', default_value = "balanced")]
    personalities: Vec<&'static Personality>,
    /// The maps to play on
    #[arg(long, visible_alias = "map", value_delimiter = ',', default_value = DEFAULT_MAP)]
    maps: Vec<String>,
    /// Matches for each pair on each map
    #[arg(long, value_name = "N", default_value_t = 6, value_parser = value_parser!(u16).range(1..))]
    rounds: u16,
    /// The length of a match
    #[arg(long, value_name = "M", default_value_t = 10.0, value_parser = crate::play::minutes)]
    minutes: f64,
    /// Bots on each side, in a mode that has teams
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = value_parser!(u16).range(1..=64))]
    side: u16,
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[arg(long, value_name = "HZ", default_value_t = 40, value_parser = value_parser!(u32).range(20..=1000))]
    tick_rate: u32,
    /// First tune the first entrant's personality against the others, and write it to this file
    #[arg(long, value_name = "FILE.toml", value_parser = outputs::personality_path)]
    search: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    /// How long a search goes on; each generation is 48 matches
    #[arg(long, value_name = "N", default_value_t = 40, requires = "search")]
    generations: usize,
    #[command(flatten)]
    setup: Setup,
}

#[derive(Serialize)]
struct Summary {
    matches: usize,
    /// Best first.
    ratings: Vec<Row>,
}

#[derive(Serialize)]
struct Row {
    name: String,
    brain: &'static str,
    skill: String,
    rating: f32,
    low: f32,
    high: f32,
    frags: u32,
    deaths: u32,
    /// Its share of the frags against each other entrant, by name.
    shares: serde_json::Map<String, serde_json::Value>,
}

impl Options {
    fn entrants(&self) -> Vec<(String, BotSpec)> {
        let (mut entrants, mut random) = (Vec::<(String, BotSpec)>::new(), Random::new(self.seed, 0));
        for (&brain, &skill) in self.brains.iter().flat_map(|brain| self.skills.iter().map(move |skill| (brain, skill)))
        {
            let has_several = brain.has_personality() && self.personalities.len() > 1;
            for &personality in &self.personalities[..if has_several { self.personalities.len() } else { 1 }] {
                let name =
                    format!("{brain} {skill}{}", if has_several { format!(" {personality}") } else { String::new() });
                if entrants.iter().all(|(other, _)| *other != name) {
                    entrants.push((name, skill.spec(brain, &mut random).with_personality(personality)));
                }
            }
        }
        entrants
    }
}

pub fn run(options: &Options) -> Result<()> {
    let (names, mut specs): (Vec<String>, Vec<BotSpec>) = options.entrants().into_iter().unzip();
    ensure!(specs.len() >= 2, "a tournament needs two entrants; give more brains, skills or personalities");
    let search_file = options.search.as_deref().map(|path| Output::edited("--search", path, options.force));
    // A personality is of the output's own kind, so one may be tuned in place. It is not among the inputs.
    let mut inputs = Vec::new();
    let mut venues = Vec::new();
    for name in &options.maps {
        let map = options.setup.map(name)?;
        inputs.extend(options.setup.inputs(&map));
        venues.push(Arc::new(options.setup.venue_of(&map)?));
    }
    outputs::check(&search_file, &inputs)?;
    let tournament = Tournament {
        venues: &venues,
        seconds: options.minutes * 60.0,
        tick_rate: options.tick_rate,
        side: options.side.into(),
        seed: options.seed,
    };
    if let Some(search_file) = search_file {
        ensure!(specs[0].brain.has_personality(), "only the tactician has a personality to tune; name it first");
        let bar = progress_bar("Searching", options.generations as u64);
        let found = search(&tournament, specs[0], &specs[1..], options.generations, &|share| {
            bar.set_message(format!("share {share:.2}"));
            bar.inc(1);
        });
        bar.finish_and_clear();
        search_file.save_checked(found.to_toml())?;
        specs[0] = specs[0].with_personality(found);
    }
    let matches = specs.len() * (specs.len() - 1) / 2 * usize::from(options.rounds) * venues.len();
    let bar = progress_bar("Playing", matches as u64);
    let bouts = tournament.play(&specs, options.rounds.into(), &|| bar.inc(1));
    bar.finish_and_clear();
    let summary = Summary { matches, ratings: rows(&names, &specs, &bouts) };
    output::report(options.setup.json, &summary, || table(&summary))
}

fn rows(names: &[String], specs: &[BotSpec], bouts: &[Bout]) -> Vec<Row> {
    let frags = |own: usize, other: usize| -> u32 {
        bouts
            .iter()
            .map(|bout| {
                if bout.entrants == [own, other] {
                    bout.frags[0]
                } else if bout.entrants == [other, own] {
                    bout.frags[1]
                } else {
                    0
                }
            })
            .sum()
    };
    let row = |(own, rating): (usize, fragmind_check::Rating)| {
        let others = (0..names.len()).filter(|&other| other != own);
        let share = |other: usize| {
            (1000.0 * f64::from(frags(own, other)) / f64::from(frags(own, other) + frags(other, own)).max(1.0)).round()
                / 1000.0
        };
        Row {
            name: names[own].clone(),
            brain: specs[own].brain.name(),
            skill: specs[own].skill_name(),
            rating: rating.points.round(),
            low: rating.interval[0].round(),
            high: rating.interval[1].round(),
            frags: others.clone().map(|other| frags(own, other)).sum(),
            deaths: others.clone().map(|other| frags(other, own)).sum(),
            shares: others.map(|other| (names[other].clone(), share(other).into())).collect(),
        }
    };
    let mut rows: Vec<Row> = ratings(names.len(), bouts).into_iter().enumerate().map(row).collect();
    rows.sort_by(|a, b| b.rating.total_cmp(&a.rating));
    rows
}

fn table(Summary { matches, ratings }: &Summary) -> String {
    let width = ratings.iter().map(|row| row.name.chars().count()).max().unwrap_or(0);
    let places: String = (1..=ratings.len()).map(|place| format!("{place:>5}")).collect();
    let mut table = format!("    {:width$}  Rating  95% interval  Frags{places}\n", "");
    for (place, Row { name, rating, low, high, frags, shares, .. }) in (1..).zip(ratings) {
        let against = |other: &Row| {
            shares
                .get(&other.name)
                .and_then(|share| share.as_f64())
                .map_or("    -".to_owned(), |share| format!("{:>4.0}%", 100.0 * share))
        };
        let _ = writeln!(
            table,
            "{place:>2}  {name:<width$}  {rating:>6}  {low:>4} to {high:<4} {frags:>6}{}",
            ratings.iter().map(against).collect::<String>()
        );
    }
    table
        + &format!(
            "\n{}. The last columns are each entrant's share of the frags against the others.",
            output::counted(*matches, "match").replace("matchs", "matches")
        )
}
