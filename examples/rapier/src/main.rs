//! A five-a-side bomb defusal game on Rapier's character controller, in metres, on a glTF level.
//!
//! It uses only fragmind's plain API. `game.rs` has the tick, and is the place to start reading.
//!
//! To watch it: `cargo run --release -p rapier-example -- --stream | fragmind view -`

mod game;
mod grenades;
mod guns;
mod level;
mod physics;
mod player;
mod round;
mod rules;
mod tally;

use std::error::Error;
use std::io::Write;

use crate::game::Game;
use crate::level::Scene;
use crate::tally::Tally;

const ROUNDS: u32 = 40;

fn main() -> Result<(), Box<dyn Error>> {
    let streams = std::env::args().any(|argument| argument == "--stream");
    eprintln!("{}", play(ROUNDS, streams)?);
    Ok(())
}

fn play(rounds: u32, streams: bool) -> Result<Tally, Box<dyn Error>> {
    let mut game = Game::new(&Scene::load()?)?;
    if streams {
        game.bots.start_stream();
    }
    while game.tally.rounds() < rounds {
        game.tick()?;
        for line in game.bots.stream() {
            writeln!(std::io::stdout(), "{line}")?;
        }
    }
    Ok(game.tally)
}

#[test]
fn bots_play_a_tactical_game_as_it_is_meant_to_be_played() {
    let tally = play(12, false).unwrap();
    assert!(
        tally.attackers_wins > 0 && tally.defenders_wins > 0,
        "{tally}"
    );
    assert!(tally.plants > 0, "{tally}");
    assert!(tally.long_shots_on_the_move.share() < 0.35, "{tally}");
    assert!(tally.reloads_out_of_sight.share() > 0.6, "{tally}");
    assert!(tally.frag_kills > 0, "{tally}");
    assert!(tally.seconds_hidden_by_smoke > 10.0, "{tally}");
    assert_eq!(tally.shots_through_smoke, 0, "{tally}");
}
