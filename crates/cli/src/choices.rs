//! Options whose usual values a shell can offer.

use std::ffi::OsStr;
use std::str::FromStr;

use clap::builder::{PossibleValue, TypedValueParser};
use clap::{Arg, Command};
use fragmind_arena::modes;
use fragmind_bot::BrainKind;
use fragmind_control::SkillChoice;
use fragmind_game::Mode;

/// Unlike clap's own lists it leaves the parsing to `T`, which takes other values too and names near misses.
#[derive(Clone)]
pub struct Choices<T> {
    names: Vec<&'static str>,
    parse: fn(&str) -> Result<T, String>,
}

pub fn brains() -> Choices<BrainKind> {
    Choices {
        names: BrainKind::ALL.iter().map(|brain| brain.name()).collect(),
        parse: |name| BrainKind::from_str(name).map_err(|error| error.to_string()),
    }
}

pub fn modes() -> Choices<Mode> {
    Choices {
        names: modes::MODES.iter().map(|entry| entry.mode.name()).collect(),
        parse: |name| modes::named(name).map_err(|error| error.to_string()),
    }
}

pub fn skills() -> Choices<SkillChoice> {
    Choices {
        names: vec!["easy", "normal", "hard", "expert", "auto", "random", "mixed"],
        parse: |name| SkillChoice::from_str(name).map_err(|error| error.to_string()),
    }
}

impl<T: Clone + Send + Sync + 'static> TypedValueParser for Choices<T> {
    type Value = T;

    fn parse_ref(&self, command: &Command, argument: Option<&Arg>, value: &OsStr) -> Result<T, clap::Error> {
        self.parse.parse_ref(command, argument, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.names.iter().map(PossibleValue::new)))
    }
}
