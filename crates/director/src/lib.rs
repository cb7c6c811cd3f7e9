//! Many bots: how many play and under what names, stepping them together, and the console that steers it all.
//!
//! This crate is internal to fragmind and has no stable interface.

mod bots;
mod callouts;
mod console;
mod editor;
mod grave;
mod names;
mod phrasebook;
mod population;
mod recruit;
mod requests;
mod roles;
mod scenario;
mod script;
mod settings;
mod voice;
mod watch;

pub use bots::Bots;
pub use console::{Console, Reply};
pub use names::unused as unused_name;
pub use population::{Adjustment, Census, Other, OwnBot, Population};
pub use recruit::{BotSpec, Looks, Recruit, Wishes};
pub use requests::Request;
pub use scenario::{Actor, Casting, Fault, FaultKind, Report, Scenario, Signal, Stage, faults};
pub use script::Script;
pub use settings::{QuotaMode, Rule, Settings, SkillChoice, TeamChoice};
pub use watch::Watch;
