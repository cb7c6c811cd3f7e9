//! An arena that is run through its console, as `fragmind play` runs one.

use std::sync::Arc;

use fragmind::native::{Body, Console, Reply, Script, Team, Vec3};
use fragmind_arena::{Arena, Event, Management, MatchPlayer};
use fragmind_bot::Venue;
use fragmind_game::Game;
use fragmind_world::PlayerId;

use super::{STANDING_Z, TICK_SECONDS, new_arena, ticks_in};

pub struct Server {
    pub arena: Arena,
    management: Management,
    pub events: Vec<(f64, Event)>,
    /// The console has printed this since the last command, problems included.
    pub output: String,
}

impl Server {
    /// Starts a server, and runs `commands` in its first tick.
    pub fn new(venue: &Arc<Venue>, seed: u64, commands: &str) -> Self {
        let arena = new_arena(venue, seed);
        let management = Management::new(Console::new(seed), &arena, seed);
        let mut server = Self {
            arena,
            management,
            events: Vec::new(),
            output: String::new(),
        };
        server.execute(commands);
        server
    }

    /// Types commands into the console, plays one tick, and returns the answer.
    pub fn execute(&mut self, commands: &str) -> &str {
        self.output.clear();
        self.management.console.submit(Script::typed(commands));
        self.run(TICK_SECONDS);
        &self.output
    }

    pub fn run(&mut self, seconds: f64) {
        for _ in 0..ticks_in(seconds) {
            self.management.run(&mut self.arena, |reply| {
                if let Reply::Text(text) | Reply::Problem(text) = reply {
                    self.output.push_str(&text);
                    self.output.push('\n');
                }
            });
            self.arena.tick();
            self.events.extend(self.arena.state.drain_events());
        }
    }

    /// Plays until `is_done`, and fails the test if that takes longer than `max_seconds`.
    #[track_caller]
    pub fn run_until(&mut self, max_seconds: f64, is_done: impl Fn(&Self) -> bool) {
        let deadline = self.arena.state.time() + max_seconds;
        while !is_done(self) {
            assert!(
                self.arena.state.time() < deadline,
                "{}",
                self.execute("status; botrole")
            );
            self.run(TICK_SECONDS);
        }
    }

    /// Adds a player who stands at `x`, `y` and does nothing.
    pub fn add_idle_player(&mut self, team: Team, x: f32, y: f32) -> PlayerId {
        let id = self.arena.state.join("idle", Some(team), Some(0));
        self.move_to(id, x, y);
        id
    }

    pub fn move_to(&mut self, id: PlayerId, x: f32, y: f32) {
        self.body_mut(id).origin = Vec3::new(x, y, STANDING_Z);
    }

    pub fn game(&self) -> &Game {
        &self.arena.state.playfield().game
    }

    pub fn player(&self, id: PlayerId) -> &MatchPlayer {
        self.arena.state.player(id)
    }

    pub fn player_mut(&mut self, id: PlayerId) -> &mut MatchPlayer {
        self.arena.state.player_mut(id)
    }

    pub fn body(&self, id: PlayerId) -> &Body {
        self.arena.state.body(id)
    }

    pub fn body_mut(&mut self, id: PlayerId) -> &mut Body {
        self.arena.state.body_mut(id)
    }

    pub fn origin(&self, id: PlayerId) -> Vec3 {
        self.body(id).origin
    }

    pub fn behaviour(&self, bot: PlayerId) -> &str {
        self.arena.behaviour(bot).unwrap_or_default()
    }

    pub fn event_times(&self, is_wanted: impl Fn(&Event) -> bool) -> Vec<f64> {
        self.events
            .iter()
            .filter(|(_, event)| is_wanted(event))
            .map(|&(time, _)| time)
            .collect()
    }

    pub fn count_events(&self, is_wanted: impl Fn(&Event) -> bool) -> usize {
        self.events
            .iter()
            .filter(|(_, event)| is_wanted(event))
            .count()
    }

    /// Counts how often any bot has changed to a behaviour.
    pub fn changes_to(&self, behaviour: &str) -> usize {
        self.count_events(
            |event| matches!(event, Event::Behaviour(_, change) if change.to == behaviour),
        )
    }

    pub fn kills_with(&self, weapon: &str) -> usize {
        self.count_events(
            |event| matches!(event, Event::Kill { cause, .. } if cause.name(self.game()) == weapon),
        )
    }
}
