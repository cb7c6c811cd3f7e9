//! Looking past the edges of the floor, with a few sweeps each, for where a jump, a drop or a swim
//! could end.

use fragmind_world::{Quat, Vec3, flat};

use super::narrow_openings::OpeningSearch;
use super::{CandidateKind, LinkCandidate};
use crate::builder::flood_fill::FloodFill;
use crate::builder::level_query::{Boundary, FallEnd, LevelQuery, MAX_FALL_HEIGHT, WAIST_DEEP};
use crate::builder::plan::Plan;
use crate::builder::run_up::drop_speed_fraction;
use crate::graph::LinkKind;
use crate::grid::{CELL_SIZE, Cell, CellFlags, Column, Direction, SAME_FLOOR_HEIGHT};
use crate::hull_tracer::HullTracer;
use crate::ids::CellId;
use crate::traversal::Action;

/// A player who has moved this far from a cell is past its edge.
const PAST_EDGE_DISTANCE: f32 = 1.5 * CELL_SIZE;

/// Returns the candidates that start at the edges of a cell, or lead up or down through water.
pub(super) fn find(flood: &FloodFill<'_>, id: CellId) -> Vec<LinkCandidate> {
    let cell = &flood.grid[id];
    let mut probe = EdgeProbe {
        query: flood.query,
        flood,
        tracer: flood.query.crouched_tracer(cell.door()),
        id,
        cell,
        column: Column::nearest(cell.origin),
        is_corner: cell.edge_count() > 1,
        candidates: Vec::new(),
    };
    probe.probe_water_column();
    if cell.edge_count() == 0 && !cell.is_afloat() {
        let hatch = probe.narrow_openings().through_floor(cell.origin);
        probe.candidates.extend(hatch);
    }
    for direction in Direction::ALL {
        probe.probe_edge(direction);
    }
    probe.candidates
}

/// The probing of one cell. Neighbours see much the same, so they take turns, except at a corner.
struct EdgeProbe<'a> {
    query: &'a LevelQuery<'a>,
    flood: &'a FloodFill<'a>,
    /// The hull is crouched, so that it finds whatever either stance gets through.
    tracer: HullTracer<'a>,
    id: CellId,
    cell: &'a Cell,
    column: Column,
    is_corner: bool,
    candidates: Vec<LinkCandidate>,
}

