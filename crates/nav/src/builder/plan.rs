//! Simulating a traversal from a standing start, and making a link of one that works.

use fragmind_game::RocketBlast;
use fragmind_movement::Body;
use fragmind_world::{Aabb, Hit};

use super::level_query::LevelQuery;
use crate::graph::{Connection, Link, LinkKind};
use crate::grid::Grid;
use crate::ids::CellId;
use crate::traversal::{
    COARSE_TICK_SECONDS, FINE_TICK_SECONDS, Simulation, Traversal, TraversalController,
    TraversalStep,
};

/// The longest that a traversal may take, and the longest for one that waits or climbs a ladder.
const MAX_SECONDS: f32 = 12.0;
const MAX_SLOW_SECONDS: f32 = 40.0;
/// A detour of this length is worth taking to save one point of health.
const COST_SECONDS_PER_DAMAGE: f32 = 0.15;
/// A landing on a narrow ledge is easily missed, so a walk may take this much longer.
const BRINK_COST_SECONDS: f32 = 4.0;
/// Getting into position for a traversal costs this much.
const LINE_UP_COST_SECONDS: f32 = 0.25;

/// A traversal that has not been validated yet.
#[derive(Clone, Debug)]
pub(super) struct Plan {
    pub kind: LinkKind,
    pub start: CellId,
    pub steps: Vec<TraversalStep>,
    /// The level's time at the start, which places the movers that never rest.
    start_time: f32,
    /// See [`Traversal::max_wait_seconds`].
    max_wait_seconds: f32,
    /// See [`Traversal::pickup_bounds`].
    pickup_bounds: Option<Aabb>,
    tick_seconds: f32,
    blast_strength: f32,
}

/// A run of a plan that ended on the grid.
struct ValidRun {
    end: CellId,
    seconds: f32,
    damage: f32,
}

impl Plan {
    pub fn new(kind: LinkKind, start: CellId, steps: Vec<TraversalStep>) -> Self {
        Self {
            kind,
            start,
            steps,
            start_time: 0.0,
            max_wait_seconds: 0.0,
            pickup_bounds: None,
            tick_seconds: COARSE_TICK_SECONDS,
            blast_strength: RocketBlast::WEAKEST,
        }
    }

    /// Returns the plan by which a link was made, if it has a traversal.
    pub fn of_link(link: &Link, start: CellId) -> Option<Self> {
        let traversal = link.traversal()?;
        Some(Self {
            max_wait_seconds: traversal.max_wait_seconds,
            pickup_bounds: traversal.pickup_bounds,
            ..Self::new(link.kind, start, traversal.steps.clone())
        })
    }

    pub fn with_start_time(self, start_time: f32) -> Self {
        Self { start_time, ..self }
    }

    pub fn with_max_wait(self, max_wait_seconds: f32) -> Self {
        Self {
            max_wait_seconds,
            ..self
        }
    }

    pub fn with_pickup(self, bounds: Aabb) -> Self {
        Self {
            pickup_bounds: Some(bounds),
            ..self
        }
    }

    /// Returns a copy with one more step at its end.
    pub fn then(&self, step: TraversalStep) -> Self {
        Self {
            steps: [&self.steps[..], &[step]].concat(),
            ..*self
        }
    }

