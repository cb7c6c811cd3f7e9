//! How a pickup is touched: by standing at it or by passing through it, or else why it cannot be.

use fragmind_world::{Aabb, Collision, Contents, Vec3, flat};

use super::flight::Flight;
use super::level_query::{Boundary, LevelQuery};
use super::plan::Plan;
use super::reach_in_air;
use super::sampling::distant_targets;
use crate::graph::{Link, LinkKind, Nav, UnreachableReason};
use crate::grid::{Cell, CellFlags};
use crate::ids::{AreaId, CellId};
use crate::routing::{Backward, Search};
use crate::traversal::{Action, TraversalStep};

/// Returns the best reachable cell to stand in, of those within a pickup's touch box.
pub(super) fn standing_cell(nav: &Nav, touch_box: Aabb) -> Option<CellId> {
    /// A place to stand must be this far inside the box.
    const MARGIN: f32 = 2.0;

    let penalty = |cell: CellId| standing_penalty(&nav.grid[cell], touch_box.centre());
    nav.grid
        .cells_within(touch_box.grown(Vec3::new(-MARGIN, -MARGIN, 0.0)))
        .filter(|&cell| nav.area_of_cell(cell).is_reachable)
        .min_by(|&a, &b| penalty(a).total_cmp(&penalty(b)))
}

/// Rates a cell by its distance from the middle of the box, plus a distance for each drawback.
fn standing_penalty(cell: &Cell, box_centre: Vec3) -> f32 {
    /// A player on the pickup's own floor is about this far above the middle of the box.
    const USUAL_HEIGHT: f32 = 9.0;
    const HARM_PENALTY: f32 = 1000.0;
    const LEDGE_PENALTY: f32 = 50.0;
    const CRAMPED_PENALTY: f32 = 50.0;

    let is_cramped = cell
        .flags
        .intersects(CellFlags::DOORWAY | CellFlags::CROUCH | CellFlags::OFF_CENTRE);
    let drawbacks = f32::from(cell.is_harmful()) * HARM_PENALTY
        + f32::from(cell.is_beside_hazard()) * LEDGE_PENALTY
        + f32::from(is_cramped) * CRAMPED_PENALTY;
    let offset = cell.origin - box_centre;
    flat(offset).length() + (offset.z - USUAL_HEIGHT).abs() + drawbacks
}

/// Returns a link that passes through a pickup's touch box and ends safely.
pub(super) fn passing_link(
    nav: &Nav,
    query: &LevelQuery<'_>,
    flights: &[Flight],
    touch_box: Aabb,
) -> Option<Link> {
    /// The body has to get this far into the box before it turns to its landing.
    const MARGIN: f32 = 12.0;
    /// The cheapest of this many links is taken.
    const MAX_LINKS: usize = 3;

    let is_reachable = |cell: CellId| nav.area_of_cell(cell).is_reachable;
    let pass = Action::PassThrough {
        tolerance: 0.5 * touch_box.size().min_element() - MARGIN,
    };
    reach_in_air::plans(query, &nav.grid, is_reachable, flights, touch_box, pass)
        .into_iter()
        .filter(|plan| is_reachable(plan.start))
        .filter_map(|plan| add_landing(nav, query, &plan, touch_box))
        .take(MAX_LINKS)
        .min_by(|a, b| a.cost_seconds.total_cmp(&b.cost_seconds))
}

/// Finishes a plan that ends at a pickup with a safe landing, on reachable floor if possible.
fn add_landing(nav: &Nav, query: &LevelQuery<'_>, plan: &Plan, touch_box: Aabb) -> Option<Link> {
    const MAX_KNOWN_LANDINGS: usize = 4;

    let grid = &nav.grid;
    let mut has_touched = false;
    let at_pickup = plan
        .run_observed(query, grid, |body| {
            has_touched |= touch_box.contains(body.origin)
        })?
        .body;
    if !has_touched {
        return None;
    }
    let validate_with = |last_step: TraversalStep| {
        let link = plan
            .then(last_step)
            .with_pickup(touch_box)
            .validate(query, grid)?;
        if nav.area(link.to).is_harmful() {
            None
        } else {
            Some(link)
        }
    };
    let start = grid[plan.start].origin;
    if plan.kind == LinkKind::Swim {
        return validate_with(Action::Swim.with_target(start));
    }

    let exits = nav
        .area_of_cell(plan.start)
        .exits
        .iter()
        .map(|&id| nav.link(id));
    let known_landings = exits
        .filter(|link| link.kind == plan.kind)
        .map(|link| link.end)
        .take(MAX_KNOWN_LANDINGS);
    let targets = known_landings
        .chain([start])
        .chain(distant_targets(at_pickup.origin));
    let unsteered = Action::Land.with_target(start).without_steering();
    let landings =
        std::iter::once(unsteered).chain(targets.map(|target| Action::Land.with_target(target)));
    landings
        .filter_map(validate_with)
        .min_by_key(|link| !nav.area(link.to).is_reachable)
}

/// Works out why a pickup with no access has none.
pub(super) fn diagnose(nav: &Nav, query: &LevelQuery<'_>, touch_box: Aabb) -> UnreachableReason {
    let origin = touch_box.min - query.game.pickups.touch.min;
    let scene = query.scene(None);
    if scene.overlaps(
        origin,
        &Aabb::POINT,
        Contents::SOLID | Contents::PLAYER_CLIP,
    ) {
        return UnreachableReason::InsideSolid;
    }
    let is_in_harmful_liquid = !scene.contents(origin, Contents::HARMFUL).is_empty();
    if is_in_harmful_liquid || query.hazard_trigger_on(origin, origin) == Some(Boundary::Ledge) {
        return UnreachableReason::InHazard;
    }
    match nav.grid.cells_within(touch_box).next() {
        Some(cell) if is_entered_by_locked_door(nav, nav.grid[cell].area, origin) => {
            UnreachableReason::BehindLockedDoor
        }
        Some(_) => UnreachableReason::CutOff,
        None if has_reachable_floor_below(nav, touch_box) => UnreachableReason::TooHigh,
        None => UnreachableReason::NoFloorNear,
    }
}

/// Returns whether a locked door leads to somewhere from which a point can be reached.
fn is_entered_by_locked_door(nav: &Nav, area: AreaId, point: Vec3) -> bool {
    Search::with_shared(nav, |search| {
        search.add_start(area, point, 0.0);
        search.expand_all(nav, &Backward);
        nav.links
            .iter()
            .any(|link| link.is_locked() && search.has_reached(link.to))
    })
}

fn has_reachable_floor_below(nav: &Nav, touch_box: Aabb) -> bool {
    const SEARCH_RADIUS: f32 = 256.0;
    const SEARCH_DEPTH: f32 = 1024.0;

    let region = Aabb::new(
        touch_box.min - Vec3::new(SEARCH_RADIUS, SEARCH_RADIUS, SEARCH_DEPTH),
        touch_box.max.with_z(touch_box.min.z) + Vec3::new(SEARCH_RADIUS, SEARCH_RADIUS, 0.0),
    );
    nav.grid
        .cells_within(region)
        .any(|cell| nav.area_of_cell(cell).is_reachable)
}
