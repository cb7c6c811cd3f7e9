//! The messages between a map's entities. Quake's targets, Half-Life's managers and Source's outputs
//! all become the same [`Signal`]s.

use std::rc::Rc;

use fragmind_world::{Connection, EntityKeys};

use super::reader::{EntityReader, MapEntity};
use crate::map_data::Dialect;

/// An entity sends at most this many signals at once.
const MAX_SIGNALS: usize = 256;
/// A manager's delay counts as 0 unless it is less than this.
const MAX_MANAGER_DELAY_SECONDS: f32 = 1e6;
const DEFAULT_TARGET_DELAY_SECONDS: f32 = 1.0;

/// Source fires these outputs when someone activates an entity.
pub(super) const ACTIVATION_OUTPUTS: [&str; 9] = [
    "OnStartTouch",
    "OnStartTouchAll",
    "OnTrigger",
    "OnPressed",
    "OnIn",
    "OnDamaged",
    "OnBreak",
    "OnOpen",
    "OnFullyOpen",
];
/// Half-Life's relays have one of these in their `triggerstate` key. Any other value toggles.
const TRIGGER_STATE_OFF: f32 = 0.0;
const TRIGGER_STATE_ON: f32 = 1.0;

/// What a signal asks of its target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Input {
    /// This is what being a target means in the games without inputs.
    Use,
    /// Half-Life's relays send these two. Only what can be switched tells them from `Use`.
    UseOn,
    UseOff,
    Open,
    Close,
    Toggle,
    Lock,
    Unlock,
    Enable,
    Disable,
    Kill,
    Add,
    Subtract,
    SetValue,
    Test,
    SetValueAndTest,
    ToggleAndTest,
    PickCase,
    PickRandomCase,
    /// The target fires its output `OnUser` with this number.
    FireUser(u8),
}

impl Input {
    pub const USES: [Self; 3] = [Self::Use, Self::UseOn, Self::UseOff];

    /// Translates one of Source's inputs. Returns `None` for one that only a map script plays.
    fn from_name(name: &str) -> Option<Self> {
        Some(match name.to_ascii_lowercase().as_str() {
            "press" | "pressin" | "break" | "trigger" | "use" | "startforward" | "resume" => {
                Self::Use
            }
            "open" | "openawayfrom" => Self::Open,
            "close" => Self::Close,
            "toggle" => Self::Toggle,
            "lock" => Self::Lock,
            "unlock" => Self::Unlock,
            "enable" => Self::Enable,
            "disable" => Self::Disable,
            "kill" | "killhierarchy" => Self::Kill,
            "add" => Self::Add,
            "subtract" => Self::Subtract,
            "setvalue" => Self::SetValue,
            "test" => Self::Test,
            "setvaluetest" => Self::SetValueAndTest,
            "toggletest" => Self::ToggleAndTest,
            "invalue" => Self::PickCase,
            "pickrandom" | "pickrandomshuffle" => Self::PickRandomCase,
            other => Self::FireUser(other.strip_prefix("fireuser")?.parse().ok()?),
        })
    }

    pub fn is_use(self) -> bool {
        Self::USES.contains(&self)
    }
}

#[derive(Clone)]
pub(super) struct Signal<'a> {
    pub target: &'a MapEntity<'a>,
    pub input: Input,
    pub parameter: Rc<str>,
    pub delay_seconds: f32,
    /// The signal has come by Source's outputs alone, so a map script plays it too.
    pub is_output: bool,
}

impl<'a> Signal<'a> {
    fn new(target: &'a MapEntity<'a>, input: Input, delay_seconds: f32) -> Self {
        Self {
            target,
            input,
            parameter: Rc::default(),
            delay_seconds,
            is_output: false,
        }
    }

    pub fn number(&self) -> f32 {
        self.parameter.parse().unwrap_or(0.0)
    }
}

