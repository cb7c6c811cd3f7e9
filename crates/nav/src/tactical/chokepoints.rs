//! Finding chokepoints: doorways and other narrows that open out into a wider space.

use fragmind_world::{Angles, Vec3};

use super::Terrain;
use crate::grid::{CELL_SIZE, Column};
use crate::ids::CellId;

/// A player has at most this much room to move across a chokepoint.
const MAX_WIDTH: f32 = 11.0 * CELL_SIZE;
/// The way through is clear for this distance on both sides.
const PASSAGE_LENGTH: f32 = 6.0 * CELL_SIZE;
/// On at least one side of a chokepoint, the space is this many times as wide.
const MIN_WIDENING: f32 = 2.0;
/// Of chokepoints that are nearer to each other than this, only the narrowest is listed.
const MIN_SPACING: f32 = 12.0 * CELL_SIZE;
/// Chokepoints are looked for once in this many columns.
const SAMPLE_INTERVAL: i32 = 2;
/// The width at a cell is measured along each of these yaws, in degrees.
const CROSSING_YAWS: [f32; 4] = [0.0, 45.0, 90.0, 135.0];

/// A line across a narrow place, from wall to wall.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Chokepoint {
    pub ends: [Vec3; 2],
}

impl Chokepoint {
    pub fn centre(&self) -> Vec3 {
        self.ends[0].midpoint(self.ends[1])
    }

    fn width(&self) -> f32 {
        self.ends[0].distance(self.ends[1])
    }
}

impl Terrain<'_> {
    pub fn chokepoints(self) -> Vec<Chokepoint> {
        let mut found: Vec<Chokepoint> = self
            .all_features()
            .filter_map(|features| features.chokepoint)
            .collect();
        found.sort_by(|a, b| a.width().total_cmp(&b.width()));
        let mut kept: Vec<Chokepoint> = Vec::new();
        for chokepoint in found {
            let is_apart = kept
                .iter()
                .all(|other| other.centre().distance(chokepoint.centre()) > MIN_SPACING);
            if is_apart {
                kept.push(chokepoint);
            }
        }
        kept
    }

    /// Returns the narrowest chokepoint that crosses one of the cells.
    pub(super) fn find_chokepoint(self, cells: &[CellId]) -> Option<Chokepoint> {
        let is_sample = |cell: &&CellId| {
            Column::nearest(self.nav.grid[**cell].origin).is_on_lattice(SAMPLE_INTERVAL)
        };
        cells
            .iter()
            .filter(is_sample)
            .flat_map(|&cell| {
                CROSSING_YAWS.map(|yaw| self.chokepoint_at(cell, Angles::level(yaw).heading()))
            })
            .flatten()
            .min_by(|a, b| a.width().total_cmp(&b.width()))
    }

    fn chokepoint_at(self, cell: CellId, across: Vec3) -> Option<Chokepoint> {
        let grid = &self.nav.grid;
        let crossing = self.line_across(cell, across * MAX_WIDTH);
        let ends_at_wall = |end: Vec3, outwards: Vec3| {
            let eye = self.movement.eye(end, false);
            let reach = self.movement.standing.size().x + CELL_SIZE;
            let beyond = eye + outwards * reach;
            // A thin wall is seen edge on from its doorway, so only a line across it is blocked.
            let sideways = outwards.cross(Vec3::Z) * reach;
            let walls = self.walls();
            !walls.line_of_sight(eye, beyond)
                || !walls.line_of_sight(beyond - sideways, beyond + sideways)
        };
        if crossing.width() >= MAX_WIDTH {
            return None;
        }
        let origin = grid[cell].origin;
        let through = across.cross(Vec3::Z) * PASSAGE_LENGTH;
        let sides = [through, -through].map(|offset| grid.raycast(cell, origin, origin + offset));
        let is_passage = sides.iter().all(|side| side.blocked_edge.is_none());
        let min_open_width = MIN_WIDENING * (crossing.width() + self.movement.standing.size().x);
        let opens_out = || {
            sides.iter().any(|side| {
                self.line_across(side.last_cell, across * min_open_width)
                    .width()
                    >= min_open_width
            })
        };
        let [first, second] = crossing.ends;
        let is_chokepoint = is_passage
            && opens_out()
            && ends_at_wall(first, across)
            && ends_at_wall(second, -across);
        is_chokepoint.then_some(crossing)
    }

    /// Returns the line that a player can walk from a cell, by up to `offset` in either direction.
    fn line_across(self, cell: CellId, offset: Vec3) -> Chokepoint {
        let grid = &self.nav.grid;
        let origin = grid[cell].origin;
        Chokepoint {
            ends: [offset, -offset].map(|offset| grid.raycast_end(cell, origin, origin + offset)),
        }
    }
}
