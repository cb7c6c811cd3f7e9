//! A copy of what the plug-in reads of an entity.

use std::ffi::c_int;

use fragmind::native::{Aabb, Angles, Vec3};

use super::binding::{borrow_text, engine};
use super::layout::{Edict, StringId};
use super::server::Server;
use super::tables::{ENTITY_BY_INDEX, INDEX_OF_ENTITY, STRING_BY_ID};

pub const WORLD_ENTITY: usize = 0;

const FLAG_ON_GROUND: u32 = 1 << 9;
pub(super) const FLAG_FAKE_CLIENT: u32 = 1 << 13;
const FLAG_CROUCHED: u32 = 1 << 14;
const FLAG_TO_BE_REMOVED: u32 = 1 << 30;
const EFFECT_NOT_DRAWN: u32 = 1 << 7;
const NOT_SOLID: i32 = 0;
/// A player on a ladder has this type of movement.
const MOVE_TYPE_FLY: i32 = 5;

bitflags::bitflags! {
    /// The buttons of a player's command.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Buttons: u16 {
        const ATTACK = 1 << 0;
        const JUMP = 1 << 1;
        const DUCK = 1 << 2;
        const FORWARD = 1 << 3;
        const BACK = 1 << 4;
        const USE = 1 << 5;
        const LEFT = 1 << 9;
        const RIGHT = 1 << 10;
        const SECONDARY = 1 << 11;
        const RELOAD = 1 << 13;
    }
}

/// An entity at one moment. It names other entities by their indices.
#[derive(Clone, Copy, Debug)]
pub struct Entity<'a> {
    pub index: usize,
    /// This tells the entity from earlier ones with the same index.
    pub serial_number: i32,
    pub class: &'a str,
    pub model: &'a str,
    pub origin: Vec3,
    pub velocity: Vec3,
    /// These are the pitch, the yaw and the roll, in degrees.
    pub angles: Vec3,
    pub angular_velocity: Vec3,
    pub bounds: Aabb,
    /// The bottom of the entity's box is at this height.
    pub feet_height: f32,
    pub is_solid: bool,
    pub is_drawn: bool,
    pub animation_frame: f32,
    pub health: f32,
    pub team_number: i32,
    pub owner: Option<usize>,
    /// The entity is attached to this one, as a weapon is to its player.
    pub follows: Option<usize>,
    pub player: PlayerFields,
}

/// The fields that mean something only for a player.
#[derive(Clone, Copy, Debug)]
pub struct PlayerFields {
    pub view: Angles,
    /// The game has turned the player, as it does at a spawn point or a teleporter.
    pub snapped_view: Option<Angles>,
    pub ground: Option<usize>,
    pub is_crouched: bool,
    pub is_on_ladder: bool,
    pub is_dead: bool,
    pub is_spectating: bool,
    pub is_fake_client: bool,
    pub is_zoomed: bool,
    pub armour: f32,
    pub frags: f32,
    /// One bit is set for each weapon that is carried, by the game's number for it.
    pub weapons: u32,
    pub water_level: i32,
    /// These two are 0 if the server's own settings apply.
    pub max_speed: f32,
    pub gravity_scale: f32,
    /// This changes with each step.
    pub stepping_foot: i32,
    pub last_buttons: Buttons,
    /// This entity dealt the last damage.
    pub inflictor: Option<usize>,
}

impl Server {
    /// Returns the entity at an index, if the game has one there.
    pub fn entity(&self, index: usize) -> Option<Entity<'_>> {
        // SAFETY: Nothing changes an entity while it is copied.
        let edict = unsafe { &*self.edict(index)? };
        let variables = &edict.variables;
        if edict.game_object.0.is_null() || variables.flags & FLAG_TO_BE_REMOVED != 0 {
            return None;
        }
        // SAFETY: The game keeps these pointers null or within the list of entities.
        let [owner, follows, ground, inflictor] = [
            variables.owner,
            variables.follows,
            variables.ground,
            variables.inflictor,
        ]
        .map(|pointer| unsafe { index_of(pointer.0) });
        let view_of = |[pitch, yaw, _]: [f32; 3]| Angles { pitch, yaw };
        let is_on_ground = variables.flags & FLAG_ON_GROUND != 0;
        let origin = Vec3::from(variables.origin);
        Some(Entity {
            index,
            serial_number: edict.serial_number,
            class: self.pooled_string(variables.class),
            model: self.pooled_string(variables.model),
            origin,
            velocity: variables.velocity.into(),
            angles: variables.angles.into(),
            angular_velocity: variables.angular_velocity.into(),
            bounds: Aabb::new(variables.world_min.into(), variables.world_max.into()),
            feet_height: origin.z + Vec3::from(variables.local_min).z,
            is_solid: variables.solidity != NOT_SOLID,
            is_drawn: variables.effects & EFFECT_NOT_DRAWN == 0,
            animation_frame: variables.frame,
            health: variables.health,
            team_number: variables.team,
            owner,
            follows,
            player: PlayerFields {
                view: view_of(variables.view_angles),
                snapped_view: (variables.fix_angle != 0).then(|| view_of(variables.angles)),
                ground: is_on_ground.then(|| ground.unwrap_or(WORLD_ENTITY)),
                is_crouched: variables.flags & FLAG_CROUCHED != 0,
                is_on_ladder: variables.move_type == MOVE_TYPE_FLY,
                is_dead: variables.dead_flag != 0 || variables.health <= 0.0,
                is_spectating: variables.observer_mode != 0,
                is_fake_client: variables.flags & FLAG_FAKE_CLIENT != 0,
                is_zoomed: variables.field_of_view != 0.0,
                armour: variables.armour,
                frags: variables.frags,
                weapons: variables.weapons,
                water_level: variables.water_level,
                max_speed: variables.max_speed,
                gravity_scale: variables.gravity_scale,
                stepping_foot: variables.stepping_foot,
                last_buttons: Buttons::from_bits_truncate(variables.last_buttons as u16),
                inflictor,
            },
        })
    }

    /// Lists the entities after the world and the players.
    pub fn other_entities(&self) -> impl Iterator<Item = Entity<'_>> {
        let indices = self.max_clients() + 1..self.max_entities();
        indices.filter_map(|index| self.entity(index))
    }

    /// Returns the slot at an index if it is in use.
    pub(super) fn edict(&self, index: usize) -> Option<*mut Edict> {
        // SAFETY: The engine returns null for an index that is out of range.
        unsafe {
            let edict = engine(ENTITY_BY_INDEX)(c_int::try_from(index).ok()?);
            (!edict.is_null() && (*edict).is_free == 0).then_some(edict)
        }
    }

    /// The names of classes and models are ASCII, so any other text counts as empty.
    pub(super) fn pooled_string(&self, id: StringId) -> &str {
        // SAFETY: The id is the engine's own, and its pool lasts for the map.
        let text = unsafe { borrow_text(engine(STRING_BY_ID)(id)) };
        text.to_str().unwrap_or_default()
    }
}

/// # Safety
/// `edict` must be null or one of the engine's entities.
pub(super) unsafe fn index_of(edict: *const Edict) -> Option<usize> {
    if edict.is_null() {
        return None;
    }
    // SAFETY: The caller vouches for the entity.
    usize::try_from(unsafe { engine(INDEX_OF_ENTITY)(edict) }).ok()
}

/// # Safety
/// `edict` must be one of the engine's entities.
pub(super) unsafe fn middle_of(edict: *const Edict) -> Vec3 {
    // SAFETY: The caller vouches for the entity.
    let variables = unsafe { &(*edict).variables };
    Vec3::from(variables.world_min).midpoint(variables.world_max.into())
}
