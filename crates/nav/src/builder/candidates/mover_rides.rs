//! Lifts, bobbing platforms and trains: how to get on, and where a player can get off.

use fragmind_movement::Pose;
use fragmind_world::{Contents, Hit, Motion, Mover, MoverId, MoverKind, Slide, Vec3, flat};

use super::LinkCandidate;
use crate::builder::level_query::{LevelQuery, train_segments};
use crate::builder::plan::Plan;
use crate::builder::run_up::RunUp;
use crate::builder::sampling::{compass_headings, times_in_cycle};
use crate::builder::switches::{self, SwitchAttempt};
use crate::graph::LinkKind;
use crate::grid::{CELL_SIZE, CellFlags, Grid};
use crate::ids::CellId;
use crate::parallel::flat_map_in_order;
use crate::traversal::{Action, TraversalStep};

/// A rider sets off this far before the mover arrives.
const ANTICIPATION_DISTANCE: f32 = 6.0;

/// Returns the candidates that start by boarding a mover from `new_cells`.
pub(super) fn find(
    query: &LevelQuery<'_>,
    grid: &Grid,
    new_cells: &[CellId],
) -> Vec<LinkCandidate> {
    let rides: Vec<Ride<'_>> = (0..)
        .zip(&query.level.movers)
        .flat_map(|(id, mover)| rides_on(query, grid, id, mover))
        .collect();
    flat_map_in_order(query.level, &rides, 1, |ride| ride.candidates(new_cells))
}

/// One straight journey that a mover makes.
struct Ride<'a> {
    query: &'a LevelQuery<'a>,
    grid: &'a Grid,
    id: MoverId,
    mover: &'a Mover,
    from: Vec3,
    to: Vec3,
    /// Where a rider stands, relative to the mover.
    rider_offset: Vec3,
    /// Whether the mover rests elsewhere, and has to be called to the start of the journey.
    must_be_called: bool,
    /// How long a player may have to wait for it.
    cycle_seconds: f32,
}

fn rides_on<'a>(
    query: &'a LevelQuery<'a>,
    grid: &'a Grid,
    id: MoverId,
    mover: &'a Mover,
) -> Vec<Ride<'a>> {
    let mut journeys = journeys(query, id, mover);
    journeys.retain(|(from, to)| from.distance(*to) > query.profile.step_height);
    if journeys.is_empty() {
        return Vec::new();
    }
    let Some(rider_offset) =
        rider_offset_by_cells(query, grid, id, mover).or_else(|| rider_offset_on_top(query, mover))
    else {
        return Vec::new();
    };
    let cycle_seconds = cycle_seconds(mover);
    let ride = |(from, to): (Vec3, Vec3)| {
        let must_be_called = mover.slide().is_some_and(|slide| slide.rest != from);
        Ride {
            query,
            grid,
            id,
            mover,
            from,
            to,
            rider_offset,
            must_be_called,
            cycle_seconds,
        }
    };
    journeys.into_iter().map(ride).collect()
}

/// Returns the start and the end of each journey that could carry a player.
fn journeys(query: &LevelQuery<'_>, id: MoverId, mover: &Mover) -> Vec<(Vec3, Vec3)> {
    match mover.motion {
        Motion::Slide(Slide {
            hinge: None,
            rest,
            far,
            wait_seconds: wait,
            ..
        }) if matches!(mover.kind, MoverKind::Door | MoverKind::Lift) => {
            let comes_back_up = wait.is_finite() && far.z < rest.z;
            if comes_back_up {
                vec![(rest, far), (far, rest)]
            } else {
                vec![(rest, far)]
            }
        }
        Motion::Bob { centre, swing, .. } if query.never_rests(id) => {
            vec![
                (centre - swing, centre + swing),
                (centre + swing, centre - swing),
            ]
        }
        Motion::Train(ref stops) => train_segments(stops)
            .map(|(from, to)| (from.position, to.position))
            .collect(),
        Motion::Slide(_) | Motion::Bob { .. } | Motion::Spin { .. } => Vec::new(),
    }
}

