//! Loading a game from a game file.
//!
//! The text is merged over the game that it is based on (`inherit`), its numbers are checked
//! (`ranges`), it is read into its stored form (`stored`), and its names become indices
//! (`resolve`).

mod built_in;
mod error;
mod inherit;
mod names;
mod ranges;
mod resolve;
mod stored;

use std::path::Path;

use fragmind_support::settings_file::{SettingsError, from_toml};
use fragmind_support::text::{self, ReadError};

use crate::Game;
pub use error::{GameError, GameFileProblem};
use stored::{GameFile, Header, WholeEntries};

impl Game {
    pub fn openarena() -> Self {
        Self::load("openarena").expect("the built-in games are checked by the tests")
    }

    /// Returns a game without weapons or ammunition, for a host that adds its own.
    pub fn plain() -> Self {
        let game = parse(built_in::PLAIN).expect("the built-in games are checked by the tests");
        Self {
            weapons: Vec::new(),
            ammo: Vec::new(),
            ..game
        }
    }

    pub fn built_in_names() -> impl Iterator<Item = &'static str> {
        built_in::names()
    }

    /// Loads a built-in game by its name, or a game file by its path.
    pub fn load(name: &str) -> Result<Self, GameError> {
        find_and_parse(name).map_err(|problem| GameError {
            file: text::printable(name),
            problem,
        })
    }

    /// Reads the contents of a game file. Errors call it `name`.
    pub fn from_bytes(name: &str, bytes: &[u8]) -> Result<Self, GameError> {
        let game = if bytes.len() as u64 > text::MAX_SETTINGS_BYTES {
            Err(GameFileProblem::TooLarge)
        } else {
            parse(&text::decode(bytes))
        };
        game.map_err(|problem| GameError {
            file: text::printable(name),
            problem,
        })
    }
}

fn find_and_parse(name: &str) -> Result<Game, GameFileProblem> {
    if let Ok(game) = built_in::find(name) {
        return parse(game.source);
    }
    let path = Path::new(name);
    if path.is_file() {
        let source = text::read(path).map_err(|error| match error {
            ReadError::Io { cause, .. } => GameFileProblem::Unreadable(cause),
            ReadError::TooLarge { .. } => GameFileProblem::TooLarge,
        })?;
        parse(&source)
    } else if path.extension().is_some() {
        Err(GameFileProblem::NoSuchFile)
    } else {
        Err(GameFileProblem::NoSuchGame {
            name: name.to_owned(),
        })
    }
}

fn parse(source: &str) -> Result<Game, GameFileProblem> {
    resolve::resolve(read_stored_form(source)?)
}

fn read_stored_form(source: &str) -> Result<GameFile, GameFileProblem> {
    let table = toml::Value::Table(inherit::merged_table(source)?);
    ranges::check_numbers("", &table)?;

    // A merged table no longer knows its line numbers, so as much as possible is read from the
    // text.
    let header: Header = from_toml(source)?;
    if header.based_on.is_none() {
        return Ok(from_toml(source)?);
    }
    from_toml::<WholeEntries>(source)?;
    table
        .try_into()
        .map_err(|error| SettingsError::of_parser(&error, source).into())
}
