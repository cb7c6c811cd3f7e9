//! Reads doors, lifts, buttons, breakables and every other solid that moves.

use fragmind_world::{Crush, EntityKeys, Motion, Mover, MoverId, MoverKind, Vec3};

use super::reader::{EntityReader, MapEntity};
use crate::map_data::{Dialect, Model};

pub(super) const MOVER_CLASSES: [&str; 13] = [
    "func_door",
    "func_door_rotating",
    "func_door_secret",
    "func_movelinear",
    "func_plat",
    "func_button",
    "func_rot_button",
    "func_bobbing",
    "func_train",
    "func_tracktrain",
    "func_rotating",
    "func_breakable",
    "func_breakable_surf",
];

// These are spawn flags, each of the game in its name.
const QUAKE_DOOR_DONT_LINK: u32 = 4;
const QUAKE3_DOOR_CRUSHER: u32 = 4;
const VALVE_PASSABLE: u32 = 8;
const VALVE_ROTATING_STARTS_ON: u32 = 1;
const VALVE_ROTATING_NOT_SOLID: u32 = 64;
const VALVE_ROT_BUTTON_NOT_SOLID: u32 = 1;
const SOURCE_STARTS_LOCKED: u32 = 2048;

/// A breakable with this `material` does not break.
const UNBREAKABLE_GLASS: f32 = 7.0;
/// The games deal a mover's `dmg` once in each of their frames.
const FRAMES_PER_SECOND: f32 = 20.0;
/// Quake's and Quake III's movers deal this unless they say otherwise. Valve's deal none.
const DEFAULT_CRUSH_DAMAGE: f32 = 2.0;
/// A bobbing platform never stops, and kills whoever blocks it.
const BOBBING_CRUSH_DAMAGE: f32 = 100_000.0;

/// An entity that is a mover, and so is sure to have a model.
#[derive(Clone, Copy)]
pub(super) struct MoverEntity<'a> {
    pub entity: &'a MapEntity<'a>,
    pub model: &'a Model,
}

