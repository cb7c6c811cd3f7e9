//! A musketeer among idle players, and the statistics of what it does over many seeds.

use std::sync::{Arc, LazyLock};

use fragmind::native::{BotSpec, Command, Mode, Team};
use fragmind_bot::{BrainKind, Venue};
use fragmind_game::Skill;
use fragmind_testkit::MapBuilder;
use fragmind_world::PlayerId;

use crate::support::{Server, TICK_SECONDS, venue};

/// This is the musketeer of a skirmish. The enemies have the next ids, and then the friends.
pub const BOT: PlayerId = 0;

const TRIALS: u64 = 400;
/// A rate needs more trials with a result than this.
const MIN_COUNTED_TRIALS: usize = 100;
const RATE_TOLERANCE: f32 = 0.08;

/// The X and Y of a place on the floor.
pub type Spot = [f32; 2];

pub fn meadow() -> MapBuilder {
    MapBuilder::room([-2048, -1024, 0], [2048, 1024, 256])
        .for_game("battlegrounds")
        .spawn_point([0, 0, 0])
}

pub static MEADOW: LazyLock<Arc<Venue>> = LazyLock::new(|| venue(&meadow(), Mode::Team));

/// Puts a British musketeer at the origin, facing +X, with idle players who have health to spare.
pub fn skirmish(
    venue: &Arc<Venue>,
    seed: u64,
    skill: Skill,
    enemies: &[Spot],
    friends: &[Spot],
) -> Server {
    let mut server = Server::new(venue, seed, "");
    server.arena.add_bot(
        BotSpec::new(BrainKind::Musketeer, skill),
        Some(Team::Red),
        Some(0),
    );
    // The others spawn at the origin too, and would telefrag it.
    server.move_to(BOT, 0.0, 900.0);
    for (team, spots) in [(Team::Blue, enemies), (Team::Red, friends)] {
        for &[x, y] in spots {
            let id = server.add_idle_player(team, x, y);
            server.player_mut(id).inventory.health = 10_000;
        }
    }
    server.move_to(BOT, 0.0, 0.0);
    server
}

/// What the bot did in one tick.
pub struct BotTick {
    pub behaviour: &'static str,
    pub command: Command,
}

impl Server {
    /// Plays with everyone held in place, and returns what the bot did in each tick.
    pub fn run_pinned(&mut self, seconds: f64) -> Vec<BotTick> {
        let origins: Vec<_> = self
            .arena
            .state
            .bodies
            .iter()
            .map(|body| body.origin)
            .collect();
        let mut ticks = Vec::new();
        for _ in 0..(seconds / TICK_SECONDS) as usize {
            self.run(TICK_SECONDS);
            for (body, &origin) in self.arena.state.bodies.iter_mut().zip(&origins) {
                body.origin = origin;
            }
            ticks.push(BotTick {
                behaviour: self.arena.behaviour(BOT).unwrap(),
                command: self.player(BOT).command,
            });
        }
        ticks
    }

    pub fn unload_musket(&mut self) {
        self.player_mut(BOT).inventory.spent.fill(1);
    }

    pub fn take_ammo_away(&mut self) {
        self.player_mut(BOT).inventory.ammo.fill(0);
    }
}

/// Returns the fraction of seeds for which a trial comes out true.
pub fn rate(trial: impl Fn(u64) -> bool) -> f32 {
    conditional_rate(|seed| Some(trial(seed)))
}

/// Returns the same as [`rate`], out of the trials that have a result.
pub fn conditional_rate(trial: impl Fn(u64) -> Option<bool>) -> f32 {
    let results: Vec<bool> = (0..TRIALS).filter_map(trial).collect();
    assert!(
        results.len() > MIN_COUNTED_TRIALS,
        "only {} trials have a result",
        results.len()
    );
    let successes = results.iter().filter(|&&result| result).count();
    successes as f32 / results.len() as f32
}

#[track_caller]
pub fn assert_rate_near(rate: f32, expected: f32) {
    assert!(
        (rate - expected).abs() < RATE_TOLERANCE,
        "{rate} is not near {expected}"
    );
}
