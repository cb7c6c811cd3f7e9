//! What the tests of several crates share: tiny levels that are drawn in code, real data files, and
//! a real QuakeWorld server.

mod data_files;
mod map_builder;
mod polling;
mod quake_bsp;
mod quake_maps;
mod quake_server;

pub use data_files::{installed_map, openarena_data, shared_file};
pub use map_builder::{MapBuilder, Point};
pub use polling::eventually;
pub use quake_bsp::BoxMap;
pub use quake_maps::quake_map;
pub use quake_server::{PlayerStatus, QuakeServer};
