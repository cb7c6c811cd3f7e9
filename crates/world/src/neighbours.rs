//! Finding which of many points lie in a region, without looking at them all.

use glam::{UVec2, Vec2, Vec3};

use crate::Aabb;

/// So few points are kept in one cell, because looking at them all is as quick.
const FEW: usize = 24;
const SMALLEST_CELL: f32 = 192.0;

/// Numbered points, sorted into the cells of a level grid. Filling it again allocates nothing.
#[derive(Clone, Debug, Default)]
pub struct Neighbours {
    corner: Vec2,
    per_unit: f32,
    last_cell: UVec2,
    /// Row by row, where each cell's points start.
    starts: Vec<u32>,
    points: Vec<(Vec3, u32)>,
}

impl Neighbours {
    /// The points are numbered from 0.
    pub fn of(points: impl ExactSizeIterator<Item = Vec3> + Clone) -> Self {
        let mut neighbours = Self::default();
        neighbours.refill(points);
        neighbours
    }

    pub fn refill(&mut self, points: impl ExactSizeIterator<Item = Vec3> + Clone) {
        self.points.clear();
        self.points.extend(points.clone().zip(0..));
        self.starts.clear();
        (self.per_unit, self.last_cell) = (0.0, UVec2::ZERO);
        if points.len() <= FEW {
            return self.starts.extend([0, points.len() as u32]);
        }
        let bounds = Aabb::around(points.clone());
        let cell = (bounds.size().truncate().max_element() / (points.len() as f32).sqrt()).max(SMALLEST_CELL);
        (self.corner, self.per_unit, self.last_cell) =
            (bounds.min.truncate(), cell.recip(), (bounds.size().truncate() / cell).as_uvec2());
        self.starts.resize((self.last_cell + 1).element_product() as usize + 2, 0);
        for point in points.clone() {
            let slot = self.slot(self.cell(point));
            self.starts[slot + 2] += 1;
        }
        (1..self.starts.len()).for_each(|slot| self.starts[slot] += self.starts[slot - 1]);
        // Each cell's count moves on as its points are placed, and ends as the start of the next.
        for (point, number) in points.zip(0..) {
            let slot = self.slot(self.cell(point)) + 1;
            self.points[self.starts[slot] as usize] = (point, number);
            self.starts[slot] += 1;
        }
    }

    #[inline]
    fn cell(&self, point: Vec3) -> UVec2 {
        ((point.truncate() - self.corner) * self.per_unit).as_uvec2().min(self.last_cell)
    }

    #[inline]
    fn slot(&self, cell: UVec2) -> usize {
        (cell.y * (self.last_cell.x + 1) + cell.x) as usize
    }

    /// The numbers of the points in `region`.
    #[inline]
    pub fn within(&self, region: Aabb) -> impl Iterator<Item = usize> + Clone {
        let (low, high) = (self.cell(region.min), self.cell(region.max));
        let row = move |y: u32| {
            let bound = |x: u32| self.starts.get(self.slot(UVec2::new(x, y))).map_or(0, |&start| start as usize);
            self.points.get(bound(low.x)..bound(high.x + 1)).unwrap_or_default()
        };
        (low.y..high.y + 1)
            .flat_map(row)
            .filter(move |(point, _)| region.contains(*point))
            .map(|&(_, number)| number as usize)
    }

    /// The same for the cube that reaches `range` from `centre`.
    #[inline]
    pub fn around(&self, centre: Vec3, range: f32) -> impl Iterator<Item = usize> + Clone {
        self.within(Aabb::new(centre - range, centre + range))
    }
}
