//! Game files that only say how they differ from a built-in game.

use toml::{Table, Value};

/// `own` over `base`. Tables are merged key by key, and in the lists an entry replaces the one of its name or is added.
pub(crate) fn merge(mut base: Table, own: Table) -> Table {
    for (key, value) in own {
        let merged = match (base.remove(&key), value) {
            (Some(Value::Table(base)), Value::Table(own)) => Value::Table(merge(base, own)),
            (Some(Value::Array(base)), Value::Array(own)) if own.iter().all(|entry| name(entry).is_some()) => {
                Value::Array(own.into_iter().fold(base, with_entry))
            }
            (_, value) => value,
        };
        base.insert(key, merged);
    }
    base
}

fn with_entry(mut list: Vec<Value>, mut entry: Value) -> Vec<Value> {
    let lower = |entry: &Value| name(entry).map(str::to_ascii_lowercase);
    match list.iter_mut().find(|known| lower(known) == lower(&entry)) {
        Some(known) => {
            // Other entries refer to it by the spelling that it has had.
            let key = if entry.get("name").is_some() { "name" } else { "classname" };
            entry[key] = name(known).unwrap_or_default().into();
            *known = entry;
        }
        None => list.push(entry),
    }
    list
}

pub(crate) fn name(entry: &Value) -> Option<&str> {
    entry.get("name").or(entry.get("classname"))?.as_str()
}
