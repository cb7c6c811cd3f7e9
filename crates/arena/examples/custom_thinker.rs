//! Adds a thinker and a voice context from outside the library: wounded musketeers take cover, and
//! call for the surgeon.
//!
//! `cargo run --release -p fragmind-arena --example custom_thinker`

use std::error::Error;
use std::sync::Arc;

use fragmind::native::Mode;
use fragmind::native::musketeer::{Handover, Soldier, Thinker, Waypoint};
use fragmind::{BotOptions, Brain, Game, Level, Space, Venue};
use fragmind_arena::{Arena, Event, Limits};
use fragmind_formats::SearchPath;
use fragmind_game::Playfield;

const MAP: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../formats/maps/village.map");
const GAME: &str = "battlegrounds";
const BOT_COUNT: usize = 12;
const TICK_RATE: u32 = 20;
const MATCH_SECONDS: u32 = 3600;

const VOICE_LINES: &str = r#"
[contexts]
wounded = ["surgeon"]
comfort = ["hold on"]

[commands]
surgeon = { says = ["Surgeon!", "I am hit!"], answers = ["comfort"] }
"hold on" = { says = ["Hold on, lad!"] }
"#;

const THINK_INTERVAL_SECONDS: f32 = 0.25;
/// A soldier with less health than this is wounded.
const WOUNDED_HEALTH: i32 = 50;
/// A soldier keeps to any other thinker for at least this long before cowering.
const MIN_OTHER_THINKER_SECONDS: f32 = 1.0;
const MAX_COWER_SECONDS: f32 = 4.0;

/// A wounded soldier with no enemy in sight stops and crouches for a while.
struct Cower;

impl Thinker for Cower {
    fn name(&self) -> &'static str {
        "cower"
    }

    fn delay(&self) -> f32 {
        THINK_INTERVAL_SECONDS
    }

    fn context(&self) -> &'static str {
        "wounded"
    }

    fn claim(&self, soldier: &Soldier<'_, '_>) -> Option<&'static str> {
        let is_wounded = soldier.health() < WOUNDED_HEALTH;
        let is_free =
            soldier.enemy().is_none() && soldier.seconds_in_thinker() > MIN_OTHER_THINKER_SECONDS;
        if is_wounded && is_free {
            Some("is wounded")
        } else {
            None
        }
    }

    fn check(&self, soldier: &mut Soldier<'_, '_>) -> Handover {
        let is_done = soldier.enemy().is_some() || soldier.seconds_in_thinker() > MAX_COWER_SECONDS;
        if is_done {
            Some((&Waypoint, "takes heart"))
        } else {
            None
        }
    }

    fn think(&self, soldier: &mut Soldier<'_, '_>) {
        soldier.stand();
        soldier.crouch(true);
    }
}

/// The arena stands in for your game, which loads the map in its own way.
fn create_arena(venue: &Venue) -> Result<Arena, Box<dyn Error>> {
    let level = SearchPath::default().load(MAP)?.level(Mode::Flags)?;
    let playfield = Playfield::new(level, fragmind_game::Game::load(GAME)?, Mode::Flags);
    Ok(Arena::new(
        Arc::new(playfield),
        venue,
        Limits::default(),
        0,
        TICK_RATE,
    ))
}

/// Plays a match, and returns each line that was said, with its speaker.
fn play() -> Result<Vec<String>, Box<dyn Error>> {
    let game = Game::load(GAME, Space::QUAKE)?;
    let level = Level::from_file(MAP).in_mode(Mode::Flags);
    let venue = Venue::build(&game, &level)?;
    let mut arena = create_arena(&venue)?;

    arena.bots.add_thinker(&Cower);
    arena.bots.add_voice_lines(VOICE_LINES)?;

    let mut options = BotOptions::default();
    options.brain = Brain::Musketeer;
    for _ in 0..BOT_COUNT {
        arena.add_recruit(options.clone().try_into()?, None);
    }
    for _ in 0..MATCH_SECONDS * TICK_RATE {
        arena.tick();
    }

    let events: Vec<_> = arena.state.drain_events().collect();
    let mut lines = Vec::new();
    for (_, event) in events {
        if let Event::Say { bot, text, .. } = event {
            lines.push(format!("{}: {text}", arena.state.name(bot)));
        }
    }
    Ok(lines)
}

fn main() -> Result<(), Box<dyn Error>> {
    for line in play()? {
        println!("{line}");
    }
    Ok(())
}

#[test]
fn the_added_thinker_reports_the_added_context_which_is_answered() {
    let lines = play().unwrap();
    assert!(lines.iter().any(|line| line.ends_with("Surgeon!")));
    assert!(lines.iter().any(|line| line.ends_with("Hold on, lad!")));
}
