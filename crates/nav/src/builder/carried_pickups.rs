//! Links to the pickups that a door brings within reach, such as one that it lowers from a shelf.

use fragmind_world::{Aabb, Pickup, Vec3};

use super::level_query::LevelQuery;
use super::run_up::standing_jump;
use super::switch_sequences::{self, steps_from};
use super::switches::SwitchAttempt;
use crate::graph::{Link, LinkKind, Nav};
use crate::grid::CELL_SIZE;
use crate::ids::CellId;
use crate::traversal::Action;

/// The player waits for the door within this distance of where the pickup comes to.
const WAITING_RANGE: Vec3 = Vec3::new(10.0 * CELL_SIZE, 10.0 * CELL_SIZE, 2.0 * CELL_SIZE);
const MAX_WAITING_PLACES: usize = 3;

/// Returns whether the pickup is on a mover that does not bring it back.
pub(super) fn leaves_for_good(query: &LevelQuery<'_>, pickup: &Pickup) -> bool {
    let slide = pickup
        .ride
        .and_then(|ride| query.level.movers[usize::from(ride.mover)].slide());
    slide.is_some_and(|slide| slide.wait_seconds.is_infinite() && slide.far != slide.rest)
}

/// Returns a link that works the switches of a pickup's mover, waits for that, and takes the pickup.
pub(super) fn link_to(nav: &Nav, query: &LevelQuery<'_>, pickup: &Pickup) -> Option<Link> {
    let ride = pickup.ride?;
    let mover = &query.level.movers[usize::from(ride.mover)];
    let far = mover.slide()?.far;
    let far_origin = pickup.origin + ride.offset_at(far);
    let touch_box = query.game.pickups.touch.at(far_origin);

    let in_the_way = query.touching_origins(
        mover
            .shape
            .bounds()
            .at(far)
            .union(query.resting_bounds(ride.mover)),
    );
    let is_waiting_place = |&cell: &CellId| {
        let place = &nav.grid[cell];
        nav.area_of_cell(cell).is_reachable
            && place.is_safe_to_wait_in()
            && !in_the_way.contains(place.origin)
    };
    let nearby = nav
        .grid
        .cells_within(Aabb::POINT.at(far_origin).grown(WAITING_RANGE));
    let mut waiting_places = nav
        .grid
        .sorted_by_distance(far_origin, nearby.filter(is_waiting_place));
    waiting_places.truncate(MAX_WAITING_PLACES);

    let link_by = |attempt: &SwitchAttempt, place: Vec3| {
        let mut plan = attempt.to_plan(LinkKind::Button).with_pickup(touch_box);
        let at_switch = plan.run(query, &nav.grid)?.body;
        plan.steps.extend(steps_from(nav, &at_switch, place)?);
        plan.steps
            .push(Action::WaitForDoor(ride.mover).with_target(place));
        let go_back = Action::Land.with_target(place);
        let by_walking = plan
            .then(Action::Walk.with_target(far_origin))
            .then(go_back);
        let by_jumping = plan
            .then(standing_jump(place, far_origin))
            .then(Action::Land.with_target(far_origin))
            .then(go_back);
        [by_walking, by_jumping]
            .into_iter()
            .find_map(|plan| plan.validate(query, &nav.grid))
    };
    let sequences = query.level.ways_to_activate(ride.mover).into_iter();
    sequences
        .flat_map(|sequence| {
            switch_sequences::attempts(nav, query, &sequence, ride.mover, far_origin)
        })
        .filter(|attempt| nav.area_of_cell(attempt.start).is_reachable)
        .find_map(|attempt| {
            waiting_places
                .iter()
                .find_map(|&cell| link_by(&attempt, nav.grid[cell].origin))
        })
}
