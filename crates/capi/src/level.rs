//! Describing a level, and building its navigation.

use std::ffi::c_char;

use fragmind::{Game, Level, Vec3, Venue};

use crate::FmStatus;
use crate::boundary::{FmVec3, Result, fill, guard, lend, list, null, out, text};
use crate::collision::FmCollision;
use crate::objects::{FmGame, FmLevel, FmVenue, create, with};
use crate::tagged;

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
        Ok(Draft::of(given.to_level()?))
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

/// Does the same as `fm_level_from_file` for a file's contents, which are copied. Errors call it
/// `name`. Nothing is read from disk, so a mesh must be whole in itself, as a `.glb` is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_level_from_bytes(
    name: *const c_char,
    bytes: *const u8,
    count: usize,
    level: *mut FmLevel,
) -> FmStatus {
    let make = || {
        let name = unsafe { text("name", name) }?;
        let bytes = unsafe { list("bytes", bytes, count) }?;
        Ok(Draft::of(Level::from_bytes(&name, bytes)))
    };
    unsafe { create(level, make) }
}

/// Adds a spawn point. Bots know the floor that can be reached from the spawn points, so a level
/// needs one at least.
#[unsafe(no_mangle)]
pub extern "C" fn fm_level_add_spawn(level: FmLevel, position: FmVec3) -> FmStatus {
    guard(|| change_level(level, |level| level.with_spawns([position.into()])))
}

/// Explores the floor around a place too. Name the far ends of your links here, so that the floor
/// beyond them is built and baked with the rest.
#[unsafe(no_mangle)]
pub extern "C" fn fm_level_add_floor(level: FmLevel, position: FmVec3) -> FmStatus {
    guard(|| change_level(level, |level| level.with_floor_at([position.into()])))
}

/// Takes the navigation from what `fm_venue_bake` or `fragmind nav --out` has made, in place of
/// building it. The bytes are copied.
///
/// `fm_venue_build` fails with FM_ERROR_FILE if they are damaged, or are for another level or other
/// movement. Those from another version of fragmind are built again, with a warning.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_level_use_baked(
    level: FmLevel,
    bytes: *const u8,
    count: usize,
) -> FmStatus {
    guard(|| {
        let bytes = unsafe { list("bytes", bytes, count) }?;
        change_level(level, |level| level.with_baked(bytes))
    })
}

/// Tells versions of your own collision apart, so that navigation which was baked for one is not
/// taken for another. The key is 0 otherwise.
#[unsafe(no_mangle)]
pub extern "C" fn fm_level_set_key(level: FmLevel, key: u64) -> FmStatus {
    guard(|| change_level(level, |level| level.with_key(key)))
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

/// Writes up to `capacity` bytes of the navigation into `bytes`, and how many there are into
/// `count`. Call it with a capacity of 0 to learn how much room it takes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_venue_bake(
    venue: FmVenue,
    bytes: *mut u8,
    capacity: usize,
    count: *mut usize,
) -> FmStatus {
    guard(|| {
        let baked = with(venue, |venue: &mut Venue| Ok(venue.bake()))?;
        unsafe { fill(baked.into_iter(), bytes, capacity, count) }
    })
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
