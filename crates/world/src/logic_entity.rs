//! The entities that a map is scripted with, and the connections from their outputs to inputs.

use fragmind_support::text;

use crate::{Entity, MoverId, Trigger, TriggerId};

/// Newer Source maps separate the fields of a connection with this character instead of commas.
const ESCAPE_SEPARATOR: char = '\u{1B}';
/// A delay of this length or more counts as none.
const MAX_DELAY_SECONDS: f32 = 1e6;

/// An entity that has a name or outputs, with the parts of the level that were made from it.
#[derive(Clone)]
pub struct LogicEntity {
    /// The class name is in lower case.
    pub class: String,
    /// This is the entity's `targetname`, which may be empty.
    pub name: String,
    pub keys: Entity,
    pub connections: Vec<Connection>,
    pub mover: Option<MoverId>,
    /// The mover is drawn shut but rests open, so at its far end it is shut.
    pub starts_open: bool,
    pub trigger: Option<EntityTrigger>,
    /// This is an index into the level's sites.
    pub site: Option<usize>,
    /// This is an index into the level's spawn points.
    pub spawn: Option<usize>,
}

/// The trigger that was made from an entity, whether or not it is active.
#[derive(Clone)]
pub struct EntityTrigger {
    pub trigger: Trigger,
    /// A trigger that the map can set to act on players is also one of the level's, with this id.
    pub level_id: Option<TriggerId>,
}

impl LogicEntity {
    /// Describes the entity for a message, by its class and its name or line.
    pub fn description(&self) -> String {
        let name = if self.name.is_empty() {
            format!("on line {}", self.keys.line)
        } else {
            self.name.clone()
        };
        text::printable(&format!("{} {name}", self.class))
    }

    /// Returns whether the entity has a name that matches `pattern`, in any case. A final `*`
    /// stands for any ending.
    pub fn is_named(&self, pattern: &str) -> bool {
        !self.name.is_empty() && name_matches(pattern, &self.name)
    }
}

/// Compares a name with a pattern, in any case. A `*` at the end of the pattern stands for
/// anything.
pub fn name_matches(pattern: &str, name: &str) -> bool {
    match pattern.strip_suffix('*') {
        Some(prefix) => name
            .get(..prefix.len())
            .is_some_and(|start| start.eq_ignore_ascii_case(prefix)),
        None => name.eq_ignore_ascii_case(pattern),
    }
}

/// A rule of a map's script: when `output` fires, the entities named `target` receive `input`.
#[derive(Clone, Debug, PartialEq)]
pub struct Connection {
    pub output: String,
    pub target: String,
    pub input: String,
    /// If this is empty, the output's own value is passed.
    pub parameter: String,
    /// The input arrives this many seconds after the output fires.
    pub delay: f32,
    /// The connection fires at most this many times. `None` means no limit.
    pub max_fires: Option<u32>,
}

impl Connection {
    /// Reads an entity's key and its value, which lists the target, input, parameter, delay and
    /// times. Returns `None` if the pair is not a connection.
    pub fn parse(output: &str, value: &str) -> Option<Self> {
        if !name_matches("on*", output) && !name_matches("out*", output) {
            return None;
        }
        let separator = if value.contains(ESCAPE_SEPARATOR) {
            ESCAPE_SEPARATOR
        } else {
            ','
        };
        let mut fields = value.split(separator).map(str::trim);
        let target = fields.next()?;
        let input = fields.next()?;
        let parameter = fields.next().unwrap_or_default();
        let delay = fields.next().and_then(|field| field.parse().ok());
        let times = fields.next().and_then(|field| field.parse().ok());
        Some(Self {
            output: output.to_owned(),
            target: target.to_owned(),
            input: if input.is_empty() { "Use" } else { input }.to_owned(),
            parameter: parameter.to_owned(),
            delay: delay
                .filter(|delay| (0.0..MAX_DELAY_SECONDS).contains(delay))
                .unwrap_or(0.0),
            max_fires: times.filter(|&times| times > 0),
        })
    }

    pub fn all_of(entity: &Entity) -> impl Iterator<Item = Self> {
        entity
            .pairs
            .iter()
            .filter_map(|(key, value)| Self::parse(key, value))
    }
}
