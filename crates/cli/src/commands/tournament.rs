//! `fragmind tournament`: rates brains, skills and personalities against each other.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, ensure};
use clap::{Args, value_parser};
use fragmind::native::BotSpec;
use fragmind_bot::{BrainKind, Personality};
use fragmind_check::{MatchResult, Rating, Tournament, Verdict, ratings, search_personality};
use fragmind_control::SkillChoice;
use fragmind_formats::DEFAULT_MAP;
use fragmind_support::Random;
use serde::Serialize;

use crate::choices;
use crate::options::{Setup, parse_minutes};
use crate::output_files::{self, Force, Output};
use crate::terminal::{self, progress_bar};

#[derive(Args)]
pub struct Options {
    /// Each brain enters at each skill
    #[arg(
        long,
        visible_alias = "brain",
        value_delimiter = ',',
        default_value = "tactician,omicron,grave,eliminator"
    )]
    #[arg(value_parser = choices::brains(), hide_possible_values = true)]
    brains: Vec<BrainKind>,
    /// easy, normal, hard, expert, auto, or 0 to 3
    #[arg(
        long,
        visible_alias = "skill",
        value_delimiter = ',',
        default_value = "expert"
    )]
    #[arg(value_parser = choices::skills(), hide_possible_values = true)]
    skills: Vec<SkillChoice>,
    /// The tactician enters with each of these: balanced, brawler, camper, joker or a .toml file
    #[arg(
        long,
        visible_alias = "personality",
        value_delimiter = ',',
        default_value = "balanced"
    )]
    personalities: Vec<&'static Personality>,
    /// The maps to play on
    #[arg(long, visible_alias = "map", value_delimiter = ',', default_value = DEFAULT_MAP)]
    maps: Vec<String>,
    /// Matches for each pair on each map
    #[arg(long, value_name = "N", default_value_t = 6, value_parser = value_parser!(u16).range(1..))]
    rounds: u16,
    /// The length of a match
    #[arg(long, value_name = "M", default_value_t = 10.0, value_parser = parse_minutes)]
    minutes: f64,
    /// Bots on each side, in a mode that has teams
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = value_parser!(u16).range(1..=64))]
    side: u16,
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[arg(long, value_name = "HZ", default_value_t = 40, value_parser = value_parser!(u32).range(20..=1000))]
    tick_rate: u32,
    /// First tune the first entrant's personality against the others, and write it to this file
    #[arg(long, value_name = "FILE.toml", value_parser = output_files::personality_path)]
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
    /// The best entrant comes first.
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
    /// This is the entrant's share of the frags against each other entrant, by name.
    shares: BTreeMap<String, f64>,
}

struct Entrant {
    name: String,
    spec: BotSpec,
}

pub fn run(options: &Options) -> Result<()> {
    let mut entrants = entrants(options);
    ensure!(
        entrants.len() >= 2,
        "a tournament needs two entrants; give more brains, skills or personalities"
    );
    let search_file = options
        .search
        .as_deref()
        .map(|path| Output::edited("--search", path, options.force));
    // A personality is of the output's own kind, so one may be tuned in place. It is not among the
    // inputs.
    let mut inputs = Vec::new();
    let mut venues = Vec::new();
    for name in &options.maps {
        let map = options.setup.load_map(name)?;
        inputs.extend(options.setup.inputs(&map));
        let venue = Arc::new(options.setup.build_venue(&map)?);
        terminal::warn_of_problems(&Verdict::of(&venue));
        venues.push(venue);
    }
    output_files::check(&search_file, &inputs)?;

    let tournament = Tournament {
        venues: &venues,
        match_seconds: options.minutes * 60.0,
        tick_rate: options.tick_rate,
        bots_per_side: options.side.into(),
        seed: options.seed,
    };
    if let Some(search_file) = search_file {
        let personality = tune_first_entrant(&tournament, &entrants, options.generations)?;
        search_file.save_keeping_backup(personality.to_toml())?;
        entrants[0].spec = entrants[0].spec.with_personality(personality);
    }

    let pairs = entrants.len() * (entrants.len() - 1) / 2;
    let matches = pairs * usize::from(options.rounds) * venues.len();
    let bar = progress_bar("Playing", matches as u64);
    let bouts = tournament.play(&specs(&entrants), options.rounds.into(), &|| bar.inc(1));
    bar.finish_and_clear();
    let summary = Summary {
        matches,
        ratings: rows(&entrants, &bouts),
    };
    terminal::report(options.setup.json, &summary, || table(&summary))
}

