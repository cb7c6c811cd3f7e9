//! Tools that judge a level or a bot: the reachability audit, the verdict on a map, the waypoint lint, floor plans, the
//! map report and tournaments.
//!
//! This crate is internal to fragmind and has no stable interface.

mod audit;
mod density_grid;
mod empty_arena;
mod floor_plan;
mod level_faults;
mod lint;
mod match_statistics;
mod personality_search;
mod rating;
mod recognition;
mod report;
mod side_statistics;
mod tournament;
mod trails;
mod verdict;

pub use audit::{PickupTrip, audit};
pub use empty_arena::empty_arena;
pub use floor_plan::FloorPlan;
pub use level_faults::level_faults;
pub use lint::{Finding, LintReport, Rule, Severity, lint};
pub use match_statistics::MatchStatistics;
pub use personality_search::search_personality;
pub use rating::{Rating, ratings};
pub use recognition::{is_plan, is_report};
pub use report::{PlayedMatch, comparison_html, report_html};
pub use tournament::{MatchResult, Tournament};
pub use verdict::{Problem, ProblemKind, Verdict};
