//! Measuring wall time.

use std::time::Instant;

pub const MILLISECONDS_PER_SECOND: f64 = 1e3;
pub const MICROSECONDS_PER_SECOND: f64 = 1e6;
/// Work is timed this many times, and the least time counts. That leaves out most of what else the
/// machine was doing.
pub const RUNS: usize = 3;

/// Runs `work` and returns the seconds that it took. Dropping its result is not counted.
pub fn measure_seconds<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    let _result = work();
    start.elapsed().as_secs_f64()
}

/// Runs `work` [`RUNS`] times, and returns the seconds that the fastest run took.
pub fn least_seconds<T>(mut work: impl FnMut() -> T) -> f64 {
    (0..RUNS)
        .map(|_| measure_seconds(&mut work))
        .fold(f64::INFINITY, f64::min)
}
