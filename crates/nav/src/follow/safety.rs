//! Keeping free movement, such as dodging, away from drops, lava and launchers.

use fragmind_world::{Vec3, flat};

use super::Surroundings;
use crate::Drive;
use crate::grid::{CellId, Footing, SPACING, Side};

/// Seconds of travel that are checked: more than it takes to stop.
const LOOK_AHEAD: f32 = 0.16;
const CREEPING: f32 = 30.0;

/// `velocity` without the part that leads over a peril, and a jump only if it would come down on this floor.
pub(super) fn guarded(around: &Surroundings<'_>, cell: CellId, mut velocity: Vec3, jump: bool) -> Drive {
    let (grid, body, profile) = (&around.nav.grid, around.body, &around.game.movement);
    let peril_towards = |velocity: Vec3, seconds: f32| {
        let ahead = velocity * seconds + flat(velocity).normalize_or_zero() * SPACING;
        let walk = grid.walk(cell, body.origin, body.origin + ahead);
        walk.stopped.map(|(side, _)| side).filter(|&side| grid[walk.last].has_peril(side))
    };
    // In the air it takes far longer to stop.
    let seconds = if body.is_falling() { 3.0 * LOOK_AHEAD } else { LOOK_AHEAD + around.dt };
    for _ in 0..2 {
        if let Some(side) = peril_towards(velocity, seconds) {
            velocity = velocity.reject_from_normalized(side.heading());
        }
    }
    for side in Side::ALL.into_iter().filter(|&side| grid[cell].has_peril(side)) {
        velocity -= side.heading() * (velocity.dot(side.heading()) + 0.3 * profile.speed).max(0.0);
    }
    if body.is_swimming() {
        velocity.z = profile.speed;
    }
    let flight = 2.0 * profile.jump_speed / profile.gravity;
    let is_safe =
        |velocity: Vec3| grid.walk(cell, body.origin, body.origin + flat(velocity) * 1.3 * flight).stopped.is_none();
    let jump = jump && body.ground.is_some() && grid[cell].clearance > 1 && is_safe(body.velocity) && is_safe(velocity);
    Drive { jump, crouch: grid[cell].footing.contains(Footing::CROUCH), ..Drive::at(velocity) }
}

/// The most speed with which to make for a nearby `place` that has a drop beside it.
pub(super) fn speed_at_brink(around: &Surroundings<'_>, place: Vec3) -> f32 {
    let (offset, profile) = (place - around.body.origin, &around.game.movement);
    let (distance, descent) = (flat(offset).length(), (-offset.z).min(profile.step_height));
    // Going down a step is a short flight, in which there is no braking, so that must not carry past the place.
    let most = match descent > 2.0 {
        true => (distance / (2.0 * descent / profile.gravity).sqrt()).clamp(CREEPING, 60.0 + 3.0 * distance),
        false => 160.0 + 3.0 * distance,
    };
    most.min(around.speed())
}
