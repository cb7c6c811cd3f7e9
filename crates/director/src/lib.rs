//! Many bots: how many play and under what names, stepping them together, and the console that steers it all.
//!
//! This crate is internal to fragmind and has no stable interface.

mod bots;
mod console;
mod names;
mod population;
mod script;
mod settings;

pub use bots::{BotSpec, Bots};
pub use console::{Console, Reply};
pub use names::unused as unused_name;
pub use population::{Adjustment, Census, Other, OwnBot, Population};
pub use script::Script;
pub use settings::{QuotaMode, Rule, Settings, SkillChoice, TeamChoice};
