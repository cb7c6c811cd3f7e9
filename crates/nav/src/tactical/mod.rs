//! Tactical analysis of a level: cover, sight lines, chokepoints and alternative routes.
//!
//! Nothing here is stored with the navigation. An area's features are found from the collision when
//! they are first needed, so a rebuilt navigation only needs a new, empty [`TacticalMap`].

mod chokepoints;
mod cover;
mod place_query;
mod places;
mod routes;
mod sight;

use std::sync::{Arc, OnceLock};

use fragmind_game::MovementProfile;
use fragmind_world::{Aabb, Collision, Level, Vec3};

pub use self::chokepoints::Chokepoint;
pub use self::cover::{CoverHeight, CoverSpot};
pub use self::place_query::{PlaceChoice, PlaceQuery, PlaceTest, RatedPlace, TestResult};
pub use self::routes::Route;
use crate::graph::Nav;
use crate::grid::Column;
use crate::ids::{AreaId, CellId};

/// Open floor is sampled once in this many columns.
const SAMPLE_INTERVAL: i32 = 6;

/// The features of each area of one navigation. A copy shares them.
#[derive(Clone)]
pub struct TacticalMap {
    areas: Arc<[OnceLock<AreaFeatures>]>,
    walls: Arc<dyn Collision>,
}

#[derive(Debug, Default)]
struct AreaFeatures {
    cover: Vec<CoverSpot>,
    chokepoint: Option<Chokepoint>,
    open_spots: Vec<Vec3>,
}

impl TacticalMap {
    /// Creates an empty map. `walls` must not change afterwards, or else a feature would depend on when it
    /// was first needed.
    pub fn new(nav: &Nav, walls: Arc<dyn Collision>) -> Self {
        Self {
            areas: nav.area_ids().map(|_| OnceLock::new()).collect(),
            walls,
        }
    }
}

/// Answers tactical questions about a level. Every place is a standing player's origin.
#[derive(Clone, Copy)]
pub struct Terrain<'a> {
    pub nav: &'a Nav,
    pub map: &'a TacticalMap,
    pub level: &'a Level,
    pub movement: &'a MovementProfile,
}

impl<'a> Terrain<'a> {
    /// Finds the features of the whole level now, so that no later tick has to.
    pub fn precompute(self) {
        for area in self.nav.area_ids() {
            self.features(area);
        }
    }

    pub fn cover_spots(self) -> impl Iterator<Item = &'a CoverSpot> {
        self.all_features().flat_map(|features| &features.cover)
    }

    /// Lists the cover spots of the areas that reach into `region`.
    pub fn cover_spots_in(self, region: Aabb) -> impl Iterator<Item = &'a CoverSpot> {
        let nav = self.nav;
        nav.area_ids()
            .filter(move |&area| nav.area(area).bounds.overlaps(&region))
            .filter_map(move |area| self.features(area))
            .flat_map(|features| &features.cover)
    }

    fn all_features(self) -> impl Iterator<Item = &'a AreaFeatures> {
        self.nav
            .area_ids()
            .filter_map(move |area| self.features(area))
    }

    /// Returns `None` for an area in which no bot would choose to stand.
    fn features(self, id: AreaId) -> Option<&'a AreaFeatures> {
        let area = self.nav.area(id);
        if !area.is_reachable || !area.is_plain() || area.is_trap {
            return None;
        }
        let features = self.map.areas.get(id as usize)?;
        Some(features.get_or_init(|| self.find_features(id)))
    }

    fn find_features(self, area: AreaId) -> AreaFeatures {
        let grid = &self.nav.grid;
        let is_good_footing =
            |&cell: &CellId| grid[cell].area == area && !grid[cell].is_beside_hazard();
        let region = self.nav.area(area).bounds.grown(Vec3::ONE);
        let cells: Vec<CellId> = grid.cells_within(region).filter(is_good_footing).collect();
        let origins = cells.iter().map(|&cell| grid[cell].origin);
        AreaFeatures {
            cover: self.find_cover(&cells),
            chokepoint: self.find_chokepoint(&cells),
            open_spots: origins
                .filter(|&origin| Column::nearest(origin).is_on_lattice(SAMPLE_INTERVAL))
                .collect(),
        }
    }

    fn walls(self) -> &'a dyn Collision {
        &*self.map.walls
    }
}
