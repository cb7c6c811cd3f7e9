//! A map's script, seen in running matches.

mod classes;
mod commands;
mod fixtures;
mod generators;
mod logic;
mod maps;
#[path = "../support/mod.rs"]
mod support;
