//! Which areas can be reached, and how long it takes to get to each pickup and flag stand.

use fragmind_world::{Aabb, Spawn, Vec3};

use super::flight::Flight;
use super::level_query::LevelQuery;
use super::pickup_access;
use crate::graph::{
    Access, Centiseconds, Destination, Link, Nav, SparseTimeField, UnreachableReason,
};
use crate::ids::{AreaId, CellId, NO_AREA};
use crate::parallel::map_in_order;
use crate::routing::{Backward, Forward, Search};

/// Time fields for every pickup grow with the square of a level's size. Beyond this many entries
/// only the landmarks get a full field, and the other pickups a sparse one of limited range.
const MAX_FIELD_ENTRIES: usize = 2_000_000;
const MAX_LANDMARKS: usize = 48;
const SPARSE_FIELD_SECONDS: f32 = 6.0;

/// The result of looking for access to one pickup or flag stand.
enum AccessSearch {
    Found(Access),
    /// It is passed on this link, which the graph does not have yet.
    NeedsLink(Link),
    NotFound,
}

/// Fills in the destinations. `known_access` returns the access to a pickup where that need not be
/// looked for.
pub(super) fn build(
    nav: &mut Nav,
    query: &LevelQuery<'_>,
    flights: &[Flight],
    known_access: impl Fn(usize) -> Option<Access> + Sync,
) {
    mark_reachable_areas(nav, query);
    let accesses = find_accesses(nav, query, flights, known_access);
    // The links that pass through pickups may lead somewhere new.
    mark_reachable_areas(nav, query);

    let pickup_count = query.level.pickups.len();
    let is_huge = pickup_count * nav.areas.len() > MAX_FIELD_ENTRIES;
    let landmark_interval = if is_huge {
        pickup_count.div_ceil(MAX_LANDMARKS)
    } else {
        1
    };
    nav.pickups = map_in_order(query.level, 0..accesses.len(), 1, |index| {
        let is_flag_stand = index >= pickup_count;
        make_destination(
            nav,
            accesses[index],
            is_flag_stand || index.is_multiple_of(landmark_interval),
        )
    });
    nav.flag_stands = nav.pickups.split_off(pickup_count);
    nav.index_landmarks();

    for (id, area) in (0..).zip(&mut nav.areas) {
        let reachable = nav
            .landmarks
            .iter()
            .filter(|&&pickup| nav.pickups[pickup].seconds_from(id).is_some());
        area.reachable_landmarks = reachable.count() as u32;
    }
}

/// Finds the area of each spawn point, and marks the areas that a route leads to from one.
fn mark_reachable_areas(nav: &mut Nav, query: &LevelQuery<'_>) {
    let landing_cell = |spawn: &Spawn| nav.grid.locate(query.spawn_landing(spawn.origin)?, 0.0);
    let spawn_cells: Vec<Option<CellId>> = query.level.spawns.iter().map(landing_cell).collect();
    nav.spawn_areas = spawn_cells
        .iter()
        .map(|cell| cell.map(|cell| nav.grid[cell].area))
        .collect();
    let reached: Vec<bool> = Search::with_shared(nav, |search| {
        for cell in spawn_cells.into_iter().flatten() {
            search.add_start(nav.grid[cell].area, nav.grid[cell].origin, 0.0);
        }
        search.expand_all(nav, &Forward);
        nav.area_ids()
            .map(|area| search.has_reached(area))
            .collect()
    });
    for (area, is_reached) in nav.areas.iter_mut().zip(reached) {
        area.is_reachable = is_reached;
    }
}

/// Returns the access to each pickup and then each flag stand, and adds the links that they need.
fn find_accesses(
    nav: &mut Nav,
    query: &LevelQuery<'_>,
    flights: &[Flight],
    known_access: impl Fn(usize) -> Option<Access> + Sync,
) -> Vec<Result<Access, UnreachableReason>> {
    let pickups = query.level.pickups.iter().map(|pickup| pickup.origin);
    let flag_stands = query
        .level
        .flag_stands
        .iter()
        .map(|flag_stand| flag_stand.origin);
    let touch_boxes: Vec<Aabb> = pickups
        .chain(flag_stands)
        .map(|origin| query.game.pickups.touch.at(origin))
        .collect();
    let searches = map_in_order(query.level, 0..touch_boxes.len(), 1, |index| {
        if let Some(access) = known_access(index) {
            AccessSearch::Found(access)
        } else if let Some(cell) = pickup_access::standing_cell(nav, touch_boxes[index]) {
            AccessSearch::Found(Access::Standing(cell))
        } else if let Some(link) =
            pickup_access::passing_link(nav, query, flights, touch_boxes[index])
        {
            AccessSearch::NeedsLink(link)
        } else {
            AccessSearch::NotFound
        }
    });

    let mut accesses = Vec::new();
    for (search, touch_box) in searches.into_iter().zip(touch_boxes) {
        let access = match search {
            AccessSearch::Found(access) => Ok(access),
            AccessSearch::NeedsLink(link) => Ok(Access::Passing(nav.add_link(link))),
            AccessSearch::NotFound => Err(pickup_access::diagnose(nav, query, touch_box)),
        };
        accesses.push(access);
    }
    accesses
}

fn make_destination(
    nav: &Nav,
    access: Result<Access, UnreachableReason>,
    has_full_field: bool,
) -> Destination {
    let mut destination = Destination {
        access,
        position: Vec3::ZERO,
        area_after: NO_AREA,
        time_field: Vec::new(),
        sparse_time_field: SparseTimeField::default(),
    };
    let Ok(access) = access else {
        return destination;
    };
    let approach = nav.approach(access);
    destination.position = approach.position;
    destination.area_after = approach.area_after;
    let last_link_seconds = match access {
        Access::Passing(link) => nav.link(link).cost_seconds,
        Access::Standing(_) => 0.0,
    };
    Search::with_shared(nav, |search| {
        search.add_start(approach.area, approach.position, last_link_seconds);
        search.expand_within(
            nav,
            &Backward,
            if has_full_field {
                f32::INFINITY
            } else {
                SPARSE_FIELD_SECONDS
            },
        );
        let time_from = |area: AreaId| {
            let seconds = search.seconds_to_point(nav, area, nav.area(area).centre);
            seconds.map_or(Centiseconds::NO_ROUTE, Centiseconds::from_seconds)
        };
        if has_full_field {
            destination.time_field = nav.area_ids().map(time_from).collect();
        } else {
            destination.sparse_time_field = SparseTimeField::new(&search.reached_areas, time_from);
        }
    });
    destination
}
