//! The engine's structs as they lie in memory, as far as the last field that the plug-in needs.
//!
//! They are generic over the pointer type, so that any build checks the layout for both widths.

use std::mem::offset_of;

/// The engine names a string by its offset into a pool.
pub type StringId = i32;
type Vector = [f32; 3];

/// A pointer to an entity, on the machine that this is built for.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct EdictPointer(pub *mut Edict);

/// One slot of the engine's entity list, which it calls `edict_t`.
#[repr(C)]
pub struct Edict<Pointer = EdictPointer> {
    pub is_free: i32,
    /// This changes whenever the slot is reused.
    pub serial_number: i32,
    _area_links: [Pointer; 2],
    _visibility: [u32; 27],
    pub game_object: Pointer,
    pub variables: EntityVariables<Pointer>,
}

/// What the engine and the game share about an entity, which they call `entvars_t`.
#[repr(C)]
pub struct EntityVariables<Pointer = EdictPointer> {
    pub class: StringId,
    _global_name: StringId,
    pub origin: Vector,
    _old_origin: Vector,
    pub velocity: Vector,
    _carried_velocities: [Vector; 3],
    pub angles: Vector,
    pub angular_velocity: Vector,
    _punch_angles: Vector,
    pub view_angles: Vector,
    _interpolation: [u32; 8],
    pub fix_angle: i32,
    _turning: [u32; 4],
    _model_index: i32,
    pub model: StringId,
    _weapon_models: [StringId; 2],
    pub world_min: Vector,
    pub world_max: Vector,
    pub local_min: Vector,
    _local_max_and_size: [Vector; 2],
    _think_times: [f32; 2],
    pub move_type: i32,
    pub solidity: i32,
    _skin_and_body: [i32; 2],
    pub effects: u32,
    pub gravity_scale: f32,
    _friction_and_sequences: [u32; 4],
    pub frame: f32,
    _rendering: [u32; 11],
    pub health: f32,
    pub frags: f32,
    pub weapons: u32,
    _takes_damage: f32,
    pub dead_flag: i32,
    _view_offset_and_input: [u32; 5],
    _chain: Pointer,
    pub inflictor: Pointer,
    _enemy: Pointer,
    pub follows: Pointer,
    pub owner: Pointer,
    pub ground: Pointer,
    _spawn_flags: u32,
    pub flags: u32,
    _colour_map: i32,
    pub team: i32,
    _limits: [f32; 3],
    pub armour: f32,
    pub water_level: i32,
    _names_damage_and_sounds: [u32; 17],
    _edict: Pointer,
    _player_class: i32,
    pub max_speed: f32,
    pub field_of_view: f32,
    _movement_timers: [u32; 6],
    pub stepping_foot: i32,
    _fall_speed_and_game_state: [u32; 2],
    pub last_buttons: u32,
    _group: i32,
    pub observer_mode: i32,
}

/// The engine's `globalvars_t`.
#[repr(C)]
pub struct Globals<Pointer = EdictPointer> {
    pub time: f32,
    pub frame_seconds: f32,
    _force_retouch: f32,
    pub map_name: StringId,
    _rules_vectors_and_trace: [u32; 25],
    _traced_entity: Pointer,
    _more_trace: [u32; 6],
    pub max_clients: i32,
    pub max_entities: i32,
}

#[repr(C, align(4))]
struct Pointer32(u32);
#[repr(C, align(8))]
struct Pointer64(u64);

/// Fails the build unless each field has these offsets, with pointers of 32 and of 64 bits.
macro_rules! assert_offsets {
    ($name:ident { $($field:ident: $narrow:literal, $wide:literal;)* }) => {
        $(
            const _: () = assert!(offset_of!($name<Pointer32>, $field) == $narrow);
            const _: () = assert!(offset_of!($name<Pointer64>, $field) == $wide);
        )*
    };
}

assert_offsets!(Edict {
    serial_number: 4, 4;
    game_object: 124, 136;
    variables: 128, 144;
});
assert_offsets!(EntityVariables {
    origin: 8, 8;
    velocity: 32, 32;
    angles: 80, 80;
    view_angles: 116, 116;
    fix_angle: 160, 160;
    model: 184, 184;
    world_min: 196, 196;
    local_min: 220, 220;
    move_type: 264, 264;
    effects: 280, 280;
    frame: 304, 304;
    health: 352, 352;
    dead_flag: 368, 368;
    inflictor: 396, 400;
    follows: 404, 416;
    owner: 408, 424;
    ground: 412, 432;
    flags: 420, 444;
    team: 428, 452;
    armour: 444, 468;
    water_level: 448, 472;
    max_speed: 528, 556;
    stepping_foot: 560, 588;
    last_buttons: 572, 600;
    observer_mode: 580, 608;
});
assert_offsets!(Globals {
    map_name: 12, 12;
    max_clients: 144, 152;
    max_entities: 148, 156;
});
