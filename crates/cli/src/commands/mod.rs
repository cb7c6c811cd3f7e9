//! Each command is a module with its `Options` and a `run`. `manual` holds `completions` and `man`.

pub mod audit;
pub mod cache;
pub mod control;
pub mod convert;
pub mod fgd;
pub mod inspect;
pub mod join;
pub mod lint;
pub mod manual;
pub mod maps;
pub mod nav;
pub mod play;
pub mod report;
pub mod tournament;
pub mod view;
