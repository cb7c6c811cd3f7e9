//! Schedules the actions of triggers, movers and spawn points, and carries them out when due.

use fragmind_game::MovementProfile;
use fragmind_world::{Action, CounterId, Effect, Level, PlayerId};

use super::machinery::{ActionSource, PendingAction};
use super::{LevelEvent, Machinery};
use crate::Body;

/// Counters that feed each other can go round for ever, and these limits keep a tick finite.
const MAX_ACTIONS_PER_TICK: usize = 2048;
const MAX_PENDING_ACTIONS: usize = 16_384;

#[doc(hidden)]
impl Machinery {
    /// Carries out an effect on a mover, a trigger or a counter. The others do nothing here.
    pub fn change_level(&mut self, level: &Level, effect: &Effect, player: Option<PlayerId>) {
        match *effect {
            Effect::Toggle(mover) if self.is_activated(mover) => self.return_to_rest(level, mover),
            Effect::Move(mover) | Effect::Toggle(mover) => self.activate(level, mover, player),
            Effect::Return(mover) => self.return_to_rest(level, mover),
            Effect::Remove(mover) => self.remove(mover),
            Effect::Lock { mover, is_locked } => self.lock(level, mover, is_locked),
            Effect::Arm { trigger, is_armed } => {
                let is_off = self.trigger_ready_times[usize::from(trigger)].is_infinite();
                match (is_armed.unwrap_or(is_off), is_off) {
                    (true, true) => self.arm(trigger),
                    (true, false) => {}
                    (false, _) => self.disarm(trigger),
                }
            }
            Effect::Fire(id) if self.is_ready_within(id, 0.0) => {
                let cooldown_seconds = level.triggers[usize::from(id)].cooldown_seconds;
                self.trigger_ready_times[usize::from(id)] = self.time + f64::from(cooldown_seconds);
                self.schedule_all(level, ActionSource::Trigger(id), player);
            }
            Effect::Count { counter, step } => self.count(level, counter, step, player),
            _ => {}
        }
    }

    /// Schedules what a spawn point does for the player who has appeared on it.
    pub fn on_player_spawned(&mut self, level: &Level, spawn: usize, player: PlayerId) {
        self.schedule_all(level, ActionSource::Spawn(spawn), Some(player));
    }
}

impl Machinery {
    fn count(&mut self, level: &Level, id: CounterId, step: i32, player: Option<PlayerId>) {
        let needed = level.counters[usize::from(id)].needed;
        let count = &mut self.counts[usize::from(id)];
        let was_complete = *count >= needed;
        *count = count.saturating_add(step);
        match (was_complete, *count >= needed) {
            (false, true) => self.schedule_all(level, ActionSource::Counter(id), player),
            (true, false) => self.schedule_all(level, ActionSource::CounterUndo(id), player),
            (false, false) | (true, true) => {}
        }
    }

    /// Returns whether the host's map script does this action's job instead.
    pub(super) fn is_left_to_script(&self, action: &Action) -> bool {
        self.is_scripted && action.is_scripted
    }

    pub(super) fn schedule_all(
        &mut self,
        level: &Level,
        source: ActionSource,
        player: Option<PlayerId>,
    ) {
        for (index, action) in source.actions(level).iter().enumerate() {
            self.schedule(source, index, action, player);
        }
    }

    /// Schedules only the actions that have a delay.
    pub(super) fn schedule_delayed(
        &mut self,
        level: &Level,
        source: ActionSource,
        player: Option<PlayerId>,
    ) {
        for (index, action) in source.actions(level).iter().enumerate() {
            if action.delay > 0.0 {
                self.schedule(source, index, action, player);
            }
        }
    }

    fn schedule(
        &mut self,
        source: ActionSource,
        action_index: usize,
        action: &Action,
        player: Option<PlayerId>,
    ) {
        if !self.is_left_to_script(action) && self.pending_actions.len() < MAX_PENDING_ACTIONS {
            let due_time = self.time + f64::from(action.delay);
            self.pending_actions.push(PendingAction {
                due_time,
                source,
                action_index,
                player,
            });
        }
    }

    pub(super) fn run_due_actions<'a>(
        &mut self,
        level: &'a Level,
        profile: &MovementProfile,
        first_player: PlayerId,
        bodies: &mut [Body],
        on_event: &mut impl FnMut(LevelEvent<'a>),
    ) {
        for _ in 0..MAX_ACTIONS_PER_TICK {
            let is_due = |pending: &PendingAction| pending.due_time <= self.time;
            let Some(index) = self.pending_actions.iter().position(is_due) else {
                return;
            };
            let PendingAction {
                source,
                action_index,
                player,
                ..
            } = self.pending_actions.remove(index);
            let effect = &source.actions(level)[action_index].effect;
            self.change_level(level, effect, player);
            let body_index = player.and_then(|player| player.checked_sub(first_player));
            if let Some(body) = body_index.and_then(|index| bodies.get_mut(usize::from(index))) {
                body.apply_effect(effect, profile);
            }
            on_event(LevelEvent::Effect { player, effect });
        }
    }
}
