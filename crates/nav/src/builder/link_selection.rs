//! Choosing the candidates that save time over the graph as it stands, and validating those.

use fragmind_world::Vec3;

use super::candidates::{CandidateKind, LinkCandidate};
use super::flight::Flight;
use super::level_query::LevelQuery;
use super::pace::Pace;
use crate::graph::{Link, Nav};
use crate::grid::Grid;
use crate::ids::{AreaId, CellId};
use crate::routing::{Forward, Search};

/// Candidates that start in the same area, within a square this wide, are judged together.
const BLOCK_SIZE: f32 = 128.0;
/// Blocks are judged in this many batches. Those of one batch do not see each other's links.
const BATCH_COUNT: usize = 48;
/// After this many failures a block gives up on one area, and on all.
const MAX_FAILURES_PER_AREA: usize = 2;
const MAX_FAILURES_PER_BLOCK: usize = 24;
/// A link is worth having if the existing route takes this many times as long, plus this much.
const MIN_DETOUR_FACTOR: f32 = 1.25;
const MIN_DETOUR_SECONDS: f32 = 1.0;

/// A candidate whose end has been found on the grid.
#[derive(Clone, Copy)]
struct LocatedCandidate<'a> {
    candidate: &'a LinkCandidate,
    end_cell: CellId,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Block {
    area: AreaId,
    x: i32,
    y: i32,
}

/// Adds the useful candidates as links. `report` is given the fraction of the work that is done.
pub(super) async fn add_links(
    nav: &mut Nav,
    query: &LevelQuery<'_>,
    pace: &Pace,
    flights: &[Flight],
    candidates: Vec<LinkCandidate>,
    report: impl Fn(f32),
) {
    let located = locate_sensible(query, pace, &nav.grid, &candidates).await;
    let blocks = group_into_blocks(&nav.grid, located);
    for batch_index in 0..BATCH_COUNT {
        let batch: Vec<_> = blocks
            .iter()
            .skip(batch_index)
            .step_by(BATCH_COUNT)
            .collect();
        let judge = |index: usize| useful_links(nav, query, pace, flights, batch[index]);
        let links_by_block = pace.map_long(query.level, batch.len(), judge).await;
        for link in links_by_block.into_iter().flatten() {
            nav.add_link_if_new(link);
        }
        report(batch_index as f32 / BATCH_COUNT as f32);
    }
}

/// Returns the candidates of each block, with the best first.
fn group_into_blocks<'a>(
    grid: &Grid,
    mut candidates: Vec<LocatedCandidate<'a>>,
) -> Vec<Vec<LocatedCandidate<'a>>> {
    candidates.sort_by_cached_key(|located| {
        (
            located.block(grid),
            !located.candidate.is_essential,
            located.rank(grid).to_bits(),
        )
    });
    candidates
        .chunk_by(|a, b| a.block(grid) == b.block(grid))
        .map(<[_]>::to_vec)
        .collect()
}

/// Keeps the candidates that end in another area, and that enter harm only near a pickup in it.
async fn locate_sensible<'a>(
    query: &LevelQuery<'_>,
    pace: &Pace,
    grid: &Grid,
    candidates: &'a [LinkCandidate],
) -> Vec<LocatedCandidate<'a>> {
    const MAX_DISTANCE_TO_PICKUP: f32 = 192.0;
    const MIN_CANDIDATES_PER_BATCH: usize = 256;

    let mut pickups_in_harm = Vec::new();
    for pickup in &query.level.pickups {
        let touch_box = query.game.pickups.touch.at(pickup.origin);
        if grid
            .cells_within(touch_box)
            .all(|cell| grid[cell].is_harmful())
        {
            pickups_in_harm.push(pickup.origin);
        }
    }
    let locate = |index: usize| {
        let candidate = &candidates[index];
        let end_cell = grid.locate(candidate.end, 0.0)?;
        let start = &grid[candidate.start];
        let end = &grid[end_cell];
        let enters_harm_needlessly = end.is_harmful()
            && !start.is_harmful()
            && !pickups_in_harm
                .iter()
                .any(|pickup| pickup.distance(end.origin) < MAX_DISTANCE_TO_PICKUP);
        let is_sensible = start.area != end.area && !enters_harm_needlessly && !end.is_forbidden();
        is_sensible.then_some(LocatedCandidate {
            candidate,
            end_cell,
        })
    };
    pace.flat_map(
        query.level,
        candidates.len(),
        MIN_CANDIDATES_PER_BATCH,
        locate,
    )
    .await
}

