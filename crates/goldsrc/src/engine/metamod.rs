//! Loads the plug-in under Metamod.

use std::cell::Cell;
use std::ffi::{CStr, c_int};

use super::binding::{self, LoadMode, align_stack, copy_text};
use super::hooks;
use super::layout::EntityVariables;
use super::server::Server;
use super::tables::{EngineTable, GameTable, NewDllTable, Text};
use crate::supervisor;

/// The plug-in has to see a map begin, and Metamod cannot take its commands back.
const LOAD_AT_START_UP: c_int = 1;
const UNLOAD_NEVER: c_int = 0;

#[repr(C)]
struct PluginInfo {
    interface_version: Text,
    name: Text,
    version: Text,
    date: Text,
    author: Text,
    url: Text,
    log_tag: Text,
    loadable: c_int,
    unloadable: c_int,
}

// SAFETY: Its pointers are all to constant strings.
unsafe impl Sync for PluginInfo {}

static PLUGIN_INFO: PluginInfo = PluginInfo {
    interface_version: c"5:13".as_ptr(),
    name: c"fragmind".as_ptr(),
    version: concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast(),
    date: c"".as_ptr(),
    author: c"The fragmind project".as_ptr(),
    url: c"".as_ptr(),
    log_tag: c"FRAGMIND".as_ptr(),
    loadable: LOAD_AT_START_UP,
    unloadable: UNLOAD_NEVER,
};

/// What a hook tells Metamod that it has done, which it calls `META_RES`.
#[repr(i32)]
pub enum HookResult {
    Ignored = 1,
    Superseded = 4,
}

/// The start of Metamod's table of helpers.
#[repr(C)]
struct Helpers {
    _logging: [usize; 7],
    create_game_object: unsafe extern "C" fn(&PluginInfo, Text, *mut EntityVariables) -> c_int,
    _message_id: usize,
    message_name: unsafe extern "C" fn(&PluginInfo, c_int, *mut c_int) -> Text,
}

type HookInstaller<Table> = Option<extern "C" fn(&mut Table, *mut c_int) -> c_int>;

/// The functions by which Metamod asks for hooks, which run before or after the originals.
#[repr(C)]
struct HookInstallers {
    _by_older_interface: [usize; 2],
    before_game: HookInstaller<GameTable>,
    after_game: HookInstaller<GameTable>,
    before_new_dll: HookInstaller<NewDllTable>,
    _after_new_dll: usize,
    before_engine: HookInstaller<EngineTable>,
}

#[derive(Clone, Copy)]
pub struct Metamod {
    helpers: &'static Helpers,
    /// This is the first field of Metamod's globals.
    hook_result: *mut HookResult,
    game_table: &'static GameTable,
}

impl Metamod {
    pub fn game_table(self) -> &'static GameTable {
        self.game_table
    }

    pub fn set_hook_result(self, hook_result: HookResult) {
        // SAFETY: Metamod's globals outlast its plug-ins.
        unsafe { self.hook_result.write(hook_result) };
    }

    /// # Safety
    /// `variables` must belong to an entity that is in use.
    pub unsafe fn create_game_object(self, class: &CStr, variables: *mut EntityVariables) {
        // SAFETY: The caller vouches for `variables`.
        unsafe { (self.helpers.create_game_object)(&PLUGIN_INFO, class.as_ptr(), variables) };
    }

    pub fn message_name(self, id: c_int) -> Option<String> {
        let mut size = 0;
        // SAFETY: Metamod returns null for an id that it does not know.
        let name = unsafe { copy_text((self.helpers.message_name)(&PLUGIN_INFO, id, &mut size)) };
        (!name.is_empty()).then_some(name)
    }
}

thread_local! {
    static HELPERS: Cell<Option<&'static Helpers>> = const { Cell::new(None) };
}

#[unsafe(no_mangle)]
extern "C" fn Meta_Query(
    _interface_version: Text,
    info: *mut &'static PluginInfo,
    helpers: &'static Helpers,
) -> c_int {
    align_stack();
    // SAFETY: Metamod passes a place for the pointer.
    unsafe { info.write(&PLUGIN_INFO) };
    HELPERS.set(Some(helpers));
    true.into()
}

/// `game_tables` is a struct whose first field points to the game's main table.
#[unsafe(no_mangle)]
extern "C" fn Meta_Attach(
    _load_time: c_int,
    installers: &mut HookInstallers,
    hook_result: *mut HookResult,
    game_tables: &&'static GameTable,
) -> c_int {
    align_stack();
    let Some(helpers) = HELPERS.get() else {
        return false.into();
    };
    binding::set_load_mode(LoadMode::Metamod(Metamod {
        helpers,
        hook_result,
        game_table: game_tables,
    }));
    *installers = HookInstallers {
        _by_older_interface: [0; 2],
        before_game: Some(install_game_hooks),
        after_game: Some(install_hooks_after_game),
        before_new_dll: Some(install_new_dll_hooks),
        _after_new_dll: 0,
        before_engine: Some(install_engine_hooks),
    };
    true.into()
}

/// Metamod calls this only if an operator forces it to.
#[unsafe(no_mangle)]
extern "C" fn Meta_Detach(_load_time: c_int, _reason: c_int) -> c_int {
    align_stack();
    supervisor::unload(&Server::during_call());
    true.into()
}

extern "C" fn install_game_hooks(table: &mut GameTable, _version: *mut c_int) -> c_int {
    align_stack();
    hooks::hook_game(table);
    true.into()
}

extern "C" fn install_hooks_after_game(table: &mut GameTable, _version: *mut c_int) -> c_int {
    align_stack();
    hooks::hook_after_game(table);
    true.into()
}

extern "C" fn install_new_dll_hooks(table: &mut NewDllTable, _version: *mut c_int) -> c_int {
    align_stack();
    hooks::hook_new_dll(table);
    true.into()
}

extern "C" fn install_engine_hooks(table: &mut EngineTable, _version: *mut c_int) -> c_int {
    align_stack();
    hooks::hook_engine(table);
    true.into()
}
