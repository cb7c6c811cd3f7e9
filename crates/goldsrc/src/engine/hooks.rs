//! The functions that stand between the engine and the game, however the plug-in was loaded.
//!
//! Most record an event and call the original. A few answer in its place while a bot's command runs.

use std::ffi::{c_int, c_void};

use super::binding::{self, LoadMode, align_stack, copy_text, engine_table, game, pass_on};
use super::entity::{index_of, middle_of};
use super::events::{self, Event, Field};
use super::fake_client::{take_input_seed, with_faked_command};
use super::layout::Edict;
use super::server::Server;
use super::tables::*;
use crate::supervisor;

const INTERMISSION_MESSAGE: c_int = 30;
/// A sound with an attenuation of 1 has faded out at this distance.
const NOMINAL_SOUND_RANGE: f32 = 1000.0;
/// This bounds the range of a sound that is heard everywhere.
const MIN_ATTENUATION: f32 = 0.1;
/// A sound with any of these flags acts on one that is playing.
const SOUND_STOP: c_int = 1 << 5;
const SOUND_CHANGE_VOLUME: c_int = 1 << 6;
const SOUND_CHANGE_PITCH: c_int = 1 << 7;
const SOUND_CHANGE_FLAGS: c_int = SOUND_STOP | SOUND_CHANGE_VOLUME | SOUND_CHANGE_PITCH;

/// Calls the original of a hook, where that is the hook's job. Otherwise the result is the default.
macro_rules! call_original {
    ($original:expr $(, $argument:expr)*) => {
        match pass_on($original) {
            // SAFETY: The arguments are those that the original was called with.
            Some(original) => unsafe { original($($argument),*) },
            None => Default::default(),
        }
    };
}

pub fn hook_game(table: &mut GameTable) {
    table.set(GAME_INIT, game_init);
    table.set(CLIENT_COMMAND, client_command);
    table.set(SERVER_ACTIVATE, server_activate);
    table.set(SERVER_DEACTIVATE, server_deactivate);
    table.set(START_FRAME, start_frame);
    table.set(COMMAND_START, command_start);
}

/// Only Metamod has hooks that run after the game's functions.
pub fn hook_after_game(table: &mut GameTable) {
    table.set(START_FRAME, after_start_frame);
}

pub fn hook_new_dll(table: &mut NewDllTable) {
    table.set(GAME_SHUTDOWN, game_shutdown);
}

pub fn hook_engine(table: &mut EngineTable) {
    table.set(EMIT_SOUND, emit_sound);
    table.set(PLAY_EVENT, play_event);
    table.set(MESSAGE_BEGIN, message_begin);
    table.set(MESSAGE_END, message_end);
    table.set(WRITE_BYTE, write_byte);
    table.set(WRITE_CHAR, write_char);
    table.set(WRITE_SHORT, write_short);
    table.set(WRITE_LONG, write_long);
    table.set(WRITE_COORDINATE, write_coordinate);
    table.set(WRITE_STRING, write_string);
    table.set(COMMAND_ARGUMENTS, command_arguments);
    table.set(COMMAND_WORD, command_word);
    table.set(COMMAND_WORD_COUNT, command_word_count);
}

unsafe extern "C" fn game_init() {
    align_stack();
    supervisor::start(&Server::during_call());
    call_original!(game(GAME_INIT))
}

unsafe extern "C" fn game_shutdown() {
    align_stack();
    supervisor::shut_down();
    let original = match binding::load_mode() {
        Some(LoadMode::Proxy(game)) => game.new_dll_table.borrow().get(GAME_SHUTDOWN),
        Some(LoadMode::Metamod(_)) | None => None,
    };
    call_original!(original)
}

unsafe extern "C" fn server_activate(entities: *mut Edict, count: c_int, max_clients: c_int) {
    align_stack();
    supervisor::begin_map(&Server::during_call());
    call_original!(game(SERVER_ACTIVATE), entities, count, max_clients)
}

unsafe extern "C" fn server_deactivate() {
    align_stack();
    supervisor::end_map(&Server::during_call());
    // What is left over belongs to the map that has ended.
    events::take_all();
    call_original!(game(SERVER_DEACTIVATE))
}

unsafe extern "C" fn start_frame() {
    align_stack();
    Server::during_call().hide_own_fake_clients();
    if let Some(original) = pass_on(game(START_FRAME)) {
        // SAFETY: These take no arguments.
        unsafe {
            original();
            after_start_frame();
        }
    }
}

unsafe extern "C" fn after_start_frame() {
    align_stack();
    let server = Server::during_call();
    server.reveal_own_fake_clients();
    supervisor::run_frame(&server);
    binding::leave_as_is();
}

/// Valve's engine gives every fake client's command the seed 0, so that all their bullets would stray
/// the same way.
unsafe extern "C" fn command_start(edict: *const Edict, input: *const c_void, seed: u32) {
    align_stack();
    let Some((own_seed, original)) = take_input_seed().zip(game(COMMAND_START)) else {
        return call_original!(game(COMMAND_START), edict, input, seed);
    };
    // SAFETY: The entity and the input are the engine's own.
    unsafe { original(edict, input, own_seed) };
    binding::supersede();
}