    /// Runs the steps and stops at once, wherever the body is. Returns `None` if they fail.
    pub fn run<'a>(&self, query: &LevelQuery<'a>, grid: &Grid) -> Option<Simulation<'a>> {
        self.run_observed(query, grid, |_| {})
    }

    /// Does the same as [`Self::run`], and shows the body to `observe` after every tick.
    pub fn run_observed<'a>(
        &self,
        query: &LevelQuery<'a>,
        grid: &Grid,
        mut observe: impl FnMut(&Body),
    ) -> Option<Simulation<'a>> {
        let mut simulation =
            query.simulate_from(&grid[self.start], self.start_time, self.tick_seconds);
        simulation.blast_strength = self.blast_strength;
        for key in self.steps.iter().filter_map(TraversalStep::key_pickup) {
            simulation.machinery.arm(key.trigger);
        }
        let is_slow = self.max_wait_seconds > 0.0 || self.kind == LinkKind::Ladder;
        let max_seconds = if is_slow {
            MAX_SLOW_SECONDS
        } else {
            MAX_SECONDS
        };
        let mut has_entered_forbidden = false;
        let mut was_forbidden = grid[self.start].is_forbidden();
        let controller = TraversalController::new(&simulation.body);
        let watch = |body: &Body| {
            let is_forbidden = query.is_forbidden(body.origin);
            has_entered_forbidden |= is_forbidden && !was_forbidden;
            was_forbidden = is_forbidden;
            observe(body);
        };
        simulation
            .run(controller, &self.steps, max_seconds, watch)
            .ok()?;
        (!has_entered_forbidden).then_some(simulation)
    }

    /// Runs the steps and brakes to a halt, which must be on something that will still be there.
    pub fn run_to_rest<'a>(
        &self,
        query: &LevelQuery<'a>,
        grid: &Grid,
        observe: impl FnMut(&Body),
    ) -> Option<Simulation<'a>> {
        let mut simulation = self.run_observed(query, grid, observe)?;
        simulation.brake_to_halt().ok()?;
        let is_being_carried =
            matches!(simulation.body.ground, Some(Hit::Mover(id)) if query.never_rests(id));
        if is_being_carried {
            None
        } else {
            Some(simulation)
        }
    }

    /// Returns the link for a plan that ends on the grid, alike with long and short ticks.
    pub fn validate(mut self, query: &LevelQuery<'_>, grid: &Grid) -> Option<Link> {
        let coarse = self.run_to_grid(query, grid)?;
        if self.pickup_bounds.is_some() || self.kind.trick().is_some() {
            // No other link stands in for this one, so it must not work by luck.
            self.tick_seconds = COARSE_TICK_SECONDS / 2.0;
            self.blast_strength = RocketBlast::WEAKEST.midpoint(RocketBlast::STRONGEST);
            self.run_to_grid(query, grid)?;
        }
        self.tick_seconds = FINE_TICK_SECONDS;
        self.blast_strength = RocketBlast::STRONGEST;
        let fine = self.run_to_grid(query, grid)?;
        let start = &grid[self.start];
        let end = &grid[coarse.end];
        if !grid.can_walk(fine.end, grid[fine.end].origin, end.origin) {
            return None;
        }
        let waits_for_cycle = matches!(self.kind, LinkKind::Platform | LinkKind::Timed);
        let mean_wait_seconds = if waits_for_cycle {
            self.max_wait_seconds / 2.0
        } else {
            0.0
        };
        let damage = coarse.damage.max(fine.damage);
        let damage_cost = damage * COST_SECONDS_PER_DAMAGE;
        let lands_on_brink = end.is_narrow() && end.is_beside_hazard();
        let risk_cost = f32::from(lands_on_brink) * BRINK_COST_SECONDS;
        let allowances = LINE_UP_COST_SECONDS + mean_wait_seconds + damage_cost + risk_cost;
        Some(Link {
            kind: self.kind,
            from: start.area,
            to: end.area,
            start: start.origin,
            end: end.origin,
            cost_seconds: coarse.seconds + allowances,
            connection: Connection::Traversal(Traversal {
                steps: self.steps,
                seconds: coarse.seconds,
                damage,
                max_wait_seconds: self.max_wait_seconds,
                pickup_bounds: self.pickup_bounds,
            }),
        })
    }

    fn run_to_grid(&self, query: &LevelQuery<'_>, grid: &Grid) -> Option<ValidRun> {
        const MAX_HEIGHT_ABOVE_FLOOR: f32 = 64.0;

        let mut untouched_pickup = self.pickup_bounds;
        let simulation = self.run_to_rest(query, grid, |body| {
            untouched_pickup = untouched_pickup.filter(|bounds| !bounds.contains(body.origin));
        })?;
        let end = grid.locate(simulation.body.origin, MAX_HEIGHT_ABOVE_FLOOR)?;
        // Landing against a shut door is not being in its doorway.
        let is_against_shut_door = grid[end]
            .door()
            .is_some_and(|door| !simulation.machinery.is_activated(door));
        if untouched_pickup.is_some() || is_against_shut_door || grid[end].is_forbidden() {
            return None;
        }
        Some(ValidRun {
            end,
            seconds: simulation.seconds,
            damage: simulation.damage,
        })
    }
}