impl EntityReader<'_> {
    /// Tells each entity which inputs can come to it.
    pub(super) fn note_inputs(&mut self) {
        let mut received = Vec::new();
        for entity in self.entities_in_play() {
            let signals = self
                .target_signals(entity)
                .into_iter()
                .chain(self.signals_of_outputs(entity, |_| true));
            received.extend(signals.map(|signal| (signal.target.index, signal.input)));
        }
        for (index, input) in received {
            let inputs = &mut self.entities[index].inputs;
            if !inputs.contains(&input) {
                inputs.push(input);
            }
        }
    }

    /// Returns the signals that an entity sends when it fires, which in Source are these `outputs`.
    pub(super) fn signals_from(&self, entity: &MapEntity<'_>, outputs: &[&str]) -> Vec<Signal<'_>> {
        let is_fired = |output: &str| {
            outputs
                .iter()
                .any(|fired| fired.eq_ignore_ascii_case(output))
        };
        let mut signals = self.target_signals(entity);
        signals.extend(self.signals_of_outputs(entity, is_fired));
        signals
    }

    pub(super) fn signals_of_outputs(
        &self,
        entity: &MapEntity<'_>,
        is_fired: impl Fn(&str) -> bool,
    ) -> Vec<Signal<'_>> {
        let mut signals = Vec::new();
        for connection in
            Connection::all_of(entity.keys).filter(|connection| is_fired(&connection.output))
        {
            let Some(input) = Input::from_name(&connection.input) else {
                continue;
            };
            if signals.len() == MAX_SIGNALS {
                break;
            }
            let parameter: Rc<str> = connection.parameter.into();
            let targets = if connection.target.eq_ignore_ascii_case("!self") {
                vec![&self.entities[entity.index]]
            } else {
                self.matching(&connection.target)
            };
            let targets = targets.into_iter().take(MAX_SIGNALS - signals.len());
            signals.extend(targets.map(|target| Signal {
                parameter: Rc::clone(&parameter),
                is_output: true,
                ..Signal::new(target, input, connection.delay)
            }));
        }
        signals
    }

    /// Reads the keys `target` and `killtarget`, which Source does without.
    fn target_signals(&self, entity: &MapEntity<'_>) -> Vec<Signal<'_>> {
        if self.dialect == Dialect::Source {
            return Vec::new();
        }
        if entity.class == "multi_manager" {
            return self.manager_signals(entity);
        }
        let delay_seconds = self.target_delay_seconds(entity).max(0.0);
        let killed_name = entity
            .keys
            .get("killtarget")
            .filter(|_| self.dialect != Dialect::Quake3);
        let kills = self
            .named(killed_name.unwrap_or_default())
            .map(|target| Signal::new(target, Input::Kill, delay_seconds));
        let input = self.use_sent_by(entity);
        let uses = self
            .targets(entity)
            .map(|target| Signal::new(target, input, delay_seconds));
        kills.chain(uses).take(MAX_SIGNALS).collect()
    }

    fn use_sent_by(&self, entity: &MapEntity<'_>) -> Input {
        let has_state = self.dialect == Dialect::HalfLife
            && matches!(entity.class.as_str(), "trigger_relay" | "trigger_auto");
        match entity
            .keys
            .number("triggerstate")
            .unwrap_or(TRIGGER_STATE_OFF)
        {
            TRIGGER_STATE_OFF if has_state => Input::UseOff,
            TRIGGER_STATE_ON if has_state => Input::UseOn,
            _ => Input::Use,
        }
    }

    fn target_delay_seconds(&self, entity: &MapEntity<'_>) -> f32 {
        let keys = entity.keys;
        if entity.class == "target_delay" {
            keys.non_zero("delay")
                .or(keys.non_zero("wait"))
                .unwrap_or(DEFAULT_TARGET_DELAY_SECONDS)
        } else if self.dialect == Dialect::Quake3 {
            0.0
        } else {
            keys.number("delay").unwrap_or(0.0)
        }
    }

    /// Reads a `multi_manager`. Each key is a target, with `#1` added to a repeat, and each value
    /// is a delay.
    fn manager_signals(&self, manager: &MapEntity<'_>) -> Vec<Signal<'_>> {
        let mut signals = Vec::new();
        for (key, value) in &manager.keys.pairs {
            let target_name = key.split('#').next().unwrap_or(key);
            let delay_seconds = match value.trim().parse::<f32>() {
                Ok(seconds) if (0.0..MAX_MANAGER_DELAY_SECONDS).contains(&seconds) => seconds,
                Ok(_) | Err(_) => 0.0,
            };
            let targets = self.named(target_name).take(MAX_SIGNALS - signals.len());
            signals.extend(targets.map(|target| Signal::new(target, Input::Use, delay_seconds)));
        }
        signals
    }
}
