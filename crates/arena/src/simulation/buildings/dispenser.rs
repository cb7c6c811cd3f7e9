//! A dispenser heals and resupplies the teammates who stand beside it.

use fragmind_game::{Buildings, Playfield};

use super::BuildingState;
use crate::simulation::Match;

const RANGE: f32 = 96.0;
const SUPPLY_INTERVAL_SECONDS: f64 = 1.0;
/// Each supply is this share of all that a player can carry.
const AMMO_SHARE: f32 = 0.2;
const METAL_SHARE: f32 = 0.04;

impl Match {
    pub(super) fn update_dispenser(
        &mut self,
        playfield: &Playfield,
        rules: &Buildings,
        dispenser: &mut BuildingState,
    ) {
        if !dispenser.is_working() || self.time < dispenser.ready_at {
            return;
        }
        dispenser.ready_at = self.time + SUPPLY_INTERVAL_SECONDS;
        let game = &playfield.game;
        let building = dispenser.visible;
        let seconds_per_health_point = rules.dispenser.interval[building.level];
        let healing = (SUPPLY_INTERVAL_SECONDS as f32 / seconds_per_health_point).round() as i32;
        for id in self.player_ids() {
            let is_friend = building.owner == Some(id)
                || (building.team.is_some() && self.player(id).team == building.team);
            if !is_friend
                || !self.is_alive(id)
                || self.body(id).origin.distance(building.origin) > RANGE
            {
                continue;
            }
            let inventory = &mut self.player_mut(id).inventory;
            let missing_health = inventory.full_health(game) - inventory.health;
            inventory.health += healing.min(missing_health).max(0);
            for (ammo, kind) in game.ammo.iter().enumerate() {
                let share = if ammo == rules.metal_ammo {
                    METAL_SHARE
                } else {
                    AMMO_SHARE
                };
                let supply = (share * kind.limit as f32) as i32;
                let missing_ammo = kind.limit - inventory.ammo[ammo];
                inventory.ammo[ammo] += supply.min(missing_ammo).max(0);
            }
        }
    }
}
