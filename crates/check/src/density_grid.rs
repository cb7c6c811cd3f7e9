//! Counting how often something happens in each part of a level, for heat maps.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use fragmind_world::Vec3;

pub(crate) const CELL_SIZE: f32 = 16.0;
/// A hot spot is a square of three by three blocks of this size, about as large as a small room.
const BLOCK_SIZE: f32 = 96.0;
/// Hot spots are at least this far apart, so that their squares hardly overlap.
const MIN_HOT_SPOT_DISTANCE: f32 = 4.0 * BLOCK_SIZE;

/// A count for each cube of the level in which something has happened.
#[derive(Default)]
pub(crate) struct DensityGrid {
    counts: BTreeMap<[i32; 3], u32>,
}

#[derive(Clone, Copy)]
pub(crate) struct Cell {
    pub centre: Vec3,
    pub count: u32,
}

/// A square of a map seen from above. Tiles sort row by row.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Tile {
    pub y: i32,
    pub x: i32,
}

impl DensityGrid {
    pub fn add(&mut self, position: Vec3) {
        let cell = (position / CELL_SIZE).round().as_ivec3();
        *self.counts.entry(cell.into()).or_default() += 1;
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.counts.iter().map(|(cell, &count)| {
            let centre = Vec3::from(cell.map(|index| index as f32)) * CELL_SIZE;
            Cell { centre, count }
        })
    }

    pub fn total(&self) -> u32 {
        self.counts.values().sum()
    }

    pub fn total_between(&self, heights: &Range<f32>) -> u32 {
        let cells = self.cells().filter(|cell| heights.contains(&cell.centre.z));
        cells.map(|cell| cell.count).sum()
    }

    /// Returns the places around which the most has happened, highest count first.
    pub fn hot_spots(&self, count: usize) -> Vec<Cell> {
        let block_of = |cell: &Cell| (cell.centre / BLOCK_SIZE).round().as_ivec3().to_array();
        let mut block_counts: BTreeMap<[i32; 3], u32> = BTreeMap::new();
        for cell in self.cells() {
            *block_counts.entry(block_of(&cell)).or_default() += cell.count;
        }
        let count_around = |cell: &Cell| -> u32 {
            let [x, y, z] = block_of(cell);
            let blocks = (x - 1..=x + 1).flat_map(|x| (y - 1..=y + 1).map(move |y| [x, y, z]));
            blocks.filter_map(|block| block_counts.get(&block)).sum()
        };
        let mut candidates = Vec::from_iter(self.cells());
        candidates.sort_by_cached_key(|cell| Reverse((count_around(cell), cell.count)));

        let mut spots: Vec<Cell> = Vec::new();
        for cell in candidates {
            let is_apart = |spot: &Cell| spot.centre.distance(cell.centre) >= MIN_HOT_SPOT_DISTANCE;
            if spots.len() < count && spots.iter().all(is_apart) {
                spots.push(Cell {
                    centre: cell.centre,
                    count: count_around(&cell),
                });
            }
        }
        spots
    }

    /// Returns the counts between two heights as seen from above, with each one blurred over
    /// `blur_radius` tiles.
    pub fn flatten(
        &self,
        heights: &Range<f32>,
        tile_size: f32,
        blur_radius: i32,
    ) -> BTreeMap<Tile, f32> {
        let mut densities = BTreeMap::new();
        for cell in self.cells().filter(|cell| heights.contains(&cell.centre.z)) {
            let x = (cell.centre.x / tile_size).round() as i32;
            let y = (cell.centre.y / tile_size).round() as i32;
            for east in -blur_radius..=blur_radius {
                for north in -blur_radius..=blur_radius {
                    let tile = Tile {
                        x: x + east,
                        y: y + north,
                    };
                    let weight = blur_weight(east, north, blur_radius);
                    *densities.entry(tile).or_default() += weight * cell.count as f32;
                }
            }
        }
        densities
    }
}

/// Returns a weight that falls smoothly from 1 at the centre to 0 one tile beyond the radius.
fn blur_weight(east: i32, north: i32, radius: i32) -> f32 {
    let distance_squared = (east * east + north * north) as f32;
    let reach_squared = (radius + 1).pow(2) as f32;
    (1.0 - distance_squared / reach_squared).max(0.0).powi(2)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crowded_room_is_a_hotter_spot_than_the_one_busiest_cell() {
        let mut grid = DensityGrid::default();
        let doorway = Vec3::new(2000.0, 0.0, 0.0);
        for step in 0..10 {
            grid.add(Vec3::new(CELL_SIZE * step as f32, 0.0, 0.0));
        }
        for _ in 0..4 {
            grid.add(doorway);
        }

        let spots = grid.hot_spots(3);

        assert_eq!(Vec::from_iter(spots.iter().map(|spot| spot.count)), [10, 4]);
        assert_eq!(spots[1].centre, doorway);
    }
}