impl LocatedCandidate<'_> {
    fn block(&self, grid: &Grid) -> Block {
        let start = &grid[self.candidate.start];
        let coordinates = (start.origin / BLOCK_SIZE).floor().as_ivec3();
        Block {
            area: start.area,
            x: coordinates.x,
            y: coordinates.y,
        }
    }

    /// Returns a cost that puts quick candidates first, and of those the ones that keep a bot at
    /// speed and end on open floor.
    fn rank(&self, grid: &Grid) -> f32 {
        const MIN_DROP_HEIGHT: f32 = 32.0;
        /// A drop that covers ground more slowly than this is penalised.
        const GOOD_DROP_SPEED: f32 = 240.0;
        const MAX_SLOW_DROP_PENALTY_SECONDS: f32 = 0.2;
        const EDGE_LANDING_PENALTY_SECONDS: f32 = 0.05;

        let LinkCandidate {
            end,
            estimated_seconds,
            ..
        } = *self.candidate;
        let start = grid[self.candidate.start].origin;
        let is_drop = matches!(self.candidate.kind, CandidateKind::OffLedge)
            && end.z < start.z - MIN_DROP_HEIGHT;
        let slow_drop_penalty = if is_drop {
            let seconds_at_good_speed = (end - start).truncate().length() / GOOD_DROP_SPEED;
            (estimated_seconds - seconds_at_good_speed).clamp(0.0, MAX_SLOW_DROP_PENALTY_SECONDS)
        } else {
            0.0
        };
        let edge_penalty = if grid[self.end_cell].clearance == 0 {
            EDGE_LANDING_PENALTY_SECONDS
        } else {
            0.0
        };
        estimated_seconds + slow_drop_penalty + edge_penalty
    }

    /// Returns the link of the first plan that ends within a straight walk of where it should.
    async fn validate(
        &self,
        nav: &Nav,
        query: &LevelQuery<'_>,
        pace: &Pace,
        flights: &[Flight],
    ) -> Option<Link> {
        let grid = &nav.grid;
        let end = &grid[self.end_cell];
        for plan in self.candidate.plans(query, grid, flights, self.end_cell) {
            pace.spend_and_yield(1).await;
            let Some(link) = plan.validate(query, grid) else {
                continue;
            };
            let is_as_safe_as_expected = !nav.area(link.to).is_harmful() || end.is_harmful();
            if link.from != link.to
                && is_as_safe_as_expected
                && nav.can_walk_straight(link.end, end.origin)
            {
                return Some(link);
            }
        }
        None
    }
}

/// Returns the links of one block. A single search from its first candidate's start tells what can
/// be reached in time already, and each new link is fed back into that search.
async fn useful_links(
    nav: &Nav,
    query: &LevelQuery<'_>,
    pace: &Pace,
    flights: &[Flight],
    block: &[LocatedCandidate<'_>],
) -> Vec<Link> {
    /// The search counts a new link as costing no more than this above its estimate.
    const MAX_COST_OVERRUN_SECONDS: f32 = 0.5;
    const WORK_PER_CANDIDATE: usize = 32;

    let grid = &nav.grid;
    let search_start = &grid[block[0].candidate.start];
    let mut links: Vec<Link> = Vec::new();
    let mut failed_areas: Vec<AreaId> = Vec::new();
    let mut search = Search::borrow(nav);
    search.add_start(search_start.area, search_start.origin, 0.0);
    for located in block {
        pace.spend_and_yield(WORK_PER_CANDIDATE).await;
        let candidate = located.candidate;
        let end_area = grid[located.end_cell].area;
        let seconds_to_start =
            search_start.origin.distance(grid[candidate.start].origin) / query.profile.speed;
        if !candidate.is_essential {
            if has_given_up_on(end_area, &failed_areas)
                || links.iter().any(|link| link.to == end_area)
            {
                continue;
            }
            let detour_seconds =
                candidate.estimated_seconds * MIN_DETOUR_FACTOR + MIN_DETOUR_SECONDS;
            let is_redundant = search_for_route(
                &mut search,
                nav,
                end_area,
                candidate.end,
                seconds_to_start + detour_seconds,
            );
            if is_redundant {
                continue;
            }
        }
        match located.validate(nav, query, pace, flights).await {
            Some(link) => {
                let seconds = link
                    .cost_seconds
                    .min(candidate.estimated_seconds + MAX_COST_OVERRUN_SECONDS);
                search.add_start(link.to, link.end, seconds_to_start + seconds);
                links.push(link);
            }
            None => failed_areas.push(end_area),
        }
    }
    links
}

fn has_given_up_on(area: AreaId, failed_areas: &[AreaId]) -> bool {
    let failures_at_area = failed_areas
        .iter()
        .filter(|&&failed| failed == area)
        .count();
    failed_areas.len() >= MAX_FAILURES_PER_BLOCK || failures_at_area >= MAX_FAILURES_PER_AREA
}

/// Returns whether a point can be reached within `max_seconds`, and searches on only if needed.
fn search_for_route(
    search: &mut Search,
    nav: &Nav,
    area: AreaId,
    point: Vec3,
    max_seconds: f32,
) -> bool {
    let has_route = |search: &Search| {
        search
            .seconds_to_point(nav, area, point)
            .is_some_and(|seconds| seconds < max_seconds)
    };
    if !has_route(search) {
        search.expand_within(nav, &Forward, max_seconds);
    }
    has_route(search)
}
