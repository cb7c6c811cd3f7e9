//! Links to the floors of pickups that nothing leads to.
//!
//! Probes from the edges look only in a few directions, and never by a trick. So each floor that is
//! left over is aimed at from all the reachable floor around it: with a plain jump, then a strafe
//! jump, and then a rocket jump.

use fragmind_world::{Aabb, Collision, Vec3, flat};

use super::candidates::{CandidateKind, LinkCandidate};
use super::level_query::LevelQuery;
use super::plan::Plan;
use super::sampling::compass_headings;
use super::tricks;
use crate::graph::{Area, Link, Nav, Trick};
use crate::grid::{CELL_SIZE, Column};
use crate::ids::{AreaId, CellId};
use crate::parallel::flat_map_in_order;
use crate::routing::{Backward, Search};
use crate::traversal::Action;

/// Each kind of jump is tried from this many places, until this many links have been found.
const MAX_ATTEMPTS: usize = 48;
const MAX_LINKS: usize = 2;
/// Two attempts differ by at least this much at one end or the other.
const MIN_SPACING: f32 = 48.0;

/// A jump to try.
#[derive(Clone, Copy)]
struct Attempt {
    take_off: CellId,
    landing: CellId,
    difficulty: f32,
}

/// Returns the places at which a player could stand and touch a pickup, where there are no cells.
pub(super) fn unexplored_pickup_floors(nav: &Nav, query: &LevelQuery<'_>) -> Vec<Vec3> {
    let tracer = query.crouched_tracer(None);
    let floor_at = |pickup: Vec3| {
        let touch_box = query.game.pickups.touch.at(pickup);
        if nav.grid.cells_within(touch_box).next().is_some() {
            return None;
        }
        let resting = pickup - Vec3::Z * query.profile.standing.min.z / 2.0;
        let beside = compass_headings().map(|heading| resting + heading * CELL_SIZE);
        std::iter::once(resting)
            .chain(beside)
            .filter_map(|start| query.fall(&tracer, start).landing())
            .find(|&floor| touch_box.contains(floor))
    };
    let pickups = query.level.pickups.iter();
    pickups
        .filter_map(|pickup| floor_at(pickup.origin))
        .collect()
}

/// Returns links onto floor that is out of reach, and from which a player could get into one of
/// `touch_boxes`. `is_reached` has an entry for each area.
pub(super) fn find_links(
    nav: &Nav,
    query: &LevelQuery<'_>,
    touch_boxes: &[Aabb],
    is_reached: &[bool],
) -> Vec<Link> {
    let mut islands: Vec<Vec<AreaId>> = Vec::new();
    for &touch_box in touch_boxes {
        let island = island_around(nav, touch_box, is_reached);
        if !island.is_empty() && !islands.contains(&island) {
            islands.push(island);
        }
    }
    flat_map_in_order(query.level, &islands, 1, |island| {
        let mut techniques = std::iter::once(None).chain(Trick::ALL.map(Some));
        let links = techniques.find_map(|trick| {
            let links = links_onto(nav, query, island, trick);
            (!links.is_empty()).then_some(links)
        });
        links.unwrap_or_default()
    })
}

/// Returns the areas, sorted, that are out of reach and from which a route leads into a box.
fn island_around(nav: &Nav, touch_box: Aabb, is_reached: &[bool]) -> Vec<AreaId> {
    let mut search = Search::borrow(nav);
    for cell in nav.grid.cells_within(touch_box) {
        if !nav.grid[cell].is_forbidden() {
            search.add_start(nav.grid[cell].area, nav.grid[cell].origin, 0.0);
        }
    }
    search.expand_all(nav, &Backward);
    let mut areas = search.reached_areas.clone();
    areas.retain(|&area| !is_reached[area as usize]);
    areas.sort_unstable();
    areas
}

fn links_onto(
    nav: &Nav,
    query: &LevelQuery<'_>,
    island: &[AreaId],
    trick: Option<Trick>,
) -> Vec<Link> {
    let prove = |attempt: Attempt| {
        plans(nav, query, attempt, trick)
            .into_iter()
            .filter_map(|plan| plan.validate(query, &nav.grid))
            .find(|link| island.binary_search(&link.to).is_ok())
    };
    likeliest_attempts(nav, query, island, trick)
        .into_iter()
        .filter_map(prove)
        .take(MAX_LINKS)
        .collect()
}

fn plans(nav: &Nav, query: &LevelQuery<'_>, attempt: Attempt, trick: Option<Trick>) -> Vec<Plan> {
    let grid = &nav.grid;
    let landing = grid[attempt.landing].origin;
    let Some(trick) = trick else {
        let plans_as = |kind: CandidateKind| {
            LinkCandidate::new(attempt.take_off, landing, 0.0, kind).plans(
                query,
                grid,
                &[],
                attempt.landing,
            )
        };
        return [CandidateKind::OffLedge, CandidateKind::OverWall]
            .into_iter()
            .flat_map(plans_as)
            .collect();
    };
    let land = Action::Land
        .with_target(grid[grid.away_from_edges(attempt.landing)].origin)
        .with_crouch(grid[attempt.landing].needs_crouch());
    tricks::plans(query, grid, trick, attempt.take_off, land)
}

