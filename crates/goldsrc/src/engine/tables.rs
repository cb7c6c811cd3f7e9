//! The engine and the game call each other through tables of functions. These are the places and
//! the signatures of those that the plug-in calls or hooks.

use std::ffi::{c_char, c_int, c_void};
use std::marker::PhantomData;

use super::layout::{Edict, StringId};

pub const GAME_INTERFACE_VERSION: c_int = 140;

/// The engine's functions, which it calls `enginefuncs_t`.
pub type EngineTable = Table<159>;
/// The game's functions, which the engine calls `DLL_FUNCTIONS`.
pub type GameTable = Table<50>;
/// These are the first two entries of the game's `NEW_DLL_FUNCTIONS`.
pub type NewDllTable = Table<2>;

#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct Table<const LENGTH: usize>([Option<unsafe extern "C" fn()>; LENGTH]);

/// The place of a function in a table of type `Owner`. `Function` is its pointer type.
pub struct TableEntry<Owner, Function>(usize, PhantomData<(Owner, Function)>);

impl<const LENGTH: usize> Table<LENGTH> {
    pub const EMPTY: Self = Self([None; LENGTH]);

    pub fn get<Function: Copy>(&self, slot: TableEntry<Self, Function>) -> Option<Function> {
        let function = self.0[slot.0]?;
        // SAFETY: Only `table_entries!` makes entries, and it gives each the signature of its function.
        Some(unsafe { std::mem::transmute_copy(&function) })
    }

    pub fn set<Function: Copy>(&mut self, slot: TableEntry<Self, Function>, function: Function) {
        // SAFETY: All function pointers have one size, and this is called only by its own signature.
        self.0[slot.0] = Some(unsafe { std::mem::transmute_copy(&function) });
    }
}

macro_rules! table_entries {
    ($table:ty { $($index:literal $name:ident($($argument:ty),*) $(-> $output:ty)?;)* }) => {
        $(
            pub const $name: TableEntry<$table, unsafe extern "C" fn($($argument),*) $(-> $output)?> =
                TableEntry($index, PhantomData);
        )*
    };
}

pub type Text = *const c_char;
pub type VectorPointer = *const f32;
pub type InfoBuffer = *mut c_char;

table_entries!(EngineTable {
    0 PRECACHE_MODEL(Text) -> c_int;
    21 CREATE_ENTITY() -> *mut Edict;
    23 CREATE_NAMED_ENTITY(StringId) -> *mut Edict;
    29 EMIT_SOUND(*mut Edict, c_int, Text, f32, f32, c_int, c_int);
    39 SERVER_COMMAND(Text);
    46 MESSAGE_BEGIN(c_int, c_int, VectorPointer, *mut Edict);
    47 MESSAGE_END();
    48 WRITE_BYTE(c_int);
    49 WRITE_CHAR(c_int);
    50 WRITE_SHORT(c_int);
    51 WRITE_LONG(c_int);
    53 WRITE_COORDINATE(f32);
    54 WRITE_STRING(Text);
    58 CVAR_STRING(Text) -> Text;
    65 FREE_GAME_OBJECT(*mut Edict);
    66 STRING_BY_ID(StringId) -> Text;
    71 INDEX_OF_ENTITY(*const Edict) -> c_int;
    72 ENTITY_BY_INDEX(c_int) -> *mut Edict;
    75 REGISTER_MESSAGE(Text, c_int) -> c_int;
    81 SERVER_PRINT(Text);
    82 COMMAND_ARGUMENTS() -> Text;
    83 COMMAND_WORD(c_int) -> Text;
    84 COMMAND_WORD_COUNT() -> c_int;
    99 GAME_FOLDER(*mut c_char);
    103 CREATE_FAKE_CLIENT(Text) -> *mut Edict;
    104 RUN_PLAYER_MOVE(*mut Edict, VectorPointer, f32, f32, f32, u16, u8, u8);
    106 INFO_BUFFER(*mut Edict) -> InfoBuffer;
    107 INFO_VALUE(InfoBuffer, Text) -> Text;
    109 SET_CLIENT_INFO(c_int, InfoBuffer, Text, Text);
    113 USER_ID(*mut Edict) -> c_int;
    119 PHYSICS_VALUE(*const Edict, Text) -> Text;
    123 PLAY_EVENT(c_int, *const Edict, u16, f32, VectorPointer, VectorPointer, f32, f32, c_int, c_int, c_int, c_int);
    140 ADD_SERVER_COMMAND(Text, extern "C" fn());
});

table_entries!(GameTable {
    0 GAME_INIT();
    15 CLIENT_CONNECT(*mut Edict, Text, Text, *mut c_char) -> c_int;
    18 CLIENT_PUT_IN_SERVER(*mut Edict);
    19 CLIENT_COMMAND(*mut Edict);
    20 CLIENT_INFO_CHANGED(*mut Edict, InfoBuffer);
    21 SERVER_ACTIVATE(*mut Edict, c_int, c_int);
    22 SERVER_DEACTIVATE();
    25 START_FRAME();
    43 COMMAND_START(*const Edict, *const c_void, u32);
});

table_entries!(NewDllTable {
    1 GAME_SHUTDOWN();
});
