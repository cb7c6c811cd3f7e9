//! Walking or swimming from one cell to the next, opening doors and crouching where needed.

use fragmind_world::{Aabb, Collision, Contents, Hit, MoverId, Vec3};

use super::{Boundary, LevelQuery, WAIST_DEEP};
use crate::grid::{Cell, CellFlags, SAME_FLOOR_HEIGHT};
use crate::hull_tracer::{Blocked, StepMove};

/// A horizontal move that got through, and what it took.
struct Passage {
    step_move: StepMove,
    open_door: Option<MoverId>,
    crouched: bool,
}

impl LevelQuery<'_> {
    /// Returns the cell that a player in `cell` gets to by walking straight to above or below `to`.
    ///
    /// # Errors
    /// Says what ends the floor before that.
    pub fn walk_to(&self, cell: &Cell, to: Vec3) -> Result<Cell, Boundary> {
        let result = self.walk_at_same_height(cell, to);
        if matches!(result, Err(Boundary::Wall)) && cell.is_afloat() {
            return self.duck_under(cell, to).ok_or(Boundary::Wall);
        }
        result
    }

    /// Lets a swimmer duck under a low roof, where the bottom is too near to have cells of its own.
    fn duck_under(&self, cell: &Cell, to: Vec3) -> Option<Cell> {
        const MAX_DEPTH: f32 = 2.0 * SAME_FLOOR_HEIGHT;

        let dive = self
            .standing_tracer(cell.door())
            .sweep(cell.origin, cell.origin - Vec3::Z * MAX_DEPTH);
        let bottom = dive.hit?;
        self.walk_at_same_height(&self.make_cell(dive.end, Some(bottom), cell.door()), to)
            .ok()
    }

    fn walk_at_same_height(&self, cell: &Cell, to: Vec3) -> Result<Cell, Boundary> {
        const STEP_DOWN_MARGIN: f32 = 1.0;

        let Some(Passage {
            step_move,
            open_door,
            crouched,
        }) = self.find_passage(cell, to)
        else {
            return Err(self
                .hazard_trigger_on(cell.origin, to)
                .unwrap_or(Boundary::Wall));
        };
        let lowest_floor = cell.origin.z - self.profile.step_height - STEP_DOWN_MARGIN;
        let down = self
            .tracer(open_door, crouched)
            .sweep(step_move.end, step_move.end.with_z(lowest_floor));
        let surface = if cell.is_afloat() {
            let afloat = to.with_z(cell.origin.z);
            (afloat.z > down.end.z && self.depth_at(afloat) == WAIST_DEEP).then_some(afloat)
        } else {
            self.surface_between(step_move.end, down.end)
        };
        let origin = surface.unwrap_or(down.end);
        if let Some(boundary) = self.hazard_trigger_on(origin, origin) {
            return Err(boundary);
        }
        let is_supported = surface.is_some() || down.normal.z >= self.profile.min_ground_normal;
        if !is_supported {
            return Err(if down.end.z > cell.origin.z {
                Boundary::Wall
            } else {
                Boundary::Ledge
            });
        }

        if surface.is_none() && self.hangs_over_edge(origin, down.normal, open_door) {
            return Err(Boundary::Ledge);
        }

        let ground = if surface.is_some() { None } else { down.hit };
        let next = self.make_cell(origin, ground, open_door);
        // Only a low cell tells a bot to crouch, and the corner of a lamp can hang between two
        // cells that are not low.
        let would_snag =
            crouched && !(cell.flags | next.flags).intersects(CellFlags::CROUCH | CellFlags::WATER);
        let needs_simulation = step_move.needs_simulation && open_door == cell.door();
        if would_snag || (needs_simulation && !self.can_walk_between(cell, &next)) {
            return Err(Boundary::Wall);
        }
        Ok(next)
    }

    /// Returns whether a capsule rests with its round end on the rim of a drop, where it would
    /// soon slide off.
    fn hangs_over_edge(&self, origin: Vec3, normal: Vec3, open_door: Option<MoverId>) -> bool {
        /// On level ground the normal is at least this upright.
        const LEVEL_NORMAL: f32 = 0.99;

        let Some(capsule) = self.profile.collider(false).capsule() else {
            return false;
        };
        if normal.z > LEVEL_NORMAL {
            return false;
        }
        let depth = capsule.radius + 2.0 * self.profile.step_height - self.profile.standing.min.z;
        let below = origin - Vec3::Z * depth;
        let ray = self
            .scene(open_door)
            .sweep(origin, below, &Aabb::POINT, Contents::STOPS_PLAYERS);
        ray.hit.is_none()
    }

    /// Tries the move as the player is, then with a door that is in the way open, then crouched.
    fn find_passage(&self, cell: &Cell, to: Vec3) -> Option<Passage> {
        let mut open_door = cell.door();
        let mut crouched = cell.needs_crouch();
        loop {
            let blocked = match self.tracer(open_door, crouched).step_move(cell.origin, to) {
                Ok(step_move) => {
                    return Some(Passage {
                        step_move,
                        open_door,
                        crouched,
                    });
                }
                Err(blocked) => blocked,
            };
            let has_opened_door = open_door != cell.door();
            let door_in_way = self.door_that_clears(&blocked);
            if !has_opened_door && door_in_way.is_some() && door_in_way != open_door {
                open_door = door_in_way;
            } else if !crouched {
                crouched = true;
            } else {
                return None;
            }
        }
    }

    /// Returns the door whose opening takes the obstruction away.
    fn door_that_clears(&self, blocked: &Blocked) -> Option<MoverId> {
        let Some(Hit::Mover(mover)) = blocked.by else {
            return None;
        };
        self.gate_of(mover)
    }
}
