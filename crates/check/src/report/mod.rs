//! The map report: one page of HTML that tells a mapper how a match went on their level.

mod heat_maps;
mod lint_section;
mod map_report;
mod page;
mod pickup_section;
mod pins;
mod place_section;
mod section;
mod side_section;
mod spawn_section;
mod storey_plans;
mod storeys;
mod stuck_section;
mod verdict_section;
mod weapon_section;

pub use self::map_report::PlayedMatch;
pub(crate) use self::page::TITLE_SUFFIX;
pub use self::page::{comparison_html, report_html};
