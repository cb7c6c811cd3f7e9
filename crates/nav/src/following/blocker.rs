//! The player who is in a bot's way, and where there is room to pass them or to let them by.

use fragmind_world::{Aabb, Vec3, flat};

use super::context::MoveContext;
use super::trail::Trail;
use crate::grid::CELL_SIZE;
use crate::ids::CellId;

/// A player in the way is noticed this far ahead.
const LOOK_AHEAD_DISTANCE: f32 = 96.0;

/// The nearest player in the bot's way.
pub(super) struct Blocker {
    pub position: Vec3,
    /// How far the bot can go before it touches them.
    pub gap: f32,
    /// The bot's heading, and the direction to the right of that.
    pub heading: Vec3,
    right: Vec3,
    /// How far to the side of them the bot must be to get past.
    passing_distance: f32,
}

impl Blocker {
    /// Returns the first player that the bot would touch on its way along `heading` to `target`.
    pub fn find(context: &MoveContext<'_>, heading: Vec3, target: Vec3) -> Option<Self> {
        const CONTACT_MARGIN: Vec3 = Vec3::new(2.0, 2.0, -2.0);
        const PASSING_MARGIN: f32 = 6.0;

        let origin = context.body.origin;
        let size = player_size(context);
        let range = LOOK_AHEAD_DISTANCE.min(flat(target - origin).length() + size.x);
        let with_contact_fraction = |&other: &Vec3| {
            let contact_bounds = Aabb::POINT.at(other).grown(size + CONTACT_MARGIN);
            let (fraction, _) = contact_bounds.entry(origin, origin + heading * range)?;
            Some((other, fraction))
        };
        let (position, fraction) = context
            .nearby_players
            .iter()
            .filter(|&&other| (other - origin).dot(heading) > 0.0)
            .filter_map(with_contact_fraction)
            .min_by(|(_, a), (_, b)| a.total_cmp(b))?;
        let right = heading.cross(Vec3::Z);
        // A box is wider across its corners.
        let passing_distance = size.x * (right.x.abs() + right.y.abs()) + PASSING_MARGIN;
        Some(Self {
            position,
            gap: fraction * range,
            heading,
            right,
            passing_distance,
        })
    }

    /// Returns the side on which there is room to pass. The right is preferred, unless the blocker
    /// is clearly on that side.
    pub fn passing_side(&self, context: &MoveContext<'_>, cell: CellId) -> Option<Vec3> {
        const KEEP_RIGHT_BIAS: f32 = 4.0;

        let origin = context.body.origin;
        let width = context.body_width();
        let is_on_right = (self.position - origin).dot(self.right) > KEEP_RIGHT_BIAS;
        let preferred = if is_on_right { -self.right } else { self.right };
        [preferred, -preferred].into_iter().find(|&side| {
            let beside = self.position + side * self.passing_distance;
            context
                .nav
                .grid
                .raycast(cell, origin, beside)
                .blocked_edge
                .is_none()
                && context
                    .nearby_players
                    .iter()
                    .all(|other| other.distance(beside) > width)
        })
    }

    pub fn heading_to_pass(&self, context: &MoveContext<'_>, side: Vec3) -> Vec3 {
        // From close up the bot has to step aside before it can go on.
        let setback = if self.gap < CELL_SIZE {
            context.body_width()
        } else {
            0.0
        };
        let beside = self.position + side * self.passing_distance - self.heading * setback;
        flat(beside - context.body.origin).normalize_or(side)
    }

    /// Returns a place beside or behind the bot that is out of the blocker's way. A long passage
    /// has none.
    pub fn find_wait_position(
        &self,
        context: &MoveContext<'_>,
        cell: CellId,
        trail: &Trail,
    ) -> Option<Vec3> {
        /// The distances back that are tried, for each unit to the side.
        const BACKWARD_SLOPES: [f32; 5] = [0.0, 0.5, 1.0, 2.0, 4.0];
        /// The step to the side, in passing distances.
        const SIDESTEP_FACTOR: f32 = 1.5;

        let grid = &context.nav.grid;
        let origin = context.body.origin;
        for slope in BACKWARD_SLOPES {
            for side in [self.right, -self.right] {
                let direction = side - self.heading * slope;
                let wanted = origin + direction * SIDESTEP_FACTOR * self.passing_distance;
                let place_cell = &grid[grid.raycast(cell, origin, wanted).last_cell];
                let place = place_cell.origin;
                let leaves_room =
                    (place - self.position).dot(self.right).abs() >= self.passing_distance;
                let is_round_a_bend =
                    place_cell.clearance == 0 && trail.passes_within(CELL_SIZE, place);
                if leaves_room
                    && !is_round_a_bend
                    && place_cell.is_out_of_harms_way()
                    && is_clear_of_players(context, origin, place)
                {
                    return Some(place);
                }
            }
        }
        None
    }
}

fn player_size(context: &MoveContext<'_>) -> Vec3 {
    context.game.movement.standing.size()
}

/// Returns whether `other` is near to a bot at `origin`, and not yet behind it.
pub(super) fn has_yet_to_pass(other: Vec3, origin: Vec3, heading: Vec3) -> bool {
    (other - origin).dot(heading) > -CELL_SIZE && other.distance(origin) < 2.0 * LOOK_AHEAD_DISTANCE
}

/// Returns whether no other player stands in the way of a straight walk.
pub(super) fn is_clear_of_players(context: &MoveContext<'_>, from: Vec3, to: Vec3) -> bool {
    /// Players who merely touch the bot do not block it.
    const CONTACT_TOLERANCE: f32 = 1.0;

    let contact_extent = player_size(context) - CONTACT_TOLERANCE;
    context.nearby_players.iter().all(|&other| {
        let contact_bounds = Aabb::POINT.at(other).grown(contact_extent);
        contact_bounds.entry(from, to).is_none()
    })
}
