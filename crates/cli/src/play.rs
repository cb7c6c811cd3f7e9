use std::path::PathBuf;
use std::str::FromStr;
use std::sync::Arc;

use anyhow::Result;
use clap::{Args, value_parser};
use fragmind::{BotSpec, BrainKind, Skill, Vec3};
use fragmind_arena::{Arena, Event, Limits};
use fragmind_check::FloorPlan;
use fragmind_formats::DEFAULT_MAP;
use fragmind_game::Random;

use crate::event_log::EventLog;
use crate::output::{self, WholeFile, progress_bar};
use crate::scoreboard::Scoreboard;
use crate::setup::{self, Setup};

/// Trails are drawn for this many seconds at most, which keeps the picture small.
const LONGEST_TRAIL: f64 = 600.0;

#[derive(Args)]
pub struct Options {
    /// A map file, a built-in map, or the name of a map in the games' folders
    #[arg(default_value = DEFAULT_MAP)]
    map: String,
    /// How many bots play
    #[arg(long, value_name = "N", default_value_t = 6, value_parser = value_parser!(u16).range(1..=4096))]
    bots: u16,
    /// The bots' brain. A comma list is dealt out in turn
    #[arg(long, value_delimiter = ',', default_values_t = [BrainKind::default()])]
    brain: Vec<BrainKind>,
    /// easy, normal, hard, expert, random, or 0 to 3. A comma list is dealt out in turn
    #[arg(long, value_delimiter = ',', default_value = "normal", allow_hyphen_values = true)]
    skill: Vec<SkillChoice>,
    /// Play exactly this long, with no score limit [default: to the score limit, 10 minutes at most]
    #[arg(long, value_name = "M", value_parser = minutes, allow_hyphen_values = true)]
    minutes: Option<f64>,
    /// The score that ends the match [default: 20, or 50 for a team]
    #[arg(long, value_name = "N", conflicts_with = "minutes", value_parser = value_parser!(i32).range(1..))]
    frags: Option<i32>,
    /// The same seed gives the same match
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Ticks in a game second
    #[arg(long, value_name = "HZ", default_value_t = 40, value_parser = value_parser!(u32).range(20..=1000))]
    tick_rate: u32,
    /// Write what happens to a file, as JSON Lines
    #[arg(long, value_name = "FILE")]
    events: Option<PathBuf>,
    /// Draw where the bots went, and where they died by their own fault
    #[arg(long, value_name = "FILE.svg")]
    plan: Option<PathBuf>,
    #[command(flatten)]
    setup: Setup,
}

#[derive(Clone, Copy)]
enum SkillChoice {
    Fixed(Skill),
    Random,
}

impl FromStr for SkillChoice {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text.eq_ignore_ascii_case("random") {
            return Ok(Self::Random);
        }
        text.parse().map(Self::Fixed).map_err(|problem| format!("{problem}, or random"))
    }
}

fn minutes(text: &str) -> Result<f64, String> {
    text.parse()
        .ok()
        .filter(|minutes| *minutes > 0.0 && *minutes <= 1e6)
        .ok_or("give a number above 0, up to a million".into())
}

impl Options {
    fn limits(&self) -> Limits {
        let usual = Limits::usual(self.setup.mode);
        match self.minutes {
            Some(minutes) => Limits { score: None, seconds: Some(minutes * 60.0) },
            None => Limits { score: self.frags.or(usual.score), ..usual },
        }
    }

    fn lineup(&self) -> Vec<BotSpec> {
        let mut random = Random::new(self.seed, u64::MAX);
        let spec = |(&brain, &skill): (&BrainKind, &SkillChoice)| match skill {
            SkillChoice::Fixed(skill) => BotSpec::new(brain, skill),
            SkillChoice::Random => {
                BotSpec::new(brain, Skill::new(random.below(31) as f32 / 10.0).unwrap_or(Skill::NORMAL))
            }
        };
        self.brain.iter().cycle().zip(self.skill.iter().cycle()).take(self.bots.into()).map(spec).collect()
    }
}

pub fn run(options: &Options) -> Result<()> {
    let venue = options.setup.venue(&options.map)?;
    setup::warn_of_unknown_items(&venue);
    let mut log = options.events.as_deref().map(EventLog::create).transpose()?;
    let mut plan =
        options.plan.as_deref().map(WholeFile::create).transpose()?.map(|file| (file, FloorPlan::new(&venue)));
    let (limits, lineup) = (options.limits(), options.lineup());
    let mut arena = Arena::new(Arc::clone(&venue), limits, options.seed, options.tick_rate);
    for &spec in &lineup {
        arena.add_bot(spec, None);
    }
    let bar = progress_bar("Playing", limits.seconds.unwrap_or(0.0).ceil() as u64);
    let (mut events, mut trails) = (Vec::new(), vec![Vec::<Vec3>::new(); lineup.len()]);
    let mut mishaps = Vec::new();
    for tick in 0_u64.. {
        // One tick of the intermission is played, for the bots to see it.
        let is_last = arena.state.is_intermission();
        arena.tick();
        events.extend(arena.state.drain_events());
        for (time, event) in events.drain(..) {
            log.as_mut().map(|log| log.write(time, &event, &arena.state)).transpose()?;
            if let Event::Kill { killer, victim, .. } = event
                && plan.is_some()
                && killer.is_none_or(|killer| killer == victim)
            {
                mishaps.push(arena.state.bodies[usize::from(victim)].origin);
            }
        }
        if plan.is_some() && arena.state.time() < LONGEST_TRAIL && tick % u64::from(options.tick_rate / 10) == 0 {
            trails.iter_mut().zip(&arena.state.bodies).for_each(|(trail, body)| trail.push(body.origin));
        }
        if tick % 256 == 0 {
            bar.set_position(arena.state.time() as u64);
        }
        if is_last {
            break;
        }
    }
    bar.finish_and_clear();
    log.map(EventLog::finish).transpose()?;
    if let Some((mut file, mut plan)) = plan.take() {
        trails.iter().for_each(|trail| plan.trail(trail, 0.3));
        mishaps.into_iter().for_each(|place| plan.mark(place, false));
        file.write(plan.to_string().as_bytes())?;
        file.finish()?;
    }
    let scoreboard = Scoreboard::of(&arena, &lineup, options.seed);
    output::report(options.setup.search.json, &scoreboard, || scoreboard.to_string())
}
