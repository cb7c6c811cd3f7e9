//! Options whose usual values a shell can offer.

use std::ffi::OsStr;

use anyhow::Result;
use clap::builder::{PossibleValue, TypedValueParser};
use clap::{Arg, Command};
use fragmind_arena::modes;
use fragmind_bot::BrainKind;
use fragmind_control::SkillChoice;
use fragmind_game::Mode;

/// Unlike clap's own lists, this leaves the parsing to `T`, which takes other values too and names
/// near misses.
#[derive(Clone)]
pub struct Choices<T> {
    names: Vec<&'static str>,
    parse: fn(&str) -> Result<T>,
}

pub fn brains() -> Choices<BrainKind> {
    let names = BrainKind::ALL.iter().map(|brain| brain.name()).collect();
    Choices {
        names,
        parse: |name| Ok(name.parse()?),
    }
}

pub fn modes() -> Choices<Mode> {
    let names = modes::MODES.iter().map(|entry| entry.mode.name()).collect();
    Choices {
        names,
        parse: |name| Ok(modes::named(name)?),
    }
}

pub fn skills() -> Choices<SkillChoice> {
    let names = vec![
        "easy", "normal", "hard", "expert", "auto", "random", "mixed",
    ];
    Choices {
        names,
        parse: |name| Ok(name.parse()?),
    }
}

impl<T: Clone + Send + Sync + 'static> TypedValueParser for Choices<T> {
    type Value = T;

    fn parse_ref(
        &self,
        command: &Command,
        argument: Option<&Arg>,
        value: &OsStr,
    ) -> Result<T, clap::Error> {
        self.parse.parse_ref(command, argument, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.names.iter().map(PossibleValue::new)))
    }
}
