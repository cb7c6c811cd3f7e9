//! The links that a host has declared. They are taken on trust, since the host moves its players
//! along them.

use fragmind_world::DeclaredLink;

use super::extension::Builder;
use crate::graph::{Connection, Link};
use crate::ids::LinkId;

impl Builder<'_> {
    pub async fn remove_declared_links(&mut self) {
        for id in 0..self.nav.links.len() as LinkId {
            if self.nav.link(id).declaration().is_some() {
                self.nav.remove_link(id);
            }
            self.pace.spend_and_yield(1).await;
        }
    }

    pub async fn add_declared_links(&mut self) {
        /// Finding a link's two ends counts as this much work.
        const WORK_PER_LINK: usize = 16;

        for declared in &self.query.level.declared_links {
            if declared.is_enabled
                && let Some(link) = self.locate_declared_link(declared)
            {
                self.nav.add_link(link);
            }
            self.pace.spend_and_yield(WORK_PER_LINK).await;
        }
    }

    /// Returns `None` if there is no floor at one of the ends.
    fn locate_declared_link(&self, declared: &DeclaredLink) -> Option<Link> {
        let nav = &self.nav;
        let world = &*self.query.level.collision;
        if !nav.has_floor_at(declared.start, world) || !nav.has_floor_at(declared.end, world) {
            return None;
        }
        let start = &nav.grid[nav.cell_near(declared.start)?];
        let end = &nav.grid[nav.cell_near(declared.end)?];
        if end.is_forbidden() {
            return None;
        }
        Some(Link {
            kind: declared.kind.into(),
            from: start.area,
            to: end.area,
            start: start.origin,
            end: end.origin,
            cost_seconds: declared.seconds,
            connection: Connection::Declared(*declared),
        })
    }
}
