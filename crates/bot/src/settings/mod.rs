//! What makes one bot play differently from another.

pub(crate) mod adaptive_skill;
pub(crate) mod personality;
pub(crate) mod tuning;
