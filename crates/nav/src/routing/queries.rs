//! The questions about a level that take a search to answer.

use fragmind_movement::Machinery;
use std::cell::RefCell;

use fragmind_world::{Collision, MoverId, Vec3};

use super::goal::Goal;
use super::path_segment::{PathSegment, RouteStatus};
use super::search::{Backward, Forward, Search, SearchPolicy, ordinary_links_only};
use crate::graph::{Link, Nav};
use crate::ids::AreaId;

impl Nav {
    /// Fills `points` with the best route between two places. Between two points that are far apart
    /// lies a jump, a ride or the like.
    pub fn find_route(
        &self,
        world: &dyn Collision,
        from: Vec3,
        to: Vec3,
        points: &mut Vec<Vec3>,
    ) -> RouteStatus {
        thread_local!(static PATH: RefCell<PathSegment> = RefCell::new(PathSegment::for_whole_route()));

        points.clear();
        let Some(cell) = self.cell_near(from) else {
            return RouteStatus::NoRoute;
        };
        PATH.with_borrow_mut(|path| {
            let status = path.plan(self, cell, from, Goal::Place(to), ordinary_links_only);
            if status != RouteStatus::NoRoute {
                points.extend(path.points.iter().map(|point| point.position));
            }
            if status == RouteStatus::Complete && !self.has_floor_at(to, world) {
                return RouteStatus::Partial;
            }
            status
        })
    }

    /// Returns for each area whether an ordinary route leads to it from any of `starts`.
    pub fn areas_reached_from(&self, starts: impl IntoIterator<Item = AreaId>) -> Vec<bool> {
        self.areas_connected_to(starts, &Forward)
    }

    /// Returns for each area whether an ordinary route leads from it to any of `goals`.
    pub fn areas_leading_to(&self, goals: impl IntoIterator<Item = AreaId>) -> Vec<bool> {
        self.areas_connected_to(goals, &Backward)
    }

    fn areas_connected_to(
        &self,
        areas: impl IntoIterator<Item = AreaId>,
        policy: &impl SearchPolicy,
    ) -> Vec<bool> {
        let mut search = Search::borrow(self);
        for area in areas {
            search.add_start(area, self.area(area).centre, 0.0);
        }
        search.expand_all(self, policy);
        self.area_ids()
            .map(|area| search.has_reached(area))
            .collect()
    }

    /// Returns a locked door on the border of a set of areas, if there is one.
    pub fn locked_door_around(&self, is_inside: &[bool]) -> Option<MoverId> {
        let crosses_border =
            |link: &&Link| is_inside[link.from as usize] != is_inside[link.to as usize];
        self.links()
            .filter(crosses_border)
            .find_map(Link::locked_door)
    }

    /// Returns whether a shut, locked door leads out of the part of the level that can be reached from an
    /// area.
    pub(crate) fn is_behind_locked_door(&self, area: AreaId, machinery: &Machinery) -> bool {
        let mut search = Search::borrow(self);
        search.add_start(area, self.area(area).centre, 0.0);
        search.expand_all(self, &Forward);
        search
            .reached_areas
            .iter()
            .flat_map(|&area| &self.area(area).exits)
            .map(|&id| self.link(id))
            .filter(|link| !search.has_reached(link.to))
            .filter_map(|link| link.locked_door())
            .any(|door| !machinery.is_activated(door))
    }
}
