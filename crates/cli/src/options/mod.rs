//! The groups of options that several commands share.

mod engine;
mod lineup;
mod map_search;
mod match_options;
mod page;
mod setup;

pub use engine::BuildOptions;
pub use lineup::Lineup;
pub use map_search::MapSearch;
pub use match_options::{MatchOptions, parse_minutes};
pub use page::ViewerOptions;
pub use setup::Setup;
