//! Rebuilds a player's body from a player state, which leaves out whether the player is on the
//! ground or in water.

use fragmind::native::{Body, Vec3};
use fragmind_game::MovementProfile;
use fragmind_movement::liquid_depth;
use fragmind_world::{Collision, Contents, Hit};

use super::wire::player_state::PlayerState;

/// A player who is rising faster than this has left the ground.
const MAX_GROUNDED_RISE_SPEED: f32 = 180.0;
/// Positions are cut to eighths of a unit, so the true one is among these offsets on each axis.
const NUDGES: [f32; 3] = [0.0, 0.125, -0.125];

/// Returns the body that a state describes. What the state does not tell comes from `predicted`.
pub(super) fn body(
    state: &PlayerState,
    predicted: &Body,
    profile: &MovementProfile,
    world: &impl Collision,
) -> Body {
    let origin = nudge_out_of_walls(state.origin, profile, world);
    let is_crouched = false;
    let (depth, liquid) = liquid_depth(origin, is_crouched, profile, world);
    Body {
        origin,
        velocity: state.velocity,
        ground: ground(origin, state.velocity, profile, world),
        jump_held: state.is_jump_held,
        depth,
        liquid,
        solid: !state.is_dead && !state.is_frozen,
        ..*predicted
    }
}

/// Returns what a player is standing on.
pub(super) fn ground(
    origin: Vec3,
    velocity: Vec3,
    profile: &MovementProfile,
    world: &impl Collision,
) -> Option<Hit> {
    let trace = world.sweep(
        origin,
        origin - Vec3::Z,
        &profile.standing,
        Contents::STOPS_PLAYERS,
    );
    let is_standing =
        velocity.z <= MAX_GROUNDED_RISE_SPEED && trace.normal.z >= profile.min_ground_normal;
    if is_standing { trace.hit } else { None }
}

/// Returns a free position next to `origin`, which rounding may have put just inside a wall or
/// floor.
pub(super) fn nudge_out_of_walls(
    origin: Vec3,
    profile: &MovementProfile,
    world: &impl Collision,
) -> Vec3 {
    for y in NUDGES {
        for x in NUDGES {
            for z in NUDGES {
                let candidate = origin + Vec3::new(x, y, z);
                if !world.overlaps(candidate, &profile.standing, Contents::STOPS_PLAYERS) {
                    return candidate;
                }
            }
        }
    }
    origin
}