fn cycle_seconds(mover: &Mover) -> f32 {
    const MAX_PAUSE_SECONDS: f32 = 10.0;
    const MARGIN_SECONDS: f32 = 2.0;

    match mover.slide() {
        Some(slide) => {
            2.0 * slide.seconds + slide.wait_seconds.min(MAX_PAUSE_SECONDS) + MARGIN_SECONDS
        }
        None => mover.cycle_seconds().unwrap_or(0.0),
    }
}

/// Uses the cells on a mover that rests, which also find the floor of a cage.
fn rider_offset_by_cells(
    query: &LevelQuery<'_>,
    grid: &Grid,
    id: MoverId,
    mover: &Mover,
) -> Option<Vec3> {
    let rest = mover.slide()?.rest;
    let bounds = mover.shape.bounds().at(rest);
    let is_aboard =
        |&cell: &CellId| grid[cell].flags.contains(CellFlags::ON_MOVER) && grid[cell].mover == id;
    let aboard = grid
        .cells_within(query.touching_origins(bounds).grown(Vec3::ONE))
        .filter(is_aboard);
    let middle = grid.nearest_of(bounds.centre().with_z(bounds.max.z), aboard)?;
    Some(grid[middle].origin - rest)
}

fn rider_offset_on_top(query: &LevelQuery<'_>, mover: &Mover) -> Option<Vec3> {
    /// A narrower sliding mover is a door leaf and not a platform.
    const MIN_LIFT_WIDTH: f32 = 1.5 * CELL_SIZE;

    let bounds = mover.shape.bounds();
    let hull = &query.profile.standing;
    let above = bounds.centre().with_z(bounds.max.z - hull.min.z + 1.0);
    let down = mover.shape.sweep(
        above,
        above.with_z(bounds.min.z),
        hull,
        Contents::STOPS_PLAYERS,
    );
    let is_wide_enough =
        mover.slide().is_none() || bounds.size().truncate().min_element() >= MIN_LIFT_WIDTH;
    (is_wide_enough && down.normal.z >= query.profile.min_ground_normal).then_some(down.end)
}

