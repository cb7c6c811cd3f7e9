//! Loads the plug-in as a proxy for the game's library. The real one is loaded behind it, and given a copy of the
//! engine's table that has the hooks.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ffi::{CStr, c_int, c_void};
use std::path::{Path, PathBuf};

use libloading::Library;

use super::binding::{self, LoadMode, align_stack, borrow_text, copy_text, engine};
use super::hooks;
use super::layout::{Edict, EntityVariables, Globals, StringId};
use super::server::Server;
use super::tables::{
    CREATE_ENTITY, CREATE_NAMED_ENTITY, EngineTable, GAME_INTERFACE_VERSION, GameTable,
    NewDllTable, REGISTER_MESSAGE, STRING_BY_ID, Text,
};
use crate::game_folder::{GameFolder, NoGameLibrary};

type GiveEngine = unsafe extern "system" fn(&'static EngineTable, *mut Globals);
type GetGameTable = unsafe extern "C" fn(*mut GameTable, c_int) -> c_int;
type GetTableByVersion<Table> = unsafe extern "C" fn(*mut Table, *mut c_int) -> c_int;
type CreateGameObject = unsafe extern "C" fn(*mut EntityVariables);
type Opaque = *mut c_void;
type GetBlendingInterface = unsafe extern "C" fn(c_int, Opaque, Opaque, Opaque, Opaque) -> c_int;

/// Only fragmind's own library exports this, so it tells when that has been named as the real game.
const OWN_EXPORT: &CStr = c"fragmind_goldsrc";

pub struct RealGame {
    library: Library,
    pub table: GameTable,
    pub new_dll_table: RefCell<NewDllTable>,
    pub message_names: RefCell<BTreeMap<c_int, String>>,
}

#[derive(Debug, thiserror::Error)]
enum LoadError {
    #[error(transparent)]
    NotNamed(#[from] NoGameLibrary),
    #[error("the game's library cannot be loaded: {0}")]
    Unloadable(#[from] libloading::Error),
    #[error("{} is not a game library for this engine", .0.display())]
    NotAGame(PathBuf),
    #[error("{} is fragmind itself; name the game's own library", .0.display())]
    IsFragmind(PathBuf),
}

impl RealGame {
    fn load(path: &Path) -> Result<Self, LoadError> {
        // SAFETY: The operator has named this library for the server to run.
        let library = unsafe { Library::new(path) }?;
        let mut game = Self {
            library,
            table: GameTable::EMPTY,
            new_dll_table: RefCell::new(NewDllTable::EMPTY),
            message_names: RefCell::default(),
        };
        // SAFETY: The function is never called.
        if unsafe { game.export::<extern "C" fn()>(OWN_EXPORT) }.is_some() {
            return Err(LoadError::IsFragmind(path.to_owned()));
        }
        game.table = game
            .exchange_tables()
            .ok_or_else(|| LoadError::NotAGame(path.to_owned()))?;
        Ok(game)
    }

    /// # Safety
    /// `self` must be what [`real_game`] has returned, and must never be used again.
    pub unsafe fn unload(&'static self) {
        // SAFETY: The caller vouches that this is the leaked box, and its last use.
        drop(unsafe { Box::from_raw(std::ptr::from_ref(self).cast_mut()) });
    }

    fn exchange_tables(&self) -> Option<GameTable> {
        // The game may keep the pointer, so the copy is never freed. An older engine's table is one
        // entry shorter, and a game that knows of that entry reads past it as this does.
        let hooked_engine = Box::leak(Box::new(*binding::engine_table()));
        hooks::hook_engine(hooked_engine);
        hooked_engine.set(REGISTER_MESSAGE, register_message);
        hooked_engine.set(CREATE_NAMED_ENTITY, create_named_entity);

        let mut table = GameTable::EMPTY;
        let mut version = GAME_INTERFACE_VERSION;
        // SAFETY: These are the signatures that the engine calls these exports by.
        let has_filled_table = unsafe {
            self.export::<GiveEngine>(c"GiveFnptrsToDll")?(hooked_engine, binding::globals());
            match self.export::<GetTableByVersion<GameTable>>(c"GetEntityAPI2") {
                Some(get_table) => get_table(&mut table, &mut version),
                None => self.export::<GetGameTable>(c"GetEntityAPI")?(&mut table, version),
            }
        };
        (has_filled_table != 0).then_some(table)
    }

    /// # Safety
    /// `Function` must be the export's signature.
    unsafe fn export<Function: Copy>(&self, name: &CStr) -> Option<Function> {
        // SAFETY: The caller vouches for the signature, and the library outlasts its engine.
        let symbol = unsafe { self.library.get::<Function>(name.to_bytes_with_nul()) };
        symbol.ok().map(|function| *function)
    }

    /// # Safety
    /// `variables` must belong to an entity that is in use.
    pub unsafe fn create_game_object(&self, class: &CStr, variables: *mut EntityVariables) {
        // SAFETY: A game exports such a function under the name of each of its classes.
        unsafe {
            if let Some(create) = self.export::<CreateGameObject>(class) {
                create(variables);
            }
        }
    }
}

/// Returns the real game, which is loaded on the first call. Under Metamod there is none.
fn real_game() -> Option<&'static RealGame> {
    match binding::load_mode() {
        Some(LoadMode::Proxy(game)) => return Some(game),
        Some(LoadMode::Metamod(_)) => return None,
        None => {}
    }
    let server = Server::during_call();
    let path = GameFolder::new(server.game_folder()).game_library();
    match path
        .map_err(LoadError::from)
        .and_then(|path| RealGame::load(&path))
    {
        Ok(game) => {
            let game = Box::leak(Box::new(game));
            binding::set_load_mode(LoadMode::Proxy(game));
            Some(game)
        }
        Err(error) => {
            server.report(&error.to_string());
            None
        }
    }
}

#[unsafe(no_mangle)]
extern "C" fn fragmind_goldsrc() {}

#[unsafe(no_mangle)]
extern "C" fn GetEntityAPI2(table: *mut GameTable, version: &mut c_int) -> c_int {
    align_stack();
    if *version != GAME_INTERFACE_VERSION {
        *version = GAME_INTERFACE_VERSION;
        return false.into();
    }
    let Some(game) = real_game() else {
        return false.into();
    };
    let mut hooked_game = game.table;
    hooks::hook_game(&mut hooked_game);
    // SAFETY: The engine passes a table to fill in.
    unsafe { table.write(hooked_game) };
    true.into()
}

/// The game fills in the engine's own table, which is longer than the part that is declared here.
#[unsafe(no_mangle)]
extern "C" fn GetNewDLLFunctions(table: *mut NewDllTable, version: *mut c_int) -> c_int {
    align_stack();
    let Some(game) = real_game() else {
        return false.into();
    };
    // SAFETY: The engine passes a table of null pointers, and its version.
    let table = unsafe {
        if let Some(fill) = game.export::<GetTableByVersion<_>>(c"GetNewDLLFunctions") {
            fill(table, version);
        }
        &mut *table
    };
    game.new_dll_table.replace(*table);
    hooks::hook_new_dll(table);
    true.into()
}

/// Some games place their own hit boxes through this interface.
#[unsafe(no_mangle)]
extern "C" fn Server_GetBlendingInterface(
    version: c_int,
    interface: Opaque,
    studio: Opaque,
    rotation: Opaque,
    bones: Opaque,
) -> c_int {
    align_stack();
    // SAFETY: The arguments go through untouched.
    unsafe {
        let name = c"Server_GetBlendingInterface";
        let original = real_game().and_then(|game| game.export::<GetBlendingInterface>(name));
        original.map_or(0, |get| get(version, interface, studio, rotation, bones))
    }
}

/// The engine looks for an export by the name of each class in a map, and falls back on this one.
/// So the plug-in needs no list of classes, and works with any game.
#[unsafe(no_mangle)]
extern "C" fn custom(variables: *mut EntityVariables) {
    align_stack();
    // SAFETY: The engine passes a new entity that has its class.
    unsafe {
        let class = borrow_text(engine(STRING_BY_ID)((*variables).class));
        binding::create_game_object(class, variables);
    }
}

/// Replaces `pfnCreateNamedEntity`, which would look for the class among the plug-in's exports, and
/// does not fall back on `custom`.
unsafe extern "C" fn create_named_entity(class_id: StringId) -> *mut Edict {
    align_stack();
    // SAFETY: The game passes one of the engine's strings, and the engine returns a new entity.
    unsafe {
        let class = borrow_text(engine(STRING_BY_ID)(class_id));
        let Some(create) = real_game().and_then(|game| game.export::<CreateGameObject>(class))
        else {
            return std::ptr::null_mut();
        };
        let edict = engine(CREATE_ENTITY)();
        (*edict).variables.class = class_id;
        create(&raw mut (*edict).variables);
        edict
    }
}

unsafe extern "C" fn register_message(name: Text, size: c_int) -> c_int {
    align_stack();
    // SAFETY: The arguments are the game's own.
    let (id, name) = unsafe { (engine(REGISTER_MESSAGE)(name, size), copy_text(name)) };
    if let Some(LoadMode::Proxy(game)) = binding::load_mode() {
        game.message_names.borrow_mut().insert(id, name);
    }
    id
}
