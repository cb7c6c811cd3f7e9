//! The volumes that make floor cost more, or that bots must keep out of.

use fragmind_world::{Aabb, Contents, Vec3, VolumeRule};

use super::LevelQuery;
use crate::grid::{CELL_SIZE, Cell, CellFlags};

impl LevelQuery<'_> {
    /// Returns the cell with the flags and the cost of the volumes that it is in.
    pub fn with_volume_rules(&self, mut cell: Cell) -> Cell {
        for rule in self.volume_rules_at(cell.origin) {
            match rule {
                VolumeRule::Cost(factor) => {
                    cell = cell.with_cost_factor(factor.max(cell.cost_factor()));
                }
                VolumeRule::Forbidden => cell.flags |= CellFlags::FORBIDDEN | CellFlags::HARMFUL,
            }
        }
        cell
    }

    pub fn is_forbidden(&self, origin: Vec3) -> bool {
        self.volume_rules_at(origin)
            .any(|rule| rule == VolumeRule::Forbidden)
    }

    fn volume_rules_at(&self, origin: Vec3) -> impl Iterator<Item = VolumeRule> {
        /// The probe is a little wider than a column, so that no volume is thin enough to miss.
        const HALF_WIDTH: f32 = CELL_SIZE / 2.0 + 0.25;

        // The probe starts above the ankles, since mappers lay `botclip` over stairs as a ramp.
        let body = &self.profile.crouching;
        let ankles = body.min.z + self.profile.step_height;
        let probe = Aabb::new(
            Vec3::new(-HALF_WIDTH, -HALF_WIDTH, ankles),
            Vec3::new(HALF_WIDTH, HALF_WIDTH, body.max.z.max(ankles)),
        );
        self.level
            .nav_volumes
            .iter()
            .filter(move |volume| {
                volume.shape.bounds().overlaps(&probe.at(origin))
                    && volume.shape.overlaps(origin, &probe, Contents::all())
            })
            .map(|volume| volume.rule)
    }
}
