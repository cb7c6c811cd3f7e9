//! The game modes. Each is a value that owns its state, reads its own entities and publishes
//! objectives.
//!
//! A new mode is a file here that implements [`GameMode`], and a row in [`MODES`].

mod bomb;
mod carried_flag;
mod context;
mod crabs;
mod ctf;
mod deathmatch;
mod flags;
mod game_mode;
mod hill;
mod industry;
mod intelligence;
mod mode_fault;
mod one_flag;
mod stroll;
mod team_deathmatch;
mod training;

use fragmind::native::Mode;
use fragmind_support::text::{self, UnknownName};

pub(crate) use self::context::ModeContext;
pub(crate) use self::game_mode::GameMode;
pub use self::game_mode::{MissingEntities, ModeEntry};
pub use self::mode_fault::ModeFault;

/// Every mode that the arena plays.
pub const MODES: &[ModeEntry] = &[
    deathmatch::ENTRY,
    team_deathmatch::ENTRY,
    ctf::ENTRY,
    industry::ENTRY,
    flags::ENTRY,
    training::ENTRY,
    hill::ENTRY,
    one_flag::ENTRY,
    crabs::ENTRY,
    bomb::ENTRY,
];

/// Finds a mode by its name, in any case.
///
/// # Errors
/// [`UnknownName`], which lists the modes, if none has this name.
pub fn named(name: &str) -> Result<Mode, UnknownName> {
    let modes = Vec::from_iter(MODES.iter().map(|entry| entry.mode));
    text::one_of("modes", name, &modes, Mode::name)
}

/// Returns a mode's row. A mode that only some other host knows is played as plain deathmatch, with
/// teams if it has them.
pub fn entry(mode: Mode) -> &'static ModeEntry {
    let plain = if mode.has_teams() {
        &team_deathmatch::ENTRY
    } else {
        &deathmatch::ENTRY
    };
    MODES
        .iter()
        .find(|entry| entry.mode == mode)
        .unwrap_or(plain)
}
