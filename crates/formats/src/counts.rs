//! A map's entities, counted by what they are.

use fragmind_world::Entity;

use crate::Map;
use crate::interpret::{Dialect, Keys, spawn_kind};

#[derive(Clone, Copy, Debug, Default)]
pub struct Counts {
    pub deathmatch_spawns: usize,
    pub team_spawns: usize,
    pub weapons: usize,
    /// The pickups that are not weapons.
    pub items: usize,
    pub teleporters: usize,
    pub pushers: usize,
    /// Platforms and trains.
    pub lifts: usize,
    pub doors: usize,
    pub ladders: usize,
    pub breakables: usize,
    /// See [`Geometry::props`](crate::Geometry::props). This adds those that are entities.
    pub props: usize,
}

impl Counts {
    pub(crate) fn of(map: &Map) -> Self {
        let mut counts = Self { ladders: map.drawing.ladders.len(), props: map.geometry().props, ..Self::default() };
        let is_solid_prop =
            |entity: &Entity| map.drawing.dialect == Dialect::Source && entity.number("solid") != Some(0.0);
        for entity in map.entities() {
            *match entity.classname().as_str() {
                "info_player_deathmatch" => &mut counts.deathmatch_spawns,
                class if class != "info_player_start" && spawn_kind(class, entity).is_some() => &mut counts.team_spawns,
                "trigger_teleport" => &mut counts.teleporters,
                "trigger_push" => &mut counts.pushers,
                "func_plat" | "func_platrot" | "func_train" | "func_tracktrain" => &mut counts.lifts,
                "func_door" | "func_door_rotating" | "func_door_secret" => &mut counts.doors,
                "prop_door_rotating" => {
                    counts.props += 1;
                    &mut counts.doors
                }
                "func_ladder" | "func_useableladder" => &mut counts.ladders,
                "func_breakable" | "func_breakable_surf" => &mut counts.breakables,
                class if class.starts_with("prop_") && class != "prop_detail" && is_solid_prop(entity) => {
                    &mut counts.props
                }
                _ => continue,
            } += 1;
        }
        let pickups = crate::interpret::pickup_entities(map.entities());
        counts.weapons = pickups.clone().filter(|(_, entity)| entity.classname().starts_with("weapon_")).count();
        counts.items = pickups.count() - counts.weapons;
        counts
    }
}
