//! A thinker and a voice context of one's own: wounded musketeers take cover, and call for the surgeon.
//!
//! `cargo run --release -p fragmind-arena --example custom_thinker`

use std::error::Error;
use std::sync::Arc;

use fragmind::native::BotSpec;
use fragmind::native::musketeer::{Handover, Soldier, Thinker, Waypoint};
use fragmind_arena::{Arena, Event, Limits};
use fragmind_formats::SearchPath;
use fragmind_game::{Game, Skill};
use fragmind_mind::{BrainKind, Venue};
use fragmind_nav::Nav;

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

/// What was said in an hour, each line with its speaker.
fn play() -> Result<Vec<String>, Box<dyn Error>> {
    let map = SearchPath::default().load("village")?;
    let (level, game) = (map.level(map.mode())?, Game::load(map.game())?);
    let nav = Nav::build(&level, &game, &|_| {})?;
    let venue = Arc::new(Venue::new(level, game, map.mode(), nav));
    let mut arena = Arena::new(Arc::clone(&venue.playfield), &(&venue).into(), Limits::default(), 0, 20);

    arena.bots.add_thinker(&Cower);
    arena.bots.add_voice_lines(LINES)?;

    for _ in 0..12 {
        arena.add_bot(BotSpec::new(BrainKind::Musketeer, Skill::NORMAL), None, None);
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
