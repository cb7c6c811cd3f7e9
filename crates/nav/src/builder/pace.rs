//! How fast the builder goes: on all threads at once, or in slices between a game's ticks.
//!
//! The stages are `async` only so that a slice can end in the middle of one. Nothing is ever waited
//! for, and there is no runtime. A slice is measured in work and not in time, so that the same
//! change always takes the same number of ticks.

use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::task::{Context, Poll, Waker};

use fragmind_world::{Aabb, Collider, Collision, Contents, Level, Sweep, Vec3};

use crate::graph::Nav;
use crate::parallel::{flat_map_in_order, map_in_order};
use crate::routing::{Search, SearchPolicy};

/// One collision query counts as this much work. A look at a cell or a link counts as 1.
pub(super) const QUERY_WORK: u32 = 16;
/// Expanding one area in a search counts as this much.
const SEARCH_STEP_WORK: usize = 4;
const SEARCH_STEPS_BETWEEN_YIELDS: usize = 128;

/// The work that is left in the present slice.
#[derive(Clone, Default)]
pub(super) struct Budget(Arc<AtomicU32>);

impl Budget {
    pub fn refill(&self, work: u32) {
        self.0.store(work, Ordering::Relaxed);
    }

    fn spend(&self, work: u32) {
        // Only one thread runs a slice, so this need not be one atomic step.
        self.refill(self.0.load(Ordering::Relaxed).saturating_sub(work));
    }

    fn is_spent(&self) -> bool {
        self.0.load(Ordering::Relaxed) == 0
    }
}

#[derive(Clone)]
pub(super) enum Pace {
    AtOnce,
    Sliced(Budget),
}

impl Pace {
    /// Counts some work, and ends the slice if that has used up its budget.
    pub async fn spend_and_yield(&self, work: usize) {
        let Self::Sliced(budget) = self else {
            return;
        };
        budget.spend(work as u32);
        std::future::poll_fn(|_| {
            if budget.is_spent() {
                Poll::Pending
            } else {
                Poll::Ready(())
            }
        })
        .await;
    }

    /// Runs `work` on each index below `count`, and returns the results in order. Threads get at
    /// least `min_batch` of them at a time.
    pub async fn map<Output: Send>(
        &self,
        level: &Level,
        count: usize,
        min_batch: usize,
        work: impl Fn(usize) -> Output + Sync + Send,
    ) -> Vec<Output> {
        if let Self::AtOnce = self {
            return map_in_order(level, 0..count, min_batch, work);
        }
        let mut results = Vec::with_capacity(count);
        for index in 0..count {
            results.push(work(index));
            self.spend_and_yield(1).await;
        }
        results
    }

    /// Does the same as [`Self::map`] for work that has any number of results for each index.
    pub async fn flat_map<Results: IntoIterator<Item: Send>>(
        &self,
        level: &Level,
        count: usize,
        min_batch: usize,
        work: impl Fn(usize) -> Results + Sync + Send,
    ) -> Vec<Results::Item> {
        if let Self::AtOnce = self {
            return flat_map_in_order(level, 0..count, min_batch, work);
        }
        let mut results = Vec::new();
        for index in 0..count {
            results.extend(work(index));
            self.spend_and_yield(1).await;
        }
        results
    }

    /// Does the same as [`Self::map`] for work that is long enough to yield partway through.
    pub async fn map_long<Task: Future<Output: Send>>(
        &self,
        level: &Level,
        count: usize,
        work: impl Fn(usize) -> Task + Sync + Send,
    ) -> Vec<Task::Output> {
        if let Self::AtOnce = self {
            return map_in_order(level, 0..count, 1, |index| run_at_once(work(index)));
        }
        let mut results = Vec::with_capacity(count);
        for index in 0..count {
            results.push(work(index).await);
            self.spend_and_yield(1).await;
        }
        results
    }

    /// Searches on until nothing that takes at most `max_seconds` is left.
    pub async fn search(
        &self,
        search: &mut Search,
        nav: &Nav,
        policy: &impl SearchPolicy,
        max_seconds: f32,
    ) {
        while !search.expand_some(nav, policy, max_seconds, SEARCH_STEPS_BETWEEN_YIELDS) {
            self.spend_and_yield(SEARCH_STEP_WORK * SEARCH_STEPS_BETWEEN_YIELDS)
                .await;
        }
    }
}

/// Runs a task whose pace is [`Pace::AtOnce`].
pub(super) fn run_at_once<Task: Future>(task: Task) -> Task::Output {
    match pin!(task).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(output) => output,
        Poll::Pending => unreachable!("only a sliced task yields"),
    }
}

/// A level's collision, which charges each query to a budget.
pub(super) struct MeteredCollision {
    pub collision: Arc<dyn Collision>,
    pub budget: Budget,
}

impl Collision for MeteredCollision {
    fn bounds(&self) -> Aabb {
        self.collision.bounds()
    }

    fn sweep_collider(&self, from: Vec3, to: Vec3, collider: &Collider, mask: Contents) -> Sweep {
        self.budget.spend(QUERY_WORK);
        self.collision.sweep_collider(from, to, collider, mask)
    }

    fn contents(&self, point: Vec3, mask: Contents) -> Contents {
        self.budget.spend(1);
        self.collision.contents(point, mask)
    }
}
