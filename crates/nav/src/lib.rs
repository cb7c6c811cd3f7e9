//! Navigation from collision alone: building the graph, routing over it, and following a route.
//!
//! A [`Nav`] has two layers. The grid holds the places where a player can be, 16 units apart, and answers "can I
//! walk straight there?". Its cells are merged into rectangular areas, joined by links, and routes are found over
//! those. Every link has been run through the movement function by the controller that follows it in play.
//!
//! This crate is internal to fragmind and has no stable interface.

mod build;
mod cache;
mod course;
mod drive;
mod follow;
mod graph;
mod grid;
mod near_field;
mod pathways;
mod route;
mod search;
mod signposts;
mod threads;
mod trial;

pub use build::{BuildProgress, TooMuchFloor};
pub use drive::Drive;
pub use follow::{Follower, Progress, Surroundings};
pub use graph::{Area, AreaId, Link, LinkId, LinkKind, Nav, Obstacle};
pub use pathways::{BlindSpot, Mishap, Walked};
pub use route::{Goal, Reach};
