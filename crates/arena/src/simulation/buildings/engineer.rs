//! An engineer's work: building, repairing and upgrading.

use fragmind::native::Building;
use fragmind_game::{Buildings, Playfield, WeaponAction};
use fragmind_world::{Angles, BuildingKind, PlayerId};

use super::COMPLETE;
use crate::simulation::{BuildingAction, Event, Match};

/// Each hit of the wrench saves this much construction time.
const BUILD_SECONDS_PER_HIT: f32 = 1.0;
const HEALTH_PER_METAL: i32 = 3;

impl Match {
    /// Starts a building where a player stands, if they have a wrench and the metal for it. It
    /// replaces their last one of its kind.
    pub(crate) fn build(&mut self, playfield: &Playfield, id: PlayerId, kind: BuildingKind) {
        let game = &playfield.game;
        let Some(rules) = &game.buildings else { return };
        let body = *self.body(id);
        let player = self.player_mut(id);
        let team = player.team;
        let has_wrench = player
            .inventory
            .usable_weapons(game)
            .any(|weapon| game.weapons[weapon].has_action(WeaponAction::Repair));
        let cost = rules.blueprint(kind).cost;
        if !has_wrench || player.inventory.ammo[rules.metal_ammo] < cost || body.ground.is_none() {
            return;
        }
        player.inventory.ammo[rules.metal_ammo] -= cost;

        self.destroy_buildings(None, |old| {
            old.visible.owner == Some(id) && old.visible.kind == kind
        });
        let building = self.add_building(rules, kind, team, body.origin);
        building.visible.owner = Some(id);
        building.aim = Angles::level(body.view.yaw);
        let event = Event::Building {
            building: building.visible,
            action: BuildingAction::Build,
            player: Some(id),
        };
        self.log(event);
    }

    /// Hits the team's nearest building with the wrench. Returns whether one was within reach.
    pub(crate) fn repair(&mut self, playfield: &Playfield, id: PlayerId, reach: f32) -> bool {
        let Some(rules) = &playfield.game.buildings else {
            return false;
        };
        let Some(index) = self.nearest_friendly_building(id, reach) else {
            return false;
        };
        let building = &mut self.buildings[index].visible;
        if building.owner.is_none() {
            building.owner = Some(id);
        }
        let metal = &mut self.players[usize::from(id)].inventory.ammo[rules.metal_ammo];
        let action = apply_wrench_hit(rules, building, metal);
        if let Some(action) = action {
            let event = Event::Building {
                building: *building,
                action,
                player: Some(id),
            };
            self.log(event);
        }
        true
    }

    fn nearest_friendly_building(&self, id: PlayerId, reach: f32) -> Option<usize> {
        let team = self.player(id).team;
        let origin = self.body(id).origin;
        let within_reach = (0..self.buildings.len()).filter(|&index| {
            let building = &self.buildings[index];
            building.visible.team == team
                && building.bounds().nearest(origin).distance(origin) < reach
        });
        within_reach
            .min_by_key(|&index| self.buildings[index].visible.origin.distance(origin) as u32)
    }
}

/// Speeds up a building's construction, or else repairs it, or else pays towards its next level.
/// Returns the action to log, if there is one.
fn apply_wrench_hit(
    rules: &Buildings,
    building: &mut Building,
    metal: &mut i32,
) -> Option<BuildingAction> {
    let blueprint = rules.blueprint(building.kind);
    if building.progress < COMPLETE {
        building.progress += BUILD_SECONDS_PER_HIT / blueprint.build_seconds;
        return None;
    }

    let available_metal = rules.metal_per_hit.min(*metal);
    let missing_health = blueprint.health[building.level] - building.health;
    if missing_health > 0 {
        let needed_metal = (missing_health + HEALTH_PER_METAL - 1) / HEALTH_PER_METAL;
        let spent_metal = available_metal.min(needed_metal);
        *metal -= spent_metal;
        building.health += missing_health.min(HEALTH_PER_METAL * spent_metal);
        return (spent_metal > 0).then_some(BuildingAction::Repair);
    }

    if building.level >= Buildings::MAX_LEVEL {
        return None;
    }
    *metal -= available_metal;
    building.metal += available_metal;
    if building.metal < rules.upgrade_cost {
        return None;
    }
    building.level += 1;
    building.metal = 0;
    building.health = blueprint.health[building.level];
    Some(BuildingAction::Upgrade)
}
