//! Fake clients, which have no connection. The plug-in does for them what the engine does for a
//! person: it introduces them to the game, and hands it their commands.

use std::cell::{Cell, RefCell};
use std::ffi::{CStr, CString, c_char, c_int};

use fragmind::native::{Angles, Vec3};

use super::binding::{self, c_text, copy_text, engine, game, globals};
use super::entity::{Buttons, FLAG_FAKE_CLIENT, index_of};
use super::layout::Edict;
use super::server::Server;
use super::tables::*;

const REJECTION_BYTES: usize = 128;

/// What a player sends for one frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct Input {
    pub view: Angles,
    /// These are the wished speeds forwards, to the right and up.
    pub speeds: Vec3,
    pub buttons: Buttons,
    /// The game takes the spread of any shot from this.
    pub seed: u32,
}

#[derive(Clone, Copy)]
pub struct FakeClientId {
    pub entity_index: usize,
    pub user_id: i32,
}

#[derive(Debug, thiserror::Error)]
pub enum JoinError {
    #[error("the server is full")]
    Full,
    #[error("the game has refused it: {0}")]
    Refused(String),
}

pub(super) struct FakedCommand {
    pub words: Vec<CString>,
    pub arguments: CString,
}

impl FakedCommand {
    pub fn word(&self, index: c_int) -> &CStr {
        let word = usize::try_from(index)
            .ok()
            .and_then(|index| self.words.get(index));
        word.map_or(c"", CString::as_c_str)
    }
}

thread_local! {
    /// This is the bot's command that the game is running.
    static FAKED_COMMAND: RefCell<Option<FakedCommand>> = const { RefCell::new(None) };
    static OWN_CLIENTS: RefCell<Vec<FakeClientId>> = const { RefCell::new(Vec::new()) };
    /// This is the seed of the bot's input that the engine is running.
    static INPUT_SEED: Cell<Option<u32>> = const { Cell::new(None) };
}

pub(super) fn take_input_seed() -> Option<u32> {
    INPUT_SEED.take()
}

/// Answers a hook from the bot's command that the game is running, if it is running one.
pub(super) fn with_faked_command<Output>(
    read: impl FnOnce(&FakedCommand) -> Output,
) -> Option<Output> {
    let output = FAKED_COMMAND.with_borrow(|command| command.as_ref().map(read))?;
    binding::supersede();
    Some(output)
}

impl Server {
    /// Puts a fake client into the game, with `info` as its settings.
    pub fn add_fake_client(
        &self,
        name: &str,
        info: &[(&str, String)],
    ) -> Result<FakeClientId, JoinError> {
        let name = c_text(name);
        // SAFETY: The name outlasts the call, and the result is an entity or null.
        let (edict, index) = unsafe {
            let edict = self.time_game_call(|| engine(CREATE_FAKE_CLIENT)(name.as_ptr()));
            (edict, index_of(edict).ok_or(JoinError::Full)?)
        };
        // SAFETY: The entity is the new client's.
        unsafe {
            let user_id = engine(USER_ID)(edict);
            let id = FakeClientId {
                entity_index: index,
                user_id,
            };
            OWN_CLIENTS.with_borrow_mut(|clients| clients.push(id));
            // The slot's last client may have left its object and its score behind.
            (*edict).variables.frags = 0.0;
            engine(FREE_GAME_OBJECT)(edict);
            binding::create_game_object(c"player", &raw mut (*edict).variables);
            for (key, value) in info {
                set_info(index, edict, key, value);
            }
            if let Err(error) = self.time_game_call(|| connect(edict, &name)) {
                self.kick(user_id);
                return Err(error);
            }
            if let Some(put_in_server) = game(CLIENT_PUT_IN_SERVER) {
                self.time_game_call(|| put_in_server(edict));
            }
            self.set_fake_client_flag(index, true);
            // The game puts a player on a team at their first move. Until then it would take the
            // engine's news of their model for a change of teams, and kill them.
            self.run_input(id, &Input::default(), 1);
            Ok(id)
        }
    }

    /// A game with bots of its own takes any player who is flagged as a fake client for one of them
    /// at the start of its frame, and crashes. So it is not shown that flag on ours.
    pub(super) fn hide_own_fake_clients(&self) {
        let mut clients = OWN_CLIENTS.take();
        for &id in &clients {
            // An empty slot keeps its last client's flags.
            let is_empty = self.client(id.entity_index).is_none();
            if is_empty || self.is_connected(id) {
                self.set_fake_client_flag(id.entity_index, false);
            }
        }
        clients.retain(|&id| self.is_connected(id));
        OWN_CLIENTS.set(clients);
    }

