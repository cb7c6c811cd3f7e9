//! The entities that a map is scripted with.

use crate::{Entity, MoverId, Trigger, TriggerId};

/// An entity that has a name or outputs, and the parts of the level that it has become.
#[derive(Clone)]
pub struct Device {
    /// In lower case.
    pub class: String,
    /// Its `targetname`, which may be empty.
    pub name: String,
    pub keys: Entity,
    pub connections: Vec<Connection>,
    pub mover: Option<MoverId>,
    /// The mover is drawn shut but rests open, so that its far end is to be shut.
    pub starts_open: bool,
    /// Whether or not it acts on players from the start. If it does, it is one of the level's.
    pub trigger: Option<(Trigger, Option<TriggerId>)>,
    /// Indices into the level's.
    pub site: Option<usize>,
    pub spawn: Option<usize>,
}

impl Device {
    /// For messages.
    pub fn title(&self) -> String {
        let name = if self.name.is_empty() { format!("on line {}", self.keys.line) } else { self.name.clone() };
        fragmind_support::text::printable(&format!("{} {name}", self.class))
    }

    /// A `*` at the end of `pattern` stands for anything.
    pub fn is_named(&self, pattern: &str) -> bool {
        !self.name.is_empty() && name_matches(pattern, &self.name)
    }
}

pub fn name_matches(pattern: &str, name: &str) -> bool {
    match pattern.strip_suffix('*') {
        Some(start) => name.get(..start.len()).is_some_and(|own| own.eq_ignore_ascii_case(start)),
        None => name.eq_ignore_ascii_case(pattern),
    }
}

/// When `output` fires, `target` gets `input`.
#[derive(Clone, Debug, PartialEq)]
pub struct Connection {
    pub output: String,
    pub target: String,
    pub input: String,
    /// If it is empty, the output's own value is passed.
    pub parameter: String,
    pub delay: f32,
    /// `None` is no limit.
    pub times: Option<u32>,
}

impl Connection {
    /// From a key and its five fields, which are parted by escape characters if it has any, and else by commas.
    pub fn parse(output: &str, value: &str) -> Option<Self> {
        let is_output = ["on", "out"].iter().any(|start| name_matches(&format!("{start}*"), output));
        let fields: Vec<&str> =
            value.split(if value.contains('\u{1B}') { '\u{1B}' } else { ',' }).map(str::trim).collect();
        let field = |at: usize| fields.get(at).copied().unwrap_or_default();
        (is_output && fields.len() >= 2).then(|| Self {
            output: output.to_owned(),
            target: field(0).to_owned(),
            input: Some(field(1)).filter(|input| !input.is_empty()).unwrap_or("Use").to_owned(),
            parameter: field(2).to_owned(),
            delay: field(3).parse().ok().filter(|delay| (0.0..1e6).contains(delay)).unwrap_or(0.0),
            times: field(4).parse().ok().filter(|&times| times > 0),
        })
    }

    pub fn all_of(entity: &Entity) -> impl Iterator<Item = Self> {
        entity.pairs.iter().filter_map(|(key, value)| Self::parse(key, value))
    }
}
