//! Moving other than along a route: dodging, getting unstuck, and a beginner's pauses.

pub(crate) mod beginner;
pub(crate) mod dodge;
pub(crate) mod marooned;
pub(crate) mod missile_dodge;
pub(crate) mod tricks;
pub(crate) mod unstuck;
