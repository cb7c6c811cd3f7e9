//! Counting how often something happens in each part of a level, for heat maps.

use std::collections::BTreeMap;
use std::ops::Range;

use fragmind_world::Vec3;

pub(crate) const CELL_SIZE: f32 = 16.0;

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
