//! The browser viewer. A [`Viewer`] serves the page, and one of three sources feeds it the debug
//! stream: a [`LiveMatch`], a [`replay`], or the [`RemoteFeed`] of bots that play on a server.
//!
//! This crate is internal to fragmind and has no stable interface.

mod action;
mod broadcast;
mod history;
mod human_feedback;
mod human_player;
mod live_match;
mod playback;
mod playback_clock;
mod remote_feed;
mod replay;
mod replay_buffer;
mod route_query;
mod server;
mod waypoint_editor;

pub use live_match::LiveMatch;
pub use remote_feed::{ConsoleAnswer, RemoteFeed};
pub use replay::replay;
pub use server::{PageNotBuilt, Viewer};
pub use waypoint_editor::{Terminal, WaypointEditor, keep_unsaved_waypoints};
