//! Finds which of many points lie in a region, without looking at them all.

use glam::{UVec2, Vec2, Vec3};

use crate::Aabb;

/// Up to this many points are kept in one cell, because looking at them all is as quick.
const MAX_UNSORTED_POINTS: usize = 24;
const MIN_CELL_SIZE: f32 = 192.0;
const RANGE_SHRINK_FACTOR: f32 = 0.7;

/// Numbered points, sorted into the cells of a horizontal grid. Refilling it allocates nothing.
#[derive(Clone, Debug, Default)]
pub struct PointGrid {
    min_corner: Vec2,
    cells_per_unit: f32,
    last_cell: UVec2,
    /// Each cell's entries start at this index. The cells are listed row by row.
    cell_starts: Vec<u32>,
    entries: Vec<Entry>,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    position: Vec3,
    number: u32,
}

impl PointGrid {
    /// Creates a grid of `points`, which are numbered from 0.
    pub fn new(points: impl ExactSizeIterator<Item = Vec3> + Clone) -> Self {
        let mut grid = Self::default();
        grid.refill(points);
        grid
    }

    pub fn refill(&mut self, points: impl ExactSizeIterator<Item = Vec3> + Clone) {
        let entries = points
            .clone()
            .zip(0..)
            .map(|(position, number)| Entry { position, number });
        self.entries.clear();
        self.entries.extend(entries.clone());
        self.cell_starts.clear();
        if points.len() <= MAX_UNSORTED_POINTS {
            self.cells_per_unit = 0.0;
            self.last_cell = UVec2::ZERO;
            self.cell_starts.extend([0, points.len() as u32]);
        } else {
            self.fit_cells(Aabb::around(points.clone()), points.len());
            self.sort_into_cells(entries);
        }
    }

    /// Sizes the cells so that there is about one for each point.
    fn fit_cells(&mut self, bounds: Aabb, point_count: usize) {
        let extent = bounds.size().truncate();
        let cell_size = (extent.max_element() / (point_count as f32).sqrt()).max(MIN_CELL_SIZE);
        self.min_corner = bounds.min.truncate();
        self.cells_per_unit = cell_size.recip();
        self.last_cell = (extent / cell_size).as_uvec2();
    }

    /// Does a counting sort. Counts are stored two places on, so that after summing, each cell's
    /// start is one place on. That start advances as the cell fills, and ends as the next cell's.
    fn sort_into_cells(&mut self, entries: impl Iterator<Item = Entry> + Clone) {
        let cell_count = (self.last_cell + 1).element_product() as usize;
        self.cell_starts.resize(cell_count + 2, 0);
        for entry in entries.clone() {
            let cell = self.cell_index(self.cell_at(entry.position));
            self.cell_starts[cell + 2] += 1;
        }
        for index in 1..self.cell_starts.len() {
            self.cell_starts[index] += self.cell_starts[index - 1];
        }
        for entry in entries {
            let cell = self.cell_index(self.cell_at(entry.position));
            let next_free = &mut self.cell_starts[cell + 1];
            self.entries[*next_free as usize] = entry;
            *next_free += 1;
        }
    }

    #[inline]
    fn cell_at(&self, point: Vec3) -> UVec2 {
        ((point.truncate() - self.min_corner) * self.cells_per_unit)
            .as_uvec2()
            .min(self.last_cell)
    }

    #[inline]
    fn cell_index(&self, cell: UVec2) -> usize {
        (cell.y * (self.last_cell.x + 1) + cell.x) as usize
    }

    /// Returns the entries of the cells from `first_x` to `last_x` in row `y`.
    #[inline]
    fn row_entries(&self, y: u32, first_x: u32, last_x: u32) -> &[Entry] {
        let start_of = |x: u32| {
            self.cell_starts
                .get(self.cell_index(UVec2::new(x, y)))
                .map_or(0, |&start| start as usize)
        };
        self.entries
            .get(start_of(first_x)..start_of(last_x + 1))
            .unwrap_or_default()
    }

    /// Lists the numbers of the points in `region`.
    #[inline]
    pub fn within(&self, region: Aabb) -> impl Iterator<Item = usize> + Clone {
        let has_one_cell = self.last_cell == UVec2::ZERO;
        let (first, last) = if has_one_cell {
            (UVec2::ZERO, UVec2::ZERO)
        } else {
            (self.cell_at(region.min), self.cell_at(region.max))
        };
        (first.y..last.y + 1)
            .flat_map(move |y| self.row_entries(y, first.x, last.x))
            .filter(move |entry| region.contains(entry.position))
            .map(|entry| entry.number as usize)
    }

    /// Lists the numbers of the points in the cube that reaches `range` from `centre`.
    #[inline]
    pub fn around(&self, centre: Vec3, range: f32) -> impl Iterator<Item = usize> + Clone {
        self.within(Aabb::new(centre - range, centre + range))
    }

    /// Does what [`Self::around`] does, but in a crowd shortens the range until about `limit` points
    /// are left. So the work is bounded however many points there are.
    #[inline]
    pub fn nearest_around(
        &self,
        centre: Vec3,
        range: f32,
        limit: usize,
    ) -> impl Iterator<Item = usize> + Clone {
        let mut range = range;
        if self.entries.len() > limit {
            let cell_size = self.cells_per_unit.recip();
            while range > cell_size / 2.0 && self.count_near(centre, range) > limit {
                range *= RANGE_SHRINK_FACTOR;
            }
        }
        self.around(centre, range)
    }

    /// Estimates how many points a square holds, from the counts of the cells that it overlaps.
    fn count_near(&self, centre: Vec3, range: f32) -> usize {
        let first = self.cell_at(centre - range);
        let last = self.cell_at(centre + range);
        let rows = first.y..=last.y;
        let count: usize = rows
            .map(|y| self.row_entries(y, first.x, last.x).len())
            .sum();
        let cell_count = (last - first + 1).element_product() as f32;
        let covered_share = (2.0 * range * self.cells_per_unit).powi(2) / cell_count;
        (count as f32 * covered_share.min(1.0)) as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn in_a_crowd_only_the_nearest_points_are_listed_and_among_few_all_are() {
        let point = |index: usize| Vec3::new((index % 40) as f32, (index / 40) as f32, 0.0) * 100.0;
        let grid = PointGrid::new((0..1600).map(point));
        let centre = point(820);

        let nearest = Vec::from_iter(grid.nearest_around(centre, 1400.0, 24));

        assert!((9..=36).contains(&nearest.len()), "{}", nearest.len());
        assert!(
            nearest
                .iter()
                .all(|&index| point(index).distance(centre) < 450.0)
        );
        assert!(
            grid.nearest_around(centre, 150.0, 24)
                .eq(grid.around(centre, 150.0))
        );
    }
}
