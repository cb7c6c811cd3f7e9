//! A map's script: entities that fire outputs at each other's inputs, and the bots that they bring into the game.

mod cast;
mod faults;
mod generator;
mod logic;
mod queue;
mod sensors;
#[warn(missing_docs)]
mod stage;

use std::sync::Arc;

use fragmind_bot::Venue;
use fragmind_support::Random;
use fragmind_support::text;
use fragmind_world::Keys;
use fragmind_world::{Connection, Device, PlayerId};

use self::cast::Member;
pub use self::faults::{Fault, FaultKind, faults};
use self::generator::Generator;
use self::queue::{Delivery, Queue};
use self::sensors::Phase;
pub use self::stage::{Actor, Casting, Report, Signal, Stage};
use crate::Directed;

/// What changes about a device in play.
#[derive(Debug, Default)]
struct State {
    is_enabled: bool,
    is_gone: bool,
    /// With the times that each has left.
    connections: Vec<Connection>,
    /// When a timer or a generator next acts, or when a relay or a trigger next can.
    due: Option<f64>,
    /// A counter's value, or a timer's seconds, and its bounds.
    value: f32,
    bounds: [f32; 2],
    /// Who is in a trigger.
    touchers: Vec<PlayerId>,
    phase: Phase,
    /// The cases that a shuffle has used up.
    picked: Vec<usize>,
    generator: Option<Generator>,
}

impl State {
    fn new(device: &Device) -> Self {
        let number = |keys: [&str; 2]| keys.into_iter().find_map(|key| device.keys.number(key)).unwrap_or(0.0);
        Self {
            is_enabled: device.keys.non_zero("StartDisabled").is_none()
                && !(device.class == "flag" && device.keys.has_flag(1)),
            connections: device.connections.clone(),
            value: if device.class == "game_round_win" {
                number(["TeamNum", "team"])
            } else {
                number(["startvalue", "RefireTime"])
            },
            bounds: [number(["min", "LowerRandomBound"]), number(["max", "UpperRandomBound"])],
            generator: Generator::of(device),
            ..Self::default()
        }
    }
}

/// Runs a map's script: its generators, action points, inputs and outputs.
#[warn(missing_docs)]
pub struct Scenario {
    venue: Arc<Venue>,
    /// For each of the level's devices.
    states: Vec<State>,
    queue: Queue,
    cast: Vec<Member>,
    random: Random,
    /// How often the level had been reset when the script was last started.
    round: Option<u32>,
    /// Each is given once.
    warnings: Vec<String>,
    /// Kept for its memory.
    actors: Vec<Actor>,
}

/// The script at work on a stage, for one tick.
struct Run<'a, S> {
    script: &'a mut Scenario,
    venue: &'a Venue,
    stage: &'a mut S,
    time: f64,
}

impl Scenario {
    /// Of the level that `bots` are on.
    pub fn new(bots: &impl Directed, seed: u64) -> Self {
        let venue = Arc::clone(bots.engine().venue());
        let (states, queue, cast, warnings, actors) = Default::default();
        Self { venue, states, queue, cast, random: Random::new(seed, u64::MAX - 2), round: None, warnings, actors }
    }

    /// The bots that it has brought into the game and that are still there.
    pub fn bots(&self) -> impl Iterator<Item = PlayerId> {
        self.cast.iter().map(|member| member.id)
    }

    /// Sends an input as the console does, at game time `due`. The error says why nothing would take it.
    pub fn fire(&mut self, target: &str, input: &str, value: &str, due: f64) -> Result<(), String> {
        let connection = Connection {
            output: String::new(),
            target: target.to_owned(),
            input: input.to_owned(),
            parameter: value.to_owned(),
            delay: 0.0,
            times: None,
        };
        faults::check(&self.venue, None, &connection)
            .map_err(|(_, problem)| text::printable(&format!("ent_fire: {problem}")))?;
        self.queue.push(Delivery::of(&connection, due, None, None, ""));
        Ok(())
    }

    /// Called between ticks.
    pub fn run(&mut self, stage: &mut impl Stage) {
        let (venue, time) = (Arc::clone(&self.venue), stage.time());
        if venue.level.devices.is_empty() {
            return;
        }
        stage.machinery().is_scripted = true;
        self.actors.clear();
        self.actors.extend(stage.actors());
        let mut run = Run { script: self, venue: &venue, stage, time };
        run.start_round();
        run.watch_cast();
        run.watch_level();
        run.deliver();
        (0..venue.level.devices.len()).for_each(|at| run.wake(at));
        run.deliver();
    }
}

impl<'a, S: Stage> Run<'a, S> {
    fn device(&self, at: usize) -> &'a Device {
        &self.venue.level.devices[at]
    }

    fn state(&mut self, at: usize) -> &mut State {
        &mut self.script.states[at]
    }

    fn warn(&mut self, warning: String) {
        if !self.script.warnings.contains(&warning) {
            self.script.warnings.push(warning.clone());
            self.stage.report(Report::Warning(warning));
        }
    }

    fn start_round(&mut self) {
        let round = self.stage.round().0;
        let is_first = match self.script.round.replace(round) {
            Some(last) if last == round => return,
            last => last.is_none(),
        };
        if is_first {
            // The console may yet start what the map leaves idle, and the script of a map without bots is not the point.
            let has_bots = self.venue.level.devices.iter().any(|device| device.spawn.is_some());
            let about_bots = faults(self.venue).into_iter().filter(|fault| has_bots && fault.kind != FaultKind::Unused);
            about_bots.for_each(|fault| self.warn(format!("{}: {}", self.device(fault.device).title(), fault.problem)));
        } else {
            self.script.queue.retain(|delivery| delivery.caller.is_none());
        }
        self.remove_bots(|_| true);
        self.script.states = self.venue.level.devices.iter().map(State::new).collect();
        (0..self.script.states.len()).for_each(|at| self.spawn_device(at, is_first));
    }

    /// Fires an output, which passes `value` to the connections that have no parameter of their own.
    fn output(&mut self, at: usize, output: &'static str, activator: Option<PlayerId>, value: &str) {
        let Scenario { states, queue, .. } = &mut *self.script;
        let (device, mut is_connected) = (&self.venue.level.devices[at], false);
        // As in the game, those that were loaded last go first.
        for connection in states[at]
            .connections
            .iter_mut()
            .rev()
            .filter(|own| own.output.eq_ignore_ascii_case(output) && own.times != Some(0))
        {
            queue.push(Delivery::of(connection, self.time + f64::from(connection.delay), Some(at), activator, value));
            (connection.times, is_connected) = (connection.times.map(|times| times - 1), true);
        }
        if is_connected
            || ["bot_", "logic_", "math_"].iter().any(|start| device.class.starts_with(start))
                && !device.name.is_empty()
                && output != "OnSpawn"
        {
            self.stage.report(Report::Output { device: at, output });
        }
    }
}
