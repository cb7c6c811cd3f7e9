//! Moving a body through only that part of a level which is near it.

use fragmind_game::MovementProfile;
use fragmind_world::{Aabb, Vec3};

use crate::player::{advance_with_probe, edge_probe_reach};
use crate::{Body, CollisionWorld, Command, GroundProbe, MoveOutcome};

/// No move adds more than this many times the running speed to a body, not even a long jump.
const MAX_SPEED_GAIN_FACTOR: f32 = 2.0;

/// Does what [`advance`](crate::advance) does, in less time. Mostly no mover or player is near, and then
/// the several sweeps of a move need not each look for them. `last_probe` is kept from one move to
/// the next, for as long as the level is the same.
pub fn advance_near(
    body: &mut Body,
    command: &Command,
    seconds: f32,
    profile: &MovementProfile,
    world: CollisionWorld<'_>,
    last_probe: &mut Option<GroundProbe>,
) -> MoveOutcome {
    let world = world.narrowed_to(reach_of_move(body, seconds, profile));
    // A probe among things that move is out of date by the next move, so it is not kept.
    let mut temporary_probe = None;
    let probe = if world.is_fixed() {
        last_probe
    } else {
        &mut temporary_probe
    };
    advance_with_probe(body, command, seconds, profile, &world, probe)
}

/// Returns the box that a body, and all that it probes for, keeps within during a move.
fn reach_of_move(body: &Body, seconds: f32, profile: &MovementProfile) -> Aabb {
    let max_gain = MAX_SPEED_GAIN_FACTOR * profile.speed * body.haste + profile.jump_speed;
    let max_speed = body.velocity.length() + body.wind.length() + max_gain;
    let probe_reach = edge_probe_reach(profile).max(profile.step_height + profile.crouch_lift);
    let travel = max_speed * seconds + probe_reach;
    profile.standing.at(body.origin).grown(Vec3::splat(travel))
}
