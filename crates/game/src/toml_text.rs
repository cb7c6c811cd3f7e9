//! Reading TOML as people type it.

use fragmind_world::text::{self, line_at};
use serde::Deserialize;
use toml::Spanned;
use toml::de::{DeTable, DeValue, Deserializer, Error};

/// Keys may be in any case. The error is one line, and starts with the line's number.
pub fn from_toml<'a, T: Deserialize<'a>>(source: &'a str) -> Result<T, String> {
    let mut root = DeTable::parse(source).map_err(|error| describe(&error, source))?;
    lower_keys(root.get_mut(), source)?;
    T::deserialize(Deserializer::from(root)).map_err(|error| describe(&error, source))
}

/// Comes before all else, since a later version may have keys that are unknown here. `kind` is a plural.
pub fn check_version(source: &str, kind: &str, own: u32) -> Result<(), String> {
    #[derive(Deserialize)]
    struct Header {
        version: Option<u32>,
    }
    match from_toml::<Header>(source)?.version {
        Some(version) if version == own => Ok(()),
        None => Err(format!("`version` is missing; start the file with `version = {own}`")),
        Some(version) => {
            Err(format!("{kind} of version {version} need another fragmind; this one reads version {own}"))
        }
    }
}

/// An error in `source`, or in a table that has been made from it, where only a mistyped key can be traced to its line.
pub(crate) fn describe(error: &Error, source: &str) -> String {
    const PLAINLY: [(&str, &str); 8] = [
        ("f32", "a number"),
        ("f64", "a number"),
        ("i32", "a whole number"),
        ("u32", "a whole number"),
        ("u8", "a whole number"),
        ("usize", "a whole number"),
        ("a sequence", "a list"),
        ("a map", "a table"),
    ];
    let plainly = |message: String, (kind, words): (&str, &str)| {
        message.replace(&format!("expected {kind}"), &format!("expected {words}"))
    };
    let message = PLAINLY.into_iter().fold(text::printable(error.message()), plainly);
    let mut named = message.split('`').skip(1).step_by(2);
    let unknown = named.next().filter(|_| message.starts_with("unknown "));
    let is_word = |&(at, word): &(usize, &str)| {
        let is_part = |c: char| c.is_alphanumeric() || c == '_';
        !source[..at].ends_with(is_part) && !source[at + word.len()..].starts_with(is_part)
    };
    let first_use = || source.to_ascii_lowercase().match_indices(unknown?).find(is_word).map(|(at, _)| at);
    let problem = match unknown.map(|word| (word, text::suggestion(word, named))) {
        Some((word, near)) if !near.is_empty() => {
            format!("{} `{word}`{near}", message.split(" `").next().unwrap_or_default())
        }
        _ if error.span().is_none() => text::printable(&error.to_string().trim().replace('\n', " ")),
        _ => message.clone(),
    };
    match error.span().map(|span| span.start).or_else(first_use) {
        Some(at) => format!("line {}: {problem}", line_at(source, at)),
        None => problem,
    }
}

fn lower_keys(table: &mut DeTable<'_>, source: &str) -> Result<(), String> {
    for (key, mut value) in std::mem::take(table) {
        lower_keys_within(value.get_mut(), source)?;
        let (span, lower) = (key.span(), key.get_ref().to_ascii_lowercase());
        if table.insert(Spanned::new(span.clone(), lower.into()), value).is_some() {
            return Err(format!(
                "line {}: `{}` is given twice",
                line_at(source, span.start),
                text::printable(key.get_ref())
            ));
        }
    }
    Ok(())
}

fn lower_keys_within(value: &mut DeValue<'_>, source: &str) -> Result<(), String> {
    match value {
        DeValue::Table(table) => lower_keys(table, source),
        DeValue::Array(items) => items.iter_mut().try_for_each(|item| lower_keys_within(item.get_mut(), source)),
        _ => Ok(()),
    }
}
