//! Spaces that bots go round, or keep out of.

use fragmind::{Volume, VolumeId, VolumeRule};

use crate::FmStatus;
use crate::boundary::{FmRotation, FmVec3, Result, choose, out};
use crate::objects::{FmBots, on_bots};
use crate::tagged::{self, impl_tagged};

/// A handle to a volume.
pub type FmVolumeId = u64;

/// No route leads in, and a bot that finds itself inside leaves.
pub const FM_VOLUME_FORBIDDEN: u32 = 0;
/// Distance counts `cost` times.
pub const FM_VOLUME_COSTLY: u32 = 1;

/// A volume is a box that makes the floor in it cost more, or forbids it. It stops neither players
/// nor sight.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct FmVolume {
    pub size: u32,
    pub corners: [FmVec3; 2],
    /// The box is turned by this about its centre.
    pub rotation: FmRotation,
    pub rule: u32,
    /// This runs from 1 to 60. Where volumes overlap, the highest counts.
    pub cost: f32,
}

impl_tagged!(FmVolume: corners, rotation, rule, cost);

unsafe fn read_volume(volume: *const FmVolume) -> Result<Volume> {
    let given = unsafe { tagged::read(volume) }?;
    let rules = [VolumeRule::Forbidden, VolumeRule::Cost(given.cost)];
    let rule = choose("the volume's rule", given.rule, &rules)?;
    let mut volume = Volume::new(given.corners.map(Into::into), rule);
    volume.rotation = given.rotation.into();
    Ok(volume)
}

/// Adds a volume. Routes heed it once `fm_is_rebuilding` is false.
///
/// Fails with FM_ERROR_INVALID if a corner is not a number, or the rule or the cost is out of range.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_add_volume(
    bots: FmBots,
    volume: *const FmVolume,
    handle: *mut FmVolumeId,
) -> FmStatus {
    on_bots(bots, |bots| {
        let handle = unsafe { out(handle) }?;
        let volume = unsafe { read_volume(volume) }?;
        handle.write(bots.add_volume(&volume)?.to_bits());
        Ok(())
    })
}

/// Reports the current state of a volume. You may call it in each tick.
///
/// Fails with FM_ERROR_STALE if the volume has been removed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_set_volume(
    bots: FmBots,
    handle: FmVolumeId,
    volume: *const FmVolume,
) -> FmStatus {
    on_bots(bots, |bots| {
        let volume = unsafe { read_volume(volume) }?;
        bots.set_volume(VolumeId::from_bits(handle), &volume)?;
        Ok(())
    })
}

/// Takes a volume away.
///
/// Fails with FM_ERROR_STALE if the volume has already been removed.
#[unsafe(no_mangle)]
pub extern "C" fn fm_remove_volume(bots: FmBots, handle: FmVolumeId) -> FmStatus {
    on_bots(bots, |bots| {
        Ok(bots.remove_volume(VolumeId::from_bits(handle))?)
    })
}
