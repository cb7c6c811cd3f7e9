//! A map's script, as in Team Fortress 2: entities that fire outputs at each other's inputs, and
//! the bots that they bring into the game.

mod entity_state;
mod event_queue;
mod faults;
mod generator;
mod inputs;
mod logic_entities;
mod lookup;
mod mover_outputs;
mod runner;
mod script_bots;
#[warn(missing_docs)]
mod stage;
mod trigger_outputs;

use std::sync::Arc;

use fragmind_bot::Venue;
use fragmind_support::Random;
use fragmind_support::text::printable;
use fragmind_team::HasEngine;
use fragmind_world::{Connection, PlayerId};

use self::entity_state::EntityState;
use self::event_queue::{EventQueue, InputEvent};
pub use self::faults::{Fault, FaultKind, faults, inputs_of};
use self::runner::Runner;
use self::script_bots::ScriptBot;
pub use self::stage::{Actor, Casting, Report, Signal, Stage};

/// Says why no entity would take an input from the console.
#[derive(Debug, thiserror::Error)]
#[error("ent_fire: {}", printable(&.0.to_string()))]
pub struct FireError(faults::Problem);

/// Runs a map's script: its generators, action points, inputs and outputs.
#[warn(missing_docs)]
pub struct Scenario {
    venue: Arc<Venue>,
    /// There is one for each of the level's logic entities.
    entities: Vec<EntityState>,
    queue: EventQueue,
    bots: Vec<ScriptBot>,
    random: Random,
    /// This is how often the level had been reset when the script was last started.
    round: Option<u32>,
    warnings_given: Vec<String>,
    /// These are the players as this tick began.
    actors: Vec<Actor>,
}

impl Scenario {
    /// Prepares the script of the level that `bots` are on.
    pub fn new(bots: &impl HasEngine, seed: u64) -> Self {
        Self {
            venue: Arc::clone(bots.engine().venue()),
            entities: Vec::new(),
            queue: EventQueue::default(),
            bots: Vec::new(),
            random: Random::new(seed, Random::MAP_SCRIPT_STREAM),
            round: None,
            warnings_given: Vec::new(),
            actors: Vec::new(),
        }
    }

    /// Lists the bots that the script has brought into the game and that are still there.
    pub fn bots(&self) -> impl Iterator<Item = PlayerId> {
        self.bots.iter().map(|bot| bot.player)
    }

    /// Sends an input as the console's `ent_fire` does, to arrive at game time `due`.
    ///
    /// # Errors
    /// No entity has that name, or none of those that have would take the input with that value.
    pub fn fire(
        &mut self,
        target: &str,
        input: &str,
        value: &str,
        due: f64,
    ) -> Result<(), FireError> {
        let connection = Connection {
            output: String::new(),
            target: target.to_owned(),
            input: input.to_owned(),
            parameter: value.to_owned(),
            delay: 0.0,
            max_fires: None,
        };
        faults::check_connection(&self.venue, None, &connection).map_err(FireError)?;
        self.queue.push(InputEvent::new(&connection, due));
        Ok(())
    }

    /// Lets the script act on what has happened. Call it between ticks.
    pub fn run(&mut self, stage: &mut impl Stage) {
        let venue = Arc::clone(&self.venue);
        if venue.level.logic_entities.is_empty() {
            return;
        }
        let time = stage.time();
        stage.machinery().is_scripted = true;
        self.actors.clear();
        self.actors.extend(stage.actors());
        Runner {
            script: self,
            venue: &venue,
            stage,
            time,
        }
        .tick();
    }
}
