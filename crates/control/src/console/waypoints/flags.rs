//! The names that `waypoint setflag` and `waypoint clearflag` give to a point's marks.

use fragmind_world::Marks;

pub(super) const FLAGS: [(&str, Marks); 14] = [
    ("team", Marks::TEAM_ONLY),
    ("jump", Marks::JUMP),
    ("crouch", Marks::CROUCH),
    ("duckjump", Marks::DUCK_JUMP),
    ("ladder", Marks::LADDER),
    ("lift", Marks::LIFT),
    ("door", Marks::DOOR),
    ("health", Marks::HEALTH),
    ("armor", Marks::ARMOUR),
    ("sniper", Marks::SNIPER),
    ("weapon", Marks::WEAPON),
    ("ammo", Marks::AMMO),
    ("item", Marks::ITEM),
    ("defend", Marks::DEFEND),
];

/// Returns the marks of all the flags whose names pass `is_meant`.
pub(super) fn marks_named(is_meant: impl Fn(&str) -> bool) -> Marks {
    FLAGS
        .iter()
        .filter(|(name, _)| is_meant(name))
        .map(|&(_, mark)| mark)
        .collect()
}

pub(super) fn names_of(marks: Marks) -> impl Iterator<Item = &'static str> {
    FLAGS
        .iter()
        .filter(move |&&(_, mark)| marks.contains(mark))
        .map(|&(name, _)| name)
}
