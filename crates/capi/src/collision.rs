//! A host's own collision, as callbacks.

use std::ffi::c_void;

use fragmind::{CapsuleCollision, Collision, Hit, Level, Vec3};

use crate::boundary::{FmVec3, Result, User, null};
use crate::tagged::{Tagged, impl_tagged};

/// A sweep reports what it has met in this struct. The library owns it, sets its `size` and zeroes
/// the rest. Write no field beyond that size.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct FmHit {
    pub size: u32,
    /// This share of the way is free, from 0 to 1.
    pub fraction: f32,
    /// The normal points out of the surface.
    pub normal: FmVec3,
    /// The shape overlaps something where it starts. The other fields are then not read.
    pub starts_inside: bool,
}

impl_tagged!(FmHit: fraction, normal, starts_inside);

/// This gives fragmind the geometry of your level, without players and barriers.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct FmCollision {
    pub size: u32,
    /// It must stay valid for as long as a level, a venue or bots made from this exist.
    pub user: *mut c_void,
    /// All of the geometry lies between these two corners.
    pub corners: [FmVec3; 2],
    /// Moves an axis-aligned box by its centre, and returns whether it meets anything. `half_size`
    /// is 0 for a ray.
    pub sweep: Option<
        unsafe extern "C" fn(
            user: *mut c_void,
            from: FmVec3,
            to: FmVec3,
            half_size: FmVec3,
            hit: *mut FmHit,
        ) -> bool,
    >,
    /// With NULL, a ray is swept.
    pub can_see: Option<unsafe extern "C" fn(user: *mut c_void, from: FmVec3, to: FmVec3) -> bool>,
    /// Moves an upright capsule by its centre, and returns whether it meets anything. `height`
    /// includes both round ends. With NULL, bots plan with the box around a capsule, which needs
    /// more room in a doorway that stands at an angle.
    pub sweep_capsule: Option<
        unsafe extern "C" fn(
            user: *mut c_void,
            from: FmVec3,
            to: FmVec3,
            radius: f32,
            height: f32,
            hit: *mut FmHit,
        ) -> bool,
    >,
}

impl_tagged!(FmCollision: user, corners, sweep, can_see, sweep_capsule);

impl FmCollision {
    pub(crate) fn to_level(self) -> Result<Level> {
        let user = User(self.user);
        let callbacks = Callbacks {
            user,
            sweep: self.sweep.ok_or_else(|| null("sweep"))?,
            can_see: self.can_see,
            capsules: self
                .sweep_capsule
                .map(|sweep| CapsuleCallback { user, sweep }),
        };
        Ok(Level::from_collision(
            callbacks,
            self.corners.map(Vec3::from),
        ))
    }
}

struct Callbacks {
    user: User,
    sweep: unsafe extern "C" fn(*mut c_void, FmVec3, FmVec3, FmVec3, *mut FmHit) -> bool,
    can_see: Option<unsafe extern "C" fn(*mut c_void, FmVec3, FmVec3) -> bool>,
    capsules: Option<CapsuleCallback>,
}

struct CapsuleCallback {
    user: User,
    sweep: unsafe extern "C" fn(*mut c_void, FmVec3, FmVec3, f32, f32, *mut FmHit) -> bool,
}

impl Collision for Callbacks {
    fn sweep(&self, from: Vec3, to: Vec3, half_size: Vec3) -> Option<Hit> {
        // SAFETY: the host has given this function, and the pointer that goes with it.
        hit_from(|hit| unsafe {
            (self.sweep)(self.user.0, from.into(), to.into(), half_size.into(), hit)
        })
    }

    fn can_see(&self, from: Vec3, to: Vec3) -> bool {
        match self.can_see {
            // SAFETY: the host has given this function, and the pointer that goes with it.
            Some(can_see) => unsafe { can_see(self.user.0, from.into(), to.into()) },
            None => self.sweep(from, to, [0.0; 3]).is_none(),
        }
    }

    fn capsules(&self) -> Option<&dyn CapsuleCollision> {
        Some(self.capsules.as_ref()?)
    }
}

impl CapsuleCollision for CapsuleCallback {
    fn sweep_capsule(&self, from: Vec3, to: Vec3, radius: f32, height: f32) -> Option<Hit> {
        // SAFETY: the host has given this function, and the pointer that goes with it.
        hit_from(|hit| unsafe {
            (self.sweep)(self.user.0, from.into(), to.into(), radius, height, hit)
        })
    }
}

/// Has one of the host's sweeps fill in a hit, and converts that.
fn hit_from(sweep: impl FnOnce(*mut FmHit) -> bool) -> Option<Hit> {
    let mut hit = FmHit {
        size: FmHit::SIZE,
        ..FmHit::default()
    };
    let has_met = sweep(&raw mut hit);
    if !has_met {
        None
    } else if hit.starts_inside {
        Some(Hit::Inside)
    } else {
        Some(Hit::Surface {
            fraction: hit.fraction,
            normal: hit.normal.into(),
        })
    }
}
