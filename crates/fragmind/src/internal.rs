//! The inner crates' types under one name, since many are called the same as the library's own.

pub(crate) use fragmind_bot::{BrainKind, Venue};
pub(crate) use fragmind_game::{Game, Skill};
pub(crate) use fragmind_nav::Nav;
pub(crate) use fragmind_team::{Bots, HasEngine};
pub(crate) use fragmind_world::Level;

pub(crate) use crate::native::*;
