//! Reads trigger volumes: where they are, what they do, and how often.

use std::sync::Arc;

use fragmind_world::{
    Aabb, Action, Brush, Brushes, Collision, Compound, CompoundPart, Contents, Effect, EntityKeys,
    Trigger, TriggerId, Vec3, Volume,
};

use super::reader::{EntityReader, MapEntity};
use super::signals::Input;
use crate::map_data::{Dialect, Model, Shape};

/// The other half of the ids is left for the triggers that doors and lifts bring.
const MAX_MAP_TRIGGERS: usize = (TriggerId::MAX / 2) as usize;

// These are spawn flags, each of the game in its name.
const QUAKE_NO_TOUCH: u32 = 1;
const QUAKE2_NOT_PLAYER: u32 = 2;
const QUAKE2_WAITS_FOR_USE: u32 = 4;
const QUAKE3_TELEPORT_FOR_SPECTATORS: u32 = 1;
const QUAKE3_HURT_STARTS_OFF: u32 = 1;
const QUAKE3_HURT_SLOW: u32 = 16;
const HALF_LIFE_NO_CLIENTS: u32 = 2;
const HALF_LIFE_STARTS_OFF: u32 = 2;
const HALF_LIFE_HURT_NO_CLIENTS: u32 = 8;
const SOURCE_FOR_CLIENTS: u32 = 1;
const SOURCE_FOR_EVERYTHING: u32 = 64;

const QUAKE2_TELEPORTER_BOX: Aabb =
    Aabb::new(Vec3::new(-8.0, -8.0, 8.0), Vec3::new(8.0, 8.0, 24.0));
const MIN_GRAVITY_SCALE: f32 = 0.01;
const MAX_GRAVITY_SCALE: f32 = 100.0;
const DEFAULT_HURT_DAMAGE: f32 = 5.0;
const SLOW_HURT_SECONDS: f32 = 1.0;
const FAST_HURT_SECONDS: f32 = 0.1;
/// Valve's games state the damage for a second, and deal it in halves.
const VALVE_HURT_SECONDS: f32 = 0.5;
const QUAKE3_DEFAULT_COOLDOWN_SECONDS: f32 = 0.5;
/// In the other games, a `trigger_multiple` waits at least this long.
const MIN_COOLDOWN_SECONDS: f32 = 0.2;

/// What a trigger does, and how long it then waits.
struct Response {
    actions: Vec<Action>,
    cooldown_seconds: f32,
}

impl Response {
    fn continuous(effect: Effect) -> Self {
        Self {
            actions: vec![effect.into()],
            cooldown_seconds: 0.0,
        }
    }
}

