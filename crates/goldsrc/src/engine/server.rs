//! The engine's services: settings, clients, the console and drawing.

use std::cell::Cell;
use std::ffi::{CStr, c_char, c_int};
use std::marker::PhantomData;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use fragmind::native::Vec3;

use super::binding::{borrow_text, c_text, copy_text, engine, globals};
use super::events::{self, Event};
use super::hooks;
use super::tables::*;

/// The engine writes the game's folder into a buffer without asking how long that is.
const MAX_PATH_BYTES: usize = 4096;
const UNRELIABLY_TO_ONE_CLIENT: c_int = 8;
const TEMPORARY_ENTITY_MESSAGE: c_int = 23;
const BEAM_BETWEEN_POINTS: c_int = 0;
const BEAM_WIDTH: u8 = 16;
const BEAM_BRIGHTNESS: u8 = 220;

/// The way to the engine. One exists only while the engine is calling the plug-in, and only on the
/// engine's thread.
pub struct Server {
    game_call_time: Cell<Duration>,
    stays_on_thread: PhantomData<*mut ()>,
}

/// A person or a bot that has a slot on the server, in the game or still connecting.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Client {
    /// No later client gets this number.
    pub user_id: i32,
    pub name: String,
}

/// A glowing line that one client is shown for a while.
pub struct Beam {
    pub ends: [Vec3; 2],
    pub colour: [u8; 3],
    pub tenths_of_a_second: u8,
    /// This is the result of [`Server::precache_model`].
    pub sprite: i32,
}

impl Server {
    pub(super) fn during_call() -> Self {
        Self {
            game_call_time: Cell::default(),
            stays_on_thread: PhantomData,
        }
    }

    /// Returns how long the engine and the game have worked for the bots during this call, as they
    /// would for as many people.
    pub fn game_call_time(&self) -> Duration {
        self.game_call_time.get()
    }

    pub(super) fn time_game_call<Output>(&self, work: impl FnOnce() -> Output) -> Output {
        let started = Instant::now();
        let output = work();
        self.game_call_time
            .update(|total| total + started.elapsed());
        output
    }

    /// Returns the seconds since the map began.
    pub fn time(&self) -> f32 {
        // SAFETY: The globals last as long as the engine.
        unsafe { (*globals()).time }
    }

    pub fn max_clients(&self) -> usize {
        // SAFETY: The globals last as long as the engine.
        usize::try_from(unsafe { (*globals()).max_clients }).unwrap_or(0)
    }

    pub(super) fn max_entities(&self) -> usize {
        // SAFETY: The globals last as long as the engine.
        usize::try_from(unsafe { (*globals()).max_entities }).unwrap_or(0)
    }

    pub fn map_name(&self) -> String {
        // SAFETY: The globals last as long as the engine, and the id is its own.
        unsafe { copy_text(engine(STRING_BY_ID)((*globals()).map_name)) }
    }

    /// Returns the folder of the game that is being run, such as `valve`.
    pub fn game_folder(&self) -> PathBuf {
        let mut buffer = [0 as c_char; MAX_PATH_BYTES];
        // SAFETY: The buffer is longer than any path of the engine's.
        unsafe {
            engine(GAME_FOLDER)(buffer.as_mut_ptr());
            copy_text(buffer.as_ptr()).into()
        }
    }

    /// Returns a console variable's value, which is empty if there is no such variable.
    pub fn setting(&self, name: &str) -> String {
        // SAFETY: The name outlasts the call.
        unsafe { copy_text(engine(CVAR_STRING)(c_text(name).as_ptr())) }
    }

    pub fn number_setting(&self, name: &str) -> Option<f32> {
        let number: f32 = self.setting(name).trim().parse().ok()?;
        number.is_finite().then_some(number)
    }

    pub fn is_switched_on(&self, name: &str) -> bool {
        self.number_setting(name).is_some_and(|value| value != 0.0)
    }

