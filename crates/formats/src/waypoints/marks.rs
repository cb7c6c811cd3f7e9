//! The names by which the text formats store a waypoint's marks.

use fragmind_world::Marks;

/// A bit without a name is called this, followed by its number.
const UNNAMED_PREFIX: &str = "bit_";

pub(super) fn mark_names(marks: Marks) -> Vec<String> {
    let mut names: Vec<String> = marks
        .iter_names()
        .map(|(name, _)| name.to_lowercase())
        .collect();
    let unnamed_bits = marks.bits() & !Marks::all().bits();
    for bit in 0..u64::BITS {
        if unnamed_bits & (1 << bit) != 0 {
            names.push(format!("{UNNAMED_PREFIX}{bit}"));
        }
    }
    names
}

pub(super) fn mark_named(name: &str) -> Option<Marks> {
    if let Some(mark) = Marks::from_name(&name.to_uppercase()) {
        return Some(mark);
    }
    let bit = name.strip_prefix(UNNAMED_PREFIX)?.parse().ok()?;
    1_u64.checked_shl(bit).map(Marks::from_bits_retain)
}
