//! Reads a level's logic backwards, to find what a player has to do for a mover to be activated.

use crate::{Aabb, Action, CounterId, Effect, Level, MoverId, TriggerId};

/// Causes of causes are followed this far, which also ends a loop.
const MAX_DEPTH: usize = 6;
/// Each step of the search keeps at most this many alternatives.
const MAX_ALTERNATIVES: usize = 16;
const MAX_SWITCHES_IN_SEQUENCE: usize = 12;
/// The search gives up after this many looks through the level.
const MAX_SEARCHES: usize = 256;

/// Something that a player can work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Switch {
    /// The player presses, uses or shoots this mover.
    Mover(MoverId),
    /// The player walks into this trigger.
    Trigger(TriggerId),
}

/// The switches to work, in order.
pub type SwitchSequence = Vec<Switch>;

impl Level {
    /// Lists the ways to activate the group of a mover, from the level's first state.
    pub fn ways_to_activate(&self, mover: MoverId) -> Vec<SwitchSequence> {
        let mut search = CauseSearch {
            level: self,
            searches_left: MAX_SEARCHES,
        };
        search.ways_to_activate(mover, MAX_DEPTH)
    }

    /// Lists all that the level's triggers, movers and counters can do.
    pub fn all_effects(&self) -> impl Iterator<Item = &Effect> {
        let of_triggers = self.triggers.iter().flat_map(|trigger| &trigger.actions);
        let of_movers = self.movers.iter().flat_map(|mover| &mover.actions);
        let of_counters = self.counters.iter().flat_map(|counter| &counter.actions);
        of_triggers
            .chain(of_movers)
            .chain(of_counters)
            .map(|action| &action.effect)
    }

    /// Returns whether an effect activates the group of a mover.
    pub fn activates_group(&self, effect: &Effect, mover: MoverId) -> bool {
        let leader_of = |id: MoverId| self.movers[usize::from(id)].leader;
        effect
            .activated_mover()
            .is_some_and(|id| leader_of(id) == leader_of(mover))
    }

    fn unlocks_group(&self, effect: &Effect, id: MoverId) -> bool {
        let Effect::Lock { mover, is_locked } = *effect else {
            return false;
        };
        let leader_of = |id: MoverId| self.movers[usize::from(id)].leader;
        !is_locked && leader_of(mover) == leader_of(id)
    }

    fn needs_key(&self, switch: Switch) -> bool {
        match switch {
            Switch::Trigger(id) => self.triggers[usize::from(id)].required_key != 0,
            Switch::Mover(_) => false,
        }
    }

    /// Names a door, its place and what opens it, for a message to the mapper.
    pub fn describe_door(&self, door: MoverId) -> String {
        let name = self.describe_switch(Switch::Mover(door));
        let Some(mut switches) = self.ways_to_activate(door).into_iter().next() else {
            let is_locked = self.movers[usize::from(door)].starts_locked;
            let verb = if is_locked { "unlocks" } else { "opens" };
            return format!("{name}, which nothing {verb}");
        };
        let centre = self.bounds_of(Switch::Mover(door)).centre();
        switches
            .retain(|&switch| self.needs_key(switch) || !self.bounds_of(switch).contains(centre));
        if switches.is_empty() {
            return format!("{name}, which opens but lets no bot through");
        }
        format!(
            "{name}, which needs {}, and no bot can work that and get through",
            self.describe_switches(&switches)
        )
    }

    /// Describes a door of `team_level` that only the other team can open. Returns `None` for any other.
    pub fn describe_door_of_other_team(&self, door: MoverId, team_level: &Level) -> Option<String> {
        if !team_level.ways_to_activate(door).is_empty() {
            return None;
        }
        let switches = self.ways_to_activate(door).into_iter().next()?;
        let name = self.describe_switch(Switch::Mover(door));
        Some(format!(
            "{name}, which needs {}, and only the other team can work that",
            self.describe_switches(&switches)
        ))
    }

    fn describe_switches(&self, switches: &[Switch]) -> String {
        let names: Vec<String> = switches
            .iter()
            .map(|&switch| self.describe_switch(switch))
            .collect();
        names.join(" and ")
    }

    fn describe_switch(&self, switch: Switch) -> String {
        let name = match switch {
            Switch::Mover(id) => &self.movers[usize::from(id)].description,
            Switch::Trigger(_) if self.needs_key(switch) => "key for the lock",
            Switch::Trigger(_) => "trigger",
        };
        format!(
            "the {name} at {}",
            self.provenance.coordinates(self.bounds_of(switch).centre())
        )
    }

    fn bounds_of(&self, switch: Switch) -> Aabb {
        match switch {
            Switch::Mover(id) => {
                let mover = &self.movers[usize::from(id)];
                mover
                    .shape
                    .bounds()
                    .at(mover.slide().map(|slide| slide.rest).unwrap_or_default())
            }
            Switch::Trigger(id) => self.triggers[usize::from(id)].volume.bounds,
        }
    }
}

struct CauseSearch<'a> {
    level: &'a Level,
    searches_left: usize,
}

/// One way to have an effect happen.
struct Cause<'a> {
    effect: &'a Effect,
    ways: Vec<SwitchSequence>,
    can_repeat: bool,
}

