//! Counts a map's entities by what they are.

use fragmind_world::{Entity, EntityKeys};

use super::pickups::pickup_indices;
use super::spawn_points::{SINGLE_PLAYER_START, SpawnClass};
use crate::map_data::{Dialect, MapData};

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
        for entity in &data.entities {
            counts.add_entity(entity, data.dialect);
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

    fn add_entity(&mut self, entity: &Entity, dialect: Dialect) {
        match entity.classname().as_str() {
            SINGLE_PLAYER_START | "prop_detail" => {}
            "info_player_deathmatch" => self.deathmatch_spawns += 1,
            class if SpawnClass::of(class).is_some() => self.team_spawns += 1,
            "trigger_teleport" => self.teleporters += 1,
            "trigger_push" => self.pushers += 1,
            "func_plat" | "func_platrot" | "func_train" | "func_tracktrain" => self.lifts += 1,
            "func_door" | "func_door_rotating" | "func_door_secret" => self.doors += 1,
            "prop_door_rotating" => {
                self.props += 1;
                self.doors += 1;
            }
            "func_ladder" | "func_useableladder" => self.ladders += 1,
            "func_breakable" | "func_breakable_surf" => self.breakables += 1,
            class if class.starts_with("prop_") => {
                let is_solid = dialect == Dialect::Source && entity.number("solid") != Some(0.0);
                self.props += usize::from(is_solid);
            }
            _ => {}
        }
    }
}