    pub(super) fn reveal_own_fake_clients(&self) {
        OWN_CLIENTS.with_borrow(|clients| {
            for id in clients {
                self.set_fake_client_flag(id.entity_index, true);
            }
        });
    }

    fn is_connected(&self, id: FakeClientId) -> bool {
        self.client(id.entity_index)
            .is_some_and(|client| client.user_id == id.user_id)
    }

    fn set_fake_client_flag(&self, index: usize, is_set: bool) {
        if let Some(edict) = self.edict(index) {
            // SAFETY: The entity is in use.
            let flags = unsafe { &mut (*edict).variables.flags };
            if is_set {
                *flags |= FLAG_FAKE_CLIENT;
            } else {
                *flags &= !FLAG_FAKE_CLIENT;
            }
        }
    }

    /// Changes a fake client's settings, such as its name or its model.
    pub fn change_client_info(&self, player: usize, info: &[(&str, String)]) {
        let Some(edict) = self.edict(player) else {
            return;
        };
        // SAFETY: The entity is a client's that is in use.
        unsafe {
            for (key, value) in info {
                set_info(player, edict, key, value);
            }
            if let Some(info_changed) = game(CLIENT_INFO_CHANGED) {
                self.time_game_call(|| info_changed(edict, engine(INFO_BUFFER)(edict)));
            }
        }
    }

    /// Runs a command as if a fake client had typed it. No parser ever sees `argument`.
    pub fn send_client_command(&self, player: usize, name: &str, argument: Option<&str>) {
        let (Some(edict), Some(client_command)) = (self.edict(player), game(CLIENT_COMMAND)) else {
            return;
        };
        FAKED_COMMAND.set(Some(FakedCommand {
            words: std::iter::once(name).chain(argument).map(c_text).collect(),
            arguments: c_text(argument.unwrap_or_default()),
        }));
        // SAFETY: The entity is a client's that is in use.
        self.time_game_call(|| unsafe { client_command(edict) });
        FAKED_COMMAND.set(None);
    }

    /// Moves a fake client and works its weapon, for `milliseconds`.
    pub fn run_input(&self, id: FakeClientId, input: &Input, milliseconds: u8) {
        // Another plug-in may have dropped the client in this very frame.
        if !self.is_connected(id) {
            return;
        }
        let Some(edict) = self.edict(id.entity_index) else {
            return;
        };
        INPUT_SEED.set(Some(input.seed));
        let view = [input.view.pitch, input.view.yaw, 0.0];
        let [forward, right, up] = input.speeds.to_array();
        let impulse = 0;
        // SAFETY: The entity is that of a fake client that is connected.
        unsafe {
            // The engine clears this when it tells a client to turn, which it never does for a fake one.
            (*edict).variables.fix_angle = 0;

            // The engine sets the clock to the client's, and the rest of the frame must not run by that.
            let saved_time = (*globals()).time;
            let saved_frame_seconds = (*globals()).frame_seconds;
            let buttons = input.buttons.bits();
            self.time_game_call(|| {
                engine(RUN_PLAYER_MOVE)(
                    edict,
                    view.as_ptr(),
                    forward,
                    right,
                    up,
                    buttons,
                    impulse,
                    milliseconds,
                )
            });
            (*globals()).time = saved_time;
            (*globals()).frame_seconds = saved_frame_seconds;
        }
        INPUT_SEED.set(None);
        // The game clears this flag at a respawn.
        self.set_fake_client_flag(id.entity_index, true);
    }
}

/// # Safety
/// `edict` must be the entity of the client at `index`.
unsafe fn set_info(index: usize, edict: *mut Edict, key: &str, value: &str) {
    let key = c_text(key);
    let value = c_text(value);
    // SAFETY: The caller vouches for the entity, and the strings outlast the call.
    unsafe {
        let info = engine(INFO_BUFFER)(edict);
        engine(SET_CLIENT_INFO)(index as c_int, info, key.as_ptr(), value.as_ptr());
    }
}

/// # Safety
/// `edict` must be a new client's entity.
unsafe fn connect(edict: *mut Edict, name: &CStr) -> Result<(), JoinError> {
    let Some(client_connect) = game(CLIENT_CONNECT) else {
        return Ok(());
    };
    let mut reason = [0 as c_char; REJECTION_BYTES];
    // SAFETY: The caller vouches for the entity, and the buffer is as long as the game expects.
    unsafe {
        let is_accepted = client_connect(
            edict,
            name.as_ptr(),
            c"127.0.0.1".as_ptr(),
            reason.as_mut_ptr(),
        ) != 0;
        if !is_accepted {
            return Err(JoinError::Refused(copy_text(reason.as_ptr())));
        }
    }
    Ok(())
}
