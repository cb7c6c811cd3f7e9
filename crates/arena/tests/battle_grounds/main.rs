//! Battle Grounds' rules, each in a situation that is set up for it.

mod flags;
#[path = "../support/mod.rs"]
mod support;
mod thinkers;
mod voice;

use std::sync::{Arc, LazyLock};

use fragmind::native::{BotSpec, Command, Mode, Team};
use fragmind_bot::{BrainKind, Venue};
use fragmind_game::Skill;
use fragmind_testkit::Sketch;
use support::{Server, TICK, venue};

const BOT: u16 = 0;

fn meadow() -> Sketch {
    Sketch::room([-2048, -1024, 0], [2048, 1024, 256]).of("battlegrounds").spawn([0, 0, 0])
}

static MEADOW: LazyLock<Arc<Venue>> = LazyLock::new(|| venue(&meadow(), Mode::Team));

/// A British musketeer at the origin who faces +X, with puppets at these places.
fn skirmish(venue: &Arc<Venue>, seed: u64, skill: Skill, enemies: &[[f32; 2]], friends: &[[f32; 2]]) -> Server {
    let mut server = Server::new(Arc::clone(venue), seed, "");
    server.arena.add_bot(BotSpec::new(BrainKind::Musketeer, skill), Some(Team::Red), Some(0));
    server.put(BOT, 0.0, 900.0);
    for (team, places) in [(Team::Blue, enemies), (Team::Red, friends)] {
        for &[x, y] in places {
            let id = server.puppet(team, x, y);
            server.arena.state.players[usize::from(id)].inventory.health = 10_000;
        }
    }
    server.put(BOT, 0.0, 0.0);
    server
}

impl Server {
    /// Plays with the bot held in place, and returns each of its commands with the behaviour that gave it.
    fn pinned(&mut self, seconds: f64) -> Vec<(&'static str, Command)> {
        let places: Vec<_> = self.arena.state.bodies.iter().map(|body| body.origin).collect();
        let tick = |_| {
            self.run(TICK);
            self.arena.state.bodies.iter_mut().zip(&places).for_each(|(body, &place)| body.origin = place);
            (self.arena.behaviour(BOT).unwrap(), self.arena.state.players[0].command)
        };
        (0..(seconds / TICK) as usize).map(tick).collect()
    }

    fn unload(&mut self) {
        self.arena.state.players[0].inventory.spent.fill(1);
    }
}

const TRIALS: u64 = 400;

/// Over many seeds, how often something is so, out of the trials that tell.
fn share(trial: impl Fn(u64) -> Option<bool>) -> f32 {
    let results: Vec<bool> = (0..TRIALS).filter_map(trial).collect();
    assert!(results.len() > 100, "only {} trials tell anything", results.len());
    results.iter().filter(|&&result| result).count() as f32 / results.len() as f32
}

#[track_caller]
fn assert_near(share: f32, expected: f32) {
    assert!((share - expected).abs() < 0.08, "{share} is not near {expected}");
}
