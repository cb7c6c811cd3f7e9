//! Spreading work over threads without changing the order of its results.

use fragmind_world::Level;
use rayon::prelude::*;

/// Runs `work` on each item and concatenates the results in the order of the items.
///
/// It uses the current thread pool, in batches of at least `min_batch` items, unless the level's
/// collision may be queried from this thread only.
pub(crate) fn flat_map_in_order<Item, Items, Results>(
    level: &Level,
    items: Items,
    min_batch: usize,
    work: impl Fn(Item) -> Results + Sync + Send,
) -> Vec<Results::Item>
where
    Items: IntoIterator<Item = Item>
        + IntoParallelIterator<Item = Item, Iter: IndexedParallelIterator>,
    Results: IntoIterator<Item: Send>,
{
    if level.is_single_threaded {
        items.into_iter().flat_map(work).collect()
    } else {
        items
            .into_par_iter()
            .with_min_len(min_batch)
            .flat_map_iter(work)
            .collect()
    }
}

/// Does the same as [`flat_map_in_order`] for work that has exactly one result for each item.
pub(crate) fn map_in_order<Item, Items, Output: Send>(
    level: &Level,
    items: Items,
    min_batch: usize,
    work: impl Fn(Item) -> Output + Sync + Send,
) -> Vec<Output>
where
    Items: IntoIterator<Item = Item>
        + IntoParallelIterator<Item = Item, Iter: IndexedParallelIterator>,
{
    flat_map_in_order(level, items, min_batch, |item| [work(item)])
}
