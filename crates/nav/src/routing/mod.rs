//! Finding routes over the graph, and turning them into points to walk through.

mod approaches;
mod goal;
mod heuristics;
mod path_segment;
mod queries;
mod route_table;
mod search;

pub use self::approaches::{Approach, RoutesTo};
pub use self::goal::Goal;
pub use self::path_segment::RouteStatus;
pub(crate) use self::path_segment::{PathPoint, PathSegment};
pub(crate) use self::search::{
    Backward, BorrowedSearch, Forward, Search, SearchPolicy, WithTricks, ordinary_links_only,
};