impl<'a> CauseSearch<'a> {
    fn ways_to_activate(&mut self, id: MoverId, depth: usize) -> Vec<SwitchSequence> {
        let level = self.level;
        let leader = level.movers[usize::from(id)].leader;
        let mut ways = Vec::new();
        for (member, mover) in (0..).zip(&level.movers) {
            let can_be_worked = mover.usable || mover.shootable || mover.pressed_by_touch;
            if mover.leader == leader && can_be_worked {
                ways.push(vec![Switch::Mover(member)]);
            }
        }
        ways.extend(self.ways_to(|effect| level.activates_group(effect, id), depth));
        if !level.movers[usize::from(id)].starts_locked {
            return ways;
        }
        let unlocks = |effect: &Effect| level.unlocks_group(effect, id);
        one_then_other(&self.ways_to(unlocks, depth), &ways)
    }

    fn ways_to_fire(&mut self, id: TriggerId, depth: usize) -> Vec<SwitchSequence> {
        let trigger = &self.level.triggers[usize::from(id)];
        let mut ways = self.ways_to(|effect| *effect == Effect::Fire(id), depth);
        if !trigger.volume.bounds.is_empty() {
            ways.insert(0, vec![Switch::Trigger(id)]);
        }
        if !trigger.starts_off() {
            return ways;
        }
        let arms = |effect: &Effect| effect.arms(id);
        one_then_other(&self.ways_to(arms, depth), &ways)
    }

    /// Returns one way for each of the counter's inputs, which starts with that and goes round the others.
    fn ways_to_complete(&mut self, id: CounterId, depth: usize) -> Vec<SwitchSequence> {
        let needed = self.level.counters[usize::from(id)].needed;
        // A counter that starts complete never fires.
        if needed <= 0 {
            return Vec::new();
        }
        let step_of = |effect: &Effect| {
            if let Effect::Count { counter, step } = *effect
                && counter == id
            {
                step
            } else {
                0
            }
        };
        let inputs = self.causes_of(|effect| step_of(effect) > 0, depth);
        let starting_with = |first: usize| {
            let each_once = inputs[first..].iter().chain(&inputs[..first]);
            let repeats = inputs.iter().filter(|input| input.can_repeat).cycle();
            let mut sequence = Vec::new();
            let mut missing = needed;
            for input in each_once.chain(repeats).take(MAX_SWITCHES_IN_SEQUENCE) {
                sequence.extend(&input.ways[0]);
                missing = missing.saturating_sub(step_of(input.effect));
                if sequence.len() > MAX_SWITCHES_IN_SEQUENCE {
                    return None;
                }
                if missing <= 0 {
                    return Some(sequence);
                }
            }
            None
        };
        (0..inputs.len().min(MAX_ALTERNATIVES))
            .filter_map(starting_with)
            .collect()
    }

    fn ways_to(
        &mut self,
        is_wanted: impl Fn(&Effect) -> bool,
        depth: usize,
    ) -> Vec<SwitchSequence> {
        let causes = self.causes_of(is_wanted, depth).into_iter();
        causes
            .flat_map(|cause| cause.ways)
            .take(MAX_ALTERNATIVES)
            .collect()
    }

    fn causes_of(&mut self, is_wanted: impl Fn(&Effect) -> bool, depth: usize) -> Vec<Cause<'a>> {
        if depth == 0 || self.searches_left == 0 {
            return Vec::new();
        }
        self.searches_left -= 1;
        let level = self.level;
        let wanted_of = |actions: &'a [Action]| {
            actions
                .iter()
                .map(|action| &action.effect)
                .find(|effect| is_wanted(effect))
        };

        let mut causes = Vec::new();
        for (id, mover) in (0..).zip(&level.movers) {
            if let Some(effect) = wanted_of(&mover.actions) {
                let can_repeat = mover
                    .slide()
                    .is_some_and(|slide| slide.wait_seconds.is_finite());
                causes.push(Cause {
                    effect,
                    ways: self.ways_to_activate(id, depth - 1),
                    can_repeat,
                });
            }
        }
        for (id, trigger) in (0..).zip(&level.triggers) {
            if let Some(effect) = wanted_of(&trigger.actions) {
                let can_repeat = trigger.cooldown_seconds.is_finite();
                causes.push(Cause {
                    effect,
                    ways: self.ways_to_fire(id, depth - 1),
                    can_repeat,
                });
            }
        }
        for (id, counter) in (0..).zip(&level.counters) {
            if let Some(effect) = wanted_of(&counter.actions) {
                causes.push(Cause {
                    effect,
                    ways: self.ways_to_complete(id, depth - 1),
                    can_repeat: false,
                });
            }
        }
        causes.retain(|cause| !cause.ways.is_empty());
        causes
    }
}

/// Pairs each of `firsts` with each of `seconds`. One switch may serve both.
fn one_then_other(firsts: &[SwitchSequence], seconds: &[SwitchSequence]) -> Vec<SwitchSequence> {
    let mut sequences = Vec::new();
    for first in firsts {
        for second in seconds {
            let is_same = first.ends_with(second);
            sequences.push(if is_same {
                first.clone()
            } else {
                [first.as_slice(), second].concat()
            });
        }
    }
    sequences.retain(|sequence| sequence.len() <= MAX_SWITCHES_IN_SEQUENCE);
    sequences.truncate(MAX_ALTERNATIVES);
    sequences
}