unsafe extern "C" fn client_command(edict: *mut Edict) {
    align_stack();
    let (name, arguments) = Server::during_call().current_command();
    // SAFETY: The engine passes the client's entity.
    if let ("say_team", Some(player)) = (name.as_str(), unsafe { index_of(edict) }) {
        let text = arguments.trim_matches('"').to_owned();
        events::push(Event::TeamChat { player, text });
    }
    call_original!(game(CLIENT_COMMAND), edict)
}

/// The engine calls this for each of the commands that the plug-in has added.
pub extern "C" fn server_command() {
    align_stack();
    let server = Server::during_call();
    let (name, arguments) = server.current_command();
    supervisor::run_command(&server, &name, &arguments);
}

unsafe extern "C" fn emit_sound(
    edict: *mut Edict,
    channel: c_int,
    sample: Text,
    volume: f32,
    attenuation: f32,
    flags: c_int,
    pitch: c_int,
) {
    align_stack();
    let is_new_sound = flags & SOUND_CHANGE_FLAGS == 0 && volume > 0.0;
    // SAFETY: The game passes an entity and the name of a sample.
    unsafe {
        if is_new_sound && let Some(entity) = index_of(edict) {
            events::push(Event::Sound {
                entity,
                origin: middle_of(edict),
                sample: copy_text(sample),
                range: NOMINAL_SOUND_RANGE / attenuation.max(MIN_ATTENUATION),
            });
        }
    }
    let original = engine_table().get(EMIT_SOUND);
    call_original!(
        original,
        edict,
        channel,
        sample,
        volume,
        attenuation,
        flags,
        pitch
    )
}

unsafe extern "C" fn play_event(
    flags: c_int,
    edict: *const Edict,
    event: u16,
    delay: f32,
    origin: VectorPointer,
    angles: VectorPointer,
    real_1: f32,
    real_2: f32,
    integer_1: c_int,
    integer_2: c_int,
    switch_1: c_int,
    switch_2: c_int,
) {
    align_stack();
    // SAFETY: The game passes an entity or null.
    if let Some(entity) = unsafe { index_of(edict) } {
        events::push(Event::Effect { entity });
    }
    let original = engine_table().get(PLAY_EVENT);
    call_original!(
        original, flags, edict, event, delay, origin, angles, real_1, real_2, integer_1, integer_2,
        switch_1, switch_2
    )
}

unsafe extern "C" fn message_begin(
    audience: c_int,
    id: c_int,
    origin: VectorPointer,
    edict: *mut Edict,
) {
    align_stack();
    if id == INTERMISSION_MESSAGE && edict.is_null() {
        events::push(Event::Intermission);
    }
    let name = binding::message_name(id);
    // SAFETY: The game passes a client's entity or null.
    events::begin_message(name, unsafe { index_of(edict) });
    call_original!(
        engine_table().get(MESSAGE_BEGIN),
        audience,
        id,
        origin,
        edict
    )
}

unsafe extern "C" fn message_end() {
    align_stack();
    events::end_message();
    call_original!(engine_table().get(MESSAGE_END))
}

macro_rules! field_hook {
    ($name:ident, $slot:ident, $value:ty, $field:path) => {
        unsafe extern "C" fn $name(value: $value) {
            align_stack();
            events::add_field($field(value));
            call_original!(engine_table().get($slot), value)
        }
    };
}

field_hook!(write_byte, WRITE_BYTE, c_int, Field::Integer);
field_hook!(write_char, WRITE_CHAR, c_int, Field::Integer);
field_hook!(write_short, WRITE_SHORT, c_int, Field::Integer);
field_hook!(write_long, WRITE_LONG, c_int, Field::Integer);
field_hook!(write_coordinate, WRITE_COORDINATE, f32, Field::Coordinate);

unsafe extern "C" fn write_string(text: Text) {
    align_stack();
    // SAFETY: The game passes a string or null.
    events::add_field(Field::Text(unsafe { copy_text(text) }));
    call_original!(engine_table().get(WRITE_STRING), text)
}

// The game reads a client's command from the engine, which knows nothing of a bot's.

unsafe extern "C" fn command_arguments() -> Text {
    align_stack();
    with_faked_command(|command| command.arguments.as_ptr())
        .unwrap_or_else(|| call_original!(engine_table().get(COMMAND_ARGUMENTS)))
}

unsafe extern "C" fn command_word(index: c_int) -> Text {
    align_stack();
    with_faked_command(|command| command.word(index).as_ptr())
        .unwrap_or_else(|| call_original!(engine_table().get(COMMAND_WORD), index))
}

unsafe extern "C" fn command_word_count() -> c_int {
    align_stack();
    with_faked_command(|command| command.words.len() as c_int)
        .unwrap_or_else(|| call_original!(engine_table().get(COMMAND_WORD_COUNT)))
}
