//! A thinker and a voice context of one's own: wounded musketeers take cover, and call for the surgeon.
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

const LINES: &str = r#"
[contexts]
wounded = ["surgeon"]
comfort = ["hold on"]

[commands]
surgeon = { says = ["Surgeon!", "I am hit!"], answers = ["comfort"] }
"hold on" = { says = ["Hold on, lad!"] }
"#;

struct Cower;

impl Thinker for Cower {
    fn name(&self) -> &'static str {
        "cower"
    }

    fn delay(&self) -> f32 {
        0.25
    }

    fn context(&self) -> &'static str {
        "wounded"
    }

    fn claim(&self, soldier: &Soldier<'_, '_>) -> Option<&'static str> {
        (soldier.health() < 50 && soldier.enemy().is_none() && soldier.seconds_in_thinker() > 1.0)
            .then_some("is wounded")
    }

    fn check(&self, soldier: &mut Soldier<'_, '_>) -> Handover {
        (soldier.enemy().is_some() || soldier.seconds_in_thinker() > 4.0).then_some((&Waypoint, "takes heart"))
    }

    fn think(&self, soldier: &mut Soldier<'_, '_>) {
        soldier.stand();
        soldier.crouch(true);
    }
}

/// The arena stands in for your game, which loads the map in its own way.
fn host(venue: &Venue) -> Result<Arena, Box<dyn Error>> {
    let level = SearchPath::default().load(MAP)?.level(Mode::Flags)?;
    let playfield = Playfield::new(level, fragmind_game::Game::load(GAME)?, Mode::Flags);
    Ok(Arena::new(Arc::new(playfield), venue, Limits::default(), 0, 20))
}

/// What was said in an hour, each line with its speaker.
fn play() -> Result<Vec<String>, Box<dyn Error>> {
    let venue = Venue::build(&Game::load(GAME, Space::QUAKE)?, &Level::from_file(MAP).in_mode(Mode::Flags))?;
    let mut arena = host(&venue)?;

    arena.bots.add_thinker(&Cower);
    arena.bots.add_voice_lines(LINES)?;

    let mut options = BotOptions::default();
    options.brain = Brain::Musketeer;
    for _ in 0..12 {
        arena.enlist(options.clone().try_into()?, None);
    }
    (0..20 * 3600).for_each(|_| arena.tick());
    let events: Vec<_> = arena.state.drain_events().collect();
    let line = |(_, event): (f64, Event)| match event {
        Event::Say { bot, text, .. } => Some(format!("{}: {text}", arena.state.name(bot))),
        _ => None,
    };
    Ok(events.into_iter().filter_map(line).collect())
}

fn main() -> Result<(), Box<dyn Error>> {
    play()?.iter().for_each(|line| println!("{line}"));
    Ok(())
}

#[test]
fn the_added_thinker_reports_the_added_context_which_is_answered() {
    let lines = play().unwrap();
    assert!(
        lines.iter().any(|line| line.ends_with("Surgeon!")) && lines.iter().any(|line| line.ends_with("Hold on, lad!"))
    );
}
