//! The items that lie on a mover: they go where it goes, or fall when it is drawn away.

use fragmind_world::{Effect, Motion, Mover, MoverKind, Trigger, Vec3};

/// An item rests on a door if it is this near to the door's edge.
const SUPPORT_MARGIN: Vec3 = Vec3::new(16.0, 16.0, 0.0);

/// Returns where a mover is when the items are dropped, if it is one that can carry them.
pub(super) fn carrying_position(mover: &Mover) -> Option<Vec3> {
    match &mover.motion {
        Motion::Slide(slide) => {
            (slide.hinge.is_none() && mover.kind != MoverKind::HiddenWall).then_some(slide.rest)
        }
        Motion::Train(stops) => stops.first().map(|stop| stop.position),
        Motion::Bob { centre, .. } => Some(*centre),
        Motion::Spin { .. } => None,
    }
}

/// Returns the shortest delay with which a trigger draws the door under an item away, if one does.
pub(super) fn seconds_until_support_leaves(
    below_item: Vec3,
    movers: &[Mover],
    triggers: &[Trigger],
) -> Option<f32> {
    let actions = triggers.iter().flat_map(|trigger| &trigger.actions);
    let withdrawals = actions.filter(
        |action| matches!(action.effect, Effect::Move(id) if slides_away_from(&movers[usize::from(id)], below_item)),
    );
    withdrawals.map(|action| action.delay).reduce(f32::min)
}

/// Returns whether a mover rests at `point`, and slides sideways for good when it is activated.
fn slides_away_from(mover: &Mover, point: Vec3) -> bool {
    let Some(slide) = mover.slide() else {
        return false;
    };
    let rests_at_point = mover
        .shape
        .bounds()
        .at(slide.rest)
        .grown(SUPPORT_MARGIN)
        .contains(point);
    let moves_sideways = slide.far.z == slide.rest.z && slide.far != slide.rest;
    rests_at_point && moves_sideways && slide.wait_seconds.is_infinite()
}
