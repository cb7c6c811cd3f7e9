//! Follows what happens when an entity fires: Quake's targets, Half-Life's managers and Source's
//! outputs.

use fragmind_world::{Action, Connection, Effect, EntityKeys};

use super::reader::{EntityReader, MapEntity};
use crate::map_data::Dialect;

/// A chain is followed through this many entities at most, which also ends a loop.
const MAX_CHAIN_LENGTH: usize = 256;
/// A manager's delay counts as 0 unless it is less than this.
const MAX_MANAGER_DELAY_SECONDS: f32 = 1e6;
const DEFAULT_TARGET_DELAY_SECONDS: f32 = 1.0;

/// These classes only pass a signal on.
const RELAY_CLASSES: [&str; 5] = [
    "target_relay",
    "target_delay",
    "trigger_relay",
    "logic_relay",
    "multi_manager",
];
const REUSABLE_SWITCH_CLASSES: [&str; 3] = ["func_button", "func_rot_button", "trigger_multiple"];
/// Source fires these outputs when someone activates an entity.
const ACTIVATION_OUTPUTS: [&str; 9] = [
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

/// What a signal asks of its target.
#[derive(Clone, Copy)]
enum Input {
    /// This is what being a target means in the games without inputs.
    Use,
    Lock,
    Unlock,
}

impl Input {
    /// Translates one of Source's inputs. Returns `None` for one that only a map script plays.
    fn from_name(name: &str) -> Option<Self> {
        match name.to_ascii_lowercase().as_str() {
            "open" | "toggle" | "press" | "break" | "trigger" | "use" | "openawayfrom" => {
                Some(Self::Use)
            }
            "lock" => Some(Self::Lock),
            "unlock" => Some(Self::Unlock),
            _ => None,
        }
    }
}

/// A message from one entity to another.
#[derive(Clone, Copy)]
struct Signal<'a> {
    target: &'a MapEntity<'a>,
    input: Input,
    delay_seconds: f32,
    /// The signal has come by Source's outputs alone, so a map script plays it too.
    is_output: bool,
}

impl<'a> Signal<'a> {
    fn using(target: &'a MapEntity<'a>, delay_seconds: f32) -> Self {
        Self {
            target,
            input: Input::Use,
            delay_seconds,
            is_output: false,
        }
    }
}

impl EntityReader<'_> {
    /// Lists everything that follows when `source` fires.
    pub(super) fn actions(&self, source: &MapEntity<'_>) -> Vec<Action> {
        let mut actions = Vec::new();
        let mut signals = self.signals_from(source);
        for index in 0..MAX_CHAIN_LENGTH {
            let Some(&signal) = signals.get(index) else {
                break;
            };
            let is_relayed = matches!(signal.input, Input::Use)
                && RELAY_CLASSES.contains(&signal.target.class.as_str());
            if is_relayed {
                signals.extend(self.relay(signal));
                continue;
            }
            for effect in self.effects_of_signal(signal) {
                actions.push(Action {
                    delay: signal.delay_seconds,
                    effect,
                    is_scripted: signal.is_output,
                });
            }
        }
        actions
    }

    /// Returns whether something that can fire again and again activates this mover.
    pub(super) fn has_reusable_switch(&self, mover: &MapEntity<'_>) -> bool {
        let is_reusable = |entity: &&MapEntity<'_>| {
            REUSABLE_SWITCH_CLASSES.contains(&entity.class.as_str())
                && entity
                    .keys
                    .number("wait")
                    .is_none_or(|seconds| seconds >= 0.0)
        };
        let moves_mover =
            |action: &Action| matches!(action.effect, Effect::Move(id) if Some(id) == mover.mover);
        self.entities_in_play()
            .filter(is_reusable)
            .any(|switch| self.actions(switch).iter().any(moves_mover))
    }

    /// Returns the signals that a relay sends on receiving one.
    fn relay(&self, received: Signal<'_>) -> Vec<Signal<'_>> {
        let mut signals = self.signals_from(received.target);
        for signal in &mut signals {
            signal.delay_seconds += received.delay_seconds;
            signal.is_output &= received.is_output;
        }
        signals
    }

    fn effects_of_signal(&self, signal: Signal<'_>) -> Vec<Effect> {
        let locking = |is_locked: bool| {
            Vec::from_iter(
                signal
                    .target
                    .mover
                    .map(|mover| Effect::Lock { mover, is_locked }),
            )
        };
        match signal.input {
            Input::Use => self.effects_of_use(signal.target),
            Input::Lock => locking(true),
            Input::Unlock => locking(false),
        }
    }

    /// Returns the signals that an entity sends when it fires.
    fn signals_from(&self, entity: &MapEntity<'_>) -> Vec<Signal<'_>> {
        if self.dialect == Dialect::Source {
            return self.output_signals(entity);
        }
        if entity.class == "multi_manager" {
            return self.manager_signals(entity);
        }
        let delay_seconds = self.target_delay_seconds(entity).max(0.0);
        let to_targets = self
            .targets(entity)
            .map(|target| Signal::using(target, delay_seconds));
        to_targets
            .chain(self.output_signals(entity))
            .take(MAX_CHAIN_LENGTH)
            .collect()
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
            let targets = self
                .named(target_name)
                .take(MAX_CHAIN_LENGTH - signals.len());
            signals.extend(targets.map(|target| Signal::using(target, delay_seconds)));
        }
        signals
    }

    fn output_signals(&self, entity: &MapEntity<'_>) -> Vec<Signal<'_>> {
        let mut signals = Vec::new();
        for connection in Connection::all_of(entity.keys) {
            if !ACTIVATION_OUTPUTS
                .iter()
                .any(|output| output.eq_ignore_ascii_case(&connection.output))
            {
                continue;
            }
            let Some(input) = Input::from_name(&connection.input) else {
                continue;
            };
            let targets = self
                .named(&connection.target)
                .take(MAX_CHAIN_LENGTH - signals.len());
            signals.extend(targets.map(|target| Signal {
                target,
                input,
                delay_seconds: connection.delay,
                is_output: true,
            }));
        }
        signals
    }
}
