//! Taking a link that the host has declared.
//!
//! It is the host that moves its player along such a link. The bot says which way that goes, and
//! watches for the end.

use fragmind_world::{DeclaredLink, DeclaredLinkKind, Vec3, flat};
use serde::{Deserialize, Serialize};

use super::context::MoveContext;
use super::link_costs::current_declaration;
use super::link_traverser::TraversalStatus;
use crate::ids::LinkId;
use crate::move_request::MoveRequest;

/// A bot is at either end of a link within this distance.
const END_RADIUS: f32 = 12.0;
const END_HEIGHT_TOLERANCE: f32 = 24.0;
/// A link may take this many times as long as it should, and this much more.
const TIME_LIMIT_FACTOR: f32 = 2.0;
const TIME_MARGIN_SECONDS: f32 = 4.0;
/// A climb ends this far above the floor that it leads to, so that the feet clear its edge.
const EDGE_CLEARANCE: f32 = 2.0;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct DeclaredTraversal {
    pub id: LinkId,
    pub link: DeclaredLink,
    stage: TraversalPhase,
    deadline: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum TraversalPhase {
    ToShaft,
    InShaft,
    ToEnd,
}

impl DeclaredTraversal {
    /// Returns `None` until the bot is at `start`, where the link leaves the floor.
    pub fn start(
        context: &MoveContext<'_>,
        id: LinkId,
        link: DeclaredLink,
        start: Vec3,
    ) -> Option<Self> {
        if !is_at(start, context) || context.body.is_falling() {
            return None;
        }
        let seconds_at_ladder_speed =
            link.start.distance(link.end) / context.game.movement.ladder_speed;
        let (stage, seconds) = match link.kind {
            DeclaredLinkKind::Ladder | DeclaredLinkKind::Lift => (
                TraversalPhase::ToShaft,
                link.seconds.max(seconds_at_ladder_speed),
            ),
            DeclaredLinkKind::Vault | DeclaredLinkKind::ZipLine | DeclaredLinkKind::Teleporter => {
                (TraversalPhase::ToEnd, link.seconds)
            }
        };
        Some(Self {
            id,
            link,
            stage,
            deadline: context.time + f64::from(TIME_LIMIT_FACTOR * seconds + TIME_MARGIN_SECONDS),
        })
    }

    pub fn steer(&mut self, context: &MoveContext<'_>) -> TraversalStatus {
        if self.has_ended(context) {
            return TraversalStatus::Finished;
        }
        if context.time > self.deadline || current_declaration(context, &self.link).is_none() {
            return TraversalStatus::Failed;
        }
        let link = self.link;
        let to_end = link.end - context.body.origin;
        let velocity = match link.kind {
            DeclaredLinkKind::Ladder => {
                self.shaft_velocity(context, context.game.movement.ladder_speed)
            }
            DeclaredLinkKind::Lift => {
                let rise = (link.end.z - link.start.z).abs();
                self.shaft_velocity(context, rise / link.seconds)
            }
            DeclaredLinkKind::Vault | DeclaredLinkKind::ZipLine => {
                let speed = link.start.distance(link.end) / link.seconds;
                (to_end / context.dt).clamp_length_max(speed)
            }
            DeclaredLinkKind::Teleporter => Vec3::ZERO,
        };
        TraversalStatus::Running(MoveRequest::with_velocity(velocity))
    }

    fn has_ended(&self, context: &MoveContext<'_>) -> bool {
        /// A host may set its player down this far from where it has said.
        const MAX_MISS: f32 = 48.0;

        let origin = context.body.origin;
        let link = &self.link;
        let distance_to_end = origin.distance(link.end);
        let has_overshot = (link.end - origin).dot(link.end - link.start) < 0.0;
        let may_miss_end = has_overshot || link.kind == DeclaredLinkKind::Teleporter;
        let is_near_end =
            distance_to_end < MAX_MISS && distance_to_end < origin.distance(link.start);
        let is_set_down_near_end = context.body.ground.is_some() && is_near_end && may_miss_end;
        is_at(link.end, context) || is_set_down_near_end
    }

    /// Returns a velocity that leads horizontally to the shaft, up or down it, and then to the end.
    fn shaft_velocity(&mut self, context: &MoveContext<'_>, vertical_speed: f32) -> Vec3 {
        let origin = context.body.origin;
        let link = self.link;
        let to_shaft = flat(link.shaft - origin);
        let height_to_go = link.end.z + EDGE_CLEARANCE - origin.z;
        // The wall behind a ladder may keep a body half its width away.
        if self.stage == TraversalPhase::ToShaft
            && to_shaft.length() < context.body_width() / 2.0 + EDGE_CLEARANCE
        {
            self.stage = TraversalPhase::InShaft;
        }
        let is_at_end_height = if link.end.z > link.start.z {
            height_to_go < 2.0 * EDGE_CLEARANCE
        } else {
            height_to_go > -END_HEIGHT_TOLERANCE / 2.0
        };
        if is_at_end_height {
            self.stage = TraversalPhase::ToEnd;
        }
        let horizontal_towards =
            |offset: Vec3| (flat(offset) / context.dt).clamp_length_max(context.run_speed());
        let vertical = Vec3::Z * (height_to_go / context.dt).clamp(-vertical_speed, vertical_speed);
        match self.stage {
            TraversalPhase::ToShaft => horizontal_towards(to_shaft),
            TraversalPhase::InShaft => {
                horizontal_towards(to_shaft).clamp_length_max(vertical_speed) + vertical
            }
            TraversalPhase::ToEnd => horizontal_towards(link.end - origin) + vertical,
        }
    }
}

fn is_at(place: Vec3, context: &MoveContext<'_>) -> bool {
    let offset = place - context.body.origin;
    flat(offset).length() < END_RADIUS && offset.z.abs() < END_HEIGHT_TOLERANCE
}
