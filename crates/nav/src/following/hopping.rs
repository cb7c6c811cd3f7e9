//! Travelling in hops, which escape the friction of the ground and gain speed by curving in the air.

use fragmind_world::{Vec3, flat};
use serde::{Deserialize, Serialize};

use super::hop_plan::{HopPlan, PathAhead};
use super::strafing::{Push, Side, course_error};
use super::{MoveContext, PathFollower};
use crate::move_request::MoveRequest;
use crate::routing::Goal;

/// A bot that has found no hop to make runs for this long before it looks again.
const RETRY_SECONDS: f64 = 0.07;
/// A flight is steered towards where it should be after this long.
const STEERING_LEAD_SECONDS: f32 = 0.16;
/// A body that is further than this from its planned place has met something.
const MAX_DEVIATION: f32 = 56.0;

/// A first hop pays only from a run-up that is this share faster than running, at full skill.
const MIN_TAKE_OFF_GAIN: f32 = 0.19;
/// A wide curve swings this many radians to either side of the course.
const WIDE_SWING: f32 = 0.3;
/// At full skill a bot turns by this many radians a second even on a straight course, as people do.
const CRUISE_TURN_RATE: f32 = 2.1;
/// The view is this far ahead of the flight.
const VIEW_LEAD_SECONDS: f32 = 0.3;

#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Hopping {
    hop: Option<Hop>,
    next_attempt_at: f64,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Hop {
    plan: HopPlan,
    started_at: f64,
}

impl Hop {
    fn position_at(&self, time: f64, lead_seconds: f32) -> Vec3 {
        self.plan
            .position_at((time - self.started_at) as f32 + lead_seconds)
    }

    fn is_under_way(&self, context: &MoveContext<'_>) -> bool {
        let deviation = flat(self.position_at(context.time, 0.0) - context.body.origin);
        context.body.is_falling() && deviation.length() < MAX_DEVIATION
    }
}

impl Hopping {
    /// Forgets a hop that has landed, or has been knocked off its curve.
    pub fn update(&mut self, context: &MoveContext<'_>) {
        self.hop.take_if(|hop| !hop.is_under_way(context));
    }

    pub fn is_under_way(&self) -> bool {
        self.hop.is_some()
    }

    pub fn abort(&mut self) {
        self.hop = None;
    }
}

impl PathFollower {
    /// Turns a request from [`Self::travel`] into a hop, where one ends well. `skill` is from 0 to 1.
    pub fn try_hop(
        &mut self,
        context: &MoveContext<'_>,
        request: MoveRequest,
        skill: f32,
    ) -> Option<MoveRequest> {
        let body = context.body;
        let may_take_off = body.ground.is_some()
            && !body.jump_held
            && context.time >= self.hopping.next_attempt_at
            && flat(body.velocity).length()
                > (1.0 + MIN_TAKE_OFF_GAIN * skill) * context.run_speed()
            && self.is_walking_path()
            && self.is_free_to_gain_speed(context, &request);
        if !may_take_off {
            return None;
        }
        self.hopping.next_attempt_at = context.time + RETRY_SECONDS;
        let plan = self.plan_hop(context, skill)?;
        self.strafing_side = plan.last_side;
        self.hopping.hop = Some(Hop {
            plan,
            started_at: context.time,
        });
        let steering = self.steer_hop(context, skill)?;
        Some(MoveRequest {
            jump: true,
            ..steering
        })
    }

    /// Tries a wide curve before a nearly straight one, and the present side before the other.
    fn plan_hop(&self, context: &MoveContext<'_>, skill: f32) -> Option<HopPlan> {
        let course = PathAhead {
            points: self.points_ahead()?,
            may_overshoot: matches!(self.goal, Some(Goal::Pickup(_)))
                && self.path.traversal_link.is_none(),
        };
        let cell = self.last_cell?;
        let attempts = [
            (self.strafing_side, WIDE_SWING),
            (self.strafing_side.opposite(), WIDE_SWING),
            (self.strafing_side, 0.0),
        ];
        attempts.into_iter().find_map(|(side, swing)| {
            HopPlan::new(context, cell, course, side, swing, CRUISE_TURN_RATE * skill)
        })
    }

    /// Returns the steering for the hop that is under way, if there is one.
    pub fn steer_hop(&self, context: &MoveContext<'_>, skill: f32) -> Option<MoveRequest> {
        let body = context.body;
        let target = self
            .hopping
            .hop?
            .position_at(context.time, STEERING_LEAD_SECONDS);
        let (heading, speed) = flat(body.velocity).normalize_and_length();
        let error = course_error(heading, target - body.origin);
        // A curve to a point turns by twice the angle at which the point lies.
        let turn_rate = (2.0 * error.abs() / STEERING_LEAD_SECONDS).max(CRUISE_TURN_RATE * skill);
        let push = Push::in_air(context, speed.max(1.0), turn_rate);
        Some(MoveRequest {
            wish_velocity: Some(push.wish_velocity(context, heading, Side::of(error))),
            ..MoveRequest::run_through(target, speed, body)
        })
    }

    /// Returns the direction that the hop under way is about to take.
    pub fn hop_heading(&self, time: f64) -> Option<Vec3> {
        let hop = self.hopping.hop?;
        Some(flat(
            hop.position_at(time, VIEW_LEAD_SECONDS) - hop.position_at(time, 0.0),
        ))
    }
}
