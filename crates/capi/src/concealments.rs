//! Smoke and foliage.

use fragmind::{Concealment, ConcealmentId};

use crate::FmStatus;
use crate::boundary::{FmVec3, Result, out};
use crate::objects::{FmBots, on_bots};
use crate::tagged::{self, impl_tagged};

/// A handle to smoke or foliage.
pub type FmConcealmentId = u64;

/// A concealment is a ball of smoke, foliage or the like. It hides players, and stops no bullets.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct FmConcealment {
    pub size: u32,
    pub centre: FmVec3,
    pub radius: f32,
    /// A player can see this far through it. For smoke, leave it at 0.
    pub sight_depth: f32,
}

impl_tagged!(FmConcealment: centre, radius, sight_depth);

unsafe fn read_concealment(concealment: *const FmConcealment) -> Result<Concealment> {
    let given = unsafe { tagged::read(concealment) }?;
    Ok(Concealment::foliage(
        given.centre.into(),
        given.radius,
        given.sight_depth,
    ))
}

/// Adds smoke or foliage, which bots cannot see through from the next tick on.
///
/// Fails with FM_ERROR_INVALID if a value is out of range.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_add_concealment(
    bots: FmBots,
    concealment: *const FmConcealment,
    handle: *mut FmConcealmentId,
) -> FmStatus {
    on_bots(bots, |bots| {
        let handle = unsafe { out(handle) }?;
        let concealment = unsafe { read_concealment(concealment) }?;
        let id = bots.add_concealment(&concealment)?;
        handle.write(id.to_bits());
        Ok(())
    })
}

/// Moves or resizes smoke or foliage. You may call it in each tick.
///
/// Fails with FM_ERROR_STALE if it has been removed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_set_concealment(
    bots: FmBots,
    handle: FmConcealmentId,
    concealment: *const FmConcealment,
) -> FmStatus {
    on_bots(bots, |bots| {
        let concealment = unsafe { read_concealment(concealment) }?;
        Ok(bots.set_concealment(ConcealmentId::from_bits(handle), &concealment)?)
    })
}

/// Takes smoke or foliage away.
///
/// Fails with FM_ERROR_STALE if it has already been removed.
#[unsafe(no_mangle)]
pub extern "C" fn fm_remove_concealment(bots: FmBots, handle: FmConcealmentId) -> FmStatus {
    on_bots(bots, |bots| {
        Ok(bots.remove_concealment(ConcealmentId::from_bits(handle))?)
    })
}
