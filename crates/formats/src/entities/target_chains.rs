//! Follows signals through relays to the movers, triggers and counters that they end at.

use std::collections::VecDeque;

use fragmind_world::{Action, Effect, EntityKeys, MoverId, TriggerId};

use super::mover_motion::starts_open;
use super::reader::{EntityReader, MapEntity};
use super::signals::{ACTIVATION_OUTPUTS, Input, Signal};

/// A chain is followed through this many entities at most, which also ends a loop.
const MAX_CHAIN_LENGTH: usize = 256;
const REUSABLE_SWITCH_CLASSES: [&str; 3] = ["func_button", "func_rot_button", "trigger_multiple"];

impl EntityReader<'_> {
    /// Lists everything that follows when `source` is activated.
    pub(super) fn actions(&self, source: &MapEntity<'_>) -> Vec<Action> {
        self.actions_of(self.signals_from(source, &ACTIVATION_OUTPUTS))
    }

    pub(super) fn actions_of<'s>(&'s self, signals: Vec<Signal<'s>>) -> Vec<Action> {
        let mut actions = Vec::new();
        let mut signals = VecDeque::from(signals);
        for _ in 0..MAX_CHAIN_LENGTH {
            let Some(signal) = signals.pop_front() else {
                break;
            };
            for mut relayed in self.relayed_signals(&signal) {
                relayed.delay_seconds += signal.delay_seconds;
                relayed.is_output &= signal.is_output;
                signals.push_back(relayed);
            }
            signals.truncate(MAX_CHAIN_LENGTH);
            actions.extend(
                self.effects_of_signal(&signal)
                    .into_iter()
                    .map(|effect| Action {
                        delay: signal.delay_seconds,
                        effect,
                        is_scripted: signal.is_output,
                    }),
            );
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
        let moves_mover = |action: &Action| {
            action
                .effect
                .activated_mover()
                .is_some_and(|id| Some(id) == mover.mover)
        };
        self.entities_in_play()
            .filter(is_reusable)
            .any(|switch| self.actions(switch).iter().any(moves_mover))
    }

    fn effects_of_signal(&self, signal: &Signal<'_>) -> Vec<Effect> {
        let target = signal.target;
        if let Some(mover) = target.mover {
            Vec::from_iter(self.effect_on_mover(signal, mover))
        } else if let Some(counter) = target.counter {
            Vec::from_iter(
                self.counting_step(signal)
                    .map(|step| Effect::Count { counter, step }),
            )
        } else if let Some(trigger) = target.trigger {
            if self.is_switched_relay(target) {
                self.effects_on_relay(signal, trigger)
            } else {
                self.effects_on_trigger(signal, trigger)
            }
        } else if signal.input.is_use() {
            self.effects_of_use(target)
        } else {
            Vec::new()
        }
    }

    fn effect_on_mover(&self, signal: &Signal<'_>, mover: MoverId) -> Option<Effect> {
        let entity = signal.target;
        if signal.input == Input::Kill {
            return Some(Effect::Remove(mover));
        }
        if self.is_switched_wall(entity) {
            return self.effect_on_wall(signal, mover);
        }
        let rests_open = entity.class.starts_with("func_door") && starts_open(entity);
        let locking = |is_locked: bool| Effect::Lock { mover, is_locked };
        let effect = match signal.input {
            Input::Use | Input::UseOn | Input::UseOff if self.toggles(entity) => {
                Effect::Toggle(mover)
            }
            Input::Toggle => Effect::Toggle(mover),
            Input::Open if rests_open => Effect::Return(mover),
            Input::Close if !rests_open => Effect::Return(mover),
            Input::Use | Input::UseOn | Input::UseOff | Input::Open | Input::Close => {
                Effect::Move(mover)
            }
            Input::Lock => locking(true),
            Input::Unlock => locking(false),
            Input::Enable
            | Input::Disable
            | Input::Kill
            | Input::Add
            | Input::Subtract
            | Input::SetValue
            | Input::Test
            | Input::SetValueAndTest
            | Input::ToggleAndTest
            | Input::PickCase
            | Input::PickRandomCase
            | Input::FireUser(_) => return None,
        };
        Some(effect)
    }

    fn effects_on_trigger(&self, signal: &Signal<'_>, trigger: TriggerId) -> Vec<Effect> {
        if signal.input.is_use() {
            return Vec::from_iter(self.effect_of_using_trigger(signal.target, trigger));
        }
        Vec::from_iter(switching_effect(signal.input, trigger))
    }
}

/// Returns what an input that switches a trigger on or off does.
pub(super) fn switching_effect(input: Input, trigger: TriggerId) -> Option<Effect> {
    let is_armed = if input == Input::Enable {
        Some(true)
    } else if input == Input::Disable || input == Input::Kill {
        Some(false)
    } else if input == Input::Toggle {
        None
    } else {
        return None;
    };
    Some(Effect::Arm { trigger, is_armed })
}
