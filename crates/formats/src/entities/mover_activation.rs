//! How a player activates a mover directly, and the triggers that doors and lifts bring with them.

use fragmind_world::{Aabb, Effect, EntityKeys, Mover, MoverId, MoverKind, Trigger, Vec3, Volume};

use super::movers::MoverEntity;
use super::reader::{EntityReader, MapEntity};
use crate::map_data::Dialect;

// These are Quake's spawn flags.
const DOOR_NEEDS_GOLD_KEY: u32 = 8;
const DOOR_NEEDS_SILVER_KEY: u32 = 16;
const SECRET_DOOR_NO_SHOOT: u32 = 8;
const SECRET_DOOR_ALWAYS_SHOOT: u32 = 16;
// These are the spawn flags of Half-Life and Source.
const BREAKABLE_ONLY_BY_TRIGGER: u32 = 1;
const DOOR_USE_OPENS: u32 = 256;
const DOOR_TOUCH_OPENS: u32 = 1024;
const BUTTON_TOUCH_ACTIVATES: u32 = 256;
const BUTTON_DAMAGE_ACTIVATES: u32 = 512;
const BUTTON_USE_ACTIVATES: u32 = 1024;

// A trigger's required key is one of these bits.
pub(super) const NO_KEY: u8 = 0;
const SILVER_KEY: u8 = 1;
const GOLD_KEY: u8 = 2;

/// A door that must be touched has a trigger that is larger than it by this much.
const TOUCH_MARGIN: Vec3 = Vec3::splat(2.0);
const QUAKE_DOOR_MARGIN: Vec3 = Vec3::new(60.0, 60.0, 8.0);
/// A Quake III door's trigger reaches this far from each of its two large faces.
const QUAKE3_DOOR_REACH: f32 = 120.0;
// A lift's trigger is narrower than the lift by this much on each side.
const LIFT_INSET: f32 = 25.0;
const QUAKE3_LIFT_INSET: f32 = 33.0;
const MIN_LIFT_TRIGGER_HALF_WIDTH: f32 = 0.5;
/// A lift's trigger reaches this far above the lift.
const LIFT_TRIGGER_HEIGHT: f32 = 8.0;

/// What activates a mover, besides being a target.
#[derive(Clone, Copy, Default)]
pub(super) struct Activation {
    pub by_touch: bool,
    pub by_shot: bool,
    pub by_use_key: bool,
}

