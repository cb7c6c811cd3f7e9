//! What steers a match from outside: the console, the population manager and a map's script.
//!
//! This crate is internal to fragmind and has no stable interface.

#[warn(missing_docs)]
mod bot_tag;
#[warn(missing_docs)]
mod console;
#[warn(missing_docs)]
mod host;
mod map_script;
#[warn(missing_docs)]
mod population;
#[warn(missing_docs)]
mod roster_file;
mod settings;

pub use bot_tag::{BotTag, BotTagError};
pub use console::{Configuration, Console, Reply, Script, ViewedPoint, WaypointView};
pub use host::Host;
pub use map_script::{
    Actor, Casting, Fault, FaultKind, FireError, Report, Scenario, Signal, Stage, faults, inputs_of,
};
pub use population::{Adjustment, Census, Other, OwnBot};
pub use roster_file::{BotRoster, RosterError, RosterProblem, SkillEntry};
pub use settings::{QuotaMode, Rule, Settings, SkillChoice, TeamChoice};
