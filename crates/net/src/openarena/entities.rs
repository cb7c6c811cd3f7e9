//! What the game means by an entity's fields: its type, its trajectory and the things it refers to.

use fragmind::native::Vec3;
use fragmind_game::{Game, ItemId};
use fragmind_world::PlayerId;

use super::wire::MAX_CLIENTS;
use super::wire::entity_state::EntityState;
use crate::client::units::seconds_from_ms;

/// These are the numbers of the power-ups. A carried flag counts as one.
pub(super) const POWERUP_QUAD: usize = 1;
pub(super) const POWERUP_INVISIBILITY: usize = 4;
pub(super) const POWERUP_FLIGHT: usize = 6;
/// These are the red flag, the blue one and the neutral one.
pub(super) const FLAG_POWERUPS: [usize; 3] = [7, 8, 9];

const ENTITY_FLAG_DEAD: i32 = 0x1;

const TRAJECTORY_LINEAR: i32 = 2;
const TRAJECTORY_LINEAR_STOP: i32 = 3;
const TRAJECTORY_GRAVITY: i32 = 5;
/// Trajectories fall with this acceleration, whatever the server's gravity for players is.
const TRAJECTORY_FALL_ACCELERATION: f32 = 800.0;
const MAX_TRAJECTORY_SECONDS: f32 = 3600.0;

/// The types of entity that matter to a bot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::FromRepr)]
#[repr(i32)]
pub(super) enum EntityType {
    Player = 1,
    Item = 2,
    Missile = 3,
    Mover = 4,
}

impl EntityType {
    pub fn of(entity: &EntityState) -> Option<Self> {
        Self::from_repr(entity.entity_type())
    }
}

#[derive(Clone, Copy)]
pub(super) struct Motion {
    pub origin: Vec3,
    pub velocity: Vec3,
}

/// Evaluates an entity's trajectory at a time on the server's clock.
pub(super) fn motion_at(entity: &EntityState, time_ms: i32) -> Motion {
    let base = entity.trajectory_base();
    let delta = entity.trajectory_delta();
    // Players are not extrapolated.
    if EntityType::of(entity) == Some(EntityType::Player) {
        return Motion {
            origin: base,
            velocity: delta,
        };
    }
    let seconds = seconds_on_trajectory(entity, time_ms);
    let duration = seconds_from_ms(entity.trajectory_duration_ms());
    match entity.trajectory_type() {
        TRAJECTORY_LINEAR_STOP if seconds >= duration => Motion {
            origin: base + delta * duration,
            velocity: Vec3::ZERO,
        },
        TRAJECTORY_LINEAR | TRAJECTORY_LINEAR_STOP => Motion {
            origin: base + delta * seconds,
            velocity: delta,
        },
        TRAJECTORY_GRAVITY => {
            let average_velocity = delta - Vec3::Z * (TRAJECTORY_FALL_ACCELERATION / 2.0) * seconds;
            let velocity = delta - Vec3::Z * TRAJECTORY_FALL_ACCELERATION * seconds;
            Motion {
                origin: base + average_velocity * seconds,
                velocity,
            }
        }
        _ => Motion {
            origin: base,
            velocity: Vec3::ZERO,
        },
    }
}

pub(super) fn seconds_on_trajectory(entity: &EntityState, time_ms: i32) -> f32 {
    seconds_from_ms(time_ms.wrapping_sub(entity.trajectory_start_ms()))
        .clamp(0.0, MAX_TRAJECTORY_SECONDS)
}

/// Corpses have the type of a player too, with higher numbers.
pub(super) fn is_living_player(entity: &EntityState) -> bool {
    EntityType::of(entity) == Some(EntityType::Player)
        && entity.number < MAX_CLIENTS
        && entity.flags() & ENTITY_FLAG_DEAD == 0
}

/// Returns the number of an entity's model in the map, if the entity is a mover.
pub(super) fn mover_model(entity: &EntityState) -> Option<usize> {
    (EntityType::of(entity) == Some(EntityType::Mover)).then_some(entity.model_index() as usize)
}

/// Returns the player that an entity number stands for. Players have the lowest numbers.
pub(super) fn player_by_number(number: i32) -> Option<PlayerId> {
    PlayerId::try_from(number)
        .ok()
        .filter(|&slot| slot < MAX_CLIENTS)
}

/// Finds a kind of item by the number that the game has for it.
pub(super) fn item_by_number(game: &Game, number: i32) -> Option<ItemId> {
    game.items
        .iter()
        .position(|item| item.number.map(i32::from) == Some(number))
}
