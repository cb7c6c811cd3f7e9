//! Matches with players whom the tests command, and arenas with a console.

#![allow(dead_code, reason = "each test binary uses a part")]

use std::sync::Arc;

use fragmind::native::{Angles, Command, Console, Mode, Reply, Script, Team, Vec3};
use fragmind_nav::Nav;

use fragmind_arena::{Arena, Cause, Event, Limits, Management, Match};
use fragmind_bot::Venue;
use fragmind_game::Gives;
use fragmind_testkit::Sketch;

pub const TICK: f64 = 0.025;

/// With spawn points at 0, 400 and 800 along X.
pub fn range() -> Sketch {
    Sketch::room([-512, -512, 0], [1536, 512, 1024]).spawn([0, 0, 0]).spawn([400, 0, 0]).spawn([800, 0, 0])
}

pub fn venue(sketch: &Sketch, mode: Mode) -> Arc<Venue> {
    let (level, game) = (sketch.level(mode), sketch.game());
    let nav = Nav::build(&level, &game, &|_| {}).unwrap();
    Arc::new(Venue::new(level, game, mode, nav))
}

pub fn match_at(venue: &Arc<Venue>, limits: Limits) -> Match {
    Match::new(Arc::clone(&venue.playfield), &venue.into(), limits, 0)
}

pub fn arena_at(venue: Arc<Venue>, limits: Limits, seed: u64, tick_rate: u32) -> Arena {
    Arena::new(Arc::clone(&venue.playfield), &(&venue).into(), limits, seed, tick_rate)
}

/// Everyone has landed, lost their spawn protection, and has 100 health.
pub fn begin(sketch: &Sketch, mode: Mode, limits: Limits) -> Match {
    let mut state = match_at(&venue(sketch, mode), limits);
    for spawn in 0..state.playfield().level.spawns.len() {
        state.join("player", None, Some(spawn));
    }
    run(&mut state, 1.0);
    state.players.iter_mut().for_each(|player| player.inventory.health = 100);
    state
}

pub fn deathmatch(sketch: &Sketch) -> Match {
    begin(sketch, Mode::Deathmatch, Limits::default())
}

pub fn run(state: &mut Match, seconds: f64) {
    (0..(seconds / TICK).round() as usize).for_each(|_| state.step(TICK));
}

/// Player 0 takes a weapon up and holds the trigger for `seconds`.
pub fn fire(state: &mut Match, weapon: &str, pitch: f32, seconds: f64) {
    let game = state.playfield().game.clone();
    let weapon = game.weapon_id(weapon).unwrap();
    state.players[0].inventory.take(&game, Gives::Weapon(weapon), 100, true);
    state.players[0].command = Command { view: Angles { pitch, yaw: 0.0 }, weapon: Some(weapon), ..Command::default() };
    run(state, 0.5);
    state.players[0].command.attack = true;
    run(state, seconds);
    state.players[0].command.attack = false;
}

pub fn healths(state: &Match) -> Vec<i32> {
    state.players.iter().map(|player| player.inventory.health).collect()
}

pub fn deaths(state: &mut Match) -> Vec<(Option<u16>, u16, Cause)> {
    let death = |(_, event)| {
        if let Event::Kill { killer, victim, cause } = event { Some((killer, victim, cause)) } else { None }
    };
    state.drain_events().filter_map(death).collect()
}

/// An arena that is run through its console, as `play` runs one.
pub struct Server {
    pub arena: Arena,
    management: Management,
    pub events: Vec<(f64, Event)>,
    /// What the console has answered, problems too.
    pub said: String,
}

impl Server {
    pub fn new(venue: Arc<Venue>, seed: u64, script: &str) -> Self {
        let arena = arena_at(venue, Limits::default(), seed, 40);
        let management = Management::new(Console::new(seed), &arena, seed);
        let mut server = Self { arena, management, events: Vec::new(), said: String::new() };
        server.say(script);
        server
    }

    /// Types something, and returns the answer.
    pub fn say(&mut self, script: &str) -> &str {
        self.said.clear();
        self.management.console.submit(Script::typed(script));
        self.run(TICK);
        &self.said
    }

    pub fn run(&mut self, seconds: f64) {
        for _ in 0..(seconds / TICK).round() as usize {
            self.management.run(&mut self.arena, |reply| {
                if let Reply::Text(text) | Reply::Problem(text) = reply {
                    self.said += &(text + "\n");
                }
            });
            self.arena.tick();
            self.events.extend(self.arena.state.drain_events());
        }
    }

    /// Adds a player who stands at `x`, `y` and does nothing.
    pub fn puppet(&mut self, team: Team, x: f32, y: f32) -> u16 {
        let id = self.arena.state.join("puppet", Some(team), Some(0));
        self.put(id, x, y);
        id
    }

    pub fn put(&mut self, id: u16, x: f32, y: f32) {
        self.arena.state.bodies[usize::from(id)].origin = Vec3::new(x, y, 24.125);
    }

    pub fn place(&self, id: u16) -> Vec3 {
        self.arena.state.bodies[usize::from(id)].origin
    }

    /// When a bot has changed to `behaviour`.
    pub fn entries(&self, behaviour: &str) -> Vec<f64> {
        let is_entry = |event: &Event| matches!(event, Event::Behaviour(_, change) if change.to == behaviour);
        self.events.iter().filter(|(_, event)| is_entry(event)).map(|&(time, _)| time).collect()
    }

    /// Plays until `is_done`, which must be within `seconds`.
    #[track_caller]
    pub fn until(&mut self, seconds: f64, is_done: impl Fn(&Self) -> bool) {
        let deadline = self.arena.state.time() + seconds;
        while !is_done(self) {
            assert!(self.arena.state.time() < deadline, "{}", self.say("status; botrole"));
            self.run(TICK);
        }
    }

    pub fn count(&self, is_meant: impl Fn(&Event) -> bool) -> usize {
        self.events.iter().filter(|(_, event)| is_meant(event)).count()
    }

    pub fn kills_with(&self, weapon: &str) -> usize {
        self.count(
            |event| matches!(event, Event::Kill { cause, .. } if cause.name(&self.arena.state.playfield().game) == weapon),
        )
    }

    pub fn behaviour(&self, bot: u16) -> &str {
        self.arena.behaviour(bot).unwrap_or_default()
    }
}

pub fn built_in(name: &str) -> Arc<Venue> {
    let map = fragmind_testkit::installed_map(name);
    let (level, game) = (map.level(map.mode()).unwrap(), fragmind_game::Game::load(map.game()).unwrap());
    let nav = Nav::build(&level, &game, &|_| {}).unwrap();
    Arc::new(Venue::new(level, game, map.mode(), nav))
}
