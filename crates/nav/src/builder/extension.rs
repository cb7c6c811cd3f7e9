//! Extending a graph by all that can be reached from a frontier.

use fragmind_world::{Aabb, Vec3};

use super::candidates::{self, LinkCandidate};
use super::flight::Flight;
use super::flood_fill::FloodFill;
use super::level_query::LevelQuery;
use super::pace::Pace;
use super::plan::Plan;
use super::{BuildProgress, TooMuchFloor, areas, link_selection, locked_doors, portals};
use crate::graph::{Link, Nav};
use crate::ids::{AreaId, CellId, LinkId, NO_AREA};

/// The fraction of a build that each stage stands for, or that is done when it starts.
const EXPLORING_FRACTION: f32 = 0.5;
const LINKING_START_FRACTION: f32 = 0.55;
const LINKING_FRACTION: f32 = 0.35;
/// Nothing tells how much floor is left to find, so the progress of exploring only approaches its
/// limit. It is halfway there at this many cells.
const TYPICAL_CELL_COUNT: f32 = 40_000.0;

/// A graph that is being built, and what it is built from.
pub(super) struct Builder<'a> {
    pub nav: Nav,
    pub query: &'a LevelQuery<'a>,
    pub pace: &'a Pace,
    pub flights: Vec<Flight>,
    /// These cells are new, or their area has been dissolved.
    cells_without_area: Vec<CellId>,
    /// These traversals wait for the areas at their ends to be made again.
    detached_links: Vec<DetachedLink>,
    report: &'a (dyn Fn(BuildProgress) + Sync),
}

struct DetachedLink {
    id: LinkId,
    link: Link,
}

/// Where exploring starts.
#[derive(Default)]
pub(super) struct Frontier {
    /// Beside these cells the floor may go on, or a jump may now lead somewhere.
    pub cells: Vec<CellId>,
    /// A player can stand or float at these places.
    pub seeds: Vec<Vec3>,
    /// Traversals that pass near these boxes are proven again.
    pub changed_regions: Vec<Aabb>,
}

impl Frontier {
    pub fn from_seeds(seeds: Vec<Vec3>) -> Self {
        Self {
            seeds,
            ..Self::default()
        }
    }
}

impl<'a> Builder<'a> {
    pub fn new(
        mut nav: Nav,
        query: &'a LevelQuery<'a>,
        pace: &'a Pace,
        report: &'a (dyn Fn(BuildProgress) + Sync),
    ) -> Self {
        nav.grid.cover(query.level.collision.bounds());
        Self {
            nav,
            query,
            pace,
            flights: Vec::new(),
            cells_without_area: Vec::new(),
            detached_links: Vec::new(),
            report,
        }
    }

    pub fn report(&self, stage: &'static str, fraction: f32) {
        (self.report)(BuildProgress { stage, fraction });
    }

    /// Keeps a later extension from reporting its stages as if the build began again.
    pub fn stop_reporting(&mut self) {
        self.report = &|_| {};
    }

    /// Returns the floor at the spawn points, the level's seeds and the ends of the host's links,
    /// where that is unexplored.
    pub fn level_seeds(&self) -> Vec<Vec3> {
        let level = self.query.level;
        let spawns = level.spawns.iter().map(|spawn| spawn.origin);
        let link_ends = level
            .declared_links
            .iter()
            .flat_map(|link| [link.start, link.end]);
        spawns
            .chain(level.floor_seeds.iter().copied())
            .chain(link_ends)
            .filter(|&origin| !self.has_cell_just_under(origin))
            .filter_map(|origin| self.query.spawn_landing(origin))
            .collect()
    }

    fn has_cell_just_under(&self, origin: Vec3) -> bool {
        self.nav.grid.locate(origin, 0.0).is_some()
    }

    /// Adds all the floor that can be reached from the frontier, with its areas and links.
    pub async fn extend(&mut self, frontier: Frontier) -> Result<(), TooMuchFloor> {
        let query = self.query;
        let pace = self.pace;
        self.remove_declared_links().await;
        let candidates = self.explore(frontier.cells, frontier.seeds).await?;

        self.report("merging areas", EXPLORING_FRACTION);
        let cells = std::mem::take(&mut self.cells_without_area);
        let new_areas = areas::merge_cells(&mut self.nav, query, pace, &cells).await;
        let portals = portals::add_links(&mut self.nav, query, pace, &cells, &new_areas).await;
        drop(cells);
        self.detach_traversals_near(&frontier.changed_regions).await;
        self.reattach_traversals(&frontier.changed_regions).await;

        let report = self.report;
        let report_linking = |fraction: f32| {
            report(BuildProgress {
                stage: "proving links",
                fraction: LINKING_START_FRACTION + LINKING_FRACTION * fraction,
            });
        };
        let flights = &self.flights;
        link_selection::add_links(
            &mut self.nav,
            query,
            pace,
            flights,
            candidates,
            report_linking,
        )
        .await;
        locked_doors::add_links(&mut self.nav, query, pace, &portals).await;
        self.add_declared_links().await;
        Ok(())
    }

