//! Changing built navigation for barriers and for other pickups, without exploring again.

use fragmind_game::Game;
use fragmind_world::{Aabb, Level, Vec3};

use super::level_query::LevelQuery;
use super::{areas, destinations, portals};
use crate::graph::{Access, Link, LinkKind, Nav};
use crate::grid::{CELL_SIZE, CellFlags, Direction};
use crate::ids::{AreaId, CellId, LinkId, NO_AREA};

/// A barrier blocks a little more to the sides, and does not block the floor on top of it.
const BARRIER_MARGIN: Vec3 = Vec3::new(1.0, 1.0, -0.5);

/// No route leads through an area with these flags.
const UNUSED_AREA: CellFlags = CellFlags::HARMFUL;
/// These flags make a cell an area of its own, and a costly one.
const BLOCKED_CELL: CellFlags = CellFlags::OFF_CENTRE.union(CellFlags::AVOID);

impl Nav {
    /// Works out the travel times to the pickups of `level`. `is_unchanged` tells which of them
    /// this navigation already knows. Areas and links keep their ids.
    pub fn update_pickups(&mut self, level: &Level, game: &Game, is_unchanged: &[bool]) {
        // Some links through a pickup are found only during a whole build, so they are kept.
        let known: Vec<Option<Access>> = self
            .pickups
            .iter()
            .map(|pickup| pickup.access.ok())
            .collect();
        let known_access = |pickup: usize| {
            if is_unchanged.get(pickup) == Some(&true) {
                known[pickup]
            } else {
                None
            }
        };
        destinations::build(self, &LevelQuery::new(level, game), &[], known_access);
    }

    /// Returns a copy of this navigation, which was built for `built_for`, with `barriers` in the
    /// way and with the pickups and objectives of `level`. The two levels must have the same
    /// geometry. The copy has at least `min_area_count` areas, so that an area's id that a bot has
    /// from an earlier copy can still be looked up.
    pub fn revised(
        &self,
        built_for: &Level,
        level: &Level,
        game: &Game,
        barriers: &[Aabb],
        min_area_count: usize,
    ) -> Self {
        let mut nav = self.clone();
        let query = LevelQuery::new(level, game);
        if !barriers.is_empty() {
            // Building the table again would take longer than a tick.
            nav.route_table.clear();
        }
        let blocked_regions: Vec<Aabb> = barriers
            .iter()
            .map(|&barrier| query.touching_origins(barrier).grown(BARRIER_MARGIN))
            .collect();

        let is_dissolved = nav.disconnect_blocked_cells(&blocked_regions);
        nav.dissolve_areas(&is_dissolved);
        let first_new_area = nav.areas.len() as AreaId;
        areas::merge_cells(&mut nav, &game.movement);
        let new_link_ids = nav.remove_blocked_links(&is_dissolved, &blocked_regions);
        portals::add_links(&mut nav, &query, first_new_area);
        nav.pad_areas(min_area_count);

        // Some links through a pickup are found only during a whole build, so they are kept.
        let known_access = |pickup: usize| {
            let has_moved =
                built_for.pickups.get(pickup)?.origin != level.pickups.get(pickup)?.origin;
            if has_moved {
                return None;
            }
            let Ok(Access::Passing(link)) = self.pickups[pickup].access else {
                return None;
            };
            new_link_ids[link as usize].map(Access::Passing)
        };
        destinations::build(&mut nav, &query, &[], known_access);
        nav
    }

    /// Adds areas that have no cells and no links, until there are `count`.
    fn pad_areas(&mut self, count: usize) {
        let Some(mut unused) = self.areas.first().cloned() else {
            return;
        };
        unused.flags |= UNUSED_AREA;
        unused.exits.clear();
        unused.entrances.clear();
        self.areas.resize(self.areas.len().max(count), unused);
    }

