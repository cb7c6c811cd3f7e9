//! Reads trigger volumes: where they are, what they do, and how often.

use std::sync::Arc;

use fragmind_world::{
    Action, Brush, Brushes, Collision, Compound, CompoundPart, Contents, Effect, EntityKeys,
    Trigger, TriggerId, Vec3, Volume,
};

use super::reader::{EntityReader, MapEntity};
use crate::map_data::{Dialect, Model, Shape};

/// The other half of the ids is left for the triggers that doors and lifts bring.
const MAX_MAP_TRIGGERS: usize = (TriggerId::MAX / 2) as usize;

// These are spawn flags, each of the game in its name.
const QUAKE_NO_TOUCH: u32 = 1;
const QUAKE3_TELEPORT_FOR_SPECTATORS: u32 = 1;
const QUAKE3_HURT_STARTS_OFF: u32 = 1;
const QUAKE3_HURT_SLOW: u32 = 16;
const HALF_LIFE_NO_CLIENTS: u32 = 2;
const HALF_LIFE_HURT_STARTS_OFF: u32 = 2;
const HALF_LIFE_HURT_NO_CLIENTS: u32 = 8;
const SOURCE_FOR_CLIENTS: u32 = 1;
const SOURCE_FOR_EVERYTHING: u32 = 64;

const DEFAULT_HURT_DAMAGE: f32 = 5.0;
const SLOW_HURT_SECONDS: f32 = 1.0;
const FAST_HURT_SECONDS: f32 = 0.1;
/// Valve's games state the damage for a second, and deal it in halves.
const VALVE_HURT_SECONDS: f32 = 0.5;
const QUAKE3_DEFAULT_COOLDOWN_SECONDS: f32 = 0.5;
/// In the other games, a `trigger_multiple` waits at least this long.
const MIN_COOLDOWN_SECONDS: f32 = 0.2;

/// The triggers that are entities of the map.
#[derive(Default)]
pub(super) struct MapTriggers {
    pub triggers: Vec<Trigger>,
    /// Each trigger was read from the entity with this index. The indices ascend.
    pub entity_indices: Vec<usize>,
}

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
    pub(super) fn triggers(&self) -> MapTriggers {
        let mut found = MapTriggers::default();
        for (index, entity) in self.entities.iter().enumerate() {
            if found.triggers.len() == MAX_MAP_TRIGGERS {
                break;
            }
            if entity.in_play
                && self.acts_on_all_players(entity)
                && let Some(trigger) = self.trigger(entity)
            {
                found.triggers.push(trigger);
                found.entity_indices.push(index);
            }
        }
        found
    }

    /// Returns false for a trigger that starts switched off, or that is meant for monsters,
    /// spectators or one team.
    fn acts_on_all_players(&self, entity: &MapEntity<'_>) -> bool {
        if entity.starts_disabled() {
            return false;
        }
        let keys = entity.keys;
        let has_value = |key: &str| keys.get(key).is_some_and(|value| !value.is_empty());
        match (self.dialect, entity.class.as_str()) {
            (Dialect::Quake, "trigger_teleport") => entity.name().is_none(),
            (Dialect::Quake, "trigger_multiple" | "trigger_once") => {
                !keys.has_flag(QUAKE_NO_TOUCH) && keys.non_zero("health").is_none()
            }
            (Dialect::Quake3, "trigger_teleport") => !keys.has_flag(QUAKE3_TELEPORT_FOR_SPECTATORS),
            (Dialect::Quake3, "trigger_hurt") => !keys.has_flag(QUAKE3_HURT_STARTS_OFF),
            (Dialect::Quake | Dialect::Quake3, _) => true,
            (Dialect::HalfLife, "trigger_hurt") => {
                !keys.has_flag(HALF_LIFE_HURT_STARTS_OFF | HALF_LIFE_HURT_NO_CLIENTS)
                    && !has_value("master")
            }
            (Dialect::HalfLife, _) => !keys.has_flag(HALF_LIFE_NO_CLIENTS),
            (Dialect::Source, "trigger_hurt") if has_value("filtername") => false,
            (Dialect::Source, _) => keys.has_flag(SOURCE_FOR_CLIENTS | SOURCE_FOR_EVERYTHING),
        }
    }

    /// Returns `None` for an entity that is no trigger, does nothing, or has no volume.
    pub(super) fn trigger(&self, entity: &MapEntity<'_>) -> Option<Trigger> {
        let model = entity.model?;
        let Response {
            actions,
            cooldown_seconds,
        } = self.response(entity, model.world_bounds().centre())?;
        let volume = self.volume(model);
        if actions.is_empty() || volume.bounds.is_empty() {
            return None;
        }
        Some(Trigger::new(volume, actions, cooldown_seconds))
    }

    fn response(&self, trigger: &MapEntity<'_>, centre: Vec3) -> Option<Response> {
        let firing_targets = |cooldown_seconds: f32| Response {
            actions: self.actions(trigger),
            cooldown_seconds,
        };
        match trigger.class.as_str() {
            "trigger_push" => Some(Response::continuous(self.push(trigger, centre))),
            "trigger_catapult" => Some(Response::continuous(self.catapult(trigger, centre))),
            "trigger_teleport" => self.teleport(trigger).map(Response::continuous),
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
            Dialect::Quake | Dialect::Quake3 => keys.non_zero("dmg").unwrap_or(DEFAULT_HURT_DAMAGE),
            Dialect::HalfLife => keys.number("dmg")? * VALVE_HURT_SECONDS,
            Dialect::Source => keys.number("damage")? * VALVE_HURT_SECONDS,
        };
        let damage = exact_damage.ceil() as i32;
        if damage <= 0 {
            return None;
        }
        let cooldown_seconds = match self.dialect {
            Dialect::Quake3 if !keys.has_flag(QUAKE3_HURT_SLOW) => FAST_HURT_SECONDS,
            Dialect::Quake | Dialect::Quake3 => SLOW_HURT_SECONDS,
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
        // Quake goes by a trigger's bounds alone.
        if self.dialect == Dialect::Quake {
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
