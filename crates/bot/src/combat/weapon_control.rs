//! Working the chosen weapon: changing to it, reloading, charging and pulling the trigger.

use fragmind_game::WeaponId;
use fragmind_movement::Command;
use fragmind_support::Random;
use serde::{Deserialize, Serialize};

use super::trigger_discipline::TriggerDiscipline;
use super::weapon_choice::{WeaponChoice, WeaponContext};
use crate::context::intent::FirePolicy;

/// Tapping the trigger, instead of holding it, adds a time within these limits between two shots.
const MIN_TAP_SECONDS: f32 = 0.1;
const MAX_TAP_SECONDS: f32 = 0.3;
/// With more than this between shots, each one is a separate pull, before which the bot hesitates.
const SLOW_REFIRE_SECONDS: f32 = 0.45;
/// A full charge is held for this long for a target that does not come into the sights.
const MAX_CHARGE_WAIT_SECONDS: f32 = 4.0;
/// A weapon that can fire within this time counts as ready.
const READY_WITHIN_SECONDS: f32 = 0.02;

/// What aiming reports to the trigger finger.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct AimStatus {
    /// The distance to whatever the bot is aiming at.
    pub target_distance: Option<f32>,
    pub is_on_target: bool,
    /// A stream of fire goes on, since letting go takes a reaction time too.
    pub is_trigger_still_down: bool,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct WeaponControl {
    pub choice: WeaponChoice,
    discipline: TriggerDiscipline,
    /// The bot holds its fire until this time, even if the weapon is ready sooner.
    next_shot_at: f64,
    /// The last time at which the bot pulled the trigger on a target, and with which fire mode.
    last_pull: Option<(f64, WeaponId)>,
}

impl Default for WeaponControl {
    fn default() -> Self {
        Self {
            choice: WeaponChoice::default(),
            discipline: TriggerDiscipline::default(),
            next_shot_at: f64::MIN,
            last_pull: None,
        }
    }
}

impl WeaponControl {
    /// Tells whether the bot has pulled the trigger on a target within `seconds`, with the present weapon.
    pub fn has_fired_within(&self, seconds: f32, time: f64) -> bool {
        self.last_pull.is_some_and(|(pulled_at, fire_mode)| {
            time - pulled_at < f64::from(seconds) && fire_mode == self.choice.fire_mode
        })
    }

    /// Sets the command's weapon, sights, reload and fire buttons.
    pub fn press_buttons(
        &mut self,
        command: &mut Command,
        context: WeaponContext<'_>,
        aim: AimStatus,
        random: &mut Random,
    ) {
        let WeaponContext {
            game,
            ratings,
            status,
            intent,
            time,
            ..
        } = context;
        let fire_mode = self.choice.fire_mode;
        let weapon = game.primary_weapon(fire_mode);
        command.weapon = Some(weapon);
        command.sights = intent.uses_sights;
        if weapon != status.weapon {
            return;
        }

        let reload_delay = ratings.preference(game, fire_mode).reload_delay_seconds;
        if status.is_reloading && reload_delay > 0.0 {
            self.next_shot_at = time + f64::from(reload_delay);
        }
        let is_empty = status.inventory.shots_loaded(game, weapon) == 0;
        let wants_reload = intent
            .reloads
            .unwrap_or(is_empty || intent.target.is_none());
        command.reload = wants_reload && status.inventory.can_reload(game, weapon);

        let wants_to_fire = self.should_pull_trigger(context, aim);
        if wants_to_fire {
            self.last_pull = Some((time, fire_mode));
        }
        let is_late_to_release = aim.is_trigger_still_down
            && intent.fire_policy == FirePolicy::WhenOnTarget
            && game.weapons[fire_mode].charge.is_none()
            && time >= self.next_shot_at;
        let distance = aim.target_distance.unwrap_or(0.0);
        let is_accurate = self
            .discipline
            .allows_shot(context, &game.weapons[fire_mode], distance);
        let is_pulled = (wants_to_fire || is_late_to_release) && is_accurate;
        if self.goes_off(context, is_pulled) {
            self.discipline
                .note_trigger_pulled(&game.weapons[fire_mode], time);
            self.next_shot_at = time + f64::from(self.seconds_until_next_shot(context, random));
            self.choice.roll_fire_mode(random);
        }
        if fire_mode == weapon {
            command.attack = is_pulled;
        } else {
            command.secondary = is_pulled;
        }
    }

    fn should_pull_trigger(&self, context: WeaponContext<'_>, aim: AimStatus) -> bool {
        let Some(seconds_charged) = context.status.charge else {
            return self.choice.is_detonator || (aim.is_on_target && self.may_fire(context, aim));
        };
        let preference = context
            .ratings
            .fire_preference(context.game, self.choice.fire_mode);
        let wanted_seconds = preference.charges * preference.charge_seconds;
        let waits_for_target =
            !aim.is_on_target && seconds_charged < wanted_seconds + MAX_CHARGE_WAIT_SECONDS;
        seconds_charged < wanted_seconds || waits_for_target
    }

    fn may_fire(&self, context: WeaponContext<'_>, aim: AimStatus) -> bool {
        let WeaponContext {
            game,
            ratings,
            status,
            intent,
            time,
            ..
        } = context;
        let fire_mode = self.choice.fire_mode;
        let Some(distance) = aim.target_distance else {
            return false;
        };
        let is_permitted =
            intent.weapon.is_some() || ratings.permits(game, status, fire_mode, distance);
        let is_loaded = status.inventory.shots_loaded(game, fire_mode) > 0;
        is_permitted
            && is_loaded
            && time >= self.next_shot_at
            && intent.fire_policy != FirePolicy::Hold
    }

    /// Returns whether a shot is fired in this tick. A weapon that charges fires on release.
    fn goes_off(&self, context: WeaponContext<'_>, is_pulled: bool) -> bool {
        let is_ready = context.status.reload < READY_WITHIN_SECONDS;
        let fires_on_release = context.game.weapons[self.choice.fire_mode].charge.is_some();
        let is_released = context.status.charge.is_some() && !is_pulled;
        let is_triggered = if fires_on_release {
            is_released
        } else {
            is_pulled
        };
        is_ready && is_triggered
    }

    fn seconds_until_next_shot(&self, context: WeaponContext<'_>, random: &mut Random) -> f32 {
        let preference = context
            .ratings
            .fire_preference(context.game, self.choice.fire_mode);
        let refire = context.game.weapons[self.choice.fire_mode].refire_seconds;
        let mut seconds = preference.min_interval_seconds;

        let taps = preference.holds_trigger == 0.0;
        if taps {
            seconds = seconds.max(refire + random.between(MIN_TAP_SECONDS, MAX_TAP_SECONDS));
        }
        let hesitates = refire > SLOW_REFIRE_SECONDS && context.max_hesitation_seconds > 0.0;
        if hesitates {
            seconds = seconds.max(refire + context.max_hesitation_seconds * random.fraction());
        }
        seconds
    }
}
