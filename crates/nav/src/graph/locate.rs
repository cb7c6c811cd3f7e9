//! Finding the floor at a point or under a body, and straight walks from there.

use fragmind_movement::Body;
use fragmind_world::{Aabb, Collision, Vec3, Waypoint, flat};

use super::Nav;
use crate::grid::{CELL_SIZE, CellFlags};
use crate::ids::{AreaId, CellId};

/// A player who is no higher than this above a cell, as in a jump, still counts as in it.
const MAX_JUMPING_HEIGHT: f32 = 72.0;

impl Nav {
    /// Returns the area under or beside a point.
    pub fn area_near(&self, point: Vec3) -> Option<AreaId> {
        self.cell_near(point).map(|cell| self.grid[cell].area)
    }

    /// Returns where a player would stand under or beside a point.
    pub fn floor_near(&self, point: Vec3) -> Option<Vec3> {
        self.cell_near(point).map(|cell| self.grid[cell].origin)
    }

    /// Returns [`Self::floor_near`], or failing that the nearest plain, reachable floor however far
    /// off it is.
    pub fn nearest_floor(&self, point: Vec3) -> Option<Vec3> {
        if let Some(floor) = self.floor_near(point) {
            return Some(floor);
        }
        self.areas()
            .filter(|area| area.is_reachable && area.is_plain())
            .map(|area| area.bounds.nearest(point))
            .min_by_key(|floor| floor.distance(point) as u32)
    }

    /// Returns whether a player who stands on the floor that is [near](Self::floor_near) a point is
    /// at that point. The point may be in the air over them or on a wall beside them, but not behind
    /// a wall or up on a ledge.
    pub fn has_floor_at(&self, point: Vec3, world: &dyn Collision) -> bool {
        const MAX_DISTANCE: f32 = 2.5 * CELL_SIZE;
        const MAX_HEIGHT_ABOVE_ORIGIN: f32 = 68.0;
        const MAX_DEPTH_BELOW_ORIGIN: f32 = 48.0;
        /// A point on a wall may be this far inside it.
        const WALL_TOLERANCE: f32 = 2.0;

        let Some(cell) = self.cell_near(point).map(|cell| &self.grid[cell]) else {
            return false;
        };
        let offset = point - cell.origin;
        let is_swum_to = cell.flags.contains(CellFlags::SUBMERGED);
        let is_near = flat(offset).length() < MAX_DISTANCE
            && offset.z > -MAX_DEPTH_BELOW_ORIGIN
            && (offset.z < MAX_HEIGHT_ABOVE_ORIGIN || is_swum_to);
        // At the height of the player's middle, both a wall and a ledge are in the way.
        let beside = point.with_z(cell.origin.z);
        let is_within_body = flat(offset).length() < CELL_SIZE - WALL_TOLERANCE;
        let is_in_sight = || {
            world.line_of_sight(
                cell.origin,
                beside.move_towards(cell.origin, WALL_TOLERANCE),
            )
        };
        is_near && (is_within_body || is_in_sight())
    }

    /// Returns how far a player at `from` can walk straight towards `to` without meeting a wall, a
    /// drop or a hazard.
    pub fn walk_towards(&self, from: Vec3, to: Vec3) -> Vec3 {
        self.walks_from(from)(to)
    }

    /// Returns [`Self::walk_towards`] for one start, whose cell is then found only once.
    pub fn walks_from(&self, from: Vec3) -> impl Fn(Vec3) -> Vec3 {
        let cell = self.cell_under(from);
        move |to| cell.map_or(from, |cell| self.grid.raycast_end(cell, from, to))
    }

    /// Returns the cell that a player at `origin` stands in or jumps over.
    pub(crate) fn cell_under(&self, origin: Vec3) -> Option<CellId> {
        self.grid.locate(origin, MAX_JUMPING_HEIGHT)
    }

