//! Sweeping a body down onto its floor.
//!
//! A capsule on the edge of a stair touches it at a slant, which by its normal alone would be too
//! steep to stand on. As in character controllers, such an edge counts as the tread behind it.

use fragmind_game::MovementProfile;
use fragmind_world::{Aabb, Collider, Collision, Contents, Sweep, Vec3, flat};

/// A contact whose normal is more upright than this needs no closer look.
const MAX_SLANTED_NORMAL_Z: f32 = 0.985;
/// The treads on either side of an edge are looked for this far from it.
const PROBE_OFFSET: f32 = 1.0;
/// The upper tread is within this height of the edge.
const TREAD_PROBE_HEIGHT: f32 = 2.0;
/// Normals whose dot product is above this belong to the same face.
const SAME_FACE_COSINE: f32 = 0.999;
/// A step may be this much higher than the game's limit, which allows for the skin of sweeps.
pub(super) const STEP_HEIGHT_TOLERANCE: f32 = 0.5;

/// A downward sweep, and where it has met the floor.
#[derive(Clone, Copy, Debug)]
pub struct FloorSweep {
    /// On the edge of a stair, its normal is that of the tread.
    pub sweep: Sweep,
    pub contact_height: f32,
}

/// Sweeps a player straight down, from `from` to `to`.
#[inline]
pub fn sweep_to_floor(
    world: &impl Collision,
    from: Vec3,
    to: Vec3,
    collider: &Collider,
    profile: &MovementProfile,
) -> FloorSweep {
    let mut sweep = world.sweep_collider(from, to, collider, Contents::STOPS_PLAYERS);
    let contact = collider.resting_point(sweep.end, sweep.normal);
    let is_slanted = sweep.normal.z > 0.0 && sweep.normal.z < MAX_SLANTED_NORMAL_Z;
    if is_slanted && collider.capsule().is_some() {
        sweep.normal = tread_normal(world, contact, sweep.normal, profile).unwrap_or(sweep.normal);
    }
    FloorSweep {
        sweep,
        contact_height: contact.z,
    }
}

/// Returns the normal of the tread behind a contact, if that is the edge of a stair: it has floor
/// on top, and more floor within a step below.
fn tread_normal(
    world: &impl Collision,
    contact: Vec3,
    contact_normal: Vec3,
    profile: &MovementProfile,
) -> Option<Vec3> {
    let floor_normal_below = |start: Vec3, depth: f32| {
        let end = start - Vec3::Z * depth;
        let ray = world.sweep(start, end, &Aabb::POINT, Contents::STOPS_PLAYERS);
        (ray.normal.z >= profile.min_ground_normal).then_some(ray.normal)
    };
    let towards_body = flat(contact_normal).normalize_or_zero() * PROBE_OFFSET;
    let over_tread = contact - towards_body + Vec3::Z * TREAD_PROBE_HEIGHT;
    let tread = floor_normal_below(over_tread, 2.0 * TREAD_PROBE_HEIGHT)?;
    if tread.dot(contact_normal) > SAME_FACE_COSINE {
        return None;
    }
    floor_normal_below(
        contact + towards_body,
        profile.step_height + STEP_HEIGHT_TOLERANCE,
    )?;
    Some(tread)
}
