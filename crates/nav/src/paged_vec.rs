//! A vector whose copies share the pages that neither has changed.
//!
//! Navigation is rebuilt on a copy while bots use the original. With pages, making that copy takes
//! microseconds on any level, and only what changes takes new memory.

use std::ops::{Index, IndexMut};
use std::sync::Arc;

/// `PAGE` is the number of items on a page.
#[derive(Clone, Debug)]
pub(crate) struct PagedVec<T, const PAGE: usize> {
    /// The unused end of the last page holds copies of some item.
    pages: Vec<Arc<[T; PAGE]>>,
    len: usize,
}

impl<T, const PAGE: usize> Default for PagedVec<T, PAGE> {
    fn default() -> Self {
        Self {
            pages: Vec::new(),
            len: 0,
        }
    }
}

impl<T: Clone, const PAGE: usize> PagedVec<T, PAGE> {
    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Returns whether one is a copy of the other, and neither has been written to since.
    pub fn shares_all_with(&self, other: &Self) -> bool {
        let mut pairs = self.pages.iter().zip(&other.pages);
        self.len == other.len && pairs.all(|(page, other_page)| Arc::ptr_eq(page, other_page))
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> + Clone {
        self.pages
            .iter()
            .flat_map(|page| page.iter())
            .take(self.len)
    }

    /// Returns the page that holds an item, for a caller that reads many items near it.
    #[inline]
    pub fn page_around(&self, index: usize) -> &[T; PAGE] {
        &self.pages[index / PAGE]
    }

    pub fn push(&mut self, item: T) {
        let index = self.len;
        self.len += 1;
        if index.is_multiple_of(PAGE) {
            self.pages.push(page_of(&item));
        } else {
            self[index] = item;
        }
    }

    /// Appends copies of `item` until there are at least `len` items. The new pages share memory.
    pub fn grow(&mut self, len: usize, item: T) {
        while self.len < len && !self.len.is_multiple_of(PAGE) {
            self.push(item.clone());
        }
        if self.len < len {
            self.pages.resize(len.div_ceil(PAGE), page_of(&item));
            self.len = len;
        }
    }
}

fn page_of<T: Clone, const PAGE: usize>(item: &T) -> Arc<[T; PAGE]> {
    Arc::new(std::array::from_fn(|_| item.clone()))
}

impl<T, const PAGE: usize> Index<usize> for PagedVec<T, PAGE> {
    type Output = T;

    #[inline]
    fn index(&self, index: usize) -> &T {
        debug_assert!(index < self.len);
        &self.pages[index / PAGE][index % PAGE]
    }
}

impl<T: Clone, const PAGE: usize> IndexMut<usize> for PagedVec<T, PAGE> {
    #[inline]
    fn index_mut(&mut self, index: usize) -> &mut T {
        debug_assert!(index < self.len);
        &mut Arc::make_mut(&mut self.pages[index / PAGE])[index % PAGE]
    }
}

impl<T: Clone, const PAGE: usize> FromIterator<T> for PagedVec<T, PAGE> {
    fn from_iter<Items: IntoIterator<Item = T>>(items: Items) -> Self {
        let mut items = items.into_iter().fuse();
        let mut paged = Self::default();
        while let Some(first) = items.next() {
            let mut page = page_of::<T, PAGE>(&first);
            paged.len += 1;
            for (slot, item) in Arc::make_mut(&mut page)[1..].iter_mut().zip(&mut items) {
                *slot = item;
                paged.len += 1;
            }
            paged.pages.push(page);
        }
        paged
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copy_changes_alone() {
        let original: PagedVec<u32, 4> = (0..10).collect();
        let mut copy = original.clone();
        copy[5] = 50;
        copy.push(10);
        copy.grow(21, 7);
        copy[13] = 8;

        assert!(original.iter().copied().eq(0..10));
        let expected = [
            0, 1, 2, 3, 4, 50, 6, 7, 8, 9, 10, 7, 7, 8, 7, 7, 7, 7, 7, 7, 7,
        ];
        assert!(copy.iter().eq(&expected));
    }
}
