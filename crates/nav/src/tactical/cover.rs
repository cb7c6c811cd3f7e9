//! Finding cover: the places behind a low wall, and those beside the corner of a high one.

use fragmind_world::{Aabb, Angles, Contents, Vec3, flat};

use super::Terrain;
use crate::grid::{CELL_SIZE, Direction};
use crate::ids::CellId;

/// Cover is within this distance of a player's side.
const MAX_WALL_GAP: f32 = 1.5 * CELL_SIZE;
/// A peek has to see this far past the cover.
const MIN_PEEK_DEPTH: f32 = 4.0 * CELL_SIZE;
/// A player steps this far along a high wall to peek round it.
const PEEK_STEP: f32 = 3.0 * CELL_SIZE;
/// That step also leads this far back from the wall.
const PEEK_STEP_BACK: f32 = CELL_SIZE / 2.0;
/// Two spots of one area that face the same way are at least this far apart.
const MIN_SPACING: f32 = 2.5 * CELL_SIZE;
/// Two spots face the same way if the cosine of the angle between them is above this.
const MIN_SAME_FACING_COSINE: f32 = 0.7;
/// A surface whose normal has more Z than this is a slope, and no wall.
const MAX_WALL_NORMAL_Z: f32 = 0.5;
/// A box is swept in place of a line, because a shut door stops lines and is no cover.
const PROBE: Aabb = Aabb::new(Vec3::splat(-1.0), Vec3::splat(1.0));

const MAX_SIGHT_LINE: f32 = 4096.0;
/// A sight line is looked for at these angles to the way that the cover faces.
const SIGHT_LINE_DEGREES: [f32; 5] = [0.0, -20.0, 20.0, -40.0, 40.0];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CoverHeight {
    /// It hides a crouching player, who stands up to fire.
    Low,
    /// It hides a standing player, who steps aside to fire.
    High,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CoverSpot {
    pub origin: Vec3,
    /// This horizontal direction points from the spot to its cover, and so towards the enemy.
    pub facing: Vec3,
    pub height: CoverHeight,
    /// A player fires from here. For low cover it is the spot itself.
    pub peek: Vec3,
}

impl Terrain<'_> {
    /// Returns the far end of the longest sight line from a spot's peeking place.
    pub fn sight_line(self, spot: &CoverSpot) -> Vec3 {
        let eye = self.movement.eye(spot.peek, false);
        let yaw = Angles::towards(spot.facing).yaw;
        let ends = SIGHT_LINE_DEGREES.map(|turn| {
            let far_away = eye + Angles::level(yaw + turn).heading() * MAX_SIGHT_LINE;
            self.walls()
                .sweep(eye, far_away, &PROBE, Contents::SOLID)
                .end
        });
        let longest = ends.into_iter().max_by_key(|end| end.distance(eye) as u32);
        let eye_offset = eye - spot.peek;
        longest.unwrap_or(eye) - eye_offset
    }

    pub(super) fn find_cover(self, cells: &[CellId]) -> Vec<CoverSpot> {
        let mut spots: Vec<CoverSpot> = Vec::new();
        for &cell in cells {
            let origin = self.nav.grid[cell].origin;
            for direction in Direction::ALL {
                let is_covered_already = |spot: &CoverSpot| {
                    spot.origin.distance(origin) < MIN_SPACING
                        && spot.facing.dot(direction.heading()) > MIN_SAME_FACING_COSINE
                };
                let is_at_wall = self.nav.grid[cell].neighbour(direction).is_none();
                if is_at_wall && !spots.iter().any(is_covered_already) {
                    spots.extend(self.cover_at(cell, direction.heading()));
                }
            }
        }
        spots
    }

    fn cover_at(self, cell: CellId, heading: Vec3) -> Option<CoverSpot> {
        let origin = self.nav.grid[cell].origin;
        let reach = self.movement.standing.max.x + MAX_WALL_GAP;
        let crouched_eye = self.movement.eye(origin, true);
        let wall = self.walls().sweep(
            crouched_eye,
            crouched_eye + heading * reach,
            &PROBE,
            Contents::SOLID,
        );
        if wall.hit.is_none() || wall.normal.z.abs() > MAX_WALL_NORMAL_Z {
            return None;
        }
        // The wall's own normal is used, so that a wall at any angle faces the right way.
        let facing = -flat(wall.normal).try_normalize()?;
        let has_view = |place: Vec3| {
            let eye = self.movement.eye(place, false);
            let ahead = eye + facing * (reach + MIN_PEEK_DEPTH);
            self.walls()
                .sweep(eye, ahead, &PROBE, Contents::SOLID)
                .hit
                .is_none()
        };
        if has_view(origin) {
            return Some(CoverSpot {
                origin,
                facing,
                height: CoverHeight::Low,
                peek: origin,
            });
        }
        let along_wall = facing.cross(Vec3::Z) * PEEK_STEP;
        let peek = [along_wall, -along_wall]
            .into_iter()
            .map(|step| {
                self.nav
                    .grid
                    .raycast_end(cell, origin, origin + step - facing * PEEK_STEP_BACK)
            })
            .find(|&place| has_view(place))?;
        Some(CoverSpot {
            origin,
            facing,
            height: CoverHeight::High,
            peek,
        })
    }
}