impl EntityReader<'_> {
    pub(super) fn activation(&self, entity: &MapEntity<'_>, kind: MoverKind) -> Activation {
        let none = Activation::default();
        match kind {
            MoverKind::Perpetual | MoverKind::HiddenWall => none,
            MoverKind::Breakable if self.is_switched_wall(entity) => none,
            MoverKind::Breakable => {
                let by_shot = !entity.keys.has_flag(BREAKABLE_ONLY_BY_TRIGGER)
                    || entity.class.ends_with("surf");
                Activation { by_shot, ..none }
            }
            MoverKind::Lift => Activation {
                by_touch: entity.name().is_none() || self.dialect != Dialect::Quake3,
                ..none
            },
            MoverKind::Door => self.door_activation(entity),
            MoverKind::Button => self.button_activation(entity),
        }
    }

    fn door_activation(&self, door: &MapEntity<'_>) -> Activation {
        let is_named = door.name().is_some();
        if door.class == "func_door_secret" {
            let is_shootable = !is_named || door.keys.has_flag(SECRET_DOOR_ALWAYS_SHOOT);
            let by_shot = is_shootable && !door.keys.has_flag(SECRET_DOOR_NO_SHOOT);
            return Activation {
                by_shot,
                ..Activation::default()
            };
        }
        let has_health = door.keys.non_zero("health").is_some();
        let by_use_key = door.keys.has_flag(DOOR_USE_OPENS);
        match self.dialect {
            Dialect::Quake | Dialect::Quake2 | Dialect::Quake3 => Activation {
                by_touch: !is_named && !has_health,
                by_shot: has_health,
                by_use_key: false,
            },
            Dialect::HalfLife => Activation {
                by_touch: !is_named && !by_use_key,
                by_shot: false,
                by_use_key,
            },
            Dialect::Source => Activation {
                by_touch: door.keys.has_flag(DOOR_TOUCH_OPENS),
                by_shot: false,
                by_use_key,
            },
        }
    }

    fn button_activation(&self, button: &MapEntity<'_>) -> Activation {
        let keys = button.keys;
        let has_health = keys.non_zero("health").is_some();
        match self.dialect {
            Dialect::Quake | Dialect::Quake2 | Dialect::Quake3 => Activation {
                by_touch: !has_health,
                by_shot: has_health,
                by_use_key: false,
            },
            Dialect::HalfLife | Dialect::Source if keys.has_flag(BUTTON_TOUCH_ACTIVATES) => {
                Activation {
                    by_touch: true,
                    ..Activation::default()
                }
            }
            Dialect::HalfLife => Activation {
                by_touch: false,
                by_shot: has_health,
                by_use_key: true,
            },
            Dialect::Source => Activation {
                by_touch: false,
                by_shot: keys.has_flag(BUTTON_DAMAGE_ACTIVATES),
                by_use_key: keys.has_flag(BUTTON_USE_ACTIVATES),
            },
        }
    }

    /// Returns the bit of the key that a Quake door needs, or [`NO_KEY`].
    pub(super) fn required_key(&self, entity: &MapEntity<'_>) -> u8 {
        if self.dialect != Dialect::Quake || entity.class != "func_door" {
            NO_KEY
        } else if entity.keys.has_flag(DOOR_NEEDS_SILVER_KEY) {
            SILVER_KEY
        } else if entity.keys.has_flag(DOOR_NEEDS_GOLD_KEY) {
            GOLD_KEY
        } else {
            NO_KEY
        }
    }

    /// Returns a trigger for each group of movers that a player activates by coming near, with the
    /// group's leader.
    pub(super) fn mover_triggers(&self, movers: &[Mover]) -> Vec<(&MapEntity<'_>, Trigger)> {
        let mover_entities = self.mover_entities();
        (0..movers.len())
            .filter_map(|leader| {
                let trigger = self.group_trigger(leader as MoverId, movers, &mover_entities)?;
                Some((mover_entities[leader].entity, trigger))
            })
            .collect()
    }

    fn group_trigger(
        &self,
        leader: MoverId,
        movers: &[Mover],
        mover_entities: &[MoverEntity<'_>],
    ) -> Option<Trigger> {
        let group: Vec<usize> = (0..movers.len())
            .filter(|&id| movers[id].leader == leader)
            .collect();
        let bounds_at_rest =
            |&id: &usize| Some(mover_entities[id].model.bounds.at(movers[id].slide()?.rest));
        let group_bounds = group
            .iter()
            .filter_map(bounds_at_rest)
            .reduce(Aabb::union)?;
        let actions = vec![Effect::Move(leader).into()];

        let key = group
            .iter()
            .map(|&id| self.required_key(mover_entities[id].entity))
            .max()
            .unwrap_or(NO_KEY);
        if key != NO_KEY {
            let volume = Volume {
                bounds: group_bounds.grown(TOUCH_MARGIN),
                shape: None,
            };
            return Some(Trigger {
                required_key: key,
                ..Trigger::new(volume, actions, f32::INFINITY)
            });
        }

        let is_automatic = group.iter().all(|&id| {
            self.activation(mover_entities[id].entity, movers[id].kind)
                .by_touch
        });
        if !is_automatic {
            return None;
        }
        let bounds = match movers[usize::from(leader)].kind {
            MoverKind::Door => self.door_trigger_bounds(group_bounds),
            MoverKind::Lift => self.lift_trigger_bounds(group_bounds),
            MoverKind::Button
            | MoverKind::Breakable
            | MoverKind::HiddenWall
            | MoverKind::Perpetual => return None,
        };
        let volume = Volume {
            bounds,
            shape: None,
        };
        Some(Trigger::new(volume, actions, 0.0))
    }

    fn door_trigger_bounds(&self, door: Aabb) -> Aabb {
        let margin = match self.dialect {
            Dialect::Quake | Dialect::Quake2 => QUAKE_DOOR_MARGIN,
            Dialect::Quake3 => {
                let thinnest_axis = Vec3::AXES[door.size().min_position()];
                thinnest_axis * QUAKE3_DOOR_REACH
            }
            Dialect::HalfLife | Dialect::Source => TOUCH_MARGIN,
        };
        door.grown(margin)
    }

    fn lift_trigger_bounds(&self, lift: Aabb) -> Aabb {
        let usual_inset = if self.dialect == Dialect::Quake3 {
            QUAKE3_LIFT_INSET
        } else {
            LIFT_INSET
        };
        let max_inset = lift.size() * 0.5 - MIN_LIFT_TRIGGER_HALF_WIDTH;
        let inset = Vec3::splat(usual_inset).min(max_inset).with_z(0.0);
        Aabb::new(
            lift.min + inset,
            lift.max - inset + Vec3::Z * LIFT_TRIGGER_HEIGHT,
        )
    }
}
