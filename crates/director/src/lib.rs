//! Many bots: how many play and under what names, stepping them together, and the console that steers it all.
//!
//! This crate is internal to fragmind and has no stable interface.

mod bots;
mod callouts;
#[warn(missing_docs)]
mod console;
mod editor;
mod grave;
mod names;
mod phrasebook;
#[warn(missing_docs)]
mod population;
#[warn(missing_docs)]
mod recruit;
mod requests;
mod roles;
mod scenario;
#[warn(missing_docs)]
mod script;
mod settings;
mod voice;
#[warn(missing_docs)]
mod watch;

pub use bots::{Bots, Directed};
pub use console::{Console, Reply};

pub use population::{Adjustment, Census, Other, OwnBot};
pub use recruit::{BotSpec, Looks, Recruit};
pub use scenario::{Actor, Casting, Fault, FaultKind, Report, Scenario, Signal, Stage, faults};
pub use script::Script;
pub use settings::{QuotaMode, Rule, Settings, SkillChoice, TeamChoice};
pub use watch::Commentary;
use {recruit::Wishes, requests::Request};
