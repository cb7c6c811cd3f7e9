//! Describing a level, and building its navigation.

use std::ffi::{c_char, c_void};

use fragmind::{Collision, Game, Hit, Level, Vec3, Venue};

use crate::FmStatus;
use crate::boundary::{FmVec3, Result, User, fill, guard, lend, list, null, out, text};
use crate::objects::{FmGame, FmLevel, FmVenue, create, with};
use crate::tagged::{self, Tagged, impl_tagged};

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
    /// The box overlaps something where it starts. The other fields are then not read.
    pub starts_inside: bool,
}

impl_tagged!(FmHit: fraction, normal, starts_inside);

/// This gives fragmind the geometry that never moves, without players and barriers.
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
}

impl_tagged!(FmCollision: user, corners, sweep, can_see);

struct Callbacks {
    user: User,
    sweep: unsafe extern "C" fn(*mut c_void, FmVec3, FmVec3, FmVec3, *mut FmHit) -> bool,
    can_see: Option<unsafe extern "C" fn(*mut c_void, FmVec3, FmVec3) -> bool>,
}

impl Collision for Callbacks {
    fn sweep(&self, from: Vec3, to: Vec3, half_size: Vec3) -> Option<Hit> {
        let mut hit = FmHit {
            size: FmHit::SIZE,
            ..FmHit::default()
        };
        // SAFETY: the host has given this function, and the pointer that goes with it.
        let has_met = unsafe {
            (self.sweep)(
                self.user.0,
                from.into(),
                to.into(),
                half_size.into(),
                &raw mut hit,
            )
        };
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

    fn can_see(&self, from: Vec3, to: Vec3) -> bool {
        match self.can_see {
            // SAFETY: the host has given this function, and the pointer that goes with it.
            Some(can_see) => unsafe { can_see(self.user.0, from.into(), to.into()) },
            None => self.sweep(from, to, [0.0; 3]).is_none(),
        }
    }
}

/// Unlike Rust, C says nothing of whether a callback may run on another thread, so by default none
/// does.
struct Draft {
    level: Option<Level>,
    uses_threads: bool,
}

impl Draft {
    fn of(level: Level) -> Self {
        Self {
            level: Some(level),
            uses_threads: false,
        }
    }
}

/// Applies one of [`Level`]'s builder methods to the level behind a handle.
fn change_level(level: FmLevel, change: impl FnOnce(Level) -> Level) -> Result {
    with(level, |draft: &mut Draft| {
        draft.level = draft.level.take().map(change);
        Ok(())
    })
}

/// Creates a level from a collision mesh. There are three `corners` for each triangle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_level_from_triangles(
    corners: *const FmVec3,
    triangles: usize,
    level: *mut FmLevel,
) -> FmStatus {
    let make = || {
        let triangles = unsafe { list("corners", corners.cast::<[FmVec3; 3]>(), triangles) }?;
        Ok(Draft::of(Level::from_triangles(
            triangles.iter().map(|triangle| triangle.map(Vec3::from)),
        )))
    };
    unsafe { create(level, make) }
}

/// Creates a level from your own box sweep. Building a venue calls it a few million times.
///
/// Fails with FM_ERROR_NULL if `sweep` is NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_level_from_collision(
    collision: *const FmCollision,
    level: *mut FmLevel,
) -> FmStatus {
    let make = || {
        let given = unsafe { tagged::read(collision) }?;
        let sweep = given.sweep.ok_or_else(|| null("sweep"))?;
        let callbacks = Callbacks {
            user: User(given.user),
            sweep,
            can_see: given.can_see,
        };
        let corners = given.corners.map(Vec3::from);
        Ok(Draft::of(Level::from_collision(callbacks, corners)))
    };
    unsafe { create(level, make) }
}

/// Creates a level from a glTF or OBJ mesh, or from a map of Quake, Quake III, Half-Life or Source.
/// The file is read when a venue is built.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_level_from_file(path: *const c_char, level: *mut FmLevel) -> FmStatus {
    unsafe {
        create(level, || {
            Ok(Draft::of(Level::from_file(text("path", path)?)))
        })
    }
}

/// Adds a spawn point. Bots know the floor that can be reached from the spawn points, so a level
/// needs one at least.
#[unsafe(no_mangle)]
pub extern "C" fn fm_level_add_spawn(level: FmLevel, position: FmVec3) -> FmStatus {
    guard(|| change_level(level, |level| level.with_spawns([position.into()])))
}

/// Keeps the navigation in a folder. With your own collision, give another `key` whenever that has
/// changed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_level_use_cache(
    level: FmLevel,
    folder: *const c_char,
    key: u64,
) -> FmStatus {
    guard(|| {
        let folder = unsafe { text("folder", folder) }?;
        change_level(level, |level| level.with_cache(folder, key))
    })
}

/// Sets how many bytes the cache's folder may hold, which is 1 GiB otherwise. What was used longest
/// ago makes room.
#[unsafe(no_mangle)]
pub extern "C" fn fm_level_set_cache_limit(level: FmLevel, bytes: u64) -> FmStatus {
    guard(|| change_level(level, |level| level.with_cache_limit(bytes)))
}

/// Gives what went wrong in `fm_venue_build` without stopping it, such as a cache that could not be
/// written. Warnings are numbered from 0, and `warning` is set to NULL for an `index` past the
/// last.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_venue_warning(
    venue: FmVenue,
    index: usize,
    warning: *mut *const c_char,
) -> FmStatus {
    guard(|| {
        let warning = unsafe { out(warning) }?;
        let text = with(venue, |venue: &mut Venue| {
            Ok(venue.warnings().get(index).cloned())
        })?;
        warning.write(text.map_or(std::ptr::null(), |text| lend(&text)));
        Ok(())
    })
}

/// Lets navigation be built, and from 32 bots on lets them think, on all cores. Callbacks then run
/// on several threads at once. Without this no thread is started.
#[unsafe(no_mangle)]
pub extern "C" fn fm_level_use_threads(level: FmLevel) -> FmStatus {
    guard(|| {
        with(level, |draft: &mut Draft| {
            draft.uses_threads = true;
            Ok(())
        })
    })
}

/// Builds the navigation. This takes from a tenth of a second to a few seconds, so call it while
/// loading.
///
/// Fails with FM_ERROR_FILE if the level's file cannot be read, and FM_ERROR_INVALID if the game
/// has no weapon or the level has no spawn point with floor under it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_venue_build(
    game: FmGame,
    level: FmLevel,
    venue: *mut FmVenue,
) -> FmStatus {
    let make = || {
        let game = with(game, |game: &mut Game| Ok(game.clone()))?;
        let level = with(level, |draft: &mut Draft| {
            let level = draft.level.clone().ok_or_else(|| null("the level"))?;
            Ok(if draft.uses_threads {
                level
            } else {
                level.single_threaded()
            })
        })?;
        Ok(Venue::build(&game, &level)?)
    };
    unsafe { create(venue, make) }
}

/// Writes up to `capacity` of the spawn points into `spawns`, and how many there are into `count`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_venue_spawns(
    venue: FmVenue,
    spawns: *mut FmVec3,
    capacity: usize,
    count: *mut usize,
) -> FmStatus {
    guard(|| {
        with(venue, |venue: &mut Venue| unsafe {
            fill(venue.spawns().map(FmVec3::from), spawns, capacity, count)
        })
    })
}
