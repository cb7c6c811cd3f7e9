//! What a weapon does when it goes off: heal, detonate, discharge, capture, repair or shoot.

use fragmind_game::{Playfield, WeaponAction};
use fragmind_world::PlayerId;

use super::shots::Shot;
use crate::simulation::Match;

impl Match {
    /// Does what a weapon does when it goes off, which for most is to fire `shot`. A weapon that
    /// discharges under water comes with the damage of that.
    pub(super) fn perform_weapon_action(
        &mut self,
        playfield: &Playfield,
        id: PlayerId,
        shot: &Shot,
        discharge_damage: Option<i32>,
    ) {
        let weapon = &playfield.game.weapons[shot.weapon];
        if let Some(points) = weapon.healing() {
            return self.heal(playfield, id, points, weapon.range);
        }
        if weapon.has_action(WeaponAction::Detonate) {
            return self
                .missiles
                .detonate_remote_mines(&playfield.game, id, self.time);
        }
        if let Some(damage) = discharge_damage {
            return self.discharge(playfield, id, shot.weapon, damage);
        }
        // A swing that catches an objective or reaches a building hurts nobody.
        if weapon.has_action(WeaponAction::Capture) {
            let has_caught_objective =
                self.with_mode(|mode, context| mode.on_capture_swing(context, id));
            if has_caught_objective {
                return;
            }
        }
        if weapon.has_action(WeaponAction::Repair) {
            let has_reached_building = self.repair(playfield, id, weapon.range);
            if has_reached_building {
                return;
            }
        }
        self.fire_shot(playfield, shot);
    }
}
