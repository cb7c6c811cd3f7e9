//! Options whose usual values a shell can offer.

use std::ffi::OsStr;
use std::marker::PhantomData;
use std::str::FromStr;

use clap::builder::{PossibleValue, TypedValueParser};
use clap::{Arg, Command};
use fragmind_director::SkillChoice;
use fragmind_game::Mode;
use fragmind_mind::BrainKind;

/// Unlike clap's own lists it leaves the parsing to `T`, which takes other values too and names near misses.
#[derive(Clone)]
pub struct Choices<T>(Vec<&'static str>, PhantomData<T>);

pub fn brains() -> Choices<BrainKind> {
    Choices(BrainKind::ALL.iter().map(|brain| brain.name()).collect(), PhantomData)
}

pub fn modes() -> Choices<Mode> {
    Choices(Mode::ALL.iter().map(|mode| mode.name()).collect(), PhantomData)
}

pub fn skills() -> Choices<SkillChoice> {
    Choices(vec!["easy", "normal", "hard", "expert", "auto", "random", "mixed"], PhantomData)
}

impl<T: FromStr<Err = String> + Clone + Send + Sync + 'static> TypedValueParser for Choices<T> {
    type Value = T;

    fn parse_ref(&self, command: &Command, argument: Option<&Arg>, value: &OsStr) -> Result<T, clap::Error> {
        T::from_str.parse_ref(command, argument, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.0.iter().map(PossibleValue::new)))
    }
}
