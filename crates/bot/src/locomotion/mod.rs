//! Moving other than along a route.

pub(crate) mod dodge;
pub(crate) mod unstuck;
