//! Info strings, the `\key\value\key\value` lists that describe a server or a player.

/// Returns the value of `key`, which is empty if the key is absent.
pub(crate) fn value<'a>(info: &'a str, key: &str) -> &'a str {
    pairs(info)
        .find(|(name, _)| name.eq_ignore_ascii_case(key))
        .map_or("", |(_, value)| value)
}

/// Returns the value of `key` as a whole number, or 0 if it is anything else.
pub(crate) fn number(info: &str, key: &str) -> i32 {
    value(info, key).trim().parse().unwrap_or(0)
}

/// Returns whether the value of `key` is a number other than 0.
pub(crate) fn is_enabled(info: &str, key: &str) -> bool {
    number(info, key) != 0
}

/// Adds a pair at the end, whether or not the key is already there.
pub(crate) fn append(info: &mut String, key: &str, value: impl std::fmt::Display) {
    info.push_str(&format!("\\{key}\\{value}"));
}

/// Returns a copy of `info` in which `key` has a new value.
pub(crate) fn with_value(info: &str, key: &str, value: &str) -> String {
    let mut changed = String::new();
    for (other_key, other_value) in pairs(info).filter(|&(name, _)| name != key) {
        append(&mut changed, other_key, other_value);
    }
    append(&mut changed, key, value);
    changed
}

fn pairs(info: &str) -> impl Iterator<Item = (&str, &str)> {
    let mut parts = info.strip_prefix('\\').unwrap_or(info).split('\\');
    std::iter::from_fn(move || parts.next().zip(parts.next()))
}