    /// Removes the connections into blocked cells, so that a player who is in one can still leave.
    /// Returns for each area whether any of its cells has changed.
    fn disconnect_blocked_cells(&mut self, blocked_regions: &[Aabb]) -> Vec<bool> {
        /// Every cell that can lead into another lies within this extent of it.
        const NEIGHBOURHOOD: Vec3 = Vec3::new(2.0 * CELL_SIZE, 2.0 * CELL_SIZE, 4.0 * CELL_SIZE);

        let grid = &mut self.grid;
        let mut has_changed = vec![false; self.areas.len()];
        let blocked_cells: Vec<CellId> = blocked_regions
            .iter()
            .flat_map(|&region| grid.cells_within(region))
            .collect();
        for blocked in blocked_cells {
            let nearby: Vec<CellId> = grid
                .cells_within(Aabb::POINT.at(grid[blocked].origin).grown(NEIGHBOURHOOD))
                .collect();
            for cell in nearby {
                for direction in Direction::ALL {
                    if grid[cell].neighbour(direction) == Some(blocked) {
                        grid.disconnect(cell, direction);
                        has_changed[grid[cell].area as usize] = true;
                    }
                }
            }
            grid[blocked].flags |= BLOCKED_CELL;
            has_changed[grid[blocked].area as usize] = true;
        }
        has_changed
    }

    /// Frees the cells of some areas for merging again. The areas themselves stay, marked as
    /// harmful, so that the others keep their ids.
    fn dissolve_areas(&mut self, is_dissolved: &[bool]) {
        for cell in &mut self.grid.cells {
            if is_dissolved[cell.area as usize] {
                cell.area = NO_AREA;
            }
        }
        for (area, &is_dissolved) in self.areas.iter_mut().zip(is_dissolved) {
            if is_dissolved {
                area.flags |= UNUSED_AREA;
            }
        }
    }

    /// Drops the portals of dissolved areas and the traversals that are blocked. Returns each
    /// link's new id, indexed by its old one.
    fn remove_blocked_links(
        &mut self,
        is_dissolved: &[bool],
        blocked_regions: &[Aabb],
    ) -> Vec<Option<LinkId>> {
        for area in &mut self.areas {
            area.exits.clear();
            area.entrances.clear();
        }
        let old_links = std::mem::take(&mut self.links);
        let mut new_ids = Vec::with_capacity(old_links.len());
        for link in old_links {
            let new_id = self
                .surviving_link(link, is_dissolved, blocked_regions)
                .map(|link| self.add_link(link));
            new_ids.push(new_id);
        }
        new_ids
    }

    /// Returns the link, attached to the areas that now hold its ends, unless it is to be dropped.
    fn surviving_link(
        &self,
        link: Link,
        is_dissolved: &[bool],
        blocked_regions: &[Aabb],
    ) -> Option<Link> {
        let is_dropped = if link.traversal().is_some() {
            blocked_regions
                .iter()
                .any(|region| passes_through(&link, region))
        } else {
            is_dissolved[link.from as usize] || is_dissolved[link.to as usize]
        };
        if is_dropped {
            return None;
        }
        let current_area = |old_area: AreaId, position: Vec3| {
            if is_dissolved[old_area as usize] {
                self.area_near(position)
            } else {
                Some(old_area)
            }
        };
        let from = current_area(link.from, link.start)?;
        let to = current_area(link.to, link.end)?;
        Some(Link { from, to, ..link })
    }
}

/// Tests both ends of a traversal, and for a direct one also the path up, across and down.
fn passes_through(link: &Link, region: &Aabb) -> bool {
    if region.contains(link.start) || region.contains(link.end) {
        return true;
    }
    let is_direct = matches!(
        link.kind,
        LinkKind::Jump | LinkKind::Drop | LinkKind::Step | LinkKind::Ladder | LinkKind::WaterJump
    );
    let top = link.start.z.max(link.end.z);
    let corners = [
        link.start,
        link.start.with_z(top),
        link.end.with_z(top),
        link.end,
    ];
    is_direct
        && corners
            .windows(2)
            .any(|segment| region.entry(segment[0], segment[1]).is_some())
}
