//! What `logic_auto`, `logic_relay`, `logic_timer`, `math_counter`, `logic_branch` and `logic_case` do.

use fragmind_world::{EntityKeys, LogicEntity, PlayerId};

use super::event_queue::InputEvent;
use super::lookup::{EntityIndex, has_connection};
use super::runner::Runner;
use super::stage::Stage;

/// Each case's value is in the key of the same name without the "On".
#[rustfmt::skip]
const CASE_OUTPUTS: [&str; 16] = [
    "OnCase01", "OnCase02", "OnCase03", "OnCase04", "OnCase05", "OnCase06", "OnCase07", "OnCase08",
    "OnCase09", "OnCase10", "OnCase11", "OnCase12", "OnCase13", "OnCase14", "OnCase15", "OnCase16",
];
const MIN_TIMER_SECONDS: f32 = 0.01;
const RELAY_ONLY_ONCE: u32 = 1;
const RELAY_FAST_RETRIGGER: u32 = 2;

impl<S: Stage> Runner<'_, S> {
    /// Does what an entity does at the start of a round.
    pub fn spawn_entity(&mut self, index: EntityIndex, is_first_round: bool) {
        let entity = self.entity(index);
        match entity.class.as_str() {
            "logic_auto" => self.fire_auto(index, is_first_round),
            "logic_relay" => self.fire(index, "OnSpawn", None),
            "logic_timer" => self.restart_timer(index),
            "bot_proxy" if entity.keys.non_zero("spawn_on_start").is_some() => {
                self.state(index).due = Some(self.time)
            }
            _ => {}
        }
        if !self.state(index).is_enabled {
            self.operate_site(index, "disable", 0.0);
        }
    }

    /// Lets a timer or a generator act, if it is due.
    pub fn think(&mut self, index: EntityIndex) {
        let state = &self.script.entities[index];
        let is_due = state.due.is_some_and(|due| self.has_reached(due));
        if !is_due || state.is_removed {
            return;
        }
        match self.entity(index).class.as_str() {
            "logic_timer" => self.fire_timer(index),
            "bot_generator" | "bot_proxy" => self.generator_think(index),
            _ => {}
        }
    }

    fn fire_auto(&mut self, index: EntityIndex, is_first_round: bool) {
        let entity = self.entity(index);
        for output in ["OnMapSpawn", "OnNewGame", "OnMultiNewRound"] {
            if has_connection(entity, output) {
                self.fire(index, output, None);
            }
        }
        if is_first_round && has_connection(entity, "OnMultiNewMap") {
            self.fire(index, "OnMultiNewMap", None);
        }
    }

    /// A relay takes no trigger until its longest delay has run out, unless it has fast retrigger.
    pub fn trigger_relay(&mut self, index: EntityIndex, activator: Option<PlayerId>) {
        if self.script.entities[index]
            .due
            .is_some_and(|due| !self.has_reached(due))
        {
            return;
        }
        let keys = &self.entity(index).keys;
        let state = &mut self.script.entities[index];
        let connections = state
            .connections
            .iter()
            .filter(|connection| connection.output.eq_ignore_ascii_case("OnTrigger"));
        let longest_delay = connections
            .map(|connection| connection.delay)
            .fold(0.0, f32::max);
        state.due = if keys.has_flag(RELAY_FAST_RETRIGGER) {
            None
        } else {
            Some(self.time + f64::from(longest_delay))
        };
        state.is_removed = keys.has_flag(RELAY_ONLY_ONCE);
        self.fire(index, "OnTrigger", activator);
    }

    pub fn cancel_relay(&mut self, index: EntityIndex) {
        self.script
            .queue
            .retain(|event| event.caller != Some(index));
        self.state(index).due = None;
    }

    pub fn restart_timer(&mut self, index: EntityIndex) {
        let is_random = self.entity(index).keys.non_zero("UseRandomTime").is_some();
        let state = &mut self.script.entities[index];
        let seconds = if is_random {
            self.script.random.between(state.min, state.max)
        } else {
            state.value
        };
        let due = self.time + f64::from(seconds.max(MIN_TIMER_SECONDS));
        state.due = state.is_enabled.then_some(due);
    }

    fn fire_timer(&mut self, index: EntityIndex) {
        self.restart_timer(index);
        self.fire(index, "OnTimer", None);
    }

    pub fn input_to_timer(&mut self, index: EntityIndex, event: &InputEvent) {
        let seconds = event.number();
        let state = self.state(index);
        match event.input.as_str() {
            "firetimer" if state.is_enabled => self.fire_timer(index),
            "resettimer" => self.restart_timer(index),
            "refiretime" => {
                state.value = seconds;
                self.restart_timer(index);
            }
            "lowerrandombound" => state.min = seconds,
            "upperrandombound" => state.max = seconds,
            "addtotimer" => state.due = state.due.map(|due| due + f64::from(seconds)),
            "subtractfromtimer" => state.due = state.due.map(|due| due - f64::from(seconds)),
            _ => {}
        }
    }

    /// A limit's output fires when the value gets there, and not again while it stays.
    pub fn input_to_counter(&mut self, index: EntityIndex, event: &InputEvent) {
        let operand = event.number();
        let state = self.state(index);
        let old_value = state.value;
        match event.input.as_str() {
            "add" => state.value += operand,
            "subtract" => state.value -= operand,
            "multiply" => state.value *= operand,
            "divide" if operand != 0.0 => state.value /= operand,
            "setvalue" | "setvaluenofire" => state.value = operand,
            "sethitmin" => state.min = operand,
            "sethitmax" => state.max = operand,
            "getvalue" => {
                return self.fire_with_value(
                    index,
                    "OnGetValue",
                    event.activator,
                    &old_value.to_string(),
                );
            }
            _ => return,
        }
        let is_bounded = state.min != 0.0 || state.max != 0.0;
        if is_bounded {
            state.value = state.value.min(state.max).max(state.min);
        }
        if event.input == "setvaluenofire" {
            return;
        }
        let value = state.value;
        let has_hit_max = is_bounded && value != old_value && value >= state.max;
        let has_hit_min = is_bounded && value != old_value && value <= state.min;
        if has_hit_max {
            self.fire(index, "OnHitMax", event.activator);
        }
        if has_hit_min {
            self.fire(index, "OnHitMin", event.activator);
        }
        self.fire_with_value(index, "OutValue", event.activator, &value.to_string());
    }

    pub fn input_to_branch(&mut self, index: EntityIndex, event: &InputEvent) {
        let state = self.state(index);
        match event.input.as_str() {
            "setvalue" | "setvaluetest" => state.value = event.number(),
            "toggle" | "toggletest" => state.value = f32::from(state.value == 0.0),
            _ => {}
        }
        let output = if state.value == 0.0 {
            "OnFalse"
        } else {
            "OnTrue"
        };
        if event.input.ends_with("test") {
            self.fire(index, output, event.activator);
        }
    }

    pub fn input_to_case(&mut self, index: EntityIndex, event: &InputEvent) {
        let output = match event.input.as_str() {
            "invalue" => Some(matching_case(self.entity(index), &event.value)),
            "pickrandom" => {
                self.state(index).used_cases.clear();
                self.pick_unused_case(index)
            }
            "pickrandomshuffle" => self.pick_unused_case(index),
            _ => None,
        };
        if let Some(output) = output {
            self.fire(index, output, event.activator);
        }
    }

    /// Picks one of the connected cases. Once all have been used, all may be picked again.
    fn pick_unused_case(&mut self, index: EntityIndex) -> Option<&'static str> {
        let entity = self.entity(index);
        let mut cases: Vec<usize> = (0..CASE_OUTPUTS.len())
            .filter(|&case| has_connection(entity, CASE_OUTPUTS[case]))
            .collect();
        let used_cases = &mut self.script.entities[index].used_cases;
        if used_cases.len() >= cases.len() {
            used_cases.clear();
        }
        cases.retain(|case| !used_cases.contains(case));
        let case = *self.script.random.pick(&cases)?;
        used_cases.push(case);
        Some(CASE_OUTPUTS[case])
    }
}

/// Values are compared as text, and then as numbers, so that "1.0" matches "1".
fn matching_case(entity: &LogicEntity, value: &str) -> &'static str {
    let is_match = |case_value: &str| {
        case_value.eq_ignore_ascii_case(value)
            || case_value
                .parse::<f32>()
                .is_ok_and(|number| value.parse() == Ok(number))
    };
    let mut outputs = CASE_OUTPUTS.into_iter();
    outputs
        .find(|output| {
            entity
                .keys
                .get(output.trim_start_matches("On"))
                .is_some_and(is_match)
        })
        .unwrap_or("OnDefault")
}
