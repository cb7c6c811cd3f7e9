//! Inputs on their way to their entities, in the order in which they are due.

use std::collections::VecDeque;

use fragmind_world::{Connection, PlayerId};

use super::lookup::EntityIndex;

#[derive(Clone, Debug)]
pub(super) struct InputEvent {
    pub due: f64,
    pub target: String,
    /// The input's name is in lower case.
    pub input: String,
    pub value: String,
    /// This entity has sent the input. The console's inputs have no caller.
    pub caller: Option<EntityIndex>,
    pub activator: Option<PlayerId>,
}

impl InputEvent {
    pub fn new(connection: &Connection, due: f64) -> Self {
        Self {
            due,
            target: connection.target.clone(),
            input: connection.input.to_ascii_lowercase(),
            value: connection.parameter.clone(),
            caller: None,
            activator: None,
        }
    }

    /// Reads the value as a number. "true" is 1, and any other word is 0.
    pub fn number(&self) -> f32 {
        match self.value.trim().parse::<f32>() {
            Ok(number) if number.is_finite() => number,
            _ => f32::from(self.value.eq_ignore_ascii_case("true")),
        }
    }
}

#[derive(Debug, Default)]
pub(super) struct EventQueue {
    events: VecDeque<InputEvent>,
}

impl EventQueue {
    /// An event goes after those that are due at the same time.
    pub fn push(&mut self, event: InputEvent) {
        let position = self.events.partition_point(|other| other.due <= event.due);
        self.events.insert(position, event);
    }

    pub fn next_due(&self) -> Option<f64> {
        self.events.front().map(|event| event.due)
    }

    pub fn pop(&mut self) -> Option<InputEvent> {
        self.events.pop_front()
    }

    pub fn len(&self) -> usize {
        self.events.len()
    }

    pub fn latest_first(&self) -> impl Iterator<Item = &InputEvent> {
        self.events.iter().rev()
    }

    pub fn retain(&mut self, is_kept: impl Fn(&InputEvent) -> bool) {
        self.events.retain(is_kept);
    }
}
