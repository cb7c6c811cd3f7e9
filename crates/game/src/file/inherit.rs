//! Game files that only say how they differ from a built-in game.

use fragmind_support::settings_file::{self, from_toml};
use fragmind_support::text;
use toml::{Table, Value};

use super::built_in;
use super::error::GameFileProblem;
use super::names::Names;
use super::stored::Header;

const FILE_VERSION: u32 = 1;
/// A key that is no more than this many letters from `based_on` is taken for a typing mistake.
const MAX_MISTYPED_LETTERS: usize = 2;

/// Reads a file as one table, with all that it inherits from the game that it is based on.
pub(super) fn merged_table(source: &str) -> Result<Table, GameFileProblem> {
    settings_file::check_version(source, "game files", FILE_VERSION)?;
    let header: Header = from_toml(source)?;
    let mut table: Table = from_toml(source)?;
    let Some(base_name) = header.based_on else {
        check_for_mistyped_based_on(&table)?;
        return Ok(table);
    };

    let base_game = built_in::find(&base_name).map_err(GameFileProblem::UnknownBase)?;
    let mut base = merged_table(base_game.source)?;
    for part in &header.without {
        Names::new("part", base.keys()).index_of(part)?;
        base.remove(part);
    }
    table.retain(|key, _| key != "based_on" && key != "without");
    Ok(merge_tables(base, table))
}

/// Names the mistake, which would otherwise be reported as missing keys.
fn check_for_mistyped_based_on(table: &Table) -> Result<(), GameFileProblem> {
    match table
        .keys()
        .find(|key| text::letters_apart(key, "based_on") <= MAX_MISTYPED_LETTERS)
    {
        Some(key) => Err(GameFileProblem::MistypedBasedOn { key: key.clone() }),
        None => Ok(()),
    }
}

/// Lays `overrides` over `base`. Tables are merged key by key, and lists of named entries entry by
/// entry.
fn merge_tables(mut base: Table, overrides: Table) -> Table {
    for (key, value) in overrides {
        let inherited = base.remove(&key);
        let merged = match (inherited, value) {
            (Some(Value::Table(inherited)), Value::Table(table)) => {
                Value::Table(merge_tables(inherited, table))
            }
            (Some(Value::Array(mut list)), Value::Array(entries))
                if are_all_named(&list) && are_all_named(&entries) =>
            {
                for entry in entries {
                    replace_or_add(&mut list, entry);
                }
                Value::Array(list)
            }
            (_, value) => value,
        };
        base.insert(key, merged);
    }
    base
}

fn are_all_named(entries: &[Value]) -> bool {
    entries.iter().all(|entry| entry_name(entry).is_some())
}

/// Puts `entry` in place of the one that has its name, in any case, or else at the end.
fn replace_or_add(list: &mut Vec<Value>, mut entry: Value) {
    let lowercase_name = |entry: &Value| entry_name(entry).map(str::to_ascii_lowercase);
    match list
        .iter_mut()
        .find(|inherited| lowercase_name(inherited) == lowercase_name(&entry))
    {
        Some(inherited) => {
            // Other entries refer to this one by its inherited spelling.
            let name_key = if entry.get("name").is_some() {
                "name"
            } else {
                "classname"
            };
            entry[name_key] = entry_name(inherited).unwrap_or_default().into();
            *inherited = entry;
        }
        None => list.push(entry),
    }
}

pub(super) fn entry_name(entry: &Value) -> Option<&str> {
    entry.get("name").or(entry.get("classname"))?.as_str()
}
