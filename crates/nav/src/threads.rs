use fragmind_world::Level;
use rayon::prelude::*;

/// What `work` makes of each item, in order. It runs on the current pool, in batches of at least `batch` items, unless
/// the level may be asked from this thread only.
pub(crate) fn gather<Item, Items, Results>(
    level: &Level,
    items: Items,
    batch: usize,
    work: impl Fn(Item) -> Results + Sync + Send,
) -> Vec<Results::Item>
where
    Items: IntoIterator<Item = Item> + IntoParallelIterator<Item = Item, Iter: IndexedParallelIterator>,
    Results: IntoIterator<Item: Send>,
{
    if level.is_single_threaded {
        items.into_iter().flat_map(work).collect()
    } else {
        items.into_par_iter().with_min_len(batch).flat_map_iter(work).collect()
    }
}