    /// Returns whether a player at `from` is near `to` and can walk straight there.
    pub fn can_walk_straight(&self, from: Vec3, to: Vec3) -> bool {
        const MAX_DISTANCE: f32 = 16.0 * CELL_SIZE;
        const MAX_HEIGHT_ABOVE_FLOOR: f32 = 64.0;

        from.distance(to) < MAX_DISTANCE
            && self
                .grid
                .locate(from, MAX_HEIGHT_ABOVE_FLOOR)
                .is_some_and(|cell| self.grid.can_walk(cell, from, to))
    }

    /// Returns the cell that a body stands in, jumps over or swims above.
    pub(crate) fn cell_of_body(&self, body: &Body) -> Option<CellId> {
        let max_height = if body.is_swimming() || body.flying {
            f32::INFINITY
        } else {
            MAX_JUMPING_HEIGHT
        };
        self.grid.locate(body.origin, max_height)
    }

    /// Returns whether a body is over floor that leads to the main part of the level.
    pub fn is_outside_traps(&self, body: &Body) -> bool {
        self.cell_of_body(body).is_some_and(|cell| {
            let is_there = self.grid[cell].origin.distance(body.origin) < CELL_SIZE;
            is_there && !self.area_of_cell(cell).is_trap
        })
    }

    /// Returns whether a body is over a cell that does no harm.
    pub(crate) fn is_on_safe_floor(&self, body: &Body) -> bool {
        self.cell_of_body(body)
            .is_some_and(|cell| !self.area_of_cell(cell).is_harmful())
    }

    /// Returns the cell under a point, or failing that the nearest within a few steps.
    pub(crate) fn cell_near(&self, point: Vec3) -> Option<CellId> {
        const MAX_HEIGHT_ABOVE_FLOOR: f32 = 1024.0;
        const SEARCH_RADIUS: f32 = 6.0 * CELL_SIZE;

        self.grid.locate(point, MAX_HEIGHT_ABOVE_FLOOR).or_else(|| {
            let region = Aabb::POINT.at(point).grown(Vec3::splat(SEARCH_RADIUS));
            self.grid.nearest_of(point, self.grid.cells_within(region))
        })
    }

    /// Returns the cell for an authored waypoint. Unlike in [`Self::cell_near`], a point that hangs
    /// over a lift or a drop belongs to the floor beside it.
    pub(crate) fn cell_at_waypoint(&self, point: Vec3) -> Option<CellId> {
        const SEARCH_RADIUS: f32 = 10.0 * CELL_SIZE;

        let reach = Waypoint::REACH_DISTANCE;
        let cell_beside = || {
            let centre = point - Vec3::Z * reach / 2.0;
            let region =
                Aabb::POINT
                    .at(centre)
                    .grown(Vec3::new(SEARCH_RADIUS, SEARCH_RADIUS, reach));
            self.grid.nearest_of(point, self.grid.cells_within(region))
        };
        self.grid
            .locate(point, reach)
            .or_else(|| self.water_cell_containing(point))
            .or_else(cell_beside)
            .or_else(|| self.cell_near(point))
    }

    fn water_cell_containing(&self, point: Vec3) -> Option<CellId> {
        let id = self.cell_near(point)?;
        let cell = &self.grid[id];
        let is_above_surface = cell.is_afloat() && point.z > cell.origin.z;
        (cell.is_water() && !is_above_surface).then_some(id)
    }

    /// Returns `cell`, or if a shut door fills that, the nearest cell beside the door.
    pub(crate) fn nearest_cell_outside_doors(&self, cell: CellId) -> CellId {
        const SEARCH_EXTENT: Vec3 = Vec3::new(4.0 * CELL_SIZE, 4.0 * CELL_SIZE, CELL_SIZE);

        let origin = self.grid[cell].origin;
        let nearby = self
            .grid
            .cells_within(Aabb::POINT.at(origin).grown(SEARCH_EXTENT));
        let outside_doors = nearby.filter(|&id| self.grid[id].door().is_none());
        self.grid.nearest_of(origin, outside_doors).unwrap_or(cell)
    }
}
