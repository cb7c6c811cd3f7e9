//! How a pickup is touched: by standing at it or by passing through it, or else why it cannot be.

use fragmind_world::{Aabb, Collision, Contents, Vec3, VolumeRule, flat};

use super::extension::Builder;
use super::flight::Flight;
use super::level_query::{Boundary, LevelQuery};
use super::plan::Plan;
use super::sampling::distant_targets;
use super::{reach_in_air, tricks};
use crate::graph::{Link, LinkKind, Nav, Trick, UnreachableReason};
use crate::grid::{Cell, CellFlags};
use crate::ids::{AreaId, CellId};
use crate::routing::{Backward, Search};
use crate::traversal::{Action, TraversalStep};

/// Returns the best reachable cell to stand in, of those within a pickup's touch box.
pub(super) fn standing_cell(nav: &Nav, touch_box: Aabb, allows_tricks: bool) -> Option<CellId> {
    /// A place to stand must be this far inside the box.
    const MARGIN: f32 = 2.0;

    let penalty = |cell: CellId| standing_penalty(&nav.grid[cell], touch_box);
    nav.grid
        .cells_within(touch_box.grown(Vec3::new(-MARGIN, -MARGIN, 0.0)))
        .filter(|&cell| is_usable(nav, cell, allows_tricks))
        .min_by(|&a, &b| penalty(a).total_cmp(&penalty(b)))
}

fn is_usable(nav: &Nav, cell: CellId, allows_tricks: bool) -> bool {
    let area = nav.area_of_cell(cell);
    let is_reachable = area.is_reachable || (allows_tricks && area.trick_needed.is_some());
    is_reachable && !area.is_forbidden()
}

/// Returns whether the pickup itself is in a volume that bots must keep out of.
pub(super) fn is_forbidden(query: &LevelQuery<'_>, touch_box: Aabb) -> bool {
    let origin = touch_box.min - query.game.pickups.touch.min;
    query.level.nav_volumes.iter().any(|volume| {
        volume.rule == VolumeRule::Forbidden
            && volume.shape.overlaps(origin, &Aabb::POINT, Contents::all())
    })
}

/// Rates a cell by its distance from the middle of the box, plus a distance for each drawback.
fn standing_penalty(cell: &Cell, touch_box: Aabb) -> f32 {
    /// A player on the pickup's own floor is about this far above the middle of the box.
    const USUAL_HEIGHT: f32 = 9.0;
    const HARM_PENALTY: f32 = 1000.0;
    const LEDGE_PENALTY: f32 = 50.0;
    const CRAMPED_PENALTY: f32 = 50.0;
    /// The box is that of a standing player. One who crouches may reach this much less high.
    const CROUCHED_REACH_LOSS: f32 = 36.0;
    const OVERHEAD_PENALTY: f32 = 200.0;

    let is_cramped = cell
        .flags
        .intersects(CellFlags::DOORWAY | CellFlags::CROUCH | CellFlags::TIGHT);
    let is_overhead = cell.needs_crouch() && cell.origin.z - CROUCHED_REACH_LOSS < touch_box.min.z;
    let drawbacks = f32::from(cell.is_harmful()) * HARM_PENALTY
        + f32::from(cell.is_beside_hazard()) * LEDGE_PENALTY
        + f32::from(is_cramped) * CRAMPED_PENALTY
        + f32::from(is_overhead) * OVERHEAD_PENALTY;
    let offset = cell.origin - touch_box.centre();
    flat(offset).length() + (offset.z - USUAL_HEIGHT).abs() + drawbacks
}

