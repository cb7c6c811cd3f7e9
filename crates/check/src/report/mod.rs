//! The map report: one page of HTML that tells a mapper how a match went on their level.

mod heat_maps;
mod lint_section;
mod page;
mod pickup_section;
mod section;
mod spawn_section;
mod storey_plans;
mod storeys;
mod stuck_section;
mod verdict_section;
mod weapon_section;

pub(crate) use self::page::TITLE_SUFFIX;
