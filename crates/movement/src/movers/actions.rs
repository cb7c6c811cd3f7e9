//! Schedules the actions of triggers, movers and spawn points, and carries them out when due.

use fragmind_game::MovementProfile;
use fragmind_world::{Action, Effect, Level, PlayerId};

use super::machinery::{ActionSource, PendingAction};
use super::{LevelEvent, Machinery};
use crate::Body;

#[doc(hidden)]
impl Machinery {
    /// Schedules what a spawn point does for the player who has appeared on it.
    pub fn on_player_spawned(&mut self, level: &Level, spawn: usize, player: PlayerId) {
        self.schedule_all(level, ActionSource::Spawn(spawn), Some(player));
    }
}

impl Machinery {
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
        if !self.is_left_to_script(action) {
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
        bodies: &mut [Body],
        on_event: &mut impl FnMut(LevelEvent<'a>),
    ) {
        while let Some(index) = self
            .pending_actions
            .iter()
            .position(|pending| pending.due_time <= self.time)
        {
            let PendingAction {
                source,
                action_index,
                player,
                ..
            } = self.pending_actions.remove(index);
            let effect = &source.actions(level)[action_index].effect;
            if let Effect::Move(mover) = *effect {
                self.activate(level, mover, player);
            } else if let Effect::Lock { mover, is_locked } = *effect {
                self.lock(level, mover, is_locked);
            } else if let Some(body) = player.and_then(|player| bodies.get_mut(usize::from(player)))
            {
                body.apply_effect(effect, profile);
            }
            on_event(LevelEvent::Effect { player, effect });
        }
    }
}
