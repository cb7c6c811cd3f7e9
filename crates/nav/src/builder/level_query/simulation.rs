//! The questions about a level that only the real movement code can answer.

use fragmind_movement::{Body, Machinery, liquid_depth};
use fragmind_world::{Hit, Vec3};

use super::LevelQuery;
use crate::grid::Cell;
use crate::traversal::{Action, COARSE_TICK_SECONDS, FINE_TICK_SECONDS, Simulation};

impl<'a> LevelQuery<'a> {
    /// Starts a simulation of a player who stands in `cell` when the level's time is `start_time`.
    pub fn simulate_from(&self, cell: &Cell, start_time: f32, tick_seconds: f32) -> Simulation<'a> {
        let machinery = self.machinery_for(cell, start_time);
        let crouched = cell.needs_crouch();
        let (depth, liquid) = liquid_depth(
            cell.origin,
            crouched,
            self.profile,
            &machinery.scene(self.level),
        );
        let ground = if cell.is_afloat() {
            None
        } else {
            Some(Hit::World)
        };
        let body = Body {
            ground,
            crouched,
            depth,
            liquid,
            gravity_scale: self.profile_at(cell.origin).gravity / self.profile.gravity,
            ..Body::at(cell.origin)
        };
        Simulation::new(self.level, self.game, machinery, body, tick_seconds)
    }

    /// Returns the level's machinery at `time`, with the door open if `cell` is in a doorway.
    pub fn machinery_for(&self, cell: &Cell, time: f32) -> Machinery {
        let mut machinery = Machinery::new(self.level, time.into());
        for (id, mover) in (0..).zip(&self.level.movers) {
            if cell.door().is_some() && self.gate_of(id) == cell.door() && mover.kind.is_gate() {
                // The mover is put at its far end, and held there.
                machinery.set_progress(self.level, id, 1.0, true);
            }
        }
        machinery
    }

    /// Returns whether a player can walk from a standstill in one cell to the next.
    pub fn can_walk_between(&self, from: &Cell, to: &Cell) -> bool {
        const MAX_SECONDS: f32 = 1.0;

        let walk = Action::Walk
            .with_target(to.origin)
            .with_crouch(from.needs_crouch() || to.needs_crouch());
        self.simulate_from(from, 0.0, FINE_TICK_SECONDS)
            .run_step(walk, MAX_SECONDS)
            .is_ok()
    }

    /// Returns where a player who appears at `origin` and presses nothing comes to rest.
    pub fn spawn_landing(&self, origin: Vec3) -> Option<Vec3> {
        const MAX_SECONDS: f32 = 12.0;

        let machinery = Machinery::new(self.level, 0.0);
        let mut simulation = Simulation::new(
            self.level,
            self.game,
            machinery,
            Body::at(origin),
            COARSE_TICK_SECONDS,
        );
        simulation
            .run_landing(
                Action::Land.with_target(origin).without_steering(),
                MAX_SECONDS,
            )
            .ok()?;
        self.resting_place(&simulation.body)
    }

    /// Returns where a body that has landed or splashed down will stand or float.
    pub fn resting_place(&self, body: &Body) -> Option<Vec3> {
        const MAX_RISE_TO_SURFACE: f32 = 96.0;

        if !body.is_swimming() {
            return Some(body.origin);
        }
        let tracer = self.tracer(None, body.crouched);
        let above = tracer
            .sweep_by(body.origin, Vec3::Z * MAX_RISE_TO_SURFACE)
            .end;
        self.fall(&tracer, above).landing()
    }
}
