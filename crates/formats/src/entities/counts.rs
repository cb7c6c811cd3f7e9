//! Counts a map's entities by what they are.

use fragmind_world::Entity;

use super::pickups::pickup_indices;
use super::spawn_points::{SpawnClass, has_counter_strike_sides};
use super::unmodelled::is_solid_prop;
use crate::map_data::MapData;

#[derive(Clone, Copy, Debug, Default)]
pub struct EntityCounts {
    pub deathmatch_spawns: usize,
    pub team_spawns: usize,
    pub weapons: usize,
    /// This counts the pickups that are not weapons.
    pub items: usize,
    pub teleporters: usize,
    pub pushers: usize,
    /// This counts platforms and trains.
    pub lifts: usize,
    pub doors: usize,
    pub ladders: usize,
    pub breakables: usize,
    /// This counts the map's solid static props, and those that are entities.
    pub props: usize,
}

impl EntityCounts {
    pub(crate) fn of(data: &MapData) -> Self {
        let mut counts = Self {
            ladders: data.ladders.len(),
            props: data.geometry.props,
            ..Self::default()
        };
        let has_sides = has_counter_strike_sides(data);
        for entity in &data.entities {
            match SpawnClass::of(&entity.classname(), has_sides) {
                Some(SpawnClass::Anyone) => counts.deathmatch_spawns += 1,
                Some(SpawnClass::Team(_) | SpawnClass::TeamInKey) => counts.team_spawns += 1,
                Some(SpawnClass::Start) => {}
                None => counts.add_entity(entity),
            }
            counts.props += usize::from(is_solid_prop(entity, data.dialect));
        }
        for index in pickup_indices(&data.entities) {
            if data.entities[index].classname().starts_with("weapon_") {
                counts.weapons += 1;
            } else {
                counts.items += 1;
            }
        }
        counts
    }

    fn add_entity(&mut self, entity: &Entity) {
        match entity.classname().as_str() {
            "trigger_teleport" | "misc_teleporter" => self.teleporters += 1,
            "trigger_push" => self.pushers += 1,
            "func_plat" | "func_platrot" | "func_train" | "func_tracktrain" => self.lifts += 1,
            "func_door" | "func_door_rotating" | "func_door_secret" | "prop_door_rotating" => {
                self.doors += 1
            }
            "func_ladder" | "func_useableladder" => self.ladders += 1,
            "func_breakable" | "func_breakable_surf" => self.breakables += 1,
            _ => {}
        }
    }
}
