//! The entities that fire once enough others have: counters, and Half-Life's `multisource` masters.

use fragmind_world::{Action, Connection, Counter, CounterId, Effect, EntityKeys};

use super::reader::{EntityReader, MapEntity};
use super::signals::{Input, Signal};

const MASTER_CLASS: &str = "multisource";
const COUNTER_CLASSES: [&str; 4] = [
    "trigger_counter",
    "game_counter",
    "math_counter",
    MASTER_CLASS,
];
const DEFAULT_TRIGGER_COUNT: f32 = 2.0;

impl EntityReader<'_> {
    pub(super) fn assign_counter_ids(&mut self) {
        let mut free_ids = 0..CounterId::MAX;
        for entity in &mut self.entities {
            if COUNTER_CLASSES.contains(&entity.class.as_str()) && !entity.inputs.is_empty() {
                entity.counter = free_ids.next();
            }
        }
    }

    pub(super) fn counters(&self) -> Vec<Counter> {
        let entities = self
            .entities
            .iter()
            .filter(|entity| entity.counter.is_some());
        entities.map(|entity| self.counter(entity)).collect()
    }

    /// Returns what a signal adds to the counter that it goes to.
    pub(super) fn counting_step(&self, signal: &Signal<'_>) -> Option<i32> {
        if signal.target.class != "math_counter" {
            return signal.input.is_use().then_some(1);
        }
        let towards_limit = if counts_down(signal.target) {
            Input::Subtract
        } else {
            Input::Add
        };
        let amount = signal.number() as i32;
        let is_counting = [Input::Add, Input::Subtract].contains(&signal.input);
        is_counting.then_some(if signal.input == towards_limit {
            amount
        } else {
            amount.saturating_neg()
        })
    }

    /// Returns the `multisource` that keeps an entity locked until all of its own inputs are on.
    pub(super) fn master_of(&self, entity: &MapEntity<'_>) -> Option<&MapEntity<'_>> {
        // The game's hurting triggers do not ask their master.
        let name = entity
            .keys
            .get("master")
            .filter(|_| entity.class != "trigger_hurt")?;
        self.named(name)
            .next()
            .filter(|master| master.class == MASTER_CLASS && master.counter.is_some())
    }

    /// Returns what a button or a door does when it is back at rest. It takes back what it has told a
    /// master.
    pub(super) fn return_actions(&self, mover: &MapEntity<'_>) -> Vec<Action> {
        let masters = self
            .targets(mover)
            .filter(|target| target.class == MASTER_CLASS);
        let counters = masters.filter_map(|master| master.counter);
        counters
            .map(|counter| Effect::Count { counter, step: -1 }.into())
            .collect()
    }

    fn counter(&self, entity: &MapEntity<'_>) -> Counter {
        let number = |key: &str| entity.keys.number(key).unwrap_or(0.0);
        let needed = match entity.class.as_str() {
            "trigger_counter" => entity
                .keys
                .non_zero("count")
                .unwrap_or(DEFAULT_TRIGGER_COUNT),
            "game_counter" => number("health") - number("frags"),
            "math_counter" if counts_down(entity) => number("startvalue") - number("min"),
            "math_counter" => number("max") - number("startvalue"),
            _ if self.global_state_stays_off(entity) => f32::INFINITY,
            _ => self.input_count(entity) as f32,
        };
        let output = if counts_down(entity) {
            "OnHitMin"
        } else {
            "OnHitMax"
        };
        let mut actions = self.lock_actions(entity, false);
        actions.extend(self.actions_of(self.signals_from(entity, &[output])));
        Counter {
            needed: needed as i32,
            actions,
            undo_actions: self.lock_actions(entity, true),
        }
    }

    /// A master also waits for its global state, which an `env_global` has to turn on.
    fn global_state_stays_off(&self, master: &MapEntity<'_>) -> bool {
        const STATE_ON: f32 = 1.0;

        let Some(state) = master
            .keys
            .get("globalstate")
            .filter(|state| !state.is_empty())
        else {
            return false;
        };
        let can_turn_on = |entity: &MapEntity<'_>| {
            let starts_on = entity.keys.number("initialstate") == Some(STATE_ON);
            entity.class == "env_global"
                && entity.keys.get("globalstate") == Some(state)
                && (starts_on || !entity.inputs.is_empty())
        };
        !self.entities_in_play().any(can_turn_on)
    }

    /// Counts the entities that target a master.
    fn input_count(&self, master: &MapEntity<'_>) -> usize {
        let is_input = |entity: &&MapEntity<'_>| {
            let signals = self.signals_from(entity, &[]);
            signals
                .iter()
                .any(|signal| signal.target.index == master.index && signal.input.is_use())
        };
        self.entities_in_play().filter(is_input).count()
    }

    /// Returns the actions that lock or unlock all that has this master.
    fn lock_actions(&self, master: &MapEntity<'_>, is_locked: bool) -> Vec<Action> {
        if master.class != MASTER_CLASS {
            return Vec::new();
        }
        let has_this_master = |entity: &&MapEntity<'_>| {
            self.master_of(entity)
                .is_some_and(|own| own.index == master.index)
        };
        let mut actions = Vec::new();
        for entity in self.entities_in_play().filter(has_this_master) {
            let lock = entity.mover.map(|mover| Effect::Lock { mover, is_locked });
            let arm = entity.trigger.map(|trigger| Effect::Arm {
                trigger,
                is_armed: Some(!is_locked),
            });
            actions.extend(lock.or(arm).map(Action::from));
        }
        actions
    }
}

/// A `math_counter` is taken to count towards the limit that something is connected to.
fn counts_down(counter: &MapEntity<'_>) -> bool {
    let is_connected = |output: &str| {
        Connection::all_of(counter.keys)
            .any(|connection| connection.output.eq_ignore_ascii_case(output))
    };
    is_connected("OnHitMin") && !is_connected("OnHitMax")
}
