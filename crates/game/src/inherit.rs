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

fn with_entry(mut list: Vec<Value>, entry: Value) -> Vec<Value> {
    match list.iter_mut().find(|known| name(known) == name(&entry)) {
        Some(known) => *known = entry,
        None => list.push(entry),
    }
    list
}

pub(crate) fn name(entry: &Value) -> Option<&str> {
    entry.get("name").or(entry.get("classname"))?.as_str()
}
