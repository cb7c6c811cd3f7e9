//! What steers a match from outside: the console, the population manager and a map's script.
//!
//! This crate is internal to fragmind and has no stable interface.

#[warn(missing_docs)]
mod console;
#[warn(missing_docs)]
mod host;
mod map_script;
#[warn(missing_docs)]
mod population;
mod settings;

pub use console::{Console, Reply, Script};
pub use host::Host;
pub use map_script::{
    Actor, Casting, Fault, FaultKind, FireError, Report, Scenario, Signal, Stage, faults,
};
pub use population::{Adjustment, Census, Other, OwnBot};
pub use settings::{QuotaMode, Rule, Settings, SkillChoice, TeamChoice};
