//! The traversals to try for each kind of candidate.

use fragmind_world::{Vec3, flat};

use super::{CandidateKind, LinkCandidate};
use crate::builder::flight::Flight;
use crate::builder::level_query::LevelQuery;
use crate::builder::plan::Plan;
use crate::builder::run_up::{RunUp, drop_speed_fraction, standing_jump};
use crate::graph::LinkKind;
use crate::grid::Grid;
use crate::ids::CellId;
use crate::traversal::{Action, JUMP_SPEED_MARGIN, MIN_SPEED_FRACTION, TraversalStep};

impl LinkCandidate {
    /// Returns the plans to try, best first. `end_cell` is the cell that the candidate ends in.
    pub fn plans(
        &self,
        query: &LevelQuery<'_>,
        grid: &Grid,
        flights: &[Flight],
        end_cell: CellId,
    ) -> Vec<Plan> {
        let crouch = grid[end_cell].needs_crouch();
        let target = grid[grid.away_from_edges(end_cell)].origin;
        let land = Action::Land.with_target(target).with_crouch(crouch);
        match &self.kind {
            CandidateKind::OffLedge => off_ledge(query, grid, self.start, land),
            CandidateKind::OverWall => over_wall(query, grid, self.start, land),
            CandidateKind::Swim { via } => {
                let swim_to = |point: Vec3| Action::Swim.with_target(point).with_crouch(crouch);
                vec![Plan::new(
                    LinkKind::Swim,
                    self.start,
                    vec![swim_to(*via), swim_to(grid[end_cell].origin)],
                )]
            }
            CandidateKind::OutOfWater => {
                let leave = Action::LeaveWater.with_target(self.end).with_crouch(crouch);
                let plan = |rising: bool| {
                    Plan::new(
                        LinkKind::WaterJump,
                        self.start,
                        vec![leave.with_rising(rising)],
                    )
                };
                vec![plan(true), plan(false)]
            }
            CandidateKind::SteeredFlight(index) => {
                let flight = &flights[*index];
                let delays = flight.steering_delays(query.profile);
                delays
                    .map(|delay| flight.plan.then(land.with_steering_delay(delay)))
                    .collect()
            }
            // Steering at the landing makes up for a different start, so that is tried first.
            CandidateKind::Simulated(plan) => vec![steered_at(plan, target), Plan::clone(plan)],
        }
    }
}

fn off_ledge(
    query: &LevelQuery<'_>,
    grid: &Grid,
    take_off: CellId,
    land: TraversalStep,
) -> Vec<Plan> {
    let origin = grid[take_off].origin;
    let profile = query.profile_at(origin);
    let run_up = RunUp::new(query, grid, take_off, land.target);
    let needed_fraction = match profile.flight_time(profile.jump_speed, land.target.z - origin.z) {
        Some(seconds) => flat(land.target - origin).length() / seconds / profile.speed,
        None => 1.0,
    };
    let jump_fraction = (needed_fraction * JUMP_SPEED_MARGIN).clamp(MIN_SPEED_FRACTION, 1.0);

    let mut plans = Vec::new();
    if let Some(fraction) = drop_speed_fraction(profile, origin, land.target) {
        plans.push(Plan::new(
            LinkKind::Drop,
            run_up.start,
            vec![land.with_speed_fraction(fraction)],
        ));
    }
    plans.push(running_jump(&run_up, jump_fraction, land));
    if can_crouch_jump(query, land) {
        plans.push(running_jump(&run_up, jump_fraction, land.with_crouch(true)));
    }
    plans
}

fn over_wall(
    query: &LevelQuery<'_>,
    grid: &Grid,
    at_wall: CellId,
    land: TraversalStep,
) -> Vec<Plan> {
    const TAKE_OFF_DISTANCE: f32 = 40.0;
    const SPEED_FRACTION: f32 = 0.7;

    let origin = grid[at_wall].origin;
    let land_crouched = land.with_crouch(true);
    let away_from_wall = flat(origin - land.target).normalize_or_zero();
    let early_take_off = grid.walk_by(at_wall, away_from_wall * TAKE_OFF_DISTANCE);
    let early_run_up = RunUp::new(query, grid, early_take_off, land.target);

    let mut plans = vec![running_jump(&early_run_up, SPEED_FRACTION, land)];
    if can_crouch_jump(query, land) {
        plans.push(running_jump(&early_run_up, SPEED_FRACTION, land_crouched));
        // A low jump is over before it has come far, so it is also tried from right at the wall.
        let late_run_up = RunUp::new(query, grid, at_wall, land.target);
        plans.push(running_jump(&late_run_up, SPEED_FRACTION, land_crouched));
    }
    for landing in [land, land_crouched] {
        plans.push(Plan::new(
            LinkKind::Jump,
            at_wall,
            vec![standing_jump(origin, land.target), landing],
        ));
    }
    plans
}

fn running_jump(run_up: &RunUp, speed_fraction: f32, land: TraversalStep) -> Plan {
    Plan::new(
        LinkKind::Jump,
        run_up.start,
        vec![run_up.jump.with_speed_fraction(speed_fraction), land],
    )
}

/// Returns whether crouching in the air would lift the feet higher than they are in `land`.
fn can_crouch_jump(query: &LevelQuery<'_>, land: TraversalStep) -> bool {
    query.profile.crouch_lift > 0.0 && !land.crouch
}

/// Returns a copy of a plan whose last step steers for `target`.
fn steered_at(plan: &Plan, target: Vec3) -> Plan {
    let mut steered = plan.clone();
    if let Some(last_step) = steered.steps.last_mut() {
        last_step.target = target;
        if !last_step.steering_delay_seconds.is_finite() {
            last_step.steering_delay_seconds = 0.0;
        }
    }
    steered
}
