//! The browser viewer. A [`Viewer`] serves the page, and one of three sources feeds it the debug stream: a [`Live`]
//! match, a [`replay`], or the [`Gallery`] of bots that play elsewhere.
//!
//! This crate is internal to fragmind and has no stable interface.

mod action;
mod board;
mod gallery;
mod live;
mod pace;
mod reel;
mod replay;
mod seat;
mod server;
mod waypoint_editor;

pub use gallery::Gallery;
pub use live::Live;
pub use replay::replay;
pub use server::Viewer;
pub use waypoint_editor::{Terminal, WaypointEditor};