    /// Floods from the frontier, and then from the ends of new candidates, until nothing new is
    /// found. Returns the candidates.
    async fn explore(
        &mut self,
        mut known_cells: Vec<CellId>,
        mut seeds: Vec<Vec3>,
    ) -> Result<Vec<LinkCandidate>, TooMuchFloor> {
        let report = self.report;
        let report_exploring = |cell_count: usize| {
            let cell_count = cell_count as f32;
            report(BuildProgress {
                stage: "exploring",
                fraction: EXPLORING_FRACTION * cell_count / (cell_count + TYPICAL_CELL_COUNT),
            });
        };
        let mut flood =
            FloodFill::new(&mut self.nav.grid, self.query, self.pace, &report_exploring);
        let mut candidates = Vec::new();
        flood.spread_from_cells(known_cells.clone()).await;
        let mut first_new_cell = 0;
        loop {
            for seed in seeds {
                flood.spread_from_seed(seed).await;
            }
            if flood.is_full() {
                return Err(TooMuchFloor);
            }
            let mut new_cells = flood.new_cells[first_new_cell..].to_vec();
            first_new_cell = flood.new_cells.len();
            if new_cells.is_empty() && known_cells.is_empty() {
                break;
            }
            new_cells.sort_unstable();
            let known_cells = std::mem::take(&mut known_cells);
            flood.mark_hazard_edges(&known_cells).await;
            flood.mark_hazard_edges(&new_cells).await;

            let mut found = candidates::find_past_edges(&flood, &known_cells).await;
            found.extend(candidates::find_all(&flood, &new_cells, &mut self.flights).await);
            seeds = found.iter().map(|candidate| candidate.end).collect();
            candidates.extend(found);
        }

        let (new_cells, changed_cells) = flood.finish().await;
        self.cells_without_area.extend(new_cells);
        for cell in changed_cells {
            self.dissolve_area(self.nav.grid[cell].area).await;
        }
        Ok(candidates)
    }

    /// Removes an area and its portals, and frees its cells for merging again.
    pub async fn dissolve_area(&mut self, id: AreaId) {
        if id == NO_AREA || self.nav.area(id).is_removed {
            return;
        }
        let area = self.nav.area(id);
        let links = [&area.exits[..], &area.entrances[..]].concat();
        let grid = &self.nav.grid;
        let cells: Vec<CellId> = grid
            .cells_within(area.bounds)
            .filter(|&cell| grid[cell].area == id)
            .collect();
        for link in links {
            self.take_out_link(link);
        }
        for &cell in &cells {
            self.nav.grid[cell].area = NO_AREA;
        }
        self.nav.remove_area(id);
        self.cells_without_area.extend(&cells);
        self.pace.spend_and_yield(2 * cells.len()).await;
    }

    /// Removes a link, or if it is a traversal, keeps it to be attached again.
    fn take_out_link(&mut self, id: LinkId) {
        let link = self.nav.link(id);
        if link.traversal().is_some() {
            let link = self.nav.detach_link(id);
            self.detached_links.push(DetachedLink { id, link });
        } else if !link.is_removed() {
            self.nav.remove_link(id);
        }
    }

    async fn detach_traversals_near(&mut self, regions: &[Aabb]) {
        if regions.is_empty() {
            return;
        }
        for id in 0..self.nav.links.len() as LinkId {
            let link = self.nav.link(id);
            if link.traversal().is_some() && passes_near(link, regions) {
                self.take_out_link(id);
            }
            self.pace.spend_and_yield(1).await;
        }
    }

    async fn reattach_traversals(&mut self, changed_regions: &[Aabb]) {
        for DetachedLink { id, link } in std::mem::take(&mut self.detached_links) {
            match self.renewed_traversal(link, changed_regions) {
                Some(link) => self.nav.attach_link(id, link),
                None => self.nav.free_link_id(id),
            }
            self.pace.spend_and_yield(1).await;
        }
    }

    /// Returns a traversal between the areas that now hold its ends, unless it no longer works.
    fn renewed_traversal(&self, link: Link, changed_regions: &[Aabb]) -> Option<Link> {
        let grid = &self.nav.grid;
        let start = grid.locate(link.start, 0.0)?;
        // One that waits for a mover works only at some moments, and a bot predicts it anyway.
        let waits = link.traversal()?.max_wait_seconds > 0.0;
        if !waits && passes_near(&link, changed_regions) {
            return Plan::of_link(&link, start)?.validate(self.query, grid);
        }
        let end = grid.locate(link.end, 0.0)?;
        Some(Link {
            from: grid[start].area,
            to: grid[end].area,
            ..link
        })
    }

    /// Forgets the cells that are waiting for an area and are not to be kept.
    pub fn retain_cells_without_area(&mut self, should_keep: impl Fn(&Nav, CellId) -> bool) {
        let nav = &self.nav;
        self.cells_without_area
            .retain(|&cell| should_keep(nav, cell));
    }
}

fn passes_near(link: &Link, regions: &[Aabb]) -> bool {
    /// A jump or a flight stays within this distance of the box around its ends.
    const MAX_BULGE: Vec3 = Vec3::new(48.0, 48.0, 512.0);

    let path = Aabb::around([link.start, link.end]).grown(MAX_BULGE);
    regions.iter().any(|region| region.overlaps(&path))
}