impl Builder<'_> {
    /// Returns a link that passes through a pickup's touch box and ends safely.
    pub async fn passing_link(&self, touch_box: Aabb, allows_tricks: bool) -> Option<Link> {
        let plans = self.plans_through(touch_box, allows_tricks);
        let link = self.cheapest_link(plans, touch_box).await;
        if link.is_some() || allows_tricks {
            return link;
        }
        let plans = self.plans_from_inside_launchers(touch_box);
        self.cheapest_link(plans, touch_box).await
    }

    async fn cheapest_link(&self, plans: Vec<Plan>, touch_box: Aabb) -> Option<Link> {
        /// The cheapest of this many links is taken.
        const MAX_LINKS: usize = 3;
        /// Looking for places to take off from counts as this much work.
        const SEARCH_WORK: usize = 8192;

        self.pace.spend_and_yield(SEARCH_WORK).await;
        let mut links = Vec::new();
        for plan in plans {
            links.extend(add_landing(&self.nav, self.query, &plan, touch_box));
            if links.len() == MAX_LINKS {
                break;
            }
            self.pace.spend_and_yield(1).await;
        }
        let preference = |link: &Link| (link.kind.trick(), link.cost_seconds.to_bits());
        links.into_iter().min_by_key(preference)
    }

    fn plans_through(&self, touch_box: Aabb, allows_tricks: bool) -> Vec<Plan> {
        let query = self.query;
        let grid = &self.nav.grid;
        let may_start_in = |cell: CellId| is_usable(&self.nav, cell, allows_tricks);
        let pass = pass_through(touch_box);
        let flights = if allows_tricks {
            &[]
        } else {
            &self.flights[..]
        };
        let mut plans = reach_in_air::plans(query, grid, may_start_in, flights, touch_box, pass);
        if allows_tricks {
            // The ordinary plans from ordinary floor have failed already.
            plans.retain(|plan| !self.nav.area_of_cell(plan.start).is_reachable);
            for trick in Trick::ALL {
                plans.extend(tricks::plans_into(
                    query,
                    grid,
                    may_start_in,
                    trick,
                    touch_box,
                    pass,
                ));
            }
        }
        plans.retain(|plan| may_start_in(plan.start));
        plans
    }

    fn plans_from_inside_launchers(&self, touch_box: Aabb) -> Vec<Plan> {
        let query = self.query;
        let may_start_in = |cell: CellId| is_usable(&self.nav, cell, false);
        let flights: Vec<Flight> = self
            .flights
            .iter()
            .filter(|flight| flight.is_primary && may_start_in(flight.plan.start))
            .flat_map(|flight| {
                flight.entered_further_in(query, &self.nav.grid, may_start_in, touch_box)
            })
            .collect();
        reach_in_air::plans_by_flight(query, &flights, touch_box, pass_through(touch_box))
    }

    /// Works out why a pickup with no access has none.
    pub async fn diagnose(&self, touch_box: Aabb) -> UnreachableReason {
        let nav = &self.nav;
        let origin = touch_box.min - self.query.game.pickups.touch.min;
        if let Some(reason) = fault_of_place(self.query, origin) {
            return reason;
        }
        let Some(cell) = nav.grid.cells_within(touch_box).next() else {
            return if has_reachable_floor_below(nav, touch_box) {
                UnreachableReason::TooHigh
            } else {
                UnreachableReason::NoFloorNear
            };
        };
        let mut search = Search::borrow(nav);
        search.add_start(nav.grid[cell].area, origin, 0.0);
        self.pace
            .search(&mut search, nav, &Backward, f32::INFINITY)
            .await;
        what_shuts_off(nav, &search.reached_areas)
    }
}

fn pass_through(touch_box: Aabb) -> Action {
    /// The body has to get this far into the box before it turns to its landing.
    const MARGIN: f32 = 12.0;

    Action::PassThrough {
        tolerance: 0.5 * touch_box.size().min_element() - MARGIN,
    }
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
    let plan = plan.clone().with_pickup(touch_box);
    let validate_with = |last_step: TraversalStep| safe_link(nav, query, plan.then(last_step));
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
        .or_else(|| land_after_next_launcher(nav, query, &plan, at_pickup.origin))
}

/// Finishes a plan by flying on into a jump pad, and steering away from that once it has launched.
fn land_after_next_launcher(
    nav: &Nav,
    query: &LevelQuery<'_>,
    plan: &Plan,
    at_pickup: Vec3,
) -> Option<Link> {
    let coast = Action::EnterLauncher
        .with_target(at_pickup)
        .without_steering();
    let flight = Flight::simulate(query, &nav.grid, plan.then(coast))?;
    for delay in flight.steering_delays(query.profile) {
        for target in distant_targets(flight.body.origin) {
            let land = Action::Land.with_target(target).with_steering_delay(delay);
            if let Some(link) = safe_link(nav, query, flight.plan.then(land)) {
                return Some(link);
            }
        }
    }
    None
}

fn safe_link(nav: &Nav, query: &LevelQuery<'_>, plan: Plan) -> Option<Link> {
    let link = plan.validate(query, &nav.grid)?;
    (!nav.area(link.to).is_harmful()).then_some(link)
}

/// Returns why nobody could be at a pickup's place, however they got there.
fn fault_of_place(query: &LevelQuery<'_>, origin: Vec3) -> Option<UnreachableReason> {
    let scene = query.scene(None);
    if scene.overlaps(
        origin,
        &Aabb::POINT,
        Contents::SOLID | Contents::PLAYER_CLIP,
    ) {
        return Some(UnreachableReason::InsideSolid);
    }
    let is_in_harmful_liquid = !scene.contents(origin, Contents::HARMFUL).is_empty();
    let is_in_hazard =
        is_in_harmful_liquid || query.hazard_trigger_on(origin, origin) == Some(Boundary::Ledge);
    is_in_hazard.then_some(UnreachableReason::InHazard)
}

/// Returns what keeps players out of the areas that lead to a pickup.
fn what_shuts_off(nav: &Nav, inside: &[AreaId]) -> UnreachableReason {
    let areas = inside.iter().map(|&id| nav.area(id));
    let entrances = areas
        .clone()
        .flat_map(|area| &area.entrances)
        .map(|&id| nav.link(id));
    let locked_entrances =
        entrances.filter(|link| link.is_locked() && !inside.contains(&link.from));
    let door = locked_entrances
        .max_by_key(|link| nav.area(link.from).is_reachable)
        .and_then(Link::locked_door);
    let mut forbidden_exits = areas
        .filter(|area| area.is_forbidden())
        .flat_map(|area| &area.exits);
    if let Some(door) = door {
        UnreachableReason::BehindLockedDoor(door)
    } else if forbidden_exits.any(|&id| nav.area(nav.link(id).to).is_reachable) {
        UnreachableReason::Forbidden
    } else {
        UnreachableReason::CutOff
    }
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
