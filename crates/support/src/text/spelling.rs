//! Finding the name that a mistyped one was meant to be.

use super::printable;

const MAX_SUGGESTIONS: usize = 3;
/// A name is suggested if its likeness, from 0 to 1, is at least this.
const MIN_LIKENESS: f64 = 0.55;
/// A name that contains what was typed has at least this likeness, unless very little was typed.
const SUBSTRING_LIKENESS: f64 = 0.6;
const MIN_SUBSTRING_LENGTH: usize = 3;
/// A typo may be two letters away from a name that is longer than this, and one from any other.
const LONG_NAME_LENGTH: usize = 12;

/// A name is none of the choices. The message lists them, and says which may have been meant.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the {plural} are {}{}", choices.join(", "), suggestion(given, choices.iter().copied()))]
pub struct UnknownName {
    plural: &'static str,
    given: String,
    choices: Vec<&'static str>,
}

/// Finds the choice that is called `wanted`, in any case. `plural` is the word for the choices,
/// such as "modes".
pub fn one_of<T: Copy>(
    plural: &'static str,
    wanted: &str,
    choices: &[T],
    name: fn(T) -> &'static str,
) -> Result<T, UnknownName> {
    let choices = choices.iter().copied();
    let found = choices
        .clone()
        .find(|&choice| name(choice).eq_ignore_ascii_case(wanted));
    found.ok_or_else(|| UnknownName {
        plural,
        given: wanted.to_owned(),
        choices: choices.map(name).collect(),
    })
}

/// Returns up to three of `names` that `wanted` may have meant, likeliest first.
pub fn near_names<'a>(wanted: &str, names: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    let wanted = wanted.to_lowercase();
    let rated = names
        .into_iter()
        .map(|name| (likeness(&wanted, &name.to_lowercase()), name));
    let mut near = Vec::from_iter(rated.filter(|&(likeness, _)| likeness >= MIN_LIKENESS));
    near.sort_by(|(a_likeness, a_name), (b_likeness, b_name)| {
        b_likeness.total_cmp(a_likeness).then(a_name.cmp(b_name))
    });
    near.dedup();
    near.into_iter()
        .take(MAX_SUGGESTIONS)
        .map(|(_, name)| name)
        .collect()
}

fn likeness(wanted: &str, name: &str) -> f64 {
    let spelling = strsim::normalized_damerau_levenshtein(wanted, name);
    let is_part_of_name = wanted.len() >= MIN_SUBSTRING_LENGTH && name.contains(wanted);
    if is_part_of_name {
        spelling.max(SUBSTRING_LIKENESS)
    } else {
        spelling
    }
}

/// Counts the letters that must be added, dropped, changed or swapped to get from one word to the
/// other.
pub fn letters_apart(a: &str, b: &str) -> usize {
    strsim::osa_distance(a, b)
}

/// Returns the name that `word` is almost but not quite. Use it where words that are none of
/// `names` are allowed too.
pub fn typo_of<'a>(
    word: &str,
    names: impl IntoIterator<Item = &'a str> + Clone,
) -> Option<&'a str> {
    if names.clone().into_iter().any(|name| name == word) {
        return None;
    }
    names.into_iter().find(|name| {
        let tolerance = if name.len() > LONG_NAME_LENGTH { 2 } else { 1 };
        letters_apart(word, name) <= tolerance
    })
}

/// Returns `"; did you mean a, b or c?"`, or nothing if no name is near.
pub fn suggestion<'a>(wanted: &str, names: impl IntoIterator<Item = &'a str>) -> String {
    let near = Vec::from_iter(near_names(wanted, names).into_iter().map(printable));
    match near.split_last() {
        None => String::new(),
        Some((only, [])) => format!("; did you mean {only}?"),
        Some((last, others)) => format!("; did you mean {} or {last}?", others.join(", ")),
    }
}
