//! Reading TOML as people type it: keys in any case, and errors in plain words that give the line.

use serde::Deserialize;
use toml::Spanned;
use toml::de::{DeTable, DeValue, Deserializer};

use crate::text::{self, line_at};

/// Serde's errors name Rust's types, which are replaced by these words.
const PLAIN_TYPE_NAMES: [(&str, &str); 8] = [
    ("f32", "a number"),
    ("f64", "a number"),
    ("i32", "a whole number"),
    ("u32", "a whole number"),
    ("u8", "a whole number"),
    ("usize", "a whole number"),
    ("a sequence", "a list"),
    ("a map", "a table"),
];

/// What is wrong with a settings file. The message is one line, and does not name the file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SettingsError {
    /// The text is no TOML, or does not fit what is expected. The problem is in the parser's words.
    #[error("{}{problem}", line.map_or(String::new(), |line| format!("line {line}: ")))]
    Malformed {
        line: Option<usize>,
        problem: String,
    },
    #[error("line {line}: `{}` is given twice", text::printable(key))]
    RepeatedKey { line: usize, key: String },
    #[error("`version` is missing; start the file with `version = {supported}`")]
    MissingVersion { supported: u32 },
    #[error("{kind} of version {found} need another fragmind; this one reads version {supported}")]
    OtherVersion {
        kind: &'static str,
        found: u32,
        supported: u32,
    },
}

pub fn from_toml<'a, T: Deserialize<'a>>(source: &'a str) -> Result<T, SettingsError> {
    let explain = |error| SettingsError::of_parser(&error, source);
    let mut root = DeTable::parse(source).map_err(explain)?;
    lower_keys(root.get_mut(), source)?;
    T::deserialize(Deserializer::from(root)).map_err(explain)
}

/// Checks a file's `version`. Call it first, since a later version may have keys that are unknown
/// here. `kind` is a plural, such as "game files".
pub fn check_version(
    source: &str,
    kind: &'static str,
    supported: u32,
) -> Result<(), SettingsError> {
    #[derive(Deserialize)]
    struct Header {
        version: Option<u32>,
    }
    match from_toml::<Header>(source)?.version {
        Some(found) if found == supported => Ok(()),
        Some(found) => Err(SettingsError::OtherVersion {
            kind,
            found,
            supported,
        }),
        None => Err(SettingsError::MissingVersion { supported }),
    }
}

impl SettingsError {
    /// Explains an error in `source`, or in a table that has been made from it. In such a table
    /// only a mistyped key can be traced to its line.
    pub fn of_parser(error: &toml::de::Error, source: &str) -> Self {
        let mut message = text::printable(error.message());
        for (rust_name, plain_name) in PLAIN_TYPE_NAMES {
            message = message.replace(
                &format!("expected {rust_name}"),
                &format!("expected {plain_name}"),
            );
        }

        // Serde says "unknown field `a`, expected one of `b`, `c`".
        let mut quoted_names = message.split('`').skip(1).step_by(2);
        let unknown_name = if message.starts_with("unknown ") {
            quoted_names.next()
        } else {
            None
        };
        let suggestion =
            unknown_name.map_or(String::new(), |name| text::suggestion(name, quoted_names));

        let offset = error
            .span()
            .map(|span| span.start)
            .or_else(|| first_use(unknown_name?, source));
        let problem = if let Some(name) = unknown_name
            && !suggestion.is_empty()
        {
            let complaint = message.split(" `").next().unwrap_or_default();
            format!("{complaint} `{name}`{suggestion}")
        } else if error.span().is_none() {
            // Without a line to point at, the parser's long form at least names the key.
            text::printable(&error.to_string().trim().replace('\n', " "))
        } else {
            message
        };
        Self::Malformed {
            line: offset.map(|offset| line_at(source, offset)),
            problem,
        }
    }
}

/// Returns the offset at which `word` first stands by itself, in any case.
fn first_use(word: &str, source: &str) -> Option<usize> {
    let is_word_character = |character: char| character.is_alphanumeric() || character == '_';
    let stands_alone = |&offset: &usize| {
        !source[..offset].ends_with(is_word_character)
            && !source[offset + word.len()..].starts_with(is_word_character)
    };
    source
        .to_ascii_lowercase()
        .match_indices(word)
        .map(|(offset, _)| offset)
        .find(stands_alone)
}

fn lower_keys(table: &mut DeTable<'_>, source: &str) -> Result<(), SettingsError> {
    for (key, mut value) in std::mem::take(table) {
        lower_keys_within(value.get_mut(), source)?;
        let lower_key = Spanned::new(key.span(), key.get_ref().to_ascii_lowercase().into());
        let earlier_value = table.insert(lower_key, value);
        if earlier_value.is_some() {
            let line = line_at(source, key.span().start);
            return Err(SettingsError::RepeatedKey {
                line,
                key: key.get_ref().to_string(),
            });
        }
    }
    Ok(())
}

fn lower_keys_within(value: &mut DeValue<'_>, source: &str) -> Result<(), SettingsError> {
    match value {
        DeValue::Table(table) => lower_keys(table, source),
        DeValue::Array(items) => items
            .iter_mut()
            .try_for_each(|item| lower_keys_within(item.get_mut(), source)),
        _ => Ok(()),
    }
}
