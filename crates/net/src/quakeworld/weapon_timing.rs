//! Tracks when the bot can next fire, which a QuakeWorld server does not say.

use fragmind_game::WeaponId;

/// A slow weapon's trigger is held for this long, since the server's clock differs a little.
const TRIGGER_HOLD_SECONDS: f64 = 0.06;
/// After any shot, this much time must pass before another weapon fires.
const WEAPON_CHANGE_SECONDS: f64 = 0.2;
/// A weapon that takes longer than this between shots counts as slow.
const MAX_RAPID_REFIRE_SECONDS: f64 = 0.2;

#[derive(Clone, Copy)]
pub(super) struct Shot {
    pub weapon: WeaponId,
    pub time: f64,
}

pub(super) struct WeaponTiming {
    pub last_shot: Option<Shot>,
    ready_at: f64,
    trigger_held_until: f64,
}

impl WeaponTiming {
    pub fn new(time: f64) -> Self {
        Self {
            last_shot: None,
            ready_at: time,
            trigger_held_until: time,
        }
    }

    /// Returns the time at which `weapon` can next be fired.
    pub fn ready_time(&self, weapon: WeaponId) -> f64 {
        match self.last_shot {
            Some(shot) if shot.weapon != weapon => {
                self.ready_at.max(shot.time + WEAPON_CHANGE_SECONDS)
            }
            Some(_) | None => self.ready_at,
        }
    }

    /// Returns whether to press the attack button, and notes the shot if that will fire one.
    pub fn update_trigger(
        &mut self,
        wants_to_fire: bool,
        weapon: WeaponId,
        refire_seconds: f64,
        time: f64,
    ) -> bool {
        self.ready_at = self.ready_time(weapon);
        if wants_to_fire && refire_seconds > MAX_RAPID_REFIRE_SECONDS {
            self.trigger_held_until = time + TRIGGER_HOLD_SECONDS;
        }
        let is_pressed = wants_to_fire || time < self.trigger_held_until;
        if is_pressed && time >= self.ready_at {
            self.ready_at = time + refire_seconds;
            self.last_shot = Some(Shot { weapon, time });
        }
        is_pressed
    }
}