impl EntityReader<'_> {
    /// Numbers the triggers that do something. Whether one does can depend on which others are
    /// numbered, so all are numbered first, and then again without the idle ones.
    pub(super) fn assign_trigger_ids(&mut self) {
        self.number_triggers(|reader, entity| {
            reader.is_switched_relay(entity) || reader.can_fire(entity)
        });
        self.number_triggers(|reader, entity| {
            entity.trigger.is_some()
                && reader
                    .triggers_of(entity)
                    .iter()
                    .any(|trigger| !trigger.actions.is_empty())
        });
    }

    fn number_triggers(&mut self, is_wanted: impl Fn(&Self, &MapEntity<'_>) -> bool) {
        let mut next_id = 0;
        let mut ids = Vec::new();
        for entity in &self.entities {
            let has_id = entity.in_play && next_id < MAX_MAP_TRIGGERS && is_wanted(self, entity);
            ids.push(has_id.then_some(next_id as TriggerId));
            if has_id {
                next_id += self.triggers_of(entity).len();
            }
        }
        for (entity, id) in self.entities.iter_mut().zip(ids) {
            entity.trigger = id;
        }
    }

    pub(super) fn triggers(&self) -> Vec<Trigger> {
        let entities = self
            .entities
            .iter()
            .filter(|entity| entity.trigger.is_some());
        entities
            .flat_map(|entity| self.triggers_of(entity))
            .collect()
    }

    fn triggers_of(&self, entity: &MapEntity<'_>) -> Vec<Trigger> {
        if self.is_switched_relay(entity) {
            self.relay_triggers(entity)
        } else {
            Vec::from_iter(self.trigger(entity))
        }
    }

    /// Returns whether an entity is a trigger that players or other entities can ever set off.
    fn can_fire(&self, entity: &MapEntity<'_>) -> bool {
        let can_be_switched_on = self.master_of(entity).is_some() || !entity.inputs.is_empty();
        let is_fired = entity.receives(&Input::USES) && self.fires_when_used(entity);
        (is_fired || self.acts_on_players(entity))
            && (can_be_switched_on || !self.starts_off(entity))
            && self.trigger(entity).is_some()
    }

    /// Returns false for a trigger that is meant for monsters, for spectators or to be shot at.
    fn acts_on_players(&self, entity: &MapEntity<'_>) -> bool {
        let keys = entity.keys;
        match (self.dialect, entity.class.as_str()) {
            _ if self.is_filtered_against_players(entity) => false,
            (Dialect::Quake, "trigger_multiple" | "trigger_once") => {
                !keys.has_flag(QUAKE_NO_TOUCH) && keys.non_zero("health").is_none()
            }
            (Dialect::Quake2, "trigger_multiple" | "trigger_once") => {
                !keys.has_flag(QUAKE2_NOT_PLAYER)
            }
            (Dialect::Quake3, "trigger_teleport") => !keys.has_flag(QUAKE3_TELEPORT_FOR_SPECTATORS),
            (Dialect::Quake | Dialect::Quake2 | Dialect::Quake3, _) => true,
            (Dialect::HalfLife, "trigger_hurt") => !keys.has_flag(HALF_LIFE_HURT_NO_CLIENTS),
            (Dialect::HalfLife, "trigger_push" | "trigger_gravity") => true,
            (Dialect::HalfLife, _) => !keys.has_flag(HALF_LIFE_NO_CLIENTS),
            (Dialect::Source, "trigger_hurt") if self.is_filtered_by_script(entity) => false,
            (Dialect::Source, _) => keys.has_flag(SOURCE_FOR_CLIENTS | SOURCE_FOR_EVERYTHING),
        }
    }

    fn is_filtered_by_script(&self, entity: &MapEntity<'_>) -> bool {
        let has_filter = entity
            .keys
            .get("filtername")
            .is_some_and(|name| !name.is_empty());
        has_filter && self.audience(entity).is_none()
    }

    pub(super) fn starts_off(&self, entity: &MapEntity<'_>) -> bool {
        let keys = entity.keys;
        let is_off_in_its_game = match (self.dialect, entity.class.as_str()) {
            (Dialect::Quake, "trigger_teleport") => entity.name().is_some(),
            (Dialect::Quake2, "trigger_multiple" | "trigger_once") => {
                keys.has_flag(QUAKE2_WAITS_FOR_USE)
            }
            (Dialect::Quake2 | Dialect::Quake3, "trigger_hurt") => {
                keys.has_flag(QUAKE3_HURT_STARTS_OFF)
            }
            (Dialect::HalfLife, "trigger_hurt" | "trigger_push") => {
                keys.has_flag(HALF_LIFE_STARTS_OFF)
            }
            (
                Dialect::Quake
                | Dialect::Quake2
                | Dialect::Quake3
                | Dialect::HalfLife
                | Dialect::Source,
                _,
            ) => false,
        };
        is_off_in_its_game || entity.starts_disabled() || self.master_of(entity).is_some()
    }

    /// Returns what being a target does to a trigger.
    pub(super) fn effect_of_using_trigger(
        &self,
        entity: &MapEntity<'_>,
        trigger: TriggerId,
    ) -> Option<Effect> {
        let arm = |is_armed: Option<bool>| Some(Effect::Arm { trigger, is_armed });
        match (self.dialect, entity.class.as_str()) {
            _ if self.fires_when_used(entity) => Some(Effect::Fire(trigger)),
            (Dialect::Quake2, "trigger_multiple" | "trigger_once") => arm(Some(true)),
            (Dialect::Quake2 | Dialect::Quake3 | Dialect::HalfLife, "trigger_hurt")
            | (Dialect::HalfLife, "trigger_push") => arm(None),
            (
                Dialect::Quake
                | Dialect::Quake2
                | Dialect::Quake3
                | Dialect::HalfLife
                | Dialect::Source,
                _,
            ) => None,
        }
    }

    fn fires_when_used(&self, entity: &MapEntity<'_>) -> bool {
        let fires_targets = matches!(entity.class.as_str(), "trigger_multiple" | "trigger_once");
        fires_targets && !self.dialect.is_valve() && !self.starts_off(entity)
    }

    /// Returns `None` for an entity that is no trigger, or has no volume.
    pub(super) fn trigger(&self, entity: &MapEntity<'_>) -> Option<Trigger> {
        let is_teleporter_pad =
            self.dialect == Dialect::Quake2 && entity.class == "misc_teleporter";
        let bounds = if is_teleporter_pad {
            QUAKE2_TELEPORTER_BOX.at(entity.keys.origin())
        } else {
            entity.model?.world_bounds()
        };
        let response = self.response(entity, bounds.centre())?;
        let mut volume = entity.model.map_or(
            Volume {
                bounds,
                shape: None,
            },
            |model| self.volume(model),
        );
        if volume.bounds.is_empty() {
            return None;
        }
        if self.fires_when_used(entity) && !self.acts_on_players(entity) {
            volume = Volume::NOWHERE;
        }
        Some(
            Trigger::new(volume, response.actions, response.cooldown_seconds)
                .switched_on(!self.starts_off(entity)),
        )
    }

    fn response(&self, trigger: &MapEntity<'_>, centre: Vec3) -> Option<Response> {
        let firing_targets = |cooldown_seconds: f32| Response {
            actions: self.actions(trigger),
            cooldown_seconds,
        };
        match trigger.class.as_str() {
            "trigger_push" => Some(Response::continuous(self.push(trigger, centre))),
            "trigger_catapult" => Some(Response::continuous(self.catapult(trigger, centre))),
            "trigger_teleport" | "misc_teleporter" => {
                self.teleport(trigger).map(Response::continuous)
            }
            "trigger_gravity" => {
                let scale = trigger.keys.non_zero("gravity").unwrap_or(1.0);
                Some(Response::continuous(Effect::Gravity(
                    scale.clamp(MIN_GRAVITY_SCALE, MAX_GRAVITY_SCALE),
                )))
            }
            "trigger_hurt" => self.hurt_response(trigger),
            "trigger_multiple" => Some(firing_targets(self.cooldown_seconds(trigger))),
            "trigger_once" | "trigger_secret" if self.dialect != Dialect::Quake3 => {
                Some(firing_targets(f32::INFINITY))
            }
            _ => None,
        }
    }

    fn hurt_response(&self, trigger: &MapEntity<'_>) -> Option<Response> {
        let keys = trigger.keys;
        let exact_damage = match self.dialect {
            Dialect::Quake | Dialect::Quake2 | Dialect::Quake3 => {
                keys.non_zero("dmg").unwrap_or(DEFAULT_HURT_DAMAGE)
            }
            Dialect::HalfLife => keys.number("dmg")? * VALVE_HURT_SECONDS,
            Dialect::Source => keys.number("damage")? * VALVE_HURT_SECONDS,
        };
        let damage = exact_damage.ceil() as i32;
        if damage <= 0 {
            return None;
        }
        let cooldown_seconds = match self.dialect {
            Dialect::Quake2 | Dialect::Quake3 if !keys.has_flag(QUAKE3_HURT_SLOW) => {
                FAST_HURT_SECONDS
            }
            Dialect::Quake | Dialect::Quake2 | Dialect::Quake3 => SLOW_HURT_SECONDS,
            Dialect::HalfLife | Dialect::Source => VALVE_HURT_SECONDS,
        };
        Some(Response {
            actions: vec![Effect::Hurt { damage }.into()],
            cooldown_seconds,
        })
    }

    /// Returns how long a `trigger_multiple` waits. That is for ever if it fires only once.
    fn cooldown_seconds(&self, trigger: &MapEntity<'_>) -> f32 {
        let stated_seconds = trigger.keys.number("wait");
        if self.dialect == Dialect::Quake3 {
            let seconds = stated_seconds.unwrap_or(QUAKE3_DEFAULT_COOLDOWN_SECONDS);
            if seconds > 0.0 {
                seconds
            } else {
                f32::INFINITY
            }
        } else {
            let seconds = stated_seconds.unwrap_or(0.0);
            if seconds < 0.0 {
                f32::INFINITY
            } else {
                seconds.max(MIN_COOLDOWN_SECONDS)
            }
        }
    }

    pub(super) fn volume(&self, model: &Model) -> Volume {
        let loose_bounds = model.world_bounds().grown(Vec3::ONE);
        // The first two Quakes go by a trigger's bounds alone.
        if matches!(self.dialect, Dialect::Quake | Dialect::Quake2) {
            return Volume {
                bounds: loose_bounds,
                shape: None,
            };
        }
        match &model.shape {
            Shape::Hulls(_) => {
                let part = CompoundPart {
                    shape: model.collision(),
                    origin: model.origin,
                    liquid: None,
                };
                let shape = Compound::new(Arc::new(Brushes::new(&[])), vec![part]);
                Volume {
                    bounds: loose_bounds,
                    shape: Some(Arc::new(shape)),
                }
            }
            Shape::Brushes(brushes) => {
                let to_solid = |brush: &Brush| {
                    brush
                        .clone()
                        .with_contents(Contents::SOLID)
                        .translated(model.origin)
                };
                let solids: Vec<Brush> = brushes.iter().map(to_solid).collect();
                let shape = Brushes::new(&solids);
                Volume {
                    bounds: shape.bounds(),
                    shape: Some(Arc::new(shape)),
                }
            }
        }
    }
}
