//! Finding the floor from which a bot would see no waypoint to set off for.

use std::collections::BTreeMap;

use fragmind_world::{Level, Vec3, Waypoint, Waypoints};

use crate::graph::Nav;
use crate::grid::{CELL_SIZE, Column, Direction};
use crate::ids::CellId;
use crate::parallel::flat_map_in_order;

/// The floor is sampled in every so many columns.
const SAMPLE_INTERVAL_COLUMNS: i32 = 4;
const SAMPLE_SPACING: f32 = SAMPLE_INTERVAL_COLUMNS as f32 * CELL_SIZE;
/// Fewer samples than this are a nook, out of which a bot gets by itself.
const MIN_SAMPLES_PER_SPOT: usize = 6;
/// Only this many of the nearest waypoints get a sight test.
const MAX_SIGHT_TESTS: usize = 96;

/// A stretch of floor from which no general waypoint with an onward link is in sight.
#[derive(Clone, Copy, Debug)]
pub struct BlindSpot {
    /// The place on that floor that is nearest to its middle.
    pub middle: Vec3,
    /// The area of the floor, in square units.
    pub floor_area: f32,
}

impl BlindSpot {
    fn from_samples(samples: &[Vec3]) -> Option<Self> {
        if samples.len() < MIN_SAMPLES_PER_SPOT {
            return None;
        }
        let mean = samples.iter().sum::<Vec3>() / samples.len() as f32;
        let middle = samples
            .iter()
            .copied()
            .min_by_key(|sample| sample.distance_squared(mean).to_bits())?;
        Some(Self {
            middle,
            floor_area: samples.len() as f32 * SAMPLE_SPACING.powi(2),
        })
    }
}

impl Nav {
    /// Returns the stretches of plain, reachable floor that `waypoints` do not cover.
    pub fn blind_spots(&self, level: &Level, waypoints: &Waypoints) -> Vec<BlindSpot> {
        let entry_points: Vec<&Waypoint> = waypoints
            .live()
            .filter(|&(id, point)| point.item_code == 0 && !waypoints.successors(id).is_empty())
            .map(|(_, point)| point)
            .collect();
        let blind_cells = flat_map_in_order(level, self.grid.ids(), 1, |cell| {
            let is_blind =
                self.is_sample(cell) && !sees_any(level, self.grid[cell].origin, &entry_points);
            is_blind.then_some(cell)
        });
        let groups = self.group_adjacent_samples(&blind_cells);
        groups
            .iter()
            .filter_map(|samples| BlindSpot::from_samples(samples))
            .collect()
    }

    fn is_sample(&self, cell: CellId) -> bool {
        let area = self.area_of_cell(cell);
        let column = Column::nearest(self.grid[cell].origin);
        column.is_on_lattice(SAMPLE_INTERVAL_COLUMNS) && area.is_reachable && area.is_plain()
    }

    /// Returns the origins of the samples, in groups that lie side by side.
    fn group_adjacent_samples(&self, samples: &[CellId]) -> Vec<Vec<Vec3>> {
        let mut ungrouped: BTreeMap<CellId, Vec3> = samples
            .iter()
            .map(|&cell| (cell, self.grid[cell].origin))
            .collect();
        let mut groups = Vec::new();
        while let Some(first) = ungrouped.pop_first() {
            let mut group = Vec::new();
            let mut stack = vec![first];
            while let Some((cell, origin)) = stack.pop() {
                group.push(origin);
                for direction in Direction::ALL {
                    let neighbour = self
                        .grid
                        .walk_by(cell, direction.heading() * SAMPLE_SPACING);
                    if let Some(entry) = ungrouped.remove_entry(&neighbour) {
                        stack.push(entry);
                    }
                }
            }
            groups.push(group);
        }
        groups
    }
}

fn sees_any(level: &Level, origin: Vec3, points: &[&Waypoint]) -> bool {
    let mut nearest_first = points.to_vec();
    nearest_first.sort_by_key(|point| point.origin.distance_squared(origin).to_bits());
    nearest_first
        .iter()
        .take(MAX_SIGHT_TESTS)
        .any(|point| point.is_seen_from(origin, &*level.collision))
}
