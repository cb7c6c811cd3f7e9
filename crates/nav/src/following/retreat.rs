//! Backing out of a passage that is too narrow for two, as far as a place to let others by.

use fragmind_world::{Vec3, flat};
use serde::{Deserialize, Serialize};

use super::blocker::{has_yet_to_pass, is_clear_of_players};
use super::context::MoveContext;
use super::trail::Trail;
use crate::ids::CellId;
use crate::move_request::MoveRequest;

/// A retreat is given up after it has got nowhere for this long.
const MAX_STALL_SECONDS: f64 = 1.5;
/// The bot waits at a passing place for this long at most.
const MAX_WAIT_SECONDS: f64 = 4.0;
/// A passing place is this many body widths from the way that the others will take.
const PASSING_PLACE_WIDTHS: f32 = 1.2;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Retreat {
    /// The direction in which the bot would go on from where it is, or from where it left its trail.
    heading: Vec3,
    /// The last position at which the bot was on its trail, and the one before.
    position: Vec3,
    previous_position: Vec3,
    passing_place: Option<Vec3>,
    end_time: f64,
}

impl Retreat {
    pub fn start(context: &MoveContext<'_>, heading: Vec3, trail: &mut Trail) -> Self {
        let origin = context.body.origin;
        trail.drop_points_ahead(origin, heading);
        Self {
            heading,
            position: origin,
            previous_position: origin + heading * context.body_width(),
            passing_place: None,
            end_time: context.time + MAX_STALL_SECONDS,
        }
    }

    /// Returns this tick's movement, or `None` once the retreat is over.
    pub fn steer(
        &mut self,
        context: &MoveContext<'_>,
        cell: CellId,
        trail: &mut Trail,
    ) -> Option<MoveRequest> {
        if context.time > self.end_time || !self.is_anyone_coming(context) {
            return None;
        }
        let body = context.body;
        if let Some(place) = self.passing_place {
            let speed = context.run_speed();
            return Some(MoveRequest::arrive_at(place, speed, body, context.dt));
        }

        if body.origin.distance(self.position) > context.body_width() / 2.0 {
            self.heading = flat(self.previous_position - body.origin).normalize_or(self.heading);
            self.previous_position = self.position;
            self.position = body.origin;
            self.end_time = context.time + MAX_STALL_SECONDS;
            self.passing_place = self.find_passing_place(context, cell, trail);
            if self.passing_place.is_some() {
                self.end_time = context.time + MAX_WAIT_SECONDS;
            }
        }
        let straight_back = body.origin - self.heading * context.body_width();
        let wanted = trail.step_back(body.origin).unwrap_or(straight_back);
        let grid = &context.nav.grid;
        if grid.hazard_on_line(cell, body.origin, wanted).is_some() {
            return None;
        }
        Some(MoveRequest::run_through(wanted, context.run_speed(), body))
    }

    fn is_anyone_coming(&self, context: &MoveContext<'_>) -> bool {
        /// Those who are further from the way than this many body widths have stood aside too.
        const MAX_WIDTHS_FROM_WAY: f32 = 1.0;

        context.nearby_players.iter().any(|&other| {
            let from_way = flat(other - self.position).reject_from_normalized(self.heading);
            let has_stood_aside = self.passing_place.is_some()
                && from_way.length() > MAX_WIDTHS_FROM_WAY * context.body_width();
            has_yet_to_pass(other, self.position, self.heading) && !has_stood_aside
        })
    }

    /// Looks to either side. A bend of the passage is no passing place, since the trail leads there.
    fn find_passing_place(
        &self,
        context: &MoveContext<'_>,
        cell: CellId,
        trail: &Trail,
    ) -> Option<Vec3> {
        /// The first to come out goes far to the side, which leaves room for those who follow.
        const SIDESTEP_WIDTHS: [f32; 3] = [3.6, 2.4, 1.3];

        let grid = &context.nav.grid;
        let origin = context.body.origin;
        let width = context.body_width();
        let right = self.heading.cross(Vec3::Z);
        let min_distance = PASSING_PLACE_WIDTHS * width;
        let offsets = SIDESTEP_WIDTHS
            .into_iter()
            .flat_map(|widths| [right * widths * width, -right * widths * width]);
        offsets
            .map(|offset| grid.raycast(cell, origin, origin + offset).last_cell)
            .filter(|&cell| grid[cell].is_out_of_harms_way())
            .map(|cell| grid[cell].origin)
            .find(|&place| {
                (place - origin).dot(right).abs() >= min_distance
                    && !trail.passes_within(min_distance, place)
                    && is_clear_of_players(context, origin, place)
            })
    }
}
