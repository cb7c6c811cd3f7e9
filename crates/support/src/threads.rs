//! Parallel work in a library that its host may unload.

use rayon::ThreadPoolBuilder;

/// Runs `work` with a pool of threads of its own, and returns once all of them have ended.
///
/// The threads of Rayon's global pool never end. If one wakes after the library is unloaded, the host crashes.
///
/// # Panics
/// This panics if the system cannot start a thread.
pub fn with_own_pool<Output: Send>(work: impl FnOnce() -> Output + Send) -> Output {
    let mut threads = Vec::new();
    let pool = ThreadPoolBuilder::new()
        .spawn_handler(|worker| {
            threads.push(std::thread::spawn(|| worker.run()));
            Ok(())
        })
        .build()
        .expect("the spawn handler returns no error");
    let output = pool.install(work);
    drop(pool);
    for thread in threads {
        // The pool has passed on any panic of the work already.
        let _ = thread.join();
    }
    output
}