/// Each brain enters at each skill, and with each personality if it has one. Repeats are left out.
fn entrants(options: &Options) -> Vec<Entrant> {
    let mut random = Random::new(options.seed, 0);
    let mut entrants: Vec<Entrant> = Vec::new();
    for &brain in &options.brains {
        let personalities = if brain.has_personality() {
            &options.personalities[..]
        } else {
            &options.personalities[..1]
        };
        for &skill in &options.skills {
            for &personality in personalities {
                let name = if personalities.len() > 1 {
                    format!("{brain} {skill} {personality}")
                } else {
                    format!("{brain} {skill}")
                };
                if entrants.iter().all(|entrant| entrant.name != name) {
                    let spec = skill.spec(brain, &mut random).with_personality(personality);
                    entrants.push(Entrant { name, spec });
                }
            }
        }
    }
    entrants
}

fn specs(entrants: &[Entrant]) -> Vec<BotSpec> {
    entrants.iter().map(|entrant| entrant.spec).collect()
}

fn tune_first_entrant(
    tournament: &Tournament<'_>,
    entrants: &[Entrant],
    generations: usize,
) -> Result<&'static Personality> {
    let first = entrants[0].spec;
    ensure!(
        first.brain.has_personality(),
        "only the tactician has a personality to tune; name it first"
    );
    let bar = progress_bar("Searching", generations as u64);
    let personality = search_personality(
        tournament,
        first,
        &specs(&entrants[1..]),
        generations,
        &|share| {
            bar.set_message(format!("share {share:.2}"));
            bar.inc(1);
        },
    );
    bar.finish_and_clear();
    Ok(personality)
}

fn rows(entrants: &[Entrant], bouts: &[MatchResult]) -> Vec<Row> {
    let rated = ratings(entrants.len(), bouts).into_iter().enumerate();
    let mut rows: Vec<Row> = rated
        .map(|(index, rating)| row(entrants, index, &rating, bouts))
        .collect();
    rows.sort_by(|a, b| b.rating.total_cmp(&a.rating));
    rows
}

fn row(entrants: &[Entrant], index: usize, rating: &Rating, bouts: &[MatchResult]) -> Row {
    let entrant = &entrants[index];
    let mut row = Row {
        name: entrant.name.clone(),
        brain: entrant.spec.brain.name(),
        skill: entrant.spec.skill_name(),
        rating: rating.points.round(),
        low: rating.low.round(),
        high: rating.high.round(),
        frags: 0,
        deaths: 0,
        shares: BTreeMap::new(),
    };
    for opponent in (0..entrants.len()).filter(|&other| other != index) {
        let frags = frags_against(bouts, index, opponent);
        let deaths = frags_against(bouts, opponent, index);
        let thousandths = 1000.0 * f64::from(frags) / f64::from(frags + deaths).max(1.0);
        row.frags += frags;
        row.deaths += deaths;
        row.shares.insert(
            entrants[opponent].name.clone(),
            thousandths.round() / 1000.0,
        );
    }
    row
}

fn frags_against(bouts: &[MatchResult], entrant: usize, opponent: usize) -> u32 {
    let mut frags = 0;
    for bout in bouts {
        if bout.entrants == [entrant, opponent] {
            frags += bout.frags[0];
        } else if bout.entrants == [opponent, entrant] {
            frags += bout.frags[1];
        }
    }
    frags
}

fn table(Summary { matches, ratings }: &Summary) -> String {
    let width = ratings
        .iter()
        .map(|row| row.name.chars().count())
        .max()
        .unwrap_or(0);
    let places: String = (1..=ratings.len())
        .map(|place| format!("{place:>5}"))
        .collect();
    let mut table = format!("    {:width$}  Rating  95% interval  Frags{places}\n", "");
    for (
        place,
        Row {
            name,
            rating,
            low,
            high,
            frags,
            shares,
            ..
        },
    ) in (1..).zip(ratings)
    {
        table +=
            &format!("{place:>2}  {name:<width$}  {rating:>6}  {low:>4} to {high:<4} {frags:>6}");
        for opponent in ratings {
            table += &match shares.get(&opponent.name) {
                Some(share) => format!("{:>4.0}%", 100.0 * share),
                None => "    -".to_owned(),
            };
        }
        table += "\n";
    }
    let matches = terminal::counted(*matches, "match");
    table
        + &format!(
            "\n{matches}. The last columns are each entrant's share of the frags against the others."
        )
}
