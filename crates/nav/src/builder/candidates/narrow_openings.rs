//! Openings that lie between the columns, and that a player jumps, swims or drops through: a
//! window, a gap in a pool's bank, the mouth of a pipe, a hatch in the floor.
//!
//! Rays measure where the middle of the opening is, and the plan lines up with that first.

use fragmind_world::{Aabb, Collision, Contents, Vec3};

use super::LinkCandidate;
use crate::builder::level_query::{LevelQuery, MAX_FALL_HEIGHT};
use crate::builder::plan::Plan;
use crate::graph::LinkKind;
use crate::grid::{CELL_SIZE, CellFlags, Grid};
use crate::ids::CellId;
use crate::traversal::Action;

/// The way through an opening is followed for this far.
const REACH: f32 = 6.0 * CELL_SIZE;
const RUN_UP_DISTANCE: f32 = 2.0 * CELL_SIZE;

/// The search for narrow openings at one cell.
pub(super) struct OpeningSearch<'a> {
    pub query: &'a LevelQuery<'a>,
    pub grid: &'a Grid,
    pub cell: CellId,
}

impl OpeningSearch<'_> {
    /// Looks for an opening in the wall ahead, for a body that has risen to `raised`.
    pub fn through_wall(&self, raised: Vec3, heading: Vec3) -> Option<LinkCandidate> {
        let tracer = self.query.crouched_tracer(None);
        if self.ray_length(raised, heading, self.width()).is_some() {
            return None;
        }
        let approach = tracer.sweep_by(raised, heading * self.width());
        approach.hit?;

        // A box touches the frame with its front, and a capsule further back.
        let depths = [self.width() / 2.0 + 1.0, self.width() / 4.0];
        let across = heading.cross(Vec3::Z);
        let offset = depths
            .into_iter()
            .find_map(|depth| self.offset_to_middle(approach.end + heading * depth, across))?;
        let passage = tracer.sweep_by(raised + offset, heading * REACH);
        if passage.starts_solid || passage.fraction * REACH < self.width() {
            return None;
        }
        let plans = self.plans_through_wall(raised, offset, passage.end, heading);
        self.first_that_works(plans)
    }

    /// Looks for a hatch under `origin`, which is the cell's or that of the next column.
    pub fn through_floor(&self, origin: Vec3) -> Option<LinkCandidate> {
        const DEPTH_IN_FLOOR: f32 = 1.0;
        /// A faster player would be across before they had dropped by more than a step.
        const CREEP_SPEED_FRACTION: f32 = 0.08;

        let to_feet = -self.query.profile.standing.min.z;
        let drop = to_feet + self.query.profile.step_height;
        if self.ray_length(origin, Vec3::NEG_Z, drop).is_some() {
            return None;
        }
        let in_hole = origin - Vec3::Z * (to_feet + DEPTH_IN_FLOOR);
        let offsets = [Vec3::X, Vec3::Y].map(|axis| self.offset_to_middle(in_hole, axis));
        let middle = origin + offsets.into_iter().flatten().reduce(|x, y| x + y)?;
        let landing = self
            .query
            .fall(&self.query.crouched_tracer(None), middle)
            .landing()
            .filter(|landing| landing.z < origin.z - drop)?;
        let land = Action::Land.with_target(landing);
        let creep_in = land
            .with_speed_fraction(CREEP_SPEED_FRACTION)
            .without_steering();
        let ways = [
            vec![Action::LineUp.with_target(middle), land],
            vec![creep_in],
        ];
        let plans = ways.map(|steps| Plan::new(LinkKind::Drop, self.cell, steps));
        self.first_that_works(plans.into())
    }

    fn plans_through_wall(
        &self,
        raised: Vec3,
        offset: Vec3,
        beyond: Vec3,
        heading: Vec3,
    ) -> Vec<Plan> {
        let cell = &self.grid[self.cell];
        let line_up_at = |origin: Vec3| Action::LineUp.with_target(origin + offset);
        let floor = self
            .query
            .crouched_tracer(None)
            .sweep_by(beyond, Vec3::NEG_Z * MAX_FALL_HEIGHT)
            .end;
        if cell.is_afloat() {
            let plan = |rising: bool| {
                let leave = Action::LeaveWater.with_target(floor).with_rising(rising);
                Plan::new(
                    LinkKind::WaterJump,
                    self.cell,
                    vec![
                        line_up_at(cell.origin),
                        leave,
                        Action::Walk.with_target(floor),
                    ],
                )
            };
            return vec![plan(true), plan(false)];
        }
        if cell.flags.contains(CellFlags::SUBMERGED) {
            let steps = vec![
                Action::Swim.with_target(raised + offset),
                line_up_at(raised),
                Action::Swim.with_target(beyond),
                Action::Swim.with_target(floor),
            ];
            return vec![Plan::new(LinkKind::Swim, self.cell, steps)];
        }
        let run_up = self.grid.walk_by(self.cell, -heading * RUN_UP_DISTANCE);
        let jump = Action::Jump { heading }.with_target(cell.origin + offset);
        let mut plans = Vec::new();
        for start in [run_up, self.cell] {
            for crouch in [false, true] {
                let land = Action::Land.with_target(floor).with_crouch(crouch);
                let steps = vec![line_up_at(self.grid[start].origin), jump, land];
                plans.push(Plan::new(LinkKind::Jump, start, steps));
            }
        }
        plans
    }

    fn first_that_works(&self, plans: Vec<Plan>) -> Option<LinkCandidate> {
        let origin = self.grid[self.cell].origin;
        plans
            .into_iter()
            .filter_map(|plan| LinkCandidate::simulate(self.query, self.grid, plan))
            .find(|candidate| candidate.end.distance(origin) > self.width())
    }

    /// Returns the way from `point` to the middle of a gap along `axis`, if the body fits the gap,
    /// a column may miss it, and no other column is nearer to its middle.
    fn offset_to_middle(&self, point: Vec3, axis: Vec3) -> Option<Vec3> {
        let max_width = self.width() + CELL_SIZE;
        let ahead = self.ray_length(point, axis, max_width)?;
        let behind = self.ray_length(point, -axis, max_width)?;
        let offset = (ahead - behind) / 2.0;
        let is_narrow_gap = (self.width()..=max_width).contains(&(ahead + behind));
        (is_narrow_gap && offset.abs() <= CELL_SIZE / 2.0).then_some(axis * offset)
    }

    /// Returns how far a ray gets, if it meets anything within `range`.
    fn ray_length(&self, from: Vec3, direction: Vec3, range: f32) -> Option<f32> {
        let to = from + direction * range;
        let scene = self.query.scene(None);
        let ray = scene.sweep(from, to, &Aabb::POINT, Contents::STOPS_PLAYERS);
        (ray.hit.is_some() || ray.starts_solid).then_some(ray.fraction * range)
    }

    fn width(&self) -> f32 {
        self.query.profile.standing.size().x
    }
}
