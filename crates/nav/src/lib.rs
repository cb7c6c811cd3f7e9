//! Navigation from collision alone: building the graph, routing over it, and following a route.
//!
//! A [`Nav`] has two layers. The grid holds the cells in which a player can be, 16 units apart, and
//! answers "can I walk straight there?". Its cells are merged into rectangular areas, joined by
//! links, and routes are found over those. A link is either a *portal*, a border that two areas
//! share, or a *traversal* such as a jump or a lift ride (an off-mesh connection in Detour). Every
//! link has been simulated with the movement code and the controller that follows it in play,
//! except for those that the host declares, which are taken on trust.
//!
//! | module | job |
//! |---|---|
//! | `grid` | The cells, and straight walks over them |
//! | `traversal` | The steps of a traversal, their controller, and the simulation that tests them |
//! | `graph` | Areas, links, and the queries that need no search |
//! | `baked` | Navigation as bytes, and the disk cache |
//! | `routing` | Goals, the search, and the path that results |
//! | `builder` | Building a [`Nav`] from a level, and rebuilding a part of it |
//! | `following` | Moving one bot along a path |
//! | `tactical` | Cover, chokepoints, the best place by weighted tests, and different ways to one place |
//! | `waypoints` | Checking authored waypoints against the graph, and generating them |
//!
//! This crate is internal to fragmind and has no stable interface.

mod baked;
mod builder;
mod following;
mod graph;
mod grid;
mod hull_tracer;
mod ids;
mod move_request;
mod paged_vec;
mod parallel;
mod routing;
mod tactical;
mod traversal;
mod waypoints;

pub use baked::BakedNavError;
pub use builder::{BuildProgress, Rebuild, TooMuchFloor};
pub use following::{MoveContext, PathFollower, Progress, Traveller};
pub use graph::{Area, Link, LinkKind, Nav, RouteStep, Trick, UnreachableReason};
pub use ids::{AreaId, LinkId};
pub use move_request::{MoveRequest, RocketUse};
pub use routing::{Approach, Goal, RouteStatus, RoutesTo};
pub use tactical::{
    Chokepoint, CoverHeight, CoverSpot, PlaceChoice, PlaceQuery, PlaceTest, RatedPlace, Route,
    TacticalMap, Terrain, TestResult,
};
pub use waypoints::{BlindSpot, WalkError, WalkReport};
