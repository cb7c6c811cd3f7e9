//! The protocol's encodings.

pub(super) mod channel;
pub(super) mod charset;
pub(super) mod entity_state;
pub(super) mod extensions;
pub(super) mod message;
mod opcodes;
pub(super) mod player_state;
mod reader;
pub(super) mod user_command;

use fragmind_world::PlayerId;

pub(super) const PROTOCOL_VERSION: i32 = 28;
pub(super) const MAX_CLIENTS: PlayerId = 32;
