//! One tick of a map's script, and the firing of outputs.

use fragmind_bot::Venue;
use fragmind_world::{EntityTrigger, LogicEntity, PlayerId};

use super::Scenario;
use super::entity_state::EntityState;
use super::event_queue::InputEvent;
use super::faults::{FaultKind, faults};
use super::lookup::EntityIndex;
use super::stage::{Report, Stage};

/// Something that rounding has put a little after a tick still happens in that tick.
const CLOCK_TOLERANCE_SECONDS: f64 = 1e-6;
/// The outputs of these classes are logged even if nothing is connected to them.
const LOGGED_CLASS_PREFIXES: [&str; 3] = ["bot_", "logic_", "math_"];

/// A script together with its game, for one tick.
pub(super) struct Runner<'a, S> {
    pub script: &'a mut Scenario,
    pub venue: &'a Venue,
    pub stage: &'a mut S,
    pub time: f64,
}

impl<'a, S: Stage> Runner<'a, S> {
    pub fn tick(&mut self) {
        self.restart_if_new_round();
        self.watch_bots();
        self.watch_level();
        self.deliver_due_inputs();
        for index in 0..self.entities().len() {
            self.think(index);
        }
        self.deliver_due_inputs();
    }

    pub fn entities(&self) -> &'a [LogicEntity] {
        &self.venue.level.logic_entities
    }

    pub fn entity(&self, index: EntityIndex) -> &'a LogicEntity {
        &self.entities()[index]
    }

    pub fn state(&mut self, index: EntityIndex) -> &mut EntityState {
        &mut self.script.entities[index]
    }

    pub fn has_reached(&self, time: f64) -> bool {
        time <= self.time + CLOCK_TOLERANCE_SECONDS
    }

    /// Gives a warning, unless it has been given before.
    pub fn warn(&mut self, warning: String) {
        if !self.script.warnings_given.contains(&warning) {
            self.script.warnings_given.push(warning.clone());
            self.stage.report(Report::Warning(warning));
        }
    }

    pub fn warn_about(&mut self, index: EntityIndex, problem: &str) {
        self.warn(format!("{}: {problem}", self.entity(index).description()));
    }

    fn restart_if_new_round(&mut self) {
        let (round, _) = self.stage.round();
        let previous_round = self.script.round.replace(round);
        if previous_round == Some(round) {
            return;
        }
        let is_first_round = previous_round.is_none();
        if is_first_round {
            self.warn_of_faults();
        } else {
            // What the console has sent outlives the round.
            self.script.queue.retain(|event| event.caller.is_none());
        }
        self.remove_bots(|_| true);
        self.script.entities = self.entities().iter().map(EntityState::new).collect();
        for index in 0..self.entities().len() {
            self.spawn_entity(index, is_first_round);
        }
    }

    /// The script of a map without generators is not meant for bots. What a map leaves unused, the
    /// console may yet start.
    fn warn_of_faults(&mut self) {
        let has_generators = self.entities().iter().any(|entity| entity.spawn.is_some());
        if !has_generators {
            return;
        }
        for fault in faults(self.venue) {
            if fault.kind != FaultKind::Unused {
                self.warn_about(fault.entity, &fault.problem);
            }
        }
    }

    /// Fires the outputs of flags, buildings, movers and triggers.
    fn watch_level(&mut self) {
        while let Some((site, output, activator)) = self.stage.next_signal() {
            if let Some(index) = self.entity_at_site(site) {
                self.fire(index, output, activator);
            }
        }
        for (index, entity) in self.entities().iter().enumerate() {
            let has_outputs = !entity.connections.is_empty();
            if has_outputs && let Some(mover) = entity.mover {
                self.watch_mover(index, mover);
            } else if let Some(EntityTrigger { trigger, level_id }) = &entity.trigger
                && (has_outputs || level_id.is_none())
            {
                self.watch_trigger(index, trigger, *level_id);
            }
        }
    }

    pub fn entity_at_site(&self, site: usize) -> Option<EntityIndex> {
        self.entities()
            .iter()
            .position(|entity| entity.site == Some(site))
    }

    /// Passes an input on to the flag or building that an entity stands for, if there is one.
    pub fn operate_site(&mut self, index: EntityIndex, input: &str, value: f32) {
        if let Some(site) = self.entity(index).site {
            self.stage.operate(site, input, value);
        }
    }

    pub fn fire(&mut self, index: EntityIndex, output: &'static str, activator: Option<PlayerId>) {
        self.fire_with_value(index, output, activator, "");
    }

    /// Fires an output. `value` goes to the connections that have no parameter of their own.
    pub fn fire_with_value(
        &mut self,
        index: EntityIndex,
        output: &'static str,
        activator: Option<PlayerId>,
        value: &str,
    ) {
        let mut is_connected = false;
        // As in the game, the connections that were loaded last go first.
        for connection in self.script.entities[index].connections.iter_mut().rev() {
            if !connection.output.eq_ignore_ascii_case(output) || connection.max_fires == Some(0) {
                continue;
            }
            let mut event = InputEvent::new(connection, self.time + f64::from(connection.delay));
            event.caller = Some(index);
            event.activator = activator;
            if event.value.is_empty() {
                value.clone_into(&mut event.value);
            }
            self.script.queue.push(event);
            if let Some(fires_left) = &mut connection.max_fires {
                *fires_left -= 1;
            }
            is_connected = true;
        }
        if is_connected || is_always_logged(self.entity(index), output) {
            self.stage.report(Report::Output {
                logic_entity: index,
                output,
            });
        }
    }
}

fn is_always_logged(entity: &LogicEntity, output: &str) -> bool {
    let has_logged_class = LOGGED_CLASS_PREFIXES
        .iter()
        .any(|prefix| entity.class.starts_with(prefix));
    has_logged_class && !entity.name.is_empty() && output != "OnSpawn"
}
