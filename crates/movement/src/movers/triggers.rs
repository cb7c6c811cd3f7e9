//! Fires the triggers that a player touches, and the movers that they bump into or use.

use fragmind_game::MovementProfile;
use fragmind_world::{Effect, Level, PlayerId, Trigger, TriggerId, Vec3};

use super::machinery::ActionSource;
use super::{LevelEvent, Machinery};
use crate::{Body, MoveOutcome};

/// A player who is being checked against the level's triggers.
struct Toucher<'a> {
    player: PlayerId,
    body: &'a mut Body,
    profile: &'a MovementProfile,
    /// The body was here before any trigger moved it.
    start_origin: Vec3,
    /// The body is inside the trigger that last launched it.
    is_in_launcher: bool,
}

impl Toucher<'_> {
    /// Returns whether the player holds the key that a trigger takes, and lacks any that it gives.
    fn can_fire(&self, trigger: &Trigger) -> bool {
        let has_needed_key = self.body.keys & trigger.required_key == trigger.required_key;
        has_needed_key && self.body.keys & trigger.given_key() == 0
    }

    fn apply_effect(&mut self, effect: &Effect, trigger: TriggerId) {
        let ignores_push = self.body.flying && matches!(effect, Effect::Push(_));
        if ignores_push {
            return;
        }
        self.body.apply_effect(effect, self.profile);
        if effect.launches() {
            // A pad that fires on several ticks in a row counts as one launch.
            if self.body.launcher != Some(trigger) {
                self.body.launches = self.body.launches.wrapping_add(1);
            }
            self.body.launcher = Some(trigger);
            self.is_in_launcher = true;
        }
    }
}

#[doc(hidden)]
impl Machinery {
    /// Lets a trigger fire from now on, whenever it was due.
    pub fn arm(&mut self, trigger: TriggerId) {
        self.trigger_ready_times[usize::from(trigger)] = self.time;
    }

    /// Keeps a trigger from firing until it is armed again.
    pub fn disarm(&mut self, trigger: TriggerId) {
        self.trigger_ready_times[usize::from(trigger)] = f64::INFINITY;
    }

    /// Activates what a player has bumped into or used, and the triggers that they are in. Call it
    /// after each command, with that command's `outcome`.
    pub fn touch<'a>(
        &mut self,
        level: &'a Level,
        profile: &MovementProfile,
        player: PlayerId,
        body: &mut Body,
        outcome: &MoveOutcome,
        mut on_event: impl FnMut(LevelEvent<'a>),
    ) {
        if let Some(mover) = outcome.bumped_mover {
            self.bump(level, mover, player);
        }
        if outcome.pressed_use
            && let Some(mover) = self.usable_mover(level, profile, body)
        {
            self.activate_from(level, mover, player, body.origin);
        }

        let previous_wind = std::mem::take(&mut body.wind);
        let mut toucher = Toucher {
            player,
            start_origin: body.origin,
            body,
            profile,
            is_in_launcher: false,
        };
        self.fire_touched_triggers(level, &mut toucher, &mut on_event);
        if !toucher.is_in_launcher && !body.is_falling() {
            body.launcher = None;
        }
        if body.wind == Vec3::ZERO {
            // Whoever leaves a wind keeps its speed.
            body.velocity += previous_wind.with_z(0.0);
        }
    }
}

impl Machinery {
    fn fire_touched_triggers<'a>(
        &mut self,
        level: &'a Level,
        toucher: &mut Toucher<'_>,
        on_event: &mut impl FnMut(LevelEvent<'a>),
    ) {
        let origin = toucher.start_origin;
        let hull = *toucher.body.hull(toucher.profile);
        for (id, trigger) in (0..).zip(&level.triggers) {
            if !trigger.volume.touches(origin, &hull) {
                continue;
            }
            toucher.is_in_launcher |= toucher.body.launcher == Some(id);
            if !self.is_ready_within(id, 0.0) || !toucher.can_fire(trigger) {
                continue;
            }
            self.fire_trigger(level, id, toucher, on_event);
            let was_teleported = toucher.body.origin != origin;
            if was_teleported {
                break;
            }
        }
    }

    fn fire_trigger<'a>(
        &mut self,
        level: &'a Level,
        id: TriggerId,
        toucher: &mut Toucher<'_>,
        on_event: &mut impl FnMut(LevelEvent<'a>),
    ) {
        let trigger = &level.triggers[usize::from(id)];
        toucher.body.keys &= !trigger.required_key;
        self.trigger_ready_times[usize::from(id)] = self.time + f64::from(trigger.cooldown_seconds);
        self.schedule_delayed(level, ActionSource::Trigger(id), Some(toucher.player));

        for action in &trigger.actions {
            if action.delay != 0.0 || self.is_left_to_script(action) {
                continue;
            }
            let effect = &action.effect;
            if let Effect::Move(mover) = *effect {
                self.activate_from(level, mover, toucher.player, toucher.start_origin);
            } else {
                self.change_level(level, effect, Some(toucher.player));
                toucher.apply_effect(effect, id);
            }
            on_event(LevelEvent::Effect {
                player: Some(toucher.player),
                effect,
            });
        }
    }
}
