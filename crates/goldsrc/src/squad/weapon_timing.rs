//! Works out when a bot's weapon is ready. The game does not say, so this goes by what a player
//! would notice: a change of weapon, rounds that are used up, and the buttons that they hold.

use fragmind::native::Status;
use fragmind_game::{Game, WeaponId};

use crate::engine::Buttons;

#[derive(Default)]
pub struct WeaponTiming {
    weapon: Option<WeaponId>,
    /// These are the rounds for the primary and the secondary fire, as of the last frame.
    rounds: [i32; 2],
    is_firing_secondary: bool,
    ready_at: f64,
    reload_ends_at: f64,
    charging_since: Option<f64>,
}

impl WeaponTiming {
    /// Fills in the state of the weapon in `status`.
    pub fn update(&mut self, status: &mut Status, game: &Game, time: f64) {
        if !status.inventory.is_alive() {
            *self = Self::default();
            return;
        }
        let weapon = &game.weapons[status.weapon];
        let fire_modes = [status.weapon, weapon.secondary.unwrap_or(status.weapon)];
        let rounds = fire_modes.map(|fire_mode| {
            let ammo = game.weapons[fire_mode].ammo;
            ammo.map_or(0, |ammo| status.inventory.ammo[ammo])
        });
        let fire_index = usize::from(self.is_firing_secondary);

        if self.weapon != Some(status.weapon) {
            *self = Self {
                weapon: Some(status.weapon),
                ready_at: time + f64::from(game.player.weapon_switch.total_seconds()),
                ..Self::default()
            };
        } else if rounds[fire_index] < self.rounds[fire_index] && self.charging_since.is_none() {
            self.ready_at = time + f64::from(game.weapons[fire_modes[fire_index]].refire_seconds);
            self.reload_ends_at = time;
        }
        self.rounds = rounds;

        status.is_reloading = time < self.reload_ends_at;
        status.reload = (self.ready_at.max(self.reload_ends_at) - time).max(0.0) as f32;
        status.charge = self.charging_since.map(|since| (time - since) as f32);
    }

    pub fn note_buttons(&mut self, buttons: Buttons, status: &Status, game: &Game, time: f64) {
        if buttons.intersects(Buttons::ATTACK | Buttons::SECONDARY) {
            self.is_firing_secondary = buttons.contains(Buttons::SECONDARY);
        }
        let weapon = &game.weapons[status.weapon];
        let is_ready = status.reload <= 0.0;
        if buttons.contains(Buttons::RELOAD)
            && is_ready
            && status.inventory.can_reload(game, status.weapon)
        {
            self.reload_ends_at = time + f64::from(weapon.reload_seconds);
        }

        let secondary = weapon.secondary.map(|fire_mode| &game.weapons[fire_mode]);
        let Some(charging_fire) = secondary.filter(|secondary| secondary.charge.is_some()) else {
            return;
        };
        match (buttons.contains(Buttons::SECONDARY), self.charging_since) {
            (true, None) if is_ready => self.charging_since = Some(time),
            (false, Some(_)) => {
                self.charging_since = None;
                self.ready_at = time + f64::from(charging_fire.refire_seconds);
            }
            (true, _) | (false, None) => {}
        }
    }
}
