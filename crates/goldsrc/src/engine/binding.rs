//! What the plug-in has been handed at start-up, and the differences between its two ways of loading.

use std::cell::Cell;
use std::ffi::{CStr, CString, c_int};

use super::layout::{EntityVariables, Globals};
use super::metamod::{HookResult, Metamod};
use super::proxy::RealGame;
use super::tables::{EngineTable, GameTable, TableEntry, Text};

#[derive(Clone, Copy)]
pub enum LoadMode {
    Metamod(Metamod),
    Proxy(&'static RealGame),
}

thread_local! {
    static ENGINE: Cell<&'static EngineTable> = const { Cell::new(&EngineTable::EMPTY) };
    static GLOBALS: Cell<*mut Globals> = const { Cell::new(std::ptr::null_mut()) };
    static LOAD_MODE: Cell<Option<LoadMode>> = const { Cell::new(None) };
}

/// The engine and Metamod both call this first. Which of them it is shows only afterwards.
#[unsafe(no_mangle)]
unsafe extern "system" fn GiveFnptrsToDll(table: &'static EngineTable, globals: *mut Globals) {
    align_stack();
    // After `_restart` there is a new engine, and the game has to be loaded afresh for it.
    if let Some(LoadMode::Proxy(old_game)) = LOAD_MODE.take() {
        // SAFETY: The engine that called the old game is gone, and nothing else refers to it.
        unsafe { old_game.unload() };
    }
    ENGINE.set(table);
    GLOBALS.set(globals);
}

/// Valve's 32-bit engine for Linux keeps its stack aligned to 4 bytes, where Rust counts on 16. A
/// function with a local like this one aligns its own stack, so every function that C calls starts here.
#[inline(always)]
pub fn align_stack() {
    #[repr(align(32))]
    struct Aligned(#[allow(dead_code, reason = "only its place matters")] u8);

    if cfg!(target_arch = "x86") {
        std::hint::black_box(&mut Aligned(0));
    }
}

pub fn engine_table() -> &'static EngineTable {
    ENGINE.get()
}

pub fn globals() -> *mut Globals {
    GLOBALS.get()
}

pub fn load_mode() -> Option<LoadMode> {
    LOAD_MODE.get()
}

pub fn set_load_mode(load_mode: LoadMode) {
    LOAD_MODE.set(Some(load_mode));
}

/// Returns one of the engine's own functions, past any hook.
pub fn engine<Function: Copy>(slot: TableEntry<EngineTable, Function>) -> Function {
    let function = engine_table().get(slot);
    function.expect("every GoldSrc engine has the functions that the plug-in calls")
}

/// Returns one of the real game's functions, past any hook.
pub fn game<Function: Copy>(slot: TableEntry<GameTable, Function>) -> Option<Function> {
    match load_mode()? {
        LoadMode::Metamod(metamod) => metamod.game_table().get(slot),
        LoadMode::Proxy(real_game) => real_game.table.get(slot),
    }
}

/// Returns `original` if a hook has to call it. Under Metamod, that is Metamod's job.
///
/// Call this last in a hook, since calls that are nested in it overwrite the result that Metamod is given.
pub fn pass_on<Function>(original: Option<Function>) -> Option<Function> {
    leave_as_is();
    match load_mode()? {
        LoadMode::Proxy(_) => original,
        LoadMode::Metamod(_) => None,
    }
}

/// Says that a hook has changed nothing.
pub fn leave_as_is() {
    if let Some(LoadMode::Metamod(metamod)) = load_mode() {
        metamod.set_hook_result(HookResult::Ignored);
    }
}

/// Says that a hook's own result is to be used, and that the original is not to be called.
pub fn supersede() {
    if let Some(LoadMode::Metamod(metamod)) = load_mode() {
        metamod.set_hook_result(HookResult::Superseded);
    }
}

/// Has the game make its object for an entity.
///
/// # Safety
/// `variables` must belong to an entity that is in use.
pub unsafe fn create_game_object(class: &CStr, variables: *mut EntityVariables) {
    // SAFETY: The caller vouches for `variables`.
    unsafe {
        match load_mode() {
            Some(LoadMode::Metamod(metamod)) => metamod.create_game_object(class, variables),
            Some(LoadMode::Proxy(real_game)) => real_game.create_game_object(class, variables),
            None => {}
        }
    }
}

/// Returns the name under which the game has registered a message.
pub fn message_name(id: c_int) -> Option<String> {
    match load_mode()? {
        LoadMode::Metamod(metamod) => metamod.message_name(id),
        LoadMode::Proxy(real_game) => real_game.message_names.borrow().get(&id).cloned(),
    }
}

/// Borrows a string of the engine's. A null pointer is an empty string.
///
/// # Safety
/// `text` must be null, or stay a valid C string for `'a`.
pub unsafe fn borrow_text<'a>(text: Text) -> &'a CStr {
    if text.is_null() {
        return c"";
    }
    // SAFETY: The caller vouches for the string.
    unsafe { CStr::from_ptr(text) }
}

/// Copies a string of the engine's.
///
/// # Safety
/// `text` must be null or a valid C string.
pub unsafe fn copy_text(text: Text) -> String {
    // SAFETY: The caller vouches for the string.
    unsafe { borrow_text(text) }.to_string_lossy().into_owned()
}

pub fn c_text(text: &str) -> CString {
    CString::new(text.replace('\0', "")).unwrap_or_default()
}
