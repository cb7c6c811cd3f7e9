//! The objects behind the handles.

use std::any::Any;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError, TryLockError};

use crate::FmStatus;
use crate::boundary::{Failure, Result, guard, out};

/// A handle to a game, which says how players move and what they shoot with.
pub type FmGame = u64;
/// A handle to a level, which is the geometry that never moves and the spawn points.
pub type FmLevel = u64;
/// A handle to a venue, which is a level and a game with their navigation.
pub type FmVenue = u64;
/// A handle to triangles that are ready to be added to a level.
pub type FmGeometry = u64;
/// A handle to the bots of one match.
pub type FmBots = u64;

/// These handles are kept apart from those of players and items, so that a mix-up is refused.
const FIRST_HANDLE: u64 = 1 << 63;

type Object = Arc<dyn Any + Send + Sync>;

static OBJECTS: Mutex<BTreeMap<u64, Object>> = Mutex::new(BTreeMap::new());

fn stale() -> Failure {
    Failure(
        FmStatus::FmErrorStale,
        "this handle has been freed, or is not of the kind that is needed".to_owned(),
    )
}

/// Makes an object, and writes a new handle for it.
pub(crate) unsafe fn create<T: Send + 'static>(
    handle: *mut u64,
    make: impl FnOnce() -> Result<T>,
) -> FmStatus {
    static NEXT_HANDLE: AtomicU64 = AtomicU64::new(FIRST_HANDLE);
    guard(|| {
        let output = unsafe { out(handle) }?;
        let object = Arc::new(Mutex::new(make()?));
        let handle = NEXT_HANDLE.fetch_add(1, Ordering::Relaxed);
        OBJECTS
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .insert(handle, object);
        output.write(handle);
        Ok(())
    })
}

/// Calls `call` with the object behind a handle, if it is of the right kind and not in use.
pub(crate) fn with<T: 'static, R>(
    handle: u64,
    call: impl FnOnce(&mut T) -> Result<R>,
) -> Result<R> {
    let object = OBJECTS
        .lock()
        .unwrap_or_else(PoisonError::into_inner)
        .get(&handle)
        .cloned()
        .ok_or_else(stale)?;
    match object
        .downcast_ref::<Mutex<T>>()
        .ok_or_else(stale)?
        .try_lock()
    {
        Ok(mut object) => call(&mut object),
        Err(TryLockError::WouldBlock) => Err(Failure(
            FmStatus::FmErrorBusy,
            "a callback or another thread is using this object".to_owned(),
        )),
        Err(TryLockError::Poisoned(_)) => Err(Failure(
            FmStatus::FmErrorInternal,
            "an earlier call has met a bug; free this object".to_owned(),
        )),
    }
}

/// Runs the body of a call whose first argument is the bots.
pub(crate) fn on_bots(bots: FmBots, call: impl FnOnce(&mut fragmind::Bots) -> Result) -> FmStatus {
    guard(|| with(bots, call))
}

/// Frees a game, a level, a venue, geometry or bots. What has been made from it stays usable.
///
/// Fails with FM_ERROR_STALE if it has already been freed.
#[unsafe(no_mangle)]
pub extern "C" fn fm_free(handle: u64) -> FmStatus {
    guard(|| {
        let mut objects = OBJECTS.lock().unwrap_or_else(PoisonError::into_inner);
        let object = objects.remove(&handle);
        if objects.is_empty() {
            // An empty map would keep a node, which leak checkers report.
            *objects = BTreeMap::new();
        }
        drop(objects);
        object.map(drop).ok_or_else(stale)
    })
}
