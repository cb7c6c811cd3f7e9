//! The navigation graph: areas, the links between them, and the queries that need no search.

mod area;
mod centiseconds;
mod deadly_edges;
mod destination;
mod editing;
mod link;
mod locate;
mod route_entry;
mod sparse_time_field;
mod travel_time;

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use fragmind_world::Aabb;

pub use self::area::Area;
pub(crate) use self::centiseconds::Centiseconds;
pub use self::destination::UnreachableReason;
pub(crate) use self::destination::{Access, Destination};
pub(crate) use self::link::Connection;
pub use self::link::{Link, LinkKind, Trick};
pub(crate) use self::route_entry::RouteEntry;
pub(crate) use self::sparse_time_field::SparseTimeField;
pub use self::travel_time::RouteStep;
use crate::grid::Grid;
use crate::ids::{AreaId, CellId, LinkId};
use crate::paged_vec::PagedVec;

/// Everything that a bot knows about getting around one level. A copy is cheap.
#[derive(Clone, Debug, Default)]
pub struct Nav {
    pub(crate) grid: Grid,
    pub(crate) areas: PagedVec<Area, 64>,
    pub(crate) links: PagedVec<Link, 128>,
    /// The ids of removed areas and links are used again.
    pub(crate) free_area_ids: Vec<AreaId>,
    pub(crate) free_link_ids: Vec<LinkId>,
    /// One destination for each of the level's pickups.
    pub(crate) pickups: Vec<Destination>,
    /// One destination for each of the level's flag stands.
    pub(crate) flag_stands: Vec<Destination>,
    /// The indices of the pickups that have a full time field.
    pub(crate) landmarks: Vec<usize>,
    /// The next link of the best route, by the area to go to and then by the area to start from.
    /// Each row is filled when it is first needed. A large level has no table.
    pub(crate) route_table: Arc<[OnceLock<Vec<RouteEntry>>]>,
    /// For each area, the bounds of the deadly edges near it. They are found when first needed.
    pub(crate) deadly_edge_bounds: Arc<[OnceLock<Aabb>]>,
    /// No route is faster than a straight line at this speed, unless a pad or the like is.
    pub(crate) top_speed: Option<f32>,
    /// For each spawn point, the area that a player comes down in.
    pub(crate) spawn_areas: Vec<Option<AreaId>>,
}

impl Nav {
    /// Returns whether a rebuild of `earlier` has left all of its areas and links alone.
    pub fn has_graph_of(&self, earlier: &Self) -> bool {
        self.areas.shares_all_with(&earlier.areas) && self.links.shares_all_with(&earlier.links)
    }

    pub fn areas(&self) -> impl Iterator<Item = &Area> + Clone {
        self.areas.iter().filter(|area| !area.is_removed)
    }

    pub fn links(&self) -> impl Iterator<Item = &Link> + Clone {
        self.links.iter().filter(|link| !link.is_removed())
    }

    pub fn links_with_ids(&self) -> impl Iterator<Item = (LinkId, &Link)> {
        (0..)
            .zip(self.links.iter())
            .filter(|(_, link)| !link.is_removed())
    }

    #[inline]
    pub fn area(&self, id: AreaId) -> &Area {
        &self.areas[id as usize]
    }

    #[inline]
    pub fn link(&self, id: LinkId) -> &Link {
        &self.links[id as usize]
    }

    /// Returns the area in which a player who appears at a spawn point comes down, or `None` if
    /// the spawn point is in a wall or over nothing.
    pub fn spawn_area(&self, spawn: usize) -> Option<AreaId> {
        self.spawn_areas[spawn]
    }

    /// Returns whether less can be reached from an area than from any spawn point, as behind a door
    /// that opens only from outside.
    pub fn is_enclosed(&self, area: AreaId) -> bool {
        let mut spawn_areas = self.spawn_areas.iter().flatten();
        spawn_areas.all(|&spawn| {
            self.area(area).reachable_landmarks < self.area(spawn).reachable_landmarks
        })
    }

    /// Returns whether going from one area to another would leave most of the level out of reach,
    /// as dropping into a pit does.
    pub fn is_dead_end(&self, from: AreaId, to: AreaId) -> bool {
        self.enters_trap(from, to)
            || 2 * self.area(to).reachable_landmarks < self.area(from).reachable_landmarks
    }

    #[inline]
    pub(crate) fn enters_trap(&self, from: AreaId, to: AreaId) -> bool {
        self.area(to).is_trap && !self.area(from).is_trap
    }

    /// Returns every id that can be looked up. An area that has been removed counts as harmful and
    /// unreachable.
    pub fn area_ids(&self) -> Range<AreaId> {
        0..self.areas.len() as AreaId
    }

    #[inline]
    pub(crate) fn area_of_cell(&self, cell: CellId) -> &Area {
        self.area(self.grid[cell].area)
    }

    pub(crate) fn index_landmarks(&mut self) {
        let has_full_field = |&pickup: &usize| !self.pickups[pickup].time_field.is_empty();
        self.landmarks = (0..self.pickups.len()).filter(has_full_field).collect();
    }
}
