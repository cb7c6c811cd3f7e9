//! Geometry that comes and goes in play, and the rebuilding that follows a change.

use fragmind::{Game, Geometry, GeometryId, Vec3};

use crate::FmStatus;
use crate::boundary::{FmVec3, list, out};
use crate::objects::{FmBots, FmGame, FmGeometry, create, on_bots, with};

/// A handle to geometry that has been added to a match.
pub type FmGeometryId = u64;

/// Prepares triangles in a game's units and axes, such as a streamed tile or a wall that can be
/// destroyed. There are three `corners` for each. It may be called on a loading thread.
///
/// Fails with FM_ERROR_INVALID if there are none or over two million, or a corner is not a number.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_geometry_from_triangles(
    game: FmGame,
    corners: *const FmVec3,
    triangles: usize,
    geometry: *mut FmGeometry,
) -> FmStatus {
    let make = || {
        let space = with(game, |game: &mut Game| Ok(game.space()))?;
        let given = unsafe { list("corners", corners.cast::<[FmVec3; 3]>(), triangles) }?;
        let triangles = Vec::from_iter(given.iter().map(|triangle| triangle.map(Vec3::from)));
        Ok(Geometry::from_triangles(space, &triangles)?)
    };
    unsafe { create(geometry, make) }
}

/// Adds geometry to the level. Bots see it and bump into it at once, and have routes over it once
/// `fm_is_rebuilding` is false.
///
/// Fails with FM_ERROR_INVALID if the level would be too wide, or has 4,096 pieces already.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_add_geometry(
    bots: FmBots,
    geometry: FmGeometry,
    handle: *mut FmGeometryId,
) -> FmStatus {
    on_bots(bots, |bots| {
        let handle = unsafe { out(handle) }?;
        let geometry = with(geometry, |geometry: &mut Geometry| Ok(geometry.clone()))?;
        handle.write(bots.add_geometry(&geometry)?.to_bits());
        Ok(())
    })
}

/// Takes geometry out of the level again.
///
/// Fails with FM_ERROR_STALE if it has already been removed.
#[unsafe(no_mangle)]
pub extern "C" fn fm_remove_geometry(bots: FmBots, handle: FmGeometryId) -> FmStatus {
    on_bots(bots, |bots| {
        Ok(bots.remove_geometry(GeometryId::from_bits(handle))?)
    })
}

/// Reports that your own collision has changed between two opposite corners.
///
/// Fails with FM_ERROR_INVALID if a corner is not a number, or the level would be too wide.
#[unsafe(no_mangle)]
pub extern "C" fn fm_collision_changed(bots: FmBots, corner: FmVec3, opposite: FmVec3) -> FmStatus {
    on_bots(bots, |bots| {
        Ok(bots.collision_changed([corner.into(), opposite.into()])?)
    })
}

/// Tells whether the navigation has yet to catch up with a change to the geometry, the blocked
/// barriers, the volumes, the links or the items that respawn. Each `fm_think` does a slice of the
/// work, and meanwhile bots use the old routes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_is_rebuilding(bots: FmBots, is_rebuilding: *mut bool) -> FmStatus {
    on_bots(bots, |bots| {
        unsafe { out(is_rebuilding) }?.write(bots.is_rebuilding());
        Ok(())
    })
}

/// Takes in all changes now, however long that takes. Call it behind a loading screen.
#[unsafe(no_mangle)]
pub extern "C" fn fm_finish_rebuilding(bots: FmBots) -> FmStatus {
    on_bots(bots, |bots| {
        bots.finish_rebuilding();
        Ok(())
    })
}

/// Sets how many sweeps through the level each `fm_think` spends on rebuilding, which is 400
/// otherwise.
///
/// Fails with FM_ERROR_INVALID if `sweeps` is 0.
#[unsafe(no_mangle)]
pub extern "C" fn fm_set_rebuild_budget(bots: FmBots, sweeps: u32) -> FmStatus {
    on_bots(bots, |bots| Ok(bots.set_rebuild_budget(sweeps)?))
}
