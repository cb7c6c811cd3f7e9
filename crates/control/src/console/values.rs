//! Reading the values of settings and arguments, and showing them as they would be typed.

use std::error::Error;
use std::fmt::Display;
use std::str::FromStr;

use fragmind_bot::Voices;
use fragmind_game::Skill;
use fragmind_support::text;
use strum::VariantArray;

use super::error::ValueError;
use crate::population::MAX_PLAYERS;
use crate::settings::{QuotaMode, TeamChoice};

pub(super) fn whole_number(word: &str, max: usize) -> Result<usize, ValueError> {
    match word.parse() {
        Ok(number) if number <= max => Ok(number),
        _ => Err(ValueError::WholeNumber { max }),
    }
}

pub(super) fn number(word: &str, min: f32, max: f32) -> Result<f32, ValueError> {
    match word.parse() {
        Ok(number) if (min..=max).contains(&number) => Ok(number),
        _ => Err(ValueError::Number {
            word: word.to_owned(),
            min,
            max,
        }),
    }
}

pub(super) fn player_count(word: &str) -> Result<usize, ValueError> {
    whole_number(word, MAX_PLAYERS)
}

pub(super) fn switch(word: &str) -> Result<bool, ValueError> {
    match word.parse::<usize>() {
        Ok(0) => Ok(false),
        Ok(1) => Ok(true),
        _ => Err(ValueError::Switch),
    }
}

/// Reads a skill on Grave Bot's scale.
pub(super) fn botskill(word: &str) -> Result<Skill, ValueError> {
    word.parse()
        .ok()
        .and_then(Skill::from_botskill)
        .ok_or(ValueError::Botskill)
}

pub(super) fn voices(word: &str) -> Result<Voices, ValueError> {
    let choices = [Voices::None, Voices::All, Voices::Musketeers];
    Ok(text::one_of("choices", word, &choices, voices_name)?)
}

fn voices_name(voices: Voices) -> &'static str {
    match voices {
        Voices::None => "0",
        Voices::All => "1",
        Voices::Musketeers => "musketeer",
    }
}

pub(super) fn quota_mode(word: &str) -> Result<QuotaMode, ValueError> {
    Ok(text::one_of(
        "modes",
        word,
        QuotaMode::VARIANTS,
        Into::into,
    )?)
}

pub(super) fn team(word: &str) -> Result<TeamChoice, ValueError> {
    Ok(word.parse()?)
}

pub(super) fn comma_list<T>(words: &str) -> Result<Vec<T>, ValueError>
where
    T: FromStr<Err: Into<Box<dyn Error + Send + Sync>>>,
{
    let items = words.split(',').map(|item| item.trim().parse::<T>());
    items
        .collect::<Result<_, _>>()
        .map_err(|error| ValueError::Refused(error.into()))
}

/// Shows a value as it would be typed.
pub(super) trait Show {
    fn show(&self) -> String;
}

impl Show for usize {
    fn show(&self) -> String {
        self.to_string()
    }
}

impl Show for f32 {
    fn show(&self) -> String {
        self.to_string()
    }
}

impl Show for bool {
    fn show(&self) -> String {
        usize::from(*self).to_string()
    }
}

impl Show for Voices {
    fn show(&self) -> String {
        voices_name(*self).to_owned()
    }
}

impl Show for QuotaMode {
    fn show(&self) -> String {
        self.to_string()
    }
}

impl Show for TeamChoice {
    fn show(&self) -> String {
        self.name().to_owned()
    }
}

impl<T: Display> Show for Vec<T> {
    fn show(&self) -> String {
        let items: Vec<String> = self.iter().map(T::to_string).collect();
        items.join(",")
    }
}
