//! Finds the entities that change where players can go in the real game, and do not here.

use std::collections::BTreeSet;

use fragmind_world::{Effect, Entity, EntityKeys, Level, MoverId, Unmodelled};

use super::reader::{EntityReader, MapEntity};
use crate::map_data::{Dialect, UNLOADED_PROP};

const STANDS_STILL: &str = "moved by players or by physics in the game, but fixed in place here";
const DOES_NOT_TURN: &str =
    "turned along its track or steered by players in the game, but not here";
const DOES_NOT_CARRY: &str = "a conveyor in the game, but plain floor here";
const DOES_NO_HARM: &str = "a beam that hurts in the game, but not here";
const STAYS_BEHIND: &str = "attached to a mover in the game, but not here";
const NOT_WORKED: &str =
    "worked by logic that is not played here, so no route is planned through it";
const NOT_PLANNED_WITH: &str = "switched on in play, but no route is planned over it or through it";

impl EntityReader<'_> {
    pub(super) fn unmodelled(&self, level: &Level) -> Vec<Unmodelled> {
        let worked_leaders: BTreeSet<MoverId> = level
            .all_effects()
            .filter_map(Effect::mover)
            .map(|id| level.movers[usize::from(id)].leader)
            .collect();
        let is_never_worked = |entity: &MapEntity<'_>| {
            let Some(mover) = entity.mover.map(|id| &level.movers[usize::from(id)]) else {
                return false;
            };
            let is_barrier = entity.class.contains("door") || self.is_switched_wall(entity);
            let has_own_switch = mover.usable || mover.shootable || mover.pressed_by_touch;
            is_barrier
                && !entity.inputs.is_empty()
                && !has_own_switch
                && !worked_leaders.contains(&mover.leader)
        };
        let note = |entity: &MapEntity<'_>| {
            let model_name = entity.keys.get("model").filter(|_| entity.model.is_none());
            Some(Unmodelled {
                consequence: self
                    .consequence(entity)
                    .or(is_never_worked(entity).then_some(NOT_WORKED))?,
                origin: entity
                    .model
                    .map_or(entity.keys.origin(), |model| model.world_bounds().centre()),
                what: model_name
                    .map_or_else(|| entity.description(), |name| format!("the prop {name}")),
            })
        };
        self.entities_in_play().filter_map(note).collect()
    }

    fn consequence(&self, entity: &MapEntity<'_>) -> Option<&'static str> {
        let is_wall = entity.model.is_some() && self.is_wall(entity);
        let has_moving_parent = || {
            self.named(entity.keys.get("parentname").unwrap_or_default())
                .any(|parent| parent.mover.is_some())
        };
        match entity.class.as_str() {
            _ if is_solid_prop(entity.keys, self.dialect) => Some(UNLOADED_PROP),
            "func_pushable"
            | "func_physbox"
            | "func_physbox_multiplayer"
            | "func_pendulum"
            | "func_platrot"
            | "momentary_door"
                if is_wall =>
            {
                Some(STANDS_STILL)
            }
            "func_tracktrain" if entity.mover.is_some() => Some(DOES_NOT_TURN),
            "func_conveyor" if is_wall => Some(DOES_NOT_CARRY),
            "env_laser" | "env_beam" if entity.keys.non_zero("damage").is_some() => {
                Some(DOES_NO_HARM)
            }
            "trigger_push" | "trigger_teleport" | "trigger_catapult"
                if entity.trigger.is_some() && self.starts_off(entity) =>
            {
                Some(NOT_PLANNED_WITH)
            }
            _ if (is_wall || entity.mover.is_some()) && has_moving_parent() => Some(STAYS_BEHIND),
            _ => None,
        }
    }
}

pub(super) fn is_solid_prop(entity: &Entity, dialect: Dialect) -> bool {
    let class = entity.classname();
    let is_prop =
        class.starts_with("prop_") && !["prop_detail", "prop_ragdoll"].contains(&class.as_str());
    dialect == Dialect::Source && is_prop && entity.number("solid") != Some(0.0)
}
