//! The entities that pass signals on: relays, managers, `logic_branch` and `logic_case`.
//!
//! One that always passes a signal on is just a link in a chain. One that can be switched off has a
//! state, and so becomes a trigger without a volume.

use fragmind_world::{Action, Effect, EntityKeys, Trigger, TriggerId, Volume};

use super::reader::{EntityReader, MapEntity};
use super::signals::{ACTIVATION_OUTPUTS, Input, Signal};
use super::target_chains::switching_effect;
use crate::map_data::Dialect;

const RELAY_CLASSES: [&str; 5] = [
    "target_relay",
    "target_delay",
    "trigger_relay",
    "logic_relay",
    "multi_manager",
];
const BRANCH_CLASS: &str = "logic_branch";
const CASE_COUNT: usize = 16;
/// Half-Life and Source remove a relay with this spawn flag once it has fired.
const ONLY_ONCE: u32 = 1;

impl EntityReader<'_> {
    pub(super) fn is_switched_relay(&self, entity: &MapEntity<'_>) -> bool {
        let can_be_off = entity.starts_disabled()
            || entity.receives(&[Input::Disable, Input::Toggle, Input::Kill])
            || self.fires_only_once(entity);
        entity.class == BRANCH_CLASS
            || (RELAY_CLASSES.contains(&entity.class.as_str()) && can_be_off)
    }

    /// Returns the signals that the target of `signal` sends on at once, whatever state the level is in.
    pub(super) fn relayed_signals(&self, signal: &Signal<'_>) -> Vec<Signal<'_>> {
        let target = signal.target;
        let is_plain_relay =
            RELAY_CLASSES.contains(&target.class.as_str()) && target.trigger.is_none();
        if is_plain_relay && signal.input.is_use() {
            self.signals_from(target, &ACTIVATION_OUTPUTS)
        } else if let Input::FireUser(number) = signal.input {
            self.signals_from(target, &[&format!("OnUser{number}")])
        } else if signal.input == Input::PickCase {
            self.signals_from(target, &[&matching_case(target, &signal.parameter)])
        } else if signal.input == Input::PickRandomCase {
            // Navigation plans with every case, since trying again gets to each in the end.
            self.signals_of_outputs(target, |output| {
                output.to_ascii_lowercase().starts_with("oncase")
            })
        } else {
            Vec::new()
        }
    }

    /// Returns the triggers of a switched relay, in the order of their ids.
    pub(super) fn relay_triggers(&self, relay: &MapEntity<'_>) -> Vec<Trigger> {
        let cooldown_seconds = if self.fires_only_once(relay) {
            f32::INFINITY
        } else {
            0.0
        };
        let trigger = |actions: Vec<Action>, starts_on: bool| {
            Trigger::new(Volume::NOWHERE, actions, cooldown_seconds).switched_on(starts_on)
        };
        if relay.class != BRANCH_CLASS {
            return vec![trigger(self.actions(relay), !relay.starts_disabled())];
        }
        let value = relay.keys.non_zero("initialvalue").is_some();
        let actions_on = |output: &str| self.actions_of(self.signals_from(relay, &[output]));
        vec![
            trigger(actions_on("OnTrue"), value),
            trigger(actions_on("OnFalse"), !value),
        ]
    }

    pub(super) fn effects_on_relay(&self, signal: &Signal<'_>, trigger: TriggerId) -> Vec<Effect> {
        if signal.target.class == BRANCH_CLASS {
            effects_on_branch(signal, [trigger, trigger + 1])
        } else if signal.input.is_use() {
            vec![Effect::Fire(trigger)]
        } else {
            Vec::from_iter(switching_effect(signal.input, trigger))
        }
    }

    fn fires_only_once(&self, relay: &MapEntity<'_>) -> bool {
        let has_such_flag = match relay.class.as_str() {
            "logic_relay" => true,
            "trigger_relay" => self.dialect == Dialect::HalfLife,
            _ => false,
        };
        has_such_flag && relay.keys.has_flag(ONLY_ONCE)
    }
}

/// Exactly one of a branch's triggers is on at any time, and a test fires both.
fn effects_on_branch(signal: &Signal<'_>, [on_true, on_false]: [TriggerId; 2]) -> Vec<Effect> {
    let arm = |trigger: TriggerId, is_armed: Option<bool>| Effect::Arm { trigger, is_armed };
    let mut effects = Vec::new();
    if [Input::SetValue, Input::SetValueAndTest].contains(&signal.input) {
        let value = signal.number() != 0.0 || signal.parameter.eq_ignore_ascii_case("true");
        effects.extend([arm(on_true, Some(value)), arm(on_false, Some(!value))]);
    }
    if [Input::Toggle, Input::ToggleAndTest].contains(&signal.input) {
        effects.extend([arm(on_true, None), arm(on_false, None)]);
    }
    if [Input::Test, Input::SetValueAndTest, Input::ToggleAndTest].contains(&signal.input) {
        effects.extend([Effect::Fire(on_true), Effect::Fire(on_false)]);
    }
    effects
}

/// Returns the output that a `logic_case` fires for a value.
fn matching_case(entity: &MapEntity<'_>, value: &str) -> String {
    let mut keys = (1..=CASE_COUNT).map(|number| format!("Case{number:02}"));
    let has_value = |key: &String| {
        entity
            .keys
            .get(key)
            .is_some_and(|stated| stated.eq_ignore_ascii_case(value))
    };
    keys.find(has_value)
        .map_or("OnDefault".to_owned(), |key| format!("On{key}"))
}