impl EdgeProbe<'_> {
    fn narrow_openings(&self) -> OpeningSearch<'_> {
        OpeningSearch {
            query: self.query,
            grid: self.flood.grid,
            cell: self.id,
        }
    }

    fn is_submerged(&self) -> bool {
        self.cell.flags.contains(CellFlags::SUBMERGED)
    }

    /// Looks for the bottom under a swimmer, and for the surface above a cell on the bottom.
    fn probe_water_column(&mut self) {
        const DIVE_INTERVAL_COLUMNS: i32 = 4;
        const SURFACE_INTERVAL_COLUMNS: i32 = 3;
        const MIN_DIVE_SECONDS: f32 = 2.0;

        let origin = self.cell.origin;
        let should_dive = self.cell.is_afloat()
            && (self.is_corner || self.column.is_on_lattice(DIVE_INTERVAL_COLUMNS))
            && (!self.cell.is_harmful()
                || self.query.tolerable_seconds_in(self.cell) > MIN_DIVE_SECONDS);
        if should_dive {
            self.probe_dive(origin);
        }
        let should_surface = self.is_submerged()
            && (self.is_corner || self.column.is_on_lattice(SURFACE_INTERVAL_COLUMNS));
        if should_surface && let Some(surface) = self.query.surface_between(self.ceiling(), origin)
        {
            self.add(surface, CandidateKind::Swim { via: origin });
        }
    }

    fn probe_edge(&mut self, direction: Direction) {
        let heading = direction.heading();
        let borders_harm = !self.cell.is_harmful()
            && self
                .cell
                .neighbour(direction)
                .is_some_and(|next| self.flood.grid[next].is_harmful());
        let boundary = match self.flood.boundary(self.id, direction) {
            Some(boundary) => boundary,
            None if borders_harm => Boundary::Ledge,
            None => return,
        };
        match boundary {
            Boundary::Wall if self.is_submerged() => self.probe_wall_under_water(heading),
            Boundary::Wall => self.probe_over_wall(heading),
            Boundary::Ledge | Boundary::Launcher(_) if self.is_submerged() => {
                self.probe_dive(self.past_edge(heading))
            }
            Boundary::Ledge | Boundary::Launcher(_) => self.probe_ledge(direction),
        }
    }

    /// Of four cells along a ledge, two look straight out, one to the left and one to the right.
    fn probe_ledge(&mut self, direction: Direction) {
        const DIAGONAL_RADIANS: f32 = 0.7;

        let heading = direction.heading();
        let next_column = self.cell.origin + heading * CELL_SIZE;
        let hatch = self.narrow_openings().through_floor(next_column);
        self.candidates.extend(hatch);

        let turned_by = |radians: f32| Quat::from_rotation_z(radians) * heading;
        let Column { x, y } = self.column;
        let position_along_ledge = if direction.is_along_x() { y } else { x };
        let turn = position_along_ledge.rem_euclid(4);
        if self.is_corner || turn % 2 == 0 {
            self.probe_drop(heading);
            self.probe_jump(heading);
            if self.is_corner && (x + y) % 2 == 0 {
                self.probe_jump(turned_by(DIAGONAL_RADIANS));
            }
        } else if turn == 1 {
            self.probe_jump(turned_by(DIAGONAL_RADIANS));
        } else {
            self.probe_jump(turned_by(-DIAGONAL_RADIANS));
        }
    }

    fn probe_drop(&mut self, heading: Vec3) {
        const SLIDE_DISTANCE: f32 = 4.0 * CELL_SIZE;

        match self.query.fall(&self.tracer, self.past_edge(heading)) {
            FallEnd::Landing(landing) => self.add(landing, CandidateKind::OffLedge),
            FallEnd::SteepSlope(slope) => self.probe_slide(slope + heading * SLIDE_DISTANCE),
            FallEnd::Unusable => {}
        }
    }

    /// Simulates a slide, since only movement can tell where a steep slope delivers a player.
    fn probe_slide(&mut self, target: Vec3) {
        const INTERVAL_COLUMNS: i32 = 3;

        if (self.column.x + self.column.y) % INTERVAL_COLUMNS != 0 {
            return;
        }
        let plan = Plan::new(
            LinkKind::Drop,
            self.id,
            vec![Action::Land.with_target(target)],
        );
        if let Some(candidate) = LinkCandidate::simulate(self.query, self.flood.grid, plan) {
            self.candidates.push(candidate);
        }
    }

    /// Follows a running jump, raised by what a player can scramble up at its end, and adds the
    /// floors under it.
    fn probe_jump(&mut self, heading: Vec3) {
        const MAX_FLIGHT_SECONDS: f32 = 2.2;
        /// Where gravity is low, a flight is followed up to this many times as long.
        const MAX_LIGHTNESS: f32 = 5.0;
        /// The floor is sampled more closely than the width of a player on the thinnest beam.
        const SAMPLE_SPACING: f32 = 28.0;
        /// Late in a flight the samples are further apart.
        const LATE_FLIGHT_SECONDS: f32 = 1.0;
        const LATE_SPACING_FACTOR: f32 = 1.5;
        /// On a floor that goes on, one sample in this many is enough.
        const SAMPLES_PER_CANDIDATE: u32 = 3;
        const MAX_CEILING_NORMAL_Z: f32 = -0.5;

        let profile = self.query.profile_at(self.cell.origin);
        let lift = (profile.ledge_allowance() - 1.0).max(1.0);
        let raised = self.tracer.sweep_by(self.cell.origin, Vec3::Z * lift).end;
        let mut position = self.tracer.sweep_by(raised, heading * CELL_SIZE).end;
        let mut vertical_speed = profile.jump_speed;
        let mut seconds = 0.0;
        let mut last_floor_height: Option<f32> = None;
        let mut samples_on_floor = 0;
        let lightness = (self.query.profile.gravity / profile.gravity).min(MAX_LIGHTNESS);
        while seconds < MAX_FLIGHT_SECONDS * lightness {
            let spacing_factor = if seconds > LATE_FLIGHT_SECONDS {
                LATE_SPACING_FACTOR
            } else {
                1.0
            };
            let dt = SAMPLE_SPACING / profile.speed * spacing_factor;
            let mean_vertical_speed = vertical_speed - 0.5 * profile.gravity * dt;
            let sweep = self.tracer.sweep_by(
                position,
                heading * profile.speed * dt + Vec3::Z * mean_vertical_speed * dt,
            );
            if self.query.hazard_trigger_on(position, sweep.end).is_some() {
                return;
            }
            position = sweep.end;
            vertical_speed -= profile.gravity * dt;
            seconds += dt;

            let floor = self.query.fall(&self.tracer, position).landing();
            if let Some(floor) = floor {
                let is_same_floor = last_floor_height
                    .is_some_and(|height| (floor.z - height).abs() < SAME_FLOOR_HEIGHT);
                samples_on_floor = if is_same_floor {
                    samples_on_floor + 1
                } else {
                    0
                };
                if samples_on_floor % SAMPLES_PER_CANDIDATE == 0 {
                    self.add(floor, CandidateKind::OffLedge);
                }
            }
            last_floor_height = floor.map(|floor| floor.z);

            if sweep.hit.is_some() {
                let has_hit_ceiling = sweep.normal.z < MAX_CEILING_NORMAL_Z;
                if !has_hit_ceiling {
                    return;
                }
                vertical_speed = vertical_speed.min(0.0);
            }
        }
    }

    /// Looks for a ledge, a window or the far side of a railing within a jump's height.
    fn probe_over_wall(&mut self, heading: Vec3) {
        const HEIGHT_FRACTIONS: [f32; 3] = [1.0, 0.75, 0.5];
        const REACH: f32 = 4.0 * CELL_SIZE;
        /// An opening must be this deep, and landings are looked for this far in, as fractions of
        /// the reach.
        const MIN_OPENING_FRACTION: f32 = 0.25;
        const LANDING_FRACTIONS: [f32; 2] = [0.3, 1.0];

        let origin = self.cell.origin;
        let max_height = self.max_climb_height();
        let headroom = self.tracer.sweep_by(origin, Vec3::Z * max_height).end.z - origin.z;
        let raised_origins = HEIGHT_FRACTIONS
            .map(|fraction| origin + Vec3::Z * (max_height * fraction).min(headroom));
        let opening = raised_origins
            .into_iter()
            .map(|raised| self.tracer.sweep_by(raised, heading * REACH))
            .find(|sweep| sweep.fraction > MIN_OPENING_FRACTION);
        let Some(opening) = opening else {
            let narrow_opening = raised_origins
                .into_iter()
                .find_map(|raised| self.narrow_openings().through_wall(raised, heading));
            self.candidates.extend(narrow_opening);
            return;
        };
        for fraction in LANDING_FRACTIONS {
            let over_wall =
                origin.with_z(opening.end.z) + heading * REACH * fraction.min(opening.fraction);
            if let Some(landing) = self.query.fall(&self.tracer, over_wall).landing() {
                let kind = if self.cell.is_afloat() {
                    CandidateKind::OutOfWater
                } else {
                    CandidateKind::OverWall
                };
                self.add(landing, kind);
            }
        }
    }

    /// Returns the height of the highest wall that a jump, or a water jump, gets onto.
    fn max_climb_height(&self) -> f32 {
        let profile = self.query.profile_at(self.cell.origin);
        let by_jump = profile.jump_height() + profile.ledge_allowance() - 1.0;
        let by_water_jump = if self.cell.is_afloat() {
            // A swimmer who presses upwards starts a little higher than one who treads water.
            profile.water_jump.upward_speed.powi(2) / (2.0 * profile.gravity) + CELL_SIZE / 2.0
        } else {
            0.0
        };
        by_jump.max(by_water_jump)
    }

    /// Looks for the bottom under `via`, which a swimmer can get to from the cell.
    fn probe_dive(&mut self, via: Vec3) {
        if let Some(bottom) = self.bottom_under(via) {
            self.add(bottom, CandidateKind::Swim { via });
        }
    }

    /// Looks up a wall under water for ledges and the mouths of tunnels.
    fn probe_wall_under_water(&mut self, heading: Vec3) {
        const MAX_HEIGHT_ABOVE_LEDGE: f32 = 1.5 * CELL_SIZE;

        let origin = self.cell.origin;
        if self.query.depth_at(origin) == WAIST_DEEP {
            self.probe_over_wall(heading);
            return;
        }
        let ceiling = self.ceiling();
        let top = self
            .query
            .surface_between(ceiling, origin)
            .unwrap_or(ceiling);
        let mut via = origin;
        while via.z < top.z {
            via.z = (via.z + CELL_SIZE).min(top.z);
            let across = self.tracer.sweep_by(via, heading * PAST_EDGE_DISTANCE);
            if across.hit.is_some() {
                let narrow_opening = self.narrow_openings().through_wall(via, heading);
                self.candidates.extend(narrow_opening);
            } else if let Some(ledge) = self.bottom_under(across.end)
                && ledge.z > via.z - MAX_HEIGHT_ABOVE_LEDGE
            {
                self.add(ledge, CandidateKind::Swim { via });
            }
        }
    }

    fn past_edge(&self, heading: Vec3) -> Vec3 {
        self.tracer
            .sweep_by(self.cell.origin, heading * PAST_EDGE_DISTANCE)
            .end
    }

    /// Returns the highest place straight above the cell at which a player fits.
    fn ceiling(&self) -> Vec3 {
        self.tracer
            .sweep_by(self.cell.origin, Vec3::Z * MAX_FALL_HEIGHT)
            .end
    }

    fn bottom_under(&self, point: Vec3) -> Option<Vec3> {
        let down = self.tracer.sweep(point, point - Vec3::Z * MAX_FALL_HEIGHT);
        let is_floor = down.normal.z >= self.query.profile.min_ground_normal;
        (is_floor && self.query.hazard_trigger_on(point, down.end).is_none()).then_some(down.end)
    }

    fn add(&mut self, end: Vec3, kind: CandidateKind) {
        let seconds = self.estimate_seconds(end, &kind);
        self.candidates
            .push(LinkCandidate::new(self.id, end, seconds, kind));
    }

    fn estimate_seconds(&self, end: Vec3, kind: &CandidateKind) -> f32 {
        const WATER_JUMP_SECONDS: f32 = 1.0;
        /// This stands for a jump that ends above its apex, by scrambling up.
        const SCRAMBLE_SECONDS: f32 = 0.5;

        let profile = self.query.profile_at(self.cell.origin);
        let origin = self.cell.origin;
        let take_off_speed = match *kind {
            CandidateKind::Swim { via } => {
                return (origin.distance(via) + via.distance(end))
                    / (profile.speed * profile.swim_speed);
            }
            CandidateKind::OutOfWater => return WATER_JUMP_SECONDS,
            CandidateKind::OffLedge if drop_speed_fraction(profile, origin, end).is_some() => 0.0,
            CandidateKind::OffLedge
            | CandidateKind::OverWall
            | CandidateKind::SteeredFlight(_)
            | CandidateKind::Simulated(_) => profile.jump_speed,
        };
        let flight_seconds = profile
            .flight_time(take_off_speed, end.z - origin.z)
            .unwrap_or(SCRAMBLE_SECONDS);
        flight_seconds.max(flat(end - origin).length() / profile.speed)
    }
}