impl Ride<'_> {
    fn candidates(&self, new_cells: &[CellId]) -> Vec<LinkCandidate> {
        const MAX_BOARDINGS: usize = 3;

        let waiting_cells = self.waiting_cells(new_cells);
        let switches = if self.is_lift() && !waiting_cells.is_empty() {
            switches::find(
                self.query,
                self.grid,
                self.mover.leader,
                self.boarding_point(),
            )
        } else {
            Vec::new()
        };
        waiting_cells
            .into_iter()
            .filter_map(|cell| {
                self.board(cell)
                    .or_else(|| self.board_by_switch(cell, &switches))
            })
            .take(MAX_BOARDINGS)
            .flat_map(|boarding| self.exits(&boarding))
            .collect()
    }

    /// Returns whether the mover waits to be set off, unlike a train or a bobbing platform.
    fn is_lift(&self) -> bool {
        self.mover.slide().is_some()
    }

    fn boarding_point(&self) -> Vec3 {
        self.from + self.rider_offset
    }

    fn board_step(&self) -> TraversalStep {
        Action::Board(self.id).with_target(self.rider_offset)
    }

    /// Returns the step that rides for a fraction of the journey.
    fn ride_step(&self, fraction: f32) -> TraversalStep {
        let heading = (self.to - self.from).normalize();
        let until = self.from.lerp(self.to, fraction) - heading * ANTICIPATION_DISTANCE;
        Action::Ride {
            mover: self.id,
            until,
            heading,
        }
        .with_target(self.rider_offset)
    }

    /// Returns cells to wait in, clear of the mover's path: nearest first, and spread around it.
    fn waiting_cells(&self, new_cells: &[CellId]) -> Vec<CellId> {
        const PATH_MARGIN: Vec3 = Vec3::new(8.0, 8.0, 2.0);
        /// A lift is boarded from close by, and any other mover also by a long jump or a drop.
        const LIFT_RADIUS: f32 = 3.0 * CELL_SIZE;
        const PLATFORM_RADIUS: f32 = 12.0 * CELL_SIZE;
        const MAX_HEIGHT_ABOVE_LIFT: f32 = 64.0;
        const MAX_HEIGHT_ABOVE_PLATFORM: f32 = 256.0;
        const MAX_DEPTH_BELOW: f32 = 60.0;
        const MIN_SPACING: f32 = 5.0 * CELL_SIZE;
        const MAX_CELLS: usize = 8;

        let grid = self.grid;
        let bounds_at = |position: Vec3| {
            self.query
                .touching_origins(Pose::at(self.mover, position).bounds)
        };
        let path = bounds_at(self.from)
            .union(bounds_at(self.to))
            .grown(PATH_MARGIN);
        let boarding_point = self.boarding_point();
        let radius = if self.is_lift() {
            LIFT_RADIUS
        } else {
            PLATFORM_RADIUS
        };
        let max_height = if self.is_lift() {
            MAX_HEIGHT_ABOVE_LIFT
        } else {
            MAX_HEIGHT_ABOVE_PLATFORM
        };
        let mut region = bounds_at(self.from).grown(Vec3::splat(radius));
        region.min.z = boarding_point.z - MAX_DEPTH_BELOW;
        region.max.z = boarding_point.z + max_height;
        let suitable = grid.cells_within(region).filter(|&cell| {
            new_cells.binary_search(&cell).is_ok()
                && !path.contains(grid[cell].origin)
                && grid[cell].is_safe_to_wait_in()
        });

        let mut chosen: Vec<CellId> = Vec::new();
        for cell in grid.sorted_by_distance(boarding_point, suitable) {
            if chosen
                .iter()
                .all(|&other| grid[other].origin.distance(grid[cell].origin) > MIN_SPACING)
            {
                chosen.push(cell);
            }
            if chosen.len() == MAX_CELLS {
                break;
            }
        }
        chosen
    }

    /// Returns a plan that gets aboard from `cell`, by walking or jumping, and is carried along.
    fn board(&self, cell: CellId) -> Option<Plan> {
        if self.must_be_called {
            return None;
        }
        let kind = if self.is_lift() {
            LinkKind::Lift
        } else {
            LinkKind::Platform
        };
        let run_up = RunUp::new(self.query, self.grid, cell, self.boarding_point());
        let walk_on = Plan::new(kind, cell, vec![self.board_step()]);
        let jump_on = Plan::new(kind, run_up.start, vec![run_up.jump, self.board_step()]);
        for plan in [walk_on, jump_on] {
            for start_time in self.boarding_times() {
                let timed = plan
                    .clone()
                    .with_start_time(start_time)
                    .with_max_wait(self.cycle_seconds);
                if self.carries_rider(&timed) {
                    return Some(timed);
                }
            }
        }
        None
    }

    /// Returns moments in the mover's cycle at which it is about to be near the start.
    fn boarding_times(&self) -> impl Iterator<Item = f32> {
        const PLATFORM_SAMPLES: u8 = 24;
        const BOARDING_SECONDS: f32 = 0.5;
        const MAX_DISTANCE: f32 = 192.0;

        let count = if self.is_lift() { 1 } else { PLATFORM_SAMPLES };
        times_in_cycle(self.cycle_seconds, count).filter(|&time| {
            let pose = Pose::of_mover(self.mover, f64::from(time + BOARDING_SECONDS), 0.0);
            pose.position.distance(self.from) < MAX_DISTANCE
        })
    }

    /// Returns whether the mover sets off with the player on it after `boarding`. That is known
    /// long before a slow one has arrived, so only the first stretch is simulated.
    fn carries_rider(&self, boarding: &Plan) -> bool {
        const MIN_DISTANCE: f32 = 3.0 * ANTICIPATION_DISTANCE;
        const MIN_FRACTION: f32 = 0.1;

        let fraction = (MIN_DISTANCE / self.from.distance(self.to)).max(MIN_FRACTION);
        let simulation = boarding
            .then(self.ride_step(fraction))
            .run(self.query, self.grid);
        simulation.is_some_and(|simulation| simulation.body.ground == Some(Hit::Mover(self.id)))
    }

    /// Does the same as [`Self::board`] for a lift that needs a switch worked.
    fn board_by_switch(&self, cell: CellId, switches: &[SwitchAttempt]) -> Option<Plan> {
        switches
            .iter()
            .flat_map(|attempt| self.plans_with_switch(cell, attempt))
            .map(|plan| plan.with_max_wait(self.cycle_seconds))
            .find(|plan| self.carries_rider(plan))
    }

    /// Returns plans that work the switch from aboard, or beforehand.
    fn plans_with_switch(&self, waiting_cell: CellId, attempt: &SwitchAttempt) -> Vec<Plan> {
        const MAX_SWITCH_DISTANCE: f32 = 640.0;

        let at_switch = &self.grid[attempt.start];
        let waiting_place = self.grid[waiting_cell].origin;
        let mut plans = Vec::new();
        if !self.must_be_called && at_switch.flags.contains(CellFlags::ON_MOVER) {
            let mut steps = vec![
                self.board_step(),
                Action::Walk.with_target(at_switch.origin),
            ];
            steps.extend(&attempt.steps);
            steps.push(self.board_step());
            plans.push(Plan::new(LinkKind::Lift, waiting_cell, steps));
        }
        let is_switch_near = self
            .grid
            .can_walk(attempt.start, at_switch.origin, waiting_place)
            && at_switch.origin.distance(waiting_place) < MAX_SWITCH_DISTANCE;
        if is_switch_near {
            let mut steps = attempt.steps.clone();
            if self.must_be_called {
                let heading = (self.from - self.to).normalize();
                let until = self.from - heading * ANTICIPATION_DISTANCE;
                steps.push(Action::Walk.with_target(waiting_place));
                steps.push(
                    Action::WaitForMover {
                        mover: self.id,
                        until,
                        heading,
                    }
                    .with_target(waiting_place),
                );
            }
            steps.push(self.board_step());
            plans.push(Plan::new(LinkKind::Lift, attempt.start, steps));
        }
        plans
    }

    /// Steps and jumps off in every direction: at the end of the journey, and on the way if it is a
    /// long one.
    fn exits(&self, boarding: &Plan) -> Vec<LinkCandidate> {
        const DISTANCE_PER_EXIT: f32 = 192.0;
        const MAX_EXITS: f32 = 6.0;
        const RIM_MARGIN: f32 = 1.5 * CELL_SIZE;
        const JUMP_DISTANCE: f32 = 160.0;
        const MIN_LINK_LENGTH: f32 = 2.0 * CELL_SIZE;

        let exit_count =
            (self.from.distance(self.to) / DISTANCE_PER_EXIT).clamp(1.0, MAX_EXITS) as u8;
        let mut candidates = Vec::new();
        for exit in 1..=exit_count {
            let fraction = f32::from(exit) / f32::from(exit_count);
            let riding = boarding.then(self.ride_step(fraction));
            let rider = self.from.lerp(self.to, fraction) + self.rider_offset;
            for heading in compass_headings() {
                let to_rim = self.distance_to_rim(heading);
                let step_off =
                    riding.then(Action::Land.with_target(rider + heading * (to_rim + RIM_MARGIN)));
                let jump_off = riding
                    .then(
                        Action::Jump { heading }
                            .with_target(rider + heading * (to_rim - RIM_MARGIN).max(0.0)),
                    )
                    .then(Action::Land.with_target(rider + heading * (to_rim + JUMP_DISTANCE)));
                for plan in [step_off, jump_off] {
                    if let Some(candidate) = LinkCandidate::simulate(self.query, self.grid, plan)
                        && candidate.end.distance(self.grid[candidate.start].origin)
                            > MIN_LINK_LENGTH
                    {
                        candidates.push(candidate);
                    }
                }
            }
        }
        candidates
    }

    /// Returns how far a rider can go along `heading` and still be on the mover.
    fn distance_to_rim(&self, heading: Vec3) -> f32 {
        let aboard = self
            .query
            .touching_origins(self.mover.shape.bounds())
            .grown(Vec3::Z);
        let outside = self.rider_offset + heading * aboard.size().length();
        match aboard.entry(outside, self.rider_offset) {
            Some((fraction, _)) => flat(outside - self.rider_offset).length() * (1.0 - fraction),
            None => 0.0,
        }
    }
}