/// Returns jumps that are short enough and have a clear way, easiest first and spread out.
fn likeliest_attempts(
    nav: &Nav,
    query: &LevelQuery<'_>,
    island: &[AreaId],
    trick: Option<Trick>,
) -> Vec<Attempt> {
    /// A trick on top of another is tried only after all others.
    const CHAINED_TRICK_PENALTY: f32 = 10.0;

    let is_footing = |area: &Area| !area.is_harmful() && !area.is_water();
    let mut attempts = Vec::new();
    for from in nav
        .area_ids()
        .filter(|area| island.binary_search(area).is_err())
        .map(|area| nav.area(area))
        .filter(|area| area.is_reachable_somehow() && is_footing(area))
    {
        let penalty = if from.is_reachable {
            0.0
        } else {
            CHAINED_TRICK_PENALTY
        };
        for to in island
            .iter()
            .map(|&id| nav.area(id))
            .filter(|area| !area.is_harmful())
        {
            let found = attempts_between(nav, query, from, to, trick);
            attempts.extend(found.map(|attempt| Attempt {
                difficulty: attempt.difficulty + penalty,
                ..attempt
            }));
        }
    }
    attempts.sort_by(|a, b| a.difficulty.total_cmp(&b.difficulty));

    let origin = |cell: CellId| nav.grid[cell].origin;
    let mut chosen: Vec<Attempt> = Vec::new();
    for attempt in attempts {
        let is_like = |other: &Attempt| {
            origin(other.take_off).distance(origin(attempt.take_off)) < MIN_SPACING
                && origin(other.landing).distance(origin(attempt.landing)) < MIN_SPACING
        };
        if !chosen.iter().any(is_like)
            && has_clear_way(query, origin(attempt.take_off), origin(attempt.landing))
        {
            chosen.push(attempt);
        }
        if chosen.len() == MAX_ATTEMPTS {
            break;
        }
    }
    chosen
}

/// Returns the shortest jump between two areas, and for a rocket jump also some from further back.
fn attempts_between(
    nav: &Nav,
    query: &LevelQuery<'_>,
    from: &Area,
    to: &Area,
    trick: Option<Trick>,
) -> impl Iterator<Item = Attempt> {
    /// A jump is tried at these distances back from the nearest take-off point.
    const SETBACKS: [f32; 3] = [0.0, 64.0, 160.0];

    let landing = to.bounds.nearest(from.bounds.nearest(to.centre));
    let nearest = from.bounds.nearest(landing);
    let is_in_range = tricks::difficulty(query, trick, landing - nearest).is_some();
    let setback_count = if trick == Some(Trick::RocketJump) {
        SETBACKS.len()
    } else {
        1
    };
    let away = flat(from.centre - to.centre).normalize_or(Vec3::X);
    SETBACKS
        .into_iter()
        .take(if is_in_range { setback_count } else { 0 })
        .filter_map(move |setback| {
            let take_off = from.bounds.nearest(nearest + away * setback);
            Some(Attempt {
                difficulty: tricks::difficulty(query, trick, landing - take_off)?,
                take_off: cell_towards(nav, from, take_off)?,
                landing: cell_towards(nav, to, landing)?,
            })
        })
}

/// Returns the cell of an area that is nearest to a point, as seen from above. An area may slope, so
/// the nearest point of its bounds can be in the air.
fn cell_towards(nav: &Nav, area: &Area, point: Vec3) -> Option<CellId> {
    let point = area.bounds.nearest(point);
    let heights = area.bounds.min.z..=area.bounds.max.z;
    nav.grid.locate(point, 0.0).or_else(|| {
        let mut cells = nav.grid.cells_in_column(Column::nearest(point));
        cells.find(|&cell| heights.contains(&nav.grid[cell].origin.z))
    })
}

/// Tests lines of sight that lead up from the take-off and across, or across and down.
fn has_clear_way(query: &LevelQuery<'_>, take_off: Vec3, landing: Vec3) -> bool {
    let scene = query.scene(None);
    let eye = Vec3::Z * query.profile.eye_standing;
    let height = take_off.z.max(landing.z);
    let corners = [
        take_off,
        take_off.with_z(height),
        landing.with_z(height),
        landing,
    ];
    let has_clear_corners = corners
        .windows(2)
        .all(|line| scene.line_of_sight(line[0] + eye, line[1] + eye));
    has_clear_corners || scene.line_of_sight(take_off + eye, landing + eye)
}
