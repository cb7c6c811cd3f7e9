//! The options of a match, which `play`, `view` and `report` share.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, ensure};
use clap::{Args, value_parser};
use fragmind::native::{Mode, Team};
use fragmind_arena::{Arena, Limits, modes};
use fragmind_bot::{BrainKind, Venue};
use fragmind_check::Verdict;
use fragmind_control::{Console, Settings};
use fragmind_formats::{DEFAULT_MAP, Map};

use super::lineup::Lineup;
use super::setup::Setup;
use crate::scoreboard::Scoreboard;
use crate::terminal;
use crate::usage_error::UsageError;

const DEFAULT_BOT_COUNT: usize = 6;
const MAX_MINUTES: f64 = 1e6;

#[derive(Args)]
#[group(id = "match")]
pub struct MatchOptions {
    /// A map file, a built-in map, or the name of a map in the games' folders
    #[arg(default_value = DEFAULT_MAP)]
    pub map: String,
    /// How many bots play, besides any that the map brings [default: 6; none in training]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(0..=4096))]
    bots: Option<u16>,
    /// How many teams play, in team and hill [default: 2]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(2..=Team::ALL.len() as i64))]
    teams: Option<u8>,
    #[command(flatten)]
    lineup: Lineup,
    /// Play exactly this long, with no score limit [default: to the score limit, 10 minutes at
    /// most outside bomb; in view, without end; in report, 30]
    #[arg(long, value_name = "M", value_parser = parse_minutes, allow_hyphen_values = true)]
    minutes: Option<f64>,
    /// The score that ends the match [default: 20; 50 for a team; 8 captures; 11 rounds in bomb; 100 in crabs; 180 on the hill; none in flags and industry]
    #[arg(long, value_name = "N", conflicts_with = "minutes", value_parser = value_parser!(i32).range(1..))]
    frags: Option<i32>,
    /// The same seed gives the same match
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// Ticks in a game second [default: 40; in view, 60]
    #[arg(long, value_name = "HZ", value_parser = value_parser!(u32).range(20..=1000))]
    pub tick_rate: Option<u32>,
    #[command(flatten)]
    pub setup: Setup,
}

pub fn parse_minutes(text: &str) -> Result<f64> {
    let minutes = text.parse().unwrap_or(f64::NAN);
    ensure!(
        minutes > 0.0 && minutes <= MAX_MINUTES,
        "give a number above 0, up to a million"
    );
    Ok(minutes)
}

impl MatchOptions {
    /// Returns when the match ends. `usual` holds where the options say nothing.
    pub fn limits(&self, usual: Limits) -> Limits {
        match self.minutes {
            Some(minutes) => Limits {
                score: None,
                seconds: Some(minutes * 60.0),
            },
            None => Limits {
                score: self.frags.or(usual.score),
                ..usual
            },
        }
    }

    /// In training, the map's script brings the bots.
    pub fn bot_count(&self, mode: Mode) -> usize {
        match self.bots {
            Some(count) => usize::from(count),
            None if mode == Mode::Training => 0,
            None => DEFAULT_BOT_COUNT,
        }
    }

    /// Creates the console, with these options laid over `settings`.
    pub fn console(&self, venue: &Venue, mut settings: Settings) -> Result<Console> {
        for personality in &self.lineup.personality {
            terminal::warn_all(personality.faults_in(&venue.game));
        }
        settings.brains = vec![BrainKind::default_for(&venue.game)];
        let configuration = self
            .lineup
            .configuration(settings, &self.setup.search.data)?;
        Ok(configuration.console(self.seed))
    }

    /// Sets the map up for the mode and the teams that were asked for.
    pub fn build_venue(&self, map: &Map) -> Result<Arc<Venue>> {
        let mut venue = self.setup.build_venue(map)?;
        if let Some(count) = self.teams.map(usize::from) {
            let mode = venue.mode;
            if !mode.has_teams() {
                return Err(UsageError::ModeWithoutTeams { mode }.into());
            }
            if count != venue.team_count && !modes::entry(mode).allows_more_teams {
                return Err(UsageError::FixedTeamCount {
                    mode,
                    count: venue.team_count,
                }
                .into());
            }
            Arc::make_mut(&mut venue.playfield).team_count = count;
        }
        Ok(Arc::new(venue))
    }

    /// Lists the files that the match reads, none of which may be written over.
    pub fn inputs(&self, map: &Map) -> Vec<PathBuf> {
        let mut inputs = self.setup.inputs(map);
        inputs.extend(self.lineup.inputs(&map.name, &self.setup.search.data));
        inputs
    }

    pub fn print_result(&self, arena: &Arena, verdict: Verdict) -> Result<()> {
        let scoreboard = Scoreboard::of(arena, self.seed, verdict);
        warn_of_empty_teams(arena);
        terminal::report(self.setup.json, &scoreboard, || scoreboard.to_string())
    }
}

/// A win over a team that never played says nothing. In training, the script decides who plays.
fn warn_of_empty_teams(arena: &Arena) {
    let playfield = arena.state.playfield();
    if !playfield.mode.has_teams() || playfield.mode == Mode::Training {
        return;
    }
    for team in playfield.teams() {
        if arena
            .state
            .players
            .iter()
            .all(|player| player.team != Some(team))
        {
            terminal::warn(&format!(
                "nobody played on the {team} team; give more --bots"
            ));
        }
    }
}
