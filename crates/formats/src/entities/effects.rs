//! What triggers and their targets do to a player or to the level.

use fragmind_world::{Effect, EntityKeys, Push, Vec3};

use super::pickups::{is_item, item_count};
use super::reader::{EntityReader, MapEntity};
use crate::map_data::Dialect;

const KILL_DAMAGE: i32 = 100_000;
const DEFAULT_PUSH_SPEED: f32 = 1000.0;
/// Quake pushes at this many times a trigger's `speed`.
const QUAKE_PUSH_FACTOR: f32 = 10.0;
const DEFAULT_WIND_SPEED: f32 = 100.0;
const DEFAULT_CATAPULT_SPEED: f32 = 450.0;
const MIN_CATAPULT_FLIGHT_SECONDS: f32 = 0.05;

impl EntityReader<'_> {
    /// Returns what happens when an entity is used as a target.
    pub(super) fn effects_of_use(&self, entity: &MapEntity<'_>) -> Vec<Effect> {
        match entity.class.as_str() {
            "target_push" => vec![self.push(entity, entity.keys.origin())],
            "target_teleporter" => Vec::from_iter(self.teleport(entity)),
            "target_kill" => vec![Effect::Hurt {
                damage: KILL_DAMAGE,
            }],
            "target_remove_powerups" => vec![Effect::StripPowerups],
            "target_give" => self.given_items(entity),
            class => Vec::from_iter(
                class
                    .strip_prefix("shooter_")
                    .map(|weapon| self.shot(entity, weapon)),
            ),
        }
    }

    fn given_items(&self, giver: &MapEntity<'_>) -> Vec<Effect> {
        let items = self.targets(giver).filter(|target| is_item(&target.class));
        items
            .map(|item| Effect::Give {
                classname: item.class.clone(),
                count: item_count(item),
            })
            .collect()
    }

    fn shot(&self, shooter: &MapEntity<'_>, weapon: &str) -> Effect {
        let origin = shooter.keys.origin();
        let to_target = self
            .targets(shooter)
            .next()
            .and_then(|target| (target.keys.origin() - origin).try_normalize());
        Effect::Shoot {
            weapon: weapon.to_owned(),
            origin,
            direction: to_target.unwrap_or(shooter.keys.direction()),
        }
    }

    /// Returns the effect of a jump pad or a wind tunnel, for a player who is at `start`.
    pub(super) fn push(&self, pusher: &MapEntity<'_>, start: Vec3) -> Effect {
        let keys = pusher.keys;
        let push_velocity = keys.direction() * keys.non_zero("speed").unwrap_or(DEFAULT_PUSH_SPEED);
        let wind_speed = keys.non_zero("speed").unwrap_or(DEFAULT_WIND_SPEED);
        match self.dialect {
            Dialect::Quake | Dialect::Quake2 => {
                Effect::Push(Push::Velocity(push_velocity * QUAKE_PUSH_FACTOR))
            }
            Dialect::Quake3 => match self.targets(pusher).next() {
                Some(apex) => Effect::Push(Push::ToApex(apex.keys.origin() - start)),
                None => Effect::Push(Push::Velocity(push_velocity)),
            },
            Dialect::HalfLife => Effect::Wind(keys.direction() * wind_speed),
            Dialect::Source => Effect::Wind(keys.direction_of("pushdir") * wind_speed),
        }
    }

    /// Returns the effect of Source's `trigger_catapult`, for a player who is at `start`.
    pub(super) fn catapult(&self, catapult: &MapEntity<'_>, start: Vec3) -> Effect {
        let keys = catapult.keys;
        let speed = keys
            .non_zero("playerSpeed")
            .unwrap_or(DEFAULT_CATAPULT_SPEED)
            .abs();
        let Some(target) = self
            .named(keys.get("launchTarget").unwrap_or_default())
            .next()
        else {
            return Effect::Push(Push::Velocity(keys.direction_of("launchDirection") * speed));
        };
        let offset = target.keys.origin() - start;
        let flight_seconds = (offset.length() / speed).max(MIN_CATAPULT_FLIGHT_SECONDS);
        Effect::Push(Push::Through(offset, flight_seconds))
    }

    /// Returns `None` for a teleporter without an exit.
    pub(super) fn teleport(&self, teleporter: &MapEntity<'_>) -> Option<Effect> {
        let exit = self.targets(teleporter).next()?.keys;
        Some(Effect::Teleport {
            origin: exit.origin() + Vec3::Z * exit_height(self.dialect),
            yaw: exit.angles().yaw,
        })
    }
}

/// Returns how far an arriving player's origin, which is 24 above the feet, is above the exit's.
fn exit_height(dialect: Dialect) -> f32 {
    match dialect {
        Dialect::Quake => 27.0,
        Dialect::Quake2 => 10.0,
        Dialect::Quake3 => 1.0,
        Dialect::HalfLife | Dialect::Source => 25.0,
    }
}
