//! The objects behind the handles.

use std::any::Any;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError, TryLockError};

use crate::FmStatus;
use crate::boundary::{Failure, Result, guard, out};

/// How players move, and what they shoot with.
pub type FmGame = u64;
/// Whatever never moves, and the spawn points.
pub type FmLevel = u64;
/// A level and a game, with their navigation.
pub type FmVenue = u64;
/// The bots of one match.
pub type FmBots = u64;

type Object = Arc<dyn Any + Send + Sync>;

static OBJECTS: Mutex<BTreeMap<u64, Object>> = Mutex::new(BTreeMap::new());

fn stale() -> Failure {
    Failure(FmStatus::FmErrorStale, "this handle has been freed, or is not of the kind that is needed".to_owned())
}

pub(crate) unsafe fn create<T: Send + 'static>(handle: *mut u64, make: impl FnOnce() -> Result<T>) -> FmStatus {
    static NEXT: AtomicU64 = AtomicU64::new(1 << 63);
    guard(|| {
        let (handle, object) = (unsafe { out(handle) }?, Arc::new(Mutex::new(make()?)));
        OBJECTS
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .insert(*handle.write(NEXT.fetch_add(1, Ordering::Relaxed)), object);
        Ok(())
    })
}

pub(crate) fn with<T: 'static, R>(handle: u64, call: impl FnOnce(&mut T) -> Result<R>) -> Result<R> {
    let object = OBJECTS.lock().unwrap_or_else(PoisonError::into_inner).get(&handle).cloned().ok_or_else(stale)?;
    match object.downcast_ref::<Mutex<T>>().ok_or_else(stale)?.try_lock() {
        Ok(mut object) => call(&mut object),
        Err(TryLockError::WouldBlock) => {
            Err(Failure(FmStatus::FmErrorBusy, "a callback or another thread is using this object".to_owned()))
        }
        Err(TryLockError::Poisoned(_)) => {
            Err(Failure(FmStatus::FmErrorInternal, "an earlier call has met a bug; free this object".to_owned()))
        }
    }
}

/// Most calls are this.
pub(crate) fn on_bots(bots: FmBots, call: impl FnOnce(&mut fragmind::Bots) -> Result) -> FmStatus {
    guard(|| with(bots, call))
}

/// Frees a game, a level, a venue or bots. What has been made from it stays usable.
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
