//! The best route from every area to every other, on a level that is small enough. Most routes are
//! read off this table without a search.

use std::sync::OnceLock;

use fragmind_game::Game;
use fragmind_world::{Level, Trigger, Vec3};

use super::search::{Backward, Search, ordinary_links_only};
use crate::graph::{Nav, RouteEntry};
use crate::ids::{AreaId, LinkId};

/// The table grows with the square of the number of areas. This many make it 6 MB.
const MAX_AREAS: usize = 1200;

impl Nav {
    /// Forgets the routes, which must be done whenever the graph has changed.
    pub(crate) fn reset_routing(&mut self, level: &Level, game: &Game) {
        let has_shortcuts =
            !level.declared_links.is_empty() || level.triggers.iter().any(Trigger::launches);
        self.top_speed = (!has_shortcuts).then_some(game.movement.speed);

        let is_small = self.areas.len() <= MAX_AREAS && self.links.len() < RouteEntry::LINK_LIMIT;
        let row_count = if is_small { self.areas.len() } else { 0 };
        self.route_table = (0..row_count).map(|_| OnceLock::new()).collect();
        self.reset_deadly_edges();
    }

    fn compute_routes_to(&self, goal: AreaId) -> Vec<RouteEntry> {
        let mut search = Search::borrow(self);
        search.add_start(goal, self.area(goal).centre, 0.0);
        search.expand_all(self, &Backward);
        let entry_for = |area: AreaId| match search.node(area) {
            Some(node) => RouteEntry::new(node.parent_link, node.seconds),
            None => RouteEntry::NO_ROUTE,
        };
        self.area_ids().map(entry_for).collect()
    }

    /// Returns each area's entry for the route to `goal`, or `None` if the level has no table.
    pub(super) fn routes_to(&self, goal: AreaId) -> Option<RoutesToArea<'_>> {
        let row = self.route_table.get(goal as usize)?;
        let entries = row.get_or_init(|| self.compute_routes_to(goal));
        Some(RoutesToArea { nav: self, entries })
    }
}

/// The part of the table for one goal.
#[derive(Clone, Copy)]
pub(super) struct RoutesToArea<'a> {
    nav: &'a Nav,
    entries: &'a [RouteEntry],
}

impl RoutesToArea<'_> {
    /// Returns the travel time from `position`, which is in `area`, if there is a route.
    #[inline]
    pub fn seconds_from(self, area: AreaId, position: Vec3) -> Option<f32> {
        let entry = self.entries[area as usize];
        let seconds_from_exit = entry.time.seconds()?;
        let area = self.nav.area(area);
        let exit_point = match entry.exit() {
            Some(exit) => {
                let link = self.nav.link(exit);
                link.start + link.portal_offset_near(position)
            }
            None => area.centre,
        };
        Some(seconds_from_exit + position.distance(exit_point) * area.seconds_per_unit)
    }

    /// Returns the links to the goal, in order, from `origin`, which is in another area, `start`.
    /// There are none if there is no route.
    pub fn links_from(self, start: AreaId, origin: Vec3) -> impl Iterator<Item = LinkId> {
        let next_link = move |&link: &LinkId| self.entries[self.nav.link(link).to as usize].exit();
        std::iter::successors(self.best_exit(start, origin), next_link)
    }

    /// Compares all the exits, since the area's own entry does not know where in it the bot is.
    fn best_exit(self, area: AreaId, origin: Vec3) -> Option<LinkId> {
        let area = self.nav.area(area);
        let sort_key = |&id: &LinkId| {
            let link = self.nav.link(id);
            ordinary_links_only(id, link)?;
            let offset = link.portal_offset_near(origin);
            let seconds_after = self.seconds_from(link.to, link.end + offset)?;
            let seconds_before = origin.distance(link.start + offset) * area.seconds_per_unit;
            let seconds = seconds_before + link.cost_seconds + seconds_after;
            Some((seconds.to_bits(), id))
        };
        let (_, exit) = area.exits.iter().filter_map(sort_key).min()?;
        Some(exit)
    }
}