impl EntityReader<'_> {
    pub(super) fn assign_mover_ids(&mut self) {
        let mut free_ids = 0..MoverId::MAX;
        for index in 0..self.entities.len() {
            let entity = &self.entities[index];
            if entity.in_play
                && entity.model.is_some()
                && (self.is_moving_solid(entity) || self.is_switched_wall(entity))
            {
                self.entities[index].mover = free_ids.next();
            }
        }
    }

    /// Lists the movers' entities, so that a mover's id is its index.
    pub(super) fn mover_entities(&self) -> Vec<MoverEntity<'_>> {
        let entities = self.entities.iter().filter(|entity| entity.mover.is_some());
        entities
            .filter_map(|entity| {
                Some(MoverEntity {
                    entity,
                    model: entity.model?,
                })
            })
            .collect()
    }

    pub(super) fn movers(&self) -> Vec<Mover> {
        let mover_entities = self.mover_entities();
        let mut movers: Vec<Mover> = Vec::new();
        for (id, &current) in mover_entities.iter().enumerate() {
            let partner = mover_entities[..id]
                .iter()
                .position(|&earlier| self.move_together(earlier, current));
            let leader = partner.map_or(id as MoverId, |partner| movers[partner].leader);
            movers.push(self.mover(current, leader));
        }
        movers
    }

    fn move_together(&self, first: MoverEntity<'_>, second: MoverEntity<'_>) -> bool {
        let are_touching = || {
            first
                .model
                .world_bounds()
                .grown(Vec3::ONE)
                .overlaps(&second.model.world_bounds())
        };
        match self.dialect {
            // These games group movers by a key.
            Dialect::Quake2 | Dialect::Quake3 => first
                .entity
                .keys
                .get("team")
                .is_some_and(|group| second.entity.keys.get("team") == Some(group)),
            // Quake links doors that touch.
            Dialect::Quake => {
                let can_link = |door: &MapEntity<'_>| {
                    door.class == "func_door" && !door.keys.has_flag(QUAKE_DOOR_DONT_LINK)
                };
                can_link(first.entity) && can_link(second.entity) && are_touching()
            }
            // The leaves of a double door share a name, and so always open together.
            Dialect::HalfLife | Dialect::Source => {
                let are_like_doors = first.entity.class.starts_with("func_door")
                    && first.entity.class == second.entity.class;
                let share_name =
                    || first.entity.name().is_some() && first.entity.name() == second.entity.name();
                are_like_doors && share_name() && are_touching()
            }
        }
    }

    fn mover(&self, MoverEntity { entity, model }: MoverEntity<'_>, leader: MoverId) -> Mover {
        let keys = entity.keys;
        let (kind, motion) = self.kind_and_motion(entity, model);
        let activation = self.activation(entity, kind);
        let crush = self.crush(entity, kind, &motion);
        // Quake III opens a door at any hit, whatever its health.
        let health = if self.dialect == Dialect::Quake3 {
            0.0
        } else {
            keys.number("health").unwrap_or(0.0)
        };
        let can_be_locked = self.dialect == Dialect::Source
            && !matches!(kind, MoverKind::Breakable | MoverKind::HiddenWall);
        Mover {
            kind,
            shape: model.collision(),
            motion,
            crush,
            leader,
            shootable: activation.by_shot,
            health,
            usable: activation.by_use_key,
            pressed_by_touch: kind == MoverKind::Button
                && !activation.by_shot
                && !activation.by_use_key,
            starts_locked: (can_be_locked && keys.has_flag(SOURCE_STARTS_LOCKED))
                || self.master_of(entity).is_some(),
            actions: if kind == MoverKind::Perpetual {
                Vec::new()
            } else {
                self.actions(entity)
            },
            return_actions: self.return_actions(entity),
            description: entity.description(),
            model: model.number,
        }
    }

    /// Returns what a mover does to a player who blocks it.
    fn crush(&self, entity: &MapEntity<'_>, kind: MoverKind, motion: &Motion) -> Crush {
        let damage_per_frame = if matches!(motion, Motion::Bob { .. }) {
            BOBBING_CRUSH_DAMAGE
        } else {
            let default_damage = if self.dialect.is_valve() {
                0.0
            } else {
                DEFAULT_CRUSH_DAMAGE
            };
            entity.keys.number("dmg").unwrap_or(default_damage)
        };
        let is_crusher = kind == MoverKind::Door
            && self.dialect == Dialect::Quake3
            && entity.keys.has_flag(QUAKE3_DOOR_CRUSHER);
        Crush {
            damage_per_second: damage_per_frame.max(0.0) * FRAMES_PER_SECOND,
            reverses: !is_crusher,
        }
    }

    /// Returns whether an entity with brushes is a solid that moves.
    pub(super) fn is_moving_solid(&self, entity: &MapEntity<'_>) -> bool {
        let dialect = self.dialect;
        let keys = entity.keys;
        let is_valve = dialect.is_valve();
        match entity.class.as_str() {
            "func_door" | "func_train" => !(is_valve && keys.has_flag(VALVE_PASSABLE)),
            "func_door_rotating" if dialect == Dialect::Quake2 => true,
            "func_door_rotating" | "func_movelinear" => is_valve && !keys.has_flag(VALVE_PASSABLE),
            "func_tracktrain" => {
                is_valve && !keys.has_flag(VALVE_PASSABLE) && self.targets(entity).next().is_some()
            }
            "func_door_secret" => matches!(dialect, Dialect::Quake | Dialect::Quake2),
            "func_rotating" => {
                !is_valve
                    || (keys.has_flag(VALVE_ROTATING_STARTS_ON)
                        && !keys.has_flag(VALVE_ROTATING_NOT_SOLID))
            }
            "func_rot_button" => is_valve && !keys.has_flag(VALVE_ROT_BUTTON_NOT_SOLID),
            "func_breakable" | "func_breakable_surf" => {
                is_valve && keys.number("material") != Some(UNBREAKABLE_GLASS)
            }
            class => MOVER_CLASSES.contains(&class),
        }
    }
}
