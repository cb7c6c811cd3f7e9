//! The way back through a door that stays open once it has been opened.
//!
//! Such a door may have its switch on one side only. Whoever is on the other side has opened it to get
//! there, so it is no trap.

use fragmind_world::MoverId;

use super::extension::Builder;
use crate::graph::{Connection, Link, Nav};
use crate::ids::LinkId;
use crate::routing::{Search, SearchPolicy, ordinary_links_only};

/// Follows the ordinary links, except for those into one door's doorway.
struct NotThrough<'a> {
    nav: &'a Nav,
    door: MoverId,
}

impl SearchPolicy for NotThrough<'_> {
    fn extra_cost(&self, id: LinkId, link: &Link) -> Option<f32> {
        ordinary_links_only(id, link).filter(|_| self.nav.area(link.to).door != Some(self.door))
    }
}

impl Builder<'_> {
    /// Unlocks the portals that can be got to only through their own door. The reachable areas must have
    /// been marked.
    pub async fn unlock_ways_back(&mut self) {
        let staying_doors = (0..).zip(&self.query.level.movers).filter(|(_, mover)| {
            mover
                .slide()
                .is_some_and(|slide| slide.wait_seconds.is_infinite())
        });
        for (door, _) in staying_doors {
            for id in self.portals_behind(door).await {
                if let Connection::Portal { locked_door, .. } =
                    &mut self.nav.links[id as usize].connection
                {
                    *locked_door = None;
                }
            }
        }
    }

    async fn portals_behind(&self, door: MoverId) -> Vec<LinkId> {
        let nav = &self.nav;
        let is_locked_portal = |(_, link): &(LinkId, &Link)| {
            link.locked_door() == Some(door) && nav.area(link.from).is_reachable
        };
        let mut portals: Vec<LinkId> = nav
            .links_with_ids()
            .filter(is_locked_portal)
            .map(|(id, _)| id)
            .collect();
        if portals.is_empty() {
            return portals;
        }
        let mut search = Search::borrow(nav);
        for &area in nav.spawn_areas.iter().flatten() {
            search.add_start(area, nav.area(area).centre, 0.0);
        }
        self.pace
            .search(&mut search, nav, &NotThrough { nav, door }, f32::INFINITY)
            .await;
        portals.retain(|&id| !search.has_reached(nav.link(id).from));
        portals
    }
}
