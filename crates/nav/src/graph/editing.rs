//! Adding and removing areas and links. Those that stay keep their ids.

use super::{Area, Connection, Link, Nav};
use crate::grid::CellFlags;
use crate::ids::{AreaId, LinkId};

impl Nav {
    /// Returns the id that the next area will get.
    pub(crate) fn next_area_id(&self) -> AreaId {
        let unused = self.areas.len() as AreaId;
        self.free_area_ids.last().copied().unwrap_or(unused)
    }

    pub(crate) fn add_area(&mut self, area: Area) {
        match self.free_area_ids.pop() {
            Some(id) => self.areas[id as usize] = area,
            None => self.areas.push(area),
        }
    }

    /// Removes an area that has no cells and no links left.
    pub(crate) fn remove_area(&mut self, id: AreaId) {
        let area = &mut self.areas[id as usize];
        area.is_removed = true;
        area.is_reachable = false;
        area.trick_needed = None;
        area.flags |= CellFlags::HARMFUL;
        self.free_area_ids.push(id);
    }

    pub(crate) fn add_link(&mut self, link: Link) -> LinkId {
        let id = self.free_link_ids.pop().unwrap_or_else(|| {
            self.links.push(Link {
                connection: Connection::Removed,
                ..link
            });
            self.links.len() as LinkId - 1
        });
        self.attach_link(id, link);
        id
    }

    /// Adds a link, unless the graph has one of its kind between the same two points.
    pub(crate) fn add_link_if_new(&mut self, link: Link) {
        let is_known = self.area(link.from).exits.iter().any(|&id| {
            let known = self.link(id);
            known.kind == link.kind && known.start == link.start && known.end == link.end
        });
        if !is_known {
            self.add_link(link);
        }
    }

    /// Takes a link out of the graph, and keeps its id for [`Self::attach_link`] or
    /// [`Self::free_link_id`].
    pub(crate) fn detach_link(&mut self, id: LinkId) -> Link {
        let slot = &mut self.links[id as usize];
        let link = Link {
            connection: std::mem::replace(&mut slot.connection, Connection::Removed),
            ..*slot
        };
        self.areas[link.from as usize]
            .exits
            .retain(|&exit| exit != id);
        self.areas[link.to as usize]
            .entrances
            .retain(|&entrance| entrance != id);
        link
    }

    pub(crate) fn attach_link(&mut self, id: LinkId, link: Link) {
        self.areas[link.from as usize].exits.push(id);
        self.areas[link.to as usize].entrances.push(id);
        self.links[id as usize] = link;
    }

    pub(crate) fn free_link_id(&mut self, id: LinkId) {
        self.free_link_ids.push(id);
    }

    pub(crate) fn remove_link(&mut self, id: LinkId) {
        self.detach_link(id);
        self.free_link_id(id);
    }
}
