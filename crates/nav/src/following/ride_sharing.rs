//! Sharing a lift or a platform. A ride is proven for one player, who waits in one place and stands
//! in the middle. In company each bot moves those two targets to places of its own.

use fragmind_movement::Body;
use fragmind_world::{Aabb, Contents, Hit, MoverId, Vec3, flat};
use serde::{Deserialize, Serialize};

use super::blocker::is_clear_of_players;
use super::context::MoveContext;
use super::recovery::escape_heading;
use crate::move_request::MoveRequest;
use crate::traversal::{Action, TraversalStep};

/// Places are this many body widths apart.
const SPACING_WIDTHS: f32 = 1.1;
/// Other players count as company within this distance of the bot.
const COMPANY_DISTANCE: f32 = 192.0;

/// The mover is full, or has left without the bot.
pub(super) struct Missed;

/// The mover that a traversal rides.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Ride {
    pub mover: MoverId,
    /// The proven place, relative to the mover.
    middle: Vec3,
}

fn is_aboard(step: &TraversalStep) -> bool {
    matches!(step.action, Action::Board(_) | Action::Ride { .. })
}

/// Returns the mover that the steps wait for and where, if all that they do before is to walk.
pub(super) fn next_wait(steps: &[TraversalStep]) -> Option<(MoverId, Vec3)> {
    let step = steps.iter().find(|step| step.action != Action::Walk)?;
    let Action::WaitForMover { mover, .. } = step.action else {
        return None;
    };
    Some((mover, step.target))
}

/// Keeps a bot that makes its way among others from getting under the lift that it has called.
pub(super) fn keep_from_under(
    context: &MoveContext<'_>,
    mover: MoverId,
    request: MoveRequest,
) -> MoveRequest {
    const MARGIN: f32 = 6.0;
    /// The bot is never faster towards the shaft than would take it there in this long.
    const BRAKING_SECONDS: f32 = 0.2;

    let origin = context.body.origin;
    let bounds = context.machinery.poses()[usize::from(mover)].bounds;
    let shaft = bounds.touched_by(&context.game.movement.standing);
    let (inwards, distance) = flat(shaft.nearest(origin) - origin).normalize_and_length();
    let Some(velocity) = request.velocity.filter(|_| distance > 0.0) else {
        return request;
    };
    let excess_speed = velocity.dot(inwards) - (distance - MARGIN) / BRAKING_SECONDS;
    MoveRequest {
        velocity: Some(velocity - inwards * excess_speed.max(0.0)),
        ..request
    }
}

pub(super) fn has_company(context: &MoveContext<'_>) -> bool {
    let origin = context.body.origin;
    context
        .nearby_players
        .iter()
        .any(|other| other.distance(origin) < COMPANY_DISTANCE)
}

/// Moves the place at which the steps wait for a mover, if somebody else is there first.
pub(super) fn choose_waiting_place(context: &MoveContext<'_>, steps: &mut [TraversalStep]) {
    const MAX_PLACES: u8 = 24;

    let Some((_, place)) = next_wait(steps) else {
        return;
    };
    let grid = &context.nav.grid;
    let Some(cell) = grid.locate(place, context.body_width()) else {
        return;
    };
    if !is_taken(context, place) {
        return;
    }
    let spacing = SPACING_WIDTHS * context.body_width();
    let free_places = (1..MAX_PLACES)
        .map(|number| escape_heading(number.into()) * spacing * f32::from(number).sqrt())
        .map(|offset| &grid[grid.walk_by(cell, offset)])
        .filter(|cell| cell.is_out_of_harms_way() && !cell.is_beside_hazard())
        .map(|cell| cell.origin)
        .filter(|&other_place| !is_taken(context, other_place));
    let origin = context.body.origin;
    let cost =
        |other_place: &Vec3| 2.0 * other_place.distance(place) + other_place.distance(origin);
    let Some(free_place) = free_places.min_by(|a, b| cost(a).total_cmp(&cost(b))) else {
        return;
    };
    for step in steps.iter_mut().filter(|step| step.target == place) {
        step.target = free_place;
    }
}