    /// Returns the client whose entity has this index. Those of clients start at 1.
    pub fn client(&self, index: usize) -> Option<Client> {
        let edict = self.edict(index)?;
        // SAFETY: The entity is in use, and the engine checks that it is a client's.
        let (user_id, name) = unsafe {
            let info = engine(INFO_BUFFER)(edict);
            let name = engine(INFO_VALUE)(info, c"name".as_ptr());
            (engine(USER_ID)(edict), copy_text(name))
        };
        // A slot keeps its entity when its client leaves, but loses its name.
        (user_id > 0 && !name.is_empty()).then_some(Client { user_id, name })
    }

    pub fn has_long_jump(&self, player: usize) -> bool {
        // SAFETY: The entity is in use, and the engine checks that it is a client's.
        self.edict(player).is_some_and(|edict| unsafe {
            borrow_text(engine(PHYSICS_VALUE)(edict, c"slj".as_ptr())) == c"1"
        })
    }

    pub fn take_events(&self) -> Vec<Event> {
        events::take_all()
    }

    /// Prints to the server's console, and to whoever has sent a remote command.
    pub fn print(&self, text: &str) {
        for line in text.lines() {
            // SAFETY: The string outlasts the call.
            unsafe { engine(SERVER_PRINT)(c_text(&format!("{line}\n")).as_ptr()) };
        }
    }

    /// Prints a notice with the prefix `fragmind:`.
    pub fn report(&self, text: &str) {
        self.print(&format!("fragmind: {text}"));
    }

    /// Has the server drop a client, before its next frame.
    pub fn kick(&self, user_id: i32) {
        let command = c_text(&format!("kick #{user_id}\n"));
        // SAFETY: The string outlasts the call.
        unsafe { engine(SERVER_COMMAND)(command.as_ptr()) };
    }

    /// Makes the server's console pass a command on to the plug-in.
    pub fn add_command(&self, name: &str) {
        // The engine keeps the pointer.
        let name: &'static CStr = Box::leak(c_text(name).into_boxed_c_str());
        // SAFETY: The name is never freed.
        unsafe { engine(ADD_SERVER_COMMAND)(name.as_ptr(), hooks::server_command) };
    }

    /// Returns the name of the command that is being run, and the rest of its line.
    pub(super) fn current_command(&self) -> (String, String) {
        // SAFETY: These return a string or null at any time.
        unsafe {
            let name = copy_text(engine(COMMAND_WORD)(0));
            let has_arguments = engine(COMMAND_WORD_COUNT)() > 1;
            let arguments = has_arguments.then(|| copy_text(engine(COMMAND_ARGUMENTS)()));
            (name, arguments.unwrap_or_default())
        }
    }

    /// Returns a model's number. A new model can be named only while a map is loading.
    pub fn precache_model(&self, name: &'static CStr) -> i32 {
        // SAFETY: The engine keeps the pointer, which is to a constant.
        unsafe { engine(PRECACHE_MODEL)(name.as_ptr()) }
    }

    pub fn draw_beam(&self, player: usize, beam: &Beam) {
        let Some(edict) = self.edict(player) else {
            return;
        };
        let [red, green, blue] = beam.colour;
        let [first_frame, frame_rate, noise, scroll_speed] = [0; 4];
        let looks = [
            first_frame,
            frame_rate,
            beam.tenths_of_a_second,
            BEAM_WIDTH,
            noise,
            red,
            green,
            blue,
            BEAM_BRIGHTNESS,
            scroll_speed,
        ];
        // SAFETY: No other message is being written at the start of a frame.
        unsafe {
            let origin = std::ptr::null();
            engine(MESSAGE_BEGIN)(
                UNRELIABLY_TO_ONE_CLIENT,
                TEMPORARY_ENTITY_MESSAGE,
                origin,
                edict,
            );
            engine(WRITE_BYTE)(BEAM_BETWEEN_POINTS);
            for coordinate in beam.ends.iter().flat_map(Vec3::to_array) {
                engine(WRITE_COORDINATE)(coordinate);
            }
            engine(WRITE_SHORT)(beam.sprite);
            for byte in looks {
                engine(WRITE_BYTE)(byte.into());
            }
            engine(MESSAGE_END)();
        }
    }
}
