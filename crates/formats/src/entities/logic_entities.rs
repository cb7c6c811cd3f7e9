//! Reads the entities that take inputs and fire outputs, and the sites that Team Fortress 2's bots
//! are scripted with.

use fragmind_world::{
    BuildingKind, Collision, Connection, Entity, EntityKeys, EntityTrigger, Level, LogicEntity,
    Site, SiteKind, Spawn, Team, Trigger, Vec3, standing_at,
};

use super::mover_motion::starts_open;
use super::reader::{EntityReader, MapEntity};

const BOT_SPAWNER_CLASSES: [&str; 2] = ["bot_generator", "bot_proxy"];
/// A bot cannot be sure to get nearer to an action point than this.
const MIN_ACTION_POINT_RANGE: f32 = 24.0;
/// A standing player's origin is this far above the feet.
const ORIGIN_HEIGHT: f32 = 24.0;
const DEFAULT_TRIGGER_COOLDOWN_SECONDS: f32 = 0.2;
/// A building with this spawn flag cannot be damaged.
const BUILDING_INVULNERABLE: u32 = 2;
const TELEPORTER_TYPE_EXIT: f32 = 2.0;

impl EntityReader<'_> {
    /// Adds the logic entities to `level`, with their sites and spawn points.
    pub(super) fn add_logic_entities(&self, level: &mut Level) {
        for (placed_index, entity) in self.entities_in_play().enumerate() {
            let connections: Vec<Connection> = Connection::all_of(entity.keys).collect();
            let site = add_site(level, entity);
            let spawn = add_bot_spawn(level, entity);
            let takes_part = entity.name().is_some()
                || !connections.is_empty()
                || site.is_some()
                || spawn.is_some();
            if !takes_part {
                continue;
            }
            let level_id = entity.trigger;
            level.logic_entities.push(LogicEntity {
                class: entity.class.clone(),
                name: entity.name().unwrap_or_default().to_owned(),
                keys: entity.keys.clone(),
                connections,
                mover: entity.mover,
                starts_open: entity.class.starts_with("func_door") && starts_open(entity),
                trigger: self
                    .script_trigger(entity)
                    .map(|trigger| EntityTrigger { trigger, level_id }),
                site: site.or(level.entities[placed_index].site),
                spawn,
            });
        }
        link_sites(level);
    }

    /// Returns an entity's trigger even if it does nothing, since a script may wait for its touch.
    fn script_trigger(&self, entity: &MapEntity<'_>) -> Option<Trigger> {
        if !entity.class.starts_with("trigger_") {
            return None;
        }
        if let Some(trigger) = self
            .trigger(entity)
            .filter(|trigger| !trigger.actions.is_empty())
        {
            return Some(trigger);
        }
        let cooldown_seconds = entity
            .keys
            .number("wait")
            .unwrap_or(DEFAULT_TRIGGER_COOLDOWN_SECONDS);
        Some(Trigger::new(
            self.volume(entity.model?),
            Vec::new(),
            cooldown_seconds,
        ))
    }
}

/// Adds an entity's site to the level, if it has one, and returns its index.
fn add_site(level: &mut Level, entity: &MapEntity<'_>) -> Option<usize> {
    let kind = site_kind(entity, &*level.collision)?;
    level.sites.push(Site {
        name: entity.name().unwrap_or(&entity.class).to_owned(),
        team: entity.keys.number("TeamNum").and_then(Team::numbered),
        origin: standing_at(entity.keys.origin(), &*level.collision),
        kind,
    });
    Some(level.sites.len() - 1)
}

/// Adds the spawn point of an entity that creates bots, and returns its index. No other player uses
/// that spawn point.
fn add_bot_spawn(level: &mut Level, entity: &MapEntity<'_>) -> Option<usize> {
    if !BOT_SPAWNER_CLASSES.contains(&entity.class.as_str()) {
        return None;
    }
    let origin = standing_at(entity.keys.origin(), &*level.collision) + Vec3::Z;
    level.spawns.push(Spawn {
        map_origin: entity.keys.origin(),
        origin,
        yaw: entity.keys.angles().yaw,
        team: None,
        in_play: false,
        actions: Vec::new(),
    });
    Some(level.spawns.len() - 1)
}

fn site_kind(entity: &MapEntity<'_>, world: &dyn Collision) -> Option<SiteKind> {
    let keys = entity.keys;
    match entity.class.as_str() {
        "bot_action_point" => Some(action_point(keys, world)),
        "bot_hint_sentrygun" => Some(SiteKind::SentryHint {
            is_sticky: keys.non_zero("sticky").is_some(),
        }),
        "obj_sentrygun" => Some(building(keys, BuildingKind::Sentry)),
        "obj_dispenser" => Some(building(keys, BuildingKind::Dispenser)),
        "obj_teleporter" if keys.number("teleporterType") == Some(TELEPORTER_TYPE_EXIT) => {
            Some(building(keys, BuildingKind::Exit))
        }
        "obj_teleporter" => Some(building(keys, BuildingKind::Entrance)),
        _ => None,
    }
}

fn action_point(keys: &Entity, world: &dyn Collision) -> SiteKind {
    let standing_origin = standing_at(keys.origin(), world);
    let height_above_floor = keys.origin().z + ORIGIN_HEIGHT - standing_origin.z;
    SiteKind::ActionPoint {
        height: height_above_floor.max(0.0),
        range: keys
            .number("desired_distance")
            .unwrap_or(0.0)
            .max(MIN_ACTION_POINT_RANGE),
        stay: keys.number("stay_time").unwrap_or(0.0).max(0.0),
        next: None,
    }
}

fn building(keys: &Entity, kind: BuildingKind) -> SiteKind {
    SiteKind::Building {
        kind,
        level: keys.number("defaultupgrade").unwrap_or(0.0) as usize,
        is_invulnerable: keys.has_flag(BUILDING_INVULNERABLE),
        partner: None,
    }
}

/// Links each action point to the next, and each teleporter to its other end.
fn link_sites(level: &mut Level) {
    for entity in &level.logic_entities {
        let Some(site) = entity.site else { continue };
        let site_named_by = |key: &str| {
            let name = entity.keys.get(key)?;
            level
                .logic_entities
                .iter()
                .find(|other| other.class == entity.class && other.is_named(name))?
                .site
        };
        match &mut level.sites[site].kind {
            SiteKind::ActionPoint { next, .. } => *next = site_named_by("next_action_point"),
            SiteKind::Building { partner, .. } => *partner = site_named_by("matchingTeleporter"),
            SiteKind::Objective | SiteKind::SentryHint { .. } => {}
        }
    }
}