/// Returns whether another player is at a place, and nearer to it than the bot.
fn is_taken(context: &MoveContext<'_>, place: Vec3) -> bool {
    let own_distance = context.body.origin.distance(place);
    let size = context.game.movement.standing.size();
    let overlapping = Aabb::POINT.at(place).grown(size);
    context
        .nearby_players
        .iter()
        .any(|&other| overlapping.contains(other) && other.distance(place) < own_distance)
}

/// Returns how many steps come before boarding, if they only wait for a mover that is there.
pub(super) fn steps_before_boarding(
    context: &MoveContext<'_>,
    steps: &[TraversalStep],
) -> Option<usize> {
    let index = steps.iter().position(|step| step.action != Action::Walk)?;
    let Action::WaitForMover {
        mover,
        until,
        heading,
    } = steps[index].action
    else {
        return None;
    };
    let has_come = (until - context.machinery.position(mover)).dot(heading) <= 0.0;
    has_come.then_some(index + 1)
}

impl Ride {
    pub fn of(steps: &[TraversalStep]) -> Option<Self> {
        steps.iter().find_map(|step| {
            let Action::Board(mover) = step.action else {
                return None;
            };
            Some(Self {
                mover,
                middle: step.target,
            })
        })
    }

    pub fn is_carrying(self, body: &Body) -> bool {
        body.ground == Some(Hit::Mover(self.mover))
    }

    /// Moves the place on the mover to the one with the most room. So the first to board goes to
    /// the back, away from those who are still to come.
    pub fn choose_place(
        self,
        context: &MoveContext<'_>,
        steps: &mut [TraversalStep],
    ) -> Result<(), Missed> {
        /// A bot keeps its place unless another has this much more room.
        const MIN_GAIN: f32 = 8.0;

        if !is_aboard(&steps[0]) {
            return Ok(());
        }
        let origin = context.body.origin;
        let position = context.machinery.position(self.mover);
        let in_level = |place: Vec3| (position + place).with_z(origin.z);
        let room_at = |place: Vec3| {
            let distances = context
                .nearby_players
                .iter()
                .map(|other| other.distance(in_level(place)));
            let bonus = if place == steps[0].target {
                MIN_GAIN
            } else {
                0.0
            };
            distances.fold(COMPANY_DISTANCE, f32::min) + bonus
        };
        let has_clear_path = |place: Vec3| is_clear_of_players(context, origin, in_level(place));
        let by_path_then_room = |&a: &Vec3, &b: &Vec3| {
            let by_path = has_clear_path(a).cmp(&has_clear_path(b));
            by_path.then(room_at(a).total_cmp(&room_at(b)))
        };
        let best = self
            .places(context)
            .filter(|&place| !is_taken(context, in_level(place)))
            .max_by(by_path_then_room);
        let Some(best) = best else {
            return if self.is_carrying(context.body) {
                Ok(())
            } else {
                Err(Missed)
            };
        };
        for step in steps.iter_mut().filter(|step| is_aboard(step)) {
            step.target = best;
        }
        Ok(())
    }

    /// Returns the places on the mover, relative to it, at which a body is wholly aboard.
    fn places(self, context: &MoveContext<'_>) -> impl Iterator<Item = Vec3> {
        /// The places are half a spacing apart, so that a small lift takes two side by side.
        const MAX_STEPS: i8 = 4;

        let middle = self.middle;
        let shape = &context.level.movers[usize::from(self.mover)].shape;
        let profile = &context.game.movement;
        let hull = profile.standing;
        let half_spacing = SPACING_WIDTHS * context.body_width() / 2.0;
        let room = shape.bounds().grown(-flat(hull.size()) / 2.0);
        let to_floor = Vec3::Z * (hull.min.z - profile.step_height);
        let has_room = move |&place: &Vec3| {
            let sweep = |from, to, hull| shape.sweep(from, to, hull, Contents::STOPS_PLAYERS);
            room.contains(place.with_z(room.centre().z))
                && sweep(middle, place, &hull).fraction == 1.0
                && sweep(place, place + to_floor, &Aabb::POINT).fraction < 1.0
        };
        let steps =
            move || (-MAX_STEPS..=MAX_STEPS).map(move |step| f32::from(step) * half_spacing);
        let lattice =
            steps().flat_map(move |x| steps().map(move |y| middle + Vec3::new(x, y, 0.0)));
        lattice.filter(has_room).chain([middle])
    }
}
