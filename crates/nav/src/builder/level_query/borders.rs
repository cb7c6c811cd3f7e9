//! Getting from one column into the next where a straight walk between their middles fails.

use fragmind_world::{Angles, Hit, Vec3};

use super::LevelQuery;
use crate::builder::tight_gaps::is_open_ahead;
use crate::grid::{CELL_SIZE, Cell, CellFlags, Column, Direction, SAME_FLOOR_HEIGHT};
use crate::hull_tracer::HullTracer;

/// A border is tried at this many places, which finds any opening that is 1.5 units wider than the
/// body.
const SAMPLES_PER_BORDER: u8 = 13;
/// The samples lie this far inside the column beyond the border.
const INSET: f32 = 0.125;
const BORDER_LENGTH: f32 = CELL_SIZE - 2.0 * INSET;
const SAMPLE_SPACING: f32 = BORDER_LENGTH / (SAMPLES_PER_BORDER - 1) as f32;

/// A walk, which may have a bend in it.
struct Leg {
    bend: Option<Vec3>,
    end: Cell,
}

impl LevelQuery<'_> {
    /// Returns a cell just inside the next column, if a player can get there from `cell`.
    pub fn cross_border(&self, cell: &Cell, direction: Direction) -> Option<Cell> {
        if !is_open_ahead(self, cell, direction, CELL_SIZE / 2.0) {
            return None;
        }
        let mut openings = self.openings(cell, direction).into_iter();
        let leg = openings.find_map(|opening| self.find_leg(cell, opening))?;
        Some(leg.end)
    }

    /// Returns the points at which to turn on the way from a cell to its neighbour in `direction`,
    /// or `None` if there is no way.
    pub fn find_bends(&self, from: &Cell, to: &Cell, direction: Direction) -> Option<Vec<Vec3>> {
        let is_at_end = |end: &Cell| (end.origin.z - to.origin.z).abs() < SAME_FLOOR_HEIGHT;
        if let Some(leg) = self.find_leg(from, to.origin)
            && is_at_end(&leg.end)
        {
            return Some(Vec::from_iter(leg.bend));
        }
        self.openings(from, direction)
            .into_iter()
            .find_map(|opening| {
                let first = self.find_leg(from, opening)?;
                let second = self.find_leg(&first.end, to.origin)?;
                let bends = [first.bend, Some(first.end.origin), second.bend];
                is_at_end(&second.end).then(|| bends.into_iter().flatten().collect())
            })
    }

    /// Returns a straight walk to `to`, or failing that one which lines up with it first.
    fn find_leg(&self, from: &Cell, to: Vec3) -> Option<Leg> {
        const BEND_DISTANCE: f32 = CELL_SIZE / 2.0;
        const BEND_DIRECTIONS: u8 = 12;

        if let Some(end) = self.walk_carefully(from, to) {
            return Some(Leg { bend: None, end });
        }
        let square_corners = [from.origin.with_x(to.x), from.origin.with_y(to.y)];
        let ring_around = |centre: Vec3| {
            (0..BEND_DIRECTIONS).map(move |index| {
                let degrees = 360.0 * f32::from(index) / f32::from(BEND_DIRECTIONS);
                centre + Angles::level(degrees).heading() * BEND_DISTANCE
            })
        };
        let mut bends = square_corners
            .into_iter()
            .chain(ring_around(to))
            .chain(ring_around(from.origin));
        bends.find_map(|bend| {
            let at_bend = self.walk_carefully(from, bend)?;
            Some(Leg {
                bend: Some(at_bend.origin),
                end: self.walk_carefully(&at_bend, to)?,
            })
        })
    }

    /// Does the same as [`Self::walk_to`], and also checks that there is floor halfway.
    fn walk_carefully(&self, from: &Cell, to: Vec3) -> Option<Cell> {
        let end = self.walk_to(from, to).ok()?;
        let halfway = from.origin.midpoint(end.origin);
        let has_floor =
            end.is_water() || from.is_water() || self.place_to_be(&end, halfway).is_some();
        has_floor.then_some(end)
    }

    /// Returns the middle of each stretch of a border at which a player can be.
    fn openings(&self, cell: &Cell, direction: Direction) -> Vec<Vec3> {
        let along = direction.left().heading();
        let middle = Column::nearest(cell.origin).at_height(cell.origin.z)
            + direction.heading() * (CELL_SIZE / 2.0 + INSET);
        let first = middle - along * BORDER_LENGTH / 2.0;
        let samples: Vec<Option<Vec3>> = (0..SAMPLES_PER_BORDER)
            .map(|index| self.place_to_be(cell, first + along * f32::from(index) * SAMPLE_SPACING))
            .collect();

        let tracer = self.crouched_tracer(cell.door());
        let mut openings = Vec::new();
        for stretch in samples.chunk_by(|a, b| a.is_some() == b.is_some()) {
            if let (Some(Some(start)), Some(Some(end))) = (stretch.first(), stretch.last()) {
                let centre = wall_beside(&tracer, *start, -along)
                    .midpoint(wall_beside(&tracer, *end, along));
                let offset = (centre - middle).dot(along);
                let limit = BORDER_LENGTH / 2.0;
                openings.push(middle.with_z(centre.z) + along * offset.clamp(-limit, limit));
            }
        }
        openings
    }

    /// Returns where a player who comes from `cell` would stand or float, above or below `point`.
    fn place_to_be(&self, cell: &Cell, point: Vec3) -> Option<Vec3> {
        const FLOOR_CLEARANCE: f32 = 0.5;

        let step = self.profile.step_height;
        // Stairs that are taken at a slant can rise by two steps within a column.
        let lifts = [FLOOR_CLEARANCE, step, (2.0 * step).max(CELL_SIZE)];
        let (tracer, start) = lifts.into_iter().find_map(|lift| {
            let start = point + Vec3::Z * lift;
            Some((self.tracer_with_room_at(cell, start)?, start))
        })?;
        if cell.flags.contains(CellFlags::AFLOAT) {
            return Some(start);
        }
        let down = tracer.sweep(start, point - Vec3::Z * (step + 1.0));
        (down.normal.z >= self.profile.min_ground_normal).then_some(down.end)
    }

    /// Returns a tracer that has room at `origin`, with a door open if that is what it takes.
    fn tracer_with_room_at(&self, cell: &Cell, origin: Vec3) -> Option<HullTracer<'_>> {
        let tracer = self.crouched_tracer(cell.door());
        let overlap = tracer.sweep(origin, origin);
        if !overlap.starts_solid {
            return Some(tracer);
        }
        let Some(Hit::Mover(mover)) = overlap.hit else {
            return None;
        };
        let tracer = self.crouched_tracer(Some(self.gate_of(mover)?));
        tracer.fits(origin).then_some(tracer)
    }
}

/// Returns where a wall stops a player within one sample's spacing, or `origin` if none does.
fn wall_beside(tracer: &HullTracer<'_>, origin: Vec3, heading: Vec3) -> Vec3 {
    let sweep = tracer.sweep_by(origin, heading * SAMPLE_SPACING);
    if sweep.hit.is_some() {
        sweep.end
    } else {
        origin
    }
}
