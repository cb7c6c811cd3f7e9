//! Fake clients, which have no connection. The plug-in does for them what the engine does for a
//! person: it introduces them to the game, and hands it their commands.

use std::cell::RefCell;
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
    /// These are the entity indices and the user ids of the plug-in's own fake clients.
    static OWN_CLIENTS: RefCell<Vec<(usize, i32)>> = const { RefCell::new(Vec::new()) };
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
    /// Puts a fake client into the game, with `info` as its settings. Returns its entity's index and
    /// its user id.
    pub fn add_fake_client(
        &self,
        name: &str,
        info: &[(&str, String)],
    ) -> Result<(usize, i32), JoinError> {
        let name = c_text(name);
        // SAFETY: The name outlasts the call, and the result is an entity or null.
        let (edict, index) = unsafe {
            let edict = self.in_game(|| engine(CREATE_FAKE_CLIENT)(name.as_ptr()));
            (edict, index_of(edict).ok_or(JoinError::Full)?)
        };
        // SAFETY: The entity is the new client's.
        unsafe {
            let user_id = engine(USER_ID)(edict);
            OWN_CLIENTS.with_borrow_mut(|clients| clients.push((index, user_id)));
            // The slot's last client may have left its object behind.
            engine(FREE_GAME_OBJECT)(edict);
            binding::create_game_object(c"player", &raw mut (*edict).variables);
            for (key, value) in info {
                set_info(index, edict, key, value);
            }
            if let Err(error) = self.in_game(|| connect(edict, &name)) {
                self.kick(user_id);
                return Err(error);
            }
            if let Some(put_in_server) = game(CLIENT_PUT_IN_SERVER) {
                self.in_game(|| put_in_server(edict));
            }
            self.set_fake_client_flag(index, true);
            Ok((index, user_id))
        }
    }

    /// A game with bots of its own takes any player who is flagged as a fake client for one of them
    /// at the start of its frame, and crashes. So it is not shown that flag on ours.
    pub(super) fn hide_own_fake_clients(&self) {
        OWN_CLIENTS.with_borrow_mut(|clients| {
            clients.retain(|&(index, user_id)| {
                let present_user = self.client(index).map(|client| client.user_id);
                // An empty slot keeps its last client's flags.
                if present_user.is_none_or(|present| present == user_id) {
                    self.set_fake_client_flag(index, false);
                }
                present_user == Some(user_id)
            });
        });
    }

    pub(super) fn reveal_own_fake_clients(&self) {
        OWN_CLIENTS.with_borrow(|clients| {
            for &(index, _) in clients {
                self.set_fake_client_flag(index, true);
            }
        });
    }

    fn set_fake_client_flag(&self, index: usize, is_set: bool) {
        if let Some(edict) = self.edict(index) {
            let flag = if is_set { FLAG_FAKE_CLIENT } else { 0 };
            // SAFETY: The entity is in use.
            let flags = unsafe { &mut (*edict).variables.flags };
            *flags = *flags & !FLAG_FAKE_CLIENT | flag;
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
                self.in_game(|| info_changed(edict, engine(INFO_BUFFER)(edict)));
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
        self.in_game(|| unsafe { client_command(edict) });
        FAKED_COMMAND.set(None);
    }

    /// Moves a fake client and works its weapon, for `milliseconds`.
    pub fn run_input(&self, player: usize, input: &Input, milliseconds: u8) {
        let Some(edict) = self.edict(player) else {
            return;
        };
        let view = [input.view.pitch, input.view.yaw, 0.0];
        let [forward, right, up] = input.speeds.to_array();
        let impulse = 0;
        // SAFETY: The entity is in use, and the engine checks that it is a fake client's.
        unsafe {
            // The engine clears this when it tells a client to turn, which it never does for a fake one.
            (*edict).variables.snaps_view = 0;

            // The engine sets the clock to the client's, and the rest of the frame must not run by that.
            let clock = ((*globals()).time, (*globals()).frame_seconds);
            let buttons = input.buttons.bits();
            self.in_game(|| {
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
            ((*globals()).time, (*globals()).frame_seconds) = clock;
        }
        // The game clears this flag at a respawn.
        self.set_fake_client_flag(player, true);
    }
}

/// # Safety
/// `edict` must be the entity of the client at `index`.
unsafe fn set_info(index: usize, edict: *mut Edict, key: &str, value: &str) {
    let (key, value) = (c_text(key), c_text(value));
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
        if client_connect(
            edict,
            name.as_ptr(),
            c"127.0.0.1".as_ptr(),
            reason.as_mut_ptr(),
        ) == 0
        {
            return Err(JoinError::Refused(copy_text(reason.as_ptr())));
        }
    }
    Ok(())
}
