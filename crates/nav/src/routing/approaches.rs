//! How long it takes to get to one place from anywhere, and by which ways players come to it.
//!
//! One backward search gives both. It is done in slices, so that a large level costs no tick much.

use fragmind_world::Vec3;
use serde::{Deserialize, Serialize};

use super::search::{Backward, BorrowedSearch, Search};
use crate::graph::Nav;
use crate::ids::AreaId;

/// Defenders watch the point that is this far from the place, along a route to it.
const ENTRANCE_DISTANCE: f32 = 500.0;
/// A flanking attacker makes for the point that is this far from the place, along a route to it.
const FLANK_DISTANCE: f32 = 1400.0;
/// Two routes whose entrances and flanks are both this near to each other are one way in.
const SAME_ENTRANCE_DISTANCE: f32 = 200.0;
const SAME_FLANK_DISTANCE: f32 = 500.0;
const MAX_STARTS: usize = 64;

/// One way to a place.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Approach {
    /// Whoever comes this way passes here, a few seconds from the place.
    pub flank: Vec3,
    /// They come into sight of the place's defenders about here.
    pub entrance: Vec3,
}

/// The routes to one place.
pub struct RoutesTo {
    /// The search's ids refer to this copy, since the level's navigation may be rebuilt meanwhile.
    nav: Nav,
    place: Vec3,
    search: BorrowedSearch,
}

impl RoutesTo {
    /// Returns `None` if there is no floor near the place.
    pub fn new(nav: &Nav, place: Vec3) -> Option<Self> {
        let place = nav.floor_near(place)?;
        let mut search = Search::borrow(nav);
        search.add_start(nav.area_near(place)?, place, 0.0);
        Some(Self {
            nav: nav.clone(),
            place,
            search,
        })
    }

    /// Searches on through at most `max_areas`. Returns whether the search is complete.
    pub fn advance(&mut self, max_areas: usize) -> bool {
        self.search
            .expand_some(&self.nav, &Backward, f32::INFINITY, max_areas)
    }

    pub fn is_for(&self, nav: &Nav) -> bool {
        nav.has_graph_of(&self.nav)
    }

    /// Returns the travel time, or `None` if no route leads from there.
    pub fn seconds_from(&self, origin: Vec3) -> Option<f32> {
        self.search
            .seconds_to_point(&self.nav, self.nav.area_near(origin)?, origin)
    }

    /// Lists the ways by which players come from `starts`, the busiest first.
    pub fn approaches(&self, starts: &[Vec3]) -> Vec<Approach> {
        let stride = starts.len().div_ceil(MAX_STARTS).max(1);
        let mut ways: Vec<(Approach, usize)> = Vec::new();
        for approach in starts
            .iter()
            .step_by(stride)
            .filter_map(|&start| self.approach_from(start))
        {
            match ways
                .iter_mut()
                .find(|(known, _)| known.is_same_way_as(approach))
            {
                Some((_, traffic)) => *traffic += 1,
                None => ways.push((approach, 1)),
            }
        }
        ways.sort_by_key(|&(_, traffic)| std::cmp::Reverse(traffic));
        ways.into_iter().map(|(approach, _)| approach).collect()
    }

    fn approach_from(&self, start: Vec3) -> Option<Approach> {
        if start.distance(self.place) < ENTRANCE_DISTANCE {
            return None;
        }
        let mut area: AreaId = self.nav.area_near(start)?;
        let mut corners = vec![start];
        loop {
            corners.push(self.search.node(area)?.entry);
            let Some(link) = self.search.links_back_from(&self.nav, area).next() else {
                break;
            };
            area = self.nav.link(link).to;
        }
        corners.reverse();
        Some(Approach {
            flank: self.nav.floor_near(point_along(&corners, FLANK_DISTANCE))?,
            entrance: point_along(&corners, ENTRANCE_DISTANCE),
        })
    }
}

impl Approach {
    pub fn has_entrance_of(self, other: Self) -> bool {
        self.entrance.distance(other.entrance) < SAME_ENTRANCE_DISTANCE
    }

    fn is_same_way_as(self, other: Self) -> bool {
        self.has_entrance_of(other) && self.flank.distance(other.flank) < SAME_FLANK_DISTANCE
    }
}

/// Returns the point at a distance along a line of corners, or else its end.
fn point_along(corners: &[Vec3], mut distance: f32) -> Vec3 {
    for &[from, to] in corners.array_windows() {
        let length = from.distance(to);
        if distance < length {
            return from.move_towards(to, distance);
        }
        distance -= length;
    }
    corners[corners.len() - 1]
}
