//! What the plug-in has been handed at start-up, and the differences between its two ways in.

use std::cell::Cell;
use std::ffi::{CStr, CString, c_int};

use super::layout::{Globals, Variables};
use super::metamod::{Metamod, Verdict};
use super::stand_in::RealGame;
use super::tables::{EngineTable, GameTable, Slot, Text};

#[derive(Clone, Copy)]
pub enum WayIn {
    Metamod(Metamod),
    StandIn(&'static RealGame),
}

thread_local! {
    static ENGINE: Cell<&'static EngineTable> = const { Cell::new(&EngineTable::EMPTY) };
    static GLOBALS: Cell<*mut Globals> = const { Cell::new(std::ptr::null_mut()) };
    static WAY_IN: Cell<Option<WayIn>> = const { Cell::new(None) };
}

/// The engine and Metamod both call this first. Which of them it is shows only afterwards.
#[unsafe(no_mangle)]
unsafe extern "system" fn GiveFnptrsToDll(table: &'static EngineTable, globals: *mut Globals) {
    ENGINE.set(table);
    GLOBALS.set(globals);
}

pub fn engine_table() -> &'static EngineTable {
    ENGINE.get()
}

pub fn globals() -> *mut Globals {
    GLOBALS.get()
}

pub fn way_in() -> Option<WayIn> {
    WAY_IN.get()
}

pub fn set_way_in(way_in: WayIn) {
    WAY_IN.set(Some(way_in));
}

/// Returns one of the engine's own functions, past any hook.
pub fn engine<Function: Copy>(slot: Slot<EngineTable, Function>) -> Function {
    let function = engine_table().get(slot);
    function.expect("every GoldSrc engine has the functions that the plug-in calls")
}

/// Returns one of the real game's functions, past any hook.
pub fn game<Function: Copy>(slot: Slot<GameTable, Function>) -> Option<Function> {
    match way_in()? {
        WayIn::Metamod(metamod) => metamod.game_table().get(slot),
        WayIn::StandIn(real_game) => real_game.table.get(slot),
    }
}

/// Returns `original` if a hook has to call it. Under Metamod, that is Metamod's job.
///
/// Call this last in a hook, since calls that are nested in it overwrite Metamod's verdict.
pub fn pass_on<Function>(original: Option<Function>) -> Option<Function> {
    leave_as_is();
    original.filter(|_| matches!(way_in(), Some(WayIn::StandIn(_))))
}

/// Says that a hook has changed nothing.
pub fn leave_as_is() {
    if let Some(WayIn::Metamod(metamod)) = way_in() {
        metamod.give_verdict(Verdict::Ignored);
    }
}

/// Says that a hook's own result is to be used, and that the original is not to be called.
pub fn supersede() {
    if let Some(WayIn::Metamod(metamod)) = way_in() {
        metamod.give_verdict(Verdict::Superseded);
    }
}

/// Has the game make its object for an entity. Returns whether it knows the class.
///
/// # Safety
/// `variables` must belong to an entity that is in use.
pub unsafe fn create_game_object(class: &CStr, variables: *mut Variables) -> bool {
    // SAFETY: The caller vouches for `variables`.
    way_in().is_some_and(|way_in| unsafe {
        match way_in {
            WayIn::Metamod(metamod) => metamod.create_game_object(class, variables),
            WayIn::StandIn(real_game) => real_game.create_game_object(class, variables),
        }
    })
}

/// Returns the name under which the game has registered a message.
pub fn message_name(id: c_int) -> Option<String> {
    match way_in()? {
        WayIn::Metamod(metamod) => metamod.message_name(id),
        WayIn::StandIn(real_game) => real_game.message_names.borrow().get(&id).cloned(),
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
