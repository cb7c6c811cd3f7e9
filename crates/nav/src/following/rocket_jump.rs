//! Getting ready for a link that is a rocket jump.

use fragmind_world::Vec3;

use super::context::MoveContext;
use crate::graph::Link;
use crate::move_request::{MoveRequest, RocketUse, rocket_view};
use crate::traversal::Traversal;

/// Returns the move with which to wait, if the link is a rocket jump and the bot could not fire yet.
pub(super) fn get_rocket_ready(
    context: &MoveContext<'_>,
    link: &Link,
    traversal: &Traversal,
) -> Option<MoveRequest> {
    const VIEW_TOLERANCE_DEGREES: f32 = 2.0;

    let heading = traversal.rocket_heading()?;
    let wanted = rocket_view(heading, &context.game.movement);
    let is_looking_down = context.body.view.turn_to(wanted).length() < VIEW_TOLERANCE_DEGREES;
    let is_ready = is_looking_down && context.traveller.is_rocket_ready;
    (!is_ready).then(|| approach_looking_down(context, link, heading))
}

pub(super) fn approach_looking_down(
    context: &MoveContext<'_>,
    link: &Link,
    heading: Vec3,
) -> MoveRequest {
    let body = context.body;
    MoveRequest::arrive_at(link.start, context.run_speed(), body, context.dt).with_rocket(
        RocketUse::Ready,
        heading,
        body,
        &context.game.movement,
    )
}
