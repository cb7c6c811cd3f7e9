//! Where a bot would see no waypoint to set off for.

use std::collections::BTreeMap;

use fragmind_world::{Level, Vec3, Waypoint, Waypoints};

use crate::Nav;
use crate::grid::{CellId, Column, SPACING};
use crate::threads::gather;

/// The floor is sampled in every so many columns.
const STRIDE: i32 = 4;
/// Fewer samples than this are a nook, out of which a bot gets by itself.
const SMALLEST_SPOT: usize = 6;
/// The nearest points are the only ones that are looked for.
const MOST_LOOKS: usize = 96;

/// A stretch of floor from which no general waypoint with a way on is in sight.
#[derive(Clone, Copy, Debug)]
pub struct BlindSpot {
    pub middle: Vec3,
    /// In square units.
    pub size: f32,
}

impl Nav {
    pub fn blind_spots(&self, level: &Level, waypoints: &Waypoints) -> Vec<BlindSpot> {
        let starts = waypoints.live().filter(|(id, point)| point.item_code == 0 && !waypoints.next(*id).is_empty());
        let starts: Vec<&Waypoint> = starts.map(|(_, point)| point).collect();
        let is_blind = |&cell: &CellId| {
            let (origin, area) = (self.grid[cell].origin, self.area(self.grid[cell].area));
            let is_sampled = Column::nearest(origin).0.iter().all(|part| part % STRIDE == 0);
            is_sampled && area.is_reachable && area.is_plain() && {
                let mut near = starts.clone();
                near.sort_by_key(|point| point.origin.distance_squared(origin).to_bits());
                !near.iter().take(MOST_LOOKS).any(|point| point.is_seen_from(origin, &*level.collision))
            }
        };
        let blind: Vec<CellId> = gather(level, self.grid.ids(), 1, |cell| Some(cell).filter(is_blind));
        let sample_size = (STRIDE as f32 * SPACING).powi(2);
        let spot = |places: Vec<Vec3>| {
            let mean = places.iter().sum::<Vec3>() / places.len() as f32;
            let middle = places.iter().copied().min_by_key(|place| place.distance_squared(mean).to_bits())?;
            (places.len() >= SMALLEST_SPOT).then_some(BlindSpot { middle, size: places.len() as f32 * sample_size })
        };
        self.connected(&blind).into_iter().filter_map(spot).collect()
    }

    /// Groups samples that lie side by side.
    fn connected(&self, samples: &[CellId]) -> Vec<Vec<Vec3>> {
        let mut left: BTreeMap<CellId, Vec3> = samples.iter().map(|&cell| (cell, self.grid[cell].origin)).collect();
        let mut groups = Vec::new();
        while let Some(first) = left.pop_first() {
            let (mut group, mut open) = (Vec::new(), vec![first]);
            while let Some((cell, origin)) = open.pop() {
                group.push(origin);
                let steps = [Vec3::X, Vec3::Y, Vec3::NEG_X, Vec3::NEG_Y].map(|way| way * STRIDE as f32 * SPACING);
                open.extend(
                    steps
                        .iter()
                        .filter_map(|&step| left.remove_entry(&self.grid.walk(cell, origin, origin + step).last)),
                );
            }
            groups.push(group);
        }
        groups
    }
}
