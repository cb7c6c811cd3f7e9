//! Judging a level by playing it.
//!
//! This crate is internal to fragmind and has no stable interface.

mod audit;
mod faults;
mod lint;
mod plan;
mod report;
mod search;
mod tournament;

pub use audit::{Failure, Visit, audit};
pub use faults::faults;
pub use lint::{Finding, Lint, Rule, Severity, lint};
pub use plan::FloorPlan;
pub use report::Chronicle;
pub use search::search;
pub use tournament::{Bout, Rating, Tournament, ratings};
