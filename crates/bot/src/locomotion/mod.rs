//! Moving other than along a route: dodging, and getting unstuck.

pub(crate) mod beginner;
pub(crate) mod dodge;
pub(crate) mod missile_dodge;
pub(crate) mod tricks;
pub(crate) mod unstuck;
