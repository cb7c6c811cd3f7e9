//! Running a lone player through the movement code, to see where a traversal really ends.

use fragmind_game::{Game, RocketBlast};
use fragmind_movement::{Body, Command, GroundProbe, LevelEvent, Machinery, advance_near};
use fragmind_world::{Aabb, Angles, Collision, Contents, Effect, Level, PlayerId, Vec3, flat};

use super::controller::TraversalController;
use super::step::{Action, TraversalStep};
use crate::move_request::{MoveRequest, RocketUse};

/// The shortest tick that links are validated at.
pub(crate) const FINE_TICK_SECONDS: f32 = 1.0 / 64.0;
/// The longest tick that bots are run at.
pub(crate) const COARSE_TICK_SECONDS: f32 = 0.05;

const SIMULATED_PLAYER: PlayerId = 0;

/// Why a simulated move did not work.
#[derive(Clone, Copy, Debug)]
pub(crate) enum SimulationError {
    /// A trigger or a mover hurt the body, or it fell out of the level.
    Hurt,
    Stuck,
    TimedOut,
    /// The body skidded off the place where it had landed.
    SkiddedOff,
    /// A rocket would fly past the floor that it was to blow up on.
    MissedFloor,
}

/// A lone player in a level.
pub(crate) struct Simulation<'a> {
    level: &'a Level,
    game: &'a Game,
    pub machinery: Machinery,
    pub body: Body,
    ground_probe: Option<GroundProbe>,
    dt: f32,
    pub seconds: f32,
    /// The damage taken from falls, liquids and the player's own rockets.
    pub damage: f32,
    /// A rocket jump gets this share of the blast's full push.
    pub blast_strength: f32,
}

impl<'a> Simulation<'a> {
    pub fn new(
        level: &'a Level,
        game: &'a Game,
        machinery: Machinery,
        body: Body,
        dt: f32,
    ) -> Self {
        Self {
            level,
            game,
            machinery,
            body,
            ground_probe: None,
            dt,
            seconds: 0.0,
            damage: 0.0,
            blast_strength: RocketBlast::WEAKEST.midpoint(RocketBlast::STRONGEST),
        }
    }

    /// Runs `steps` to their end. `observe` sees the body after every tick.
    pub fn run(
        &mut self,
        mut controller: TraversalController,
        steps: &[TraversalStep],
        max_seconds: f32,
        mut observe: impl FnMut(&Body),
    ) -> Result<(), SimulationError> {
        /// A body that is slower than this for so long, and waits for nothing, is stuck.
        const MIN_SPEED: f32 = 8.0;
        const MAX_STALL_SECONDS: f32 = 0.3;

        let mut stalled_seconds = 0.0;
        while let Some(request) = controller.steer(
            steps,
            &self.body,
            &self.machinery,
            &self.game.movement,
            self.dt,
        ) {
            let previous_origin = self.body.origin;
            self.tick(&request)?;
            observe(&self.body);
            let step = &steps[controller.step_index];
            let is_lining_up_in_water = step.action == Action::LineUp && self.body.is_swimming();
            let is_stalled = previous_origin.distance(self.body.origin) < MIN_SPEED * self.dt
                && !step.may_wait()
                && !is_lining_up_in_water
                && !self.machinery.has_mover_moving_near(self.body.origin);
            stalled_seconds = if is_stalled {
                stalled_seconds + self.dt
            } else {
                0.0
            };
            if stalled_seconds > MAX_STALL_SECONDS {
                return Err(SimulationError::Stuck);
            }
            if self.seconds > max_seconds {
                return Err(SimulationError::TimedOut);
            }
        }
        Ok(())
    }

    /// Runs a single step from its beginning.
    pub fn run_step(
        &mut self,
        step: TraversalStep,
        max_seconds: f32,
    ) -> Result<(), SimulationError> {
        self.run(
            TraversalController::new(&self.body),
            &[step],
            max_seconds,
            |_| {},
        )
    }

    /// Runs a landing step for a body that is in the air already, and brakes to a halt.
    pub fn run_landing(
        &mut self,
        step: TraversalStep,
        max_seconds: f32,
    ) -> Result<(), SimulationError> {
        self.run(
            TraversalController::in_flight(&self.body),
            &[step],
            max_seconds,
            |_| {},
        )?;
        self.brake_to_halt()
    }

    /// Brakes until the body is nearly still. The time for this is not added to `seconds`.
    pub fn brake_to_halt(&mut self) -> Result<(), SimulationError> {
        const MAX_RESTING_SPEED: f32 = 60.0;
        const MAX_FALL_HEIGHT: f32 = 48.0;
        const MAX_BRAKING_SECONDS: f32 = 1.5;

        let start_seconds = self.seconds;
        let start_launches = self.body.launches;
        let start_height = self.body.origin.z;
        let is_moving =
            |body: &Body| body.is_falling() || flat(body.velocity).length() > MAX_RESTING_SPEED;
        while !self.body.is_swimming() && is_moving(&self.body) {
            self.tick(&MoveRequest::STAND)?;
            if self.seconds > start_seconds + MAX_BRAKING_SECONDS {
                return Err(SimulationError::TimedOut);
            }
            let has_fallen =
                self.body.is_falling() && self.body.origin.z < start_height - MAX_FALL_HEIGHT;
            if has_fallen || self.body.launches != start_launches {
                return Err(SimulationError::SkiddedOff);
            }
        }
        self.seconds = start_seconds;
        Ok(())
    }

    /// Advances the body and the level's machinery by one tick.
    pub fn tick(&mut self, request: &MoveRequest) -> Result<(), SimulationError> {
        let level = self.level;
        let profile = &self.game.movement;
        let dt = self.dt;

        let eye = self.body.eye(profile);
        let view = request
            .look_at
            .map_or(Angles::default(), |point| Angles::towards(point - eye));
        if request.shoot {
            self.shoot(eye, view);
        }
        let fires_rocket = request.rocket == Some(RocketUse::Fire);
        if fires_rocket && !self.has_floor_for_blast() {
            return Err(SimulationError::MissedFloor);
        }
        let keys = request.keys(&self.body, view, profile, dt);
        let command = Command {
            view,
            keys,
            operate: request.operate,
            ..Command::default()
        };
        let outcome = advance_near(
            &mut self.body,
            &command,
            dt,
            profile,
            self.machinery.scene(level),
            &mut self.ground_probe,
        );

        if fires_rocket && let Some(blast) = RocketBlast::of_game(self.game) {
            self.body
                .knock_back(blast.push(view.heading(), self.blast_strength));
            self.damage += blast.self_damage;
        }

        let mut is_hurt = false;
        let mut note_harm = |happening: LevelEvent<'_>| {
            is_hurt |= matches!(
                happening,
                LevelEvent::Crushed { .. }
                    | LevelEvent::Effect {
                        effect: Effect::Hurt { .. },
                        ..
                    }
            );
        };
        self.machinery.touch(
            level,
            profile,
            SIMULATED_PLAYER,
            &mut self.body,
            &outcome,
            &mut note_harm,
        );
        self.machinery.advance(
            level,
            profile,
            dt,
            std::slice::from_mut(&mut self.body),
            &mut note_harm,
        );

        let hazards = &self.game.hazards;
        self.damage += hazards.fall_damage(outcome.impact_speed) as f32;
        if let Some(burn) = hazards.liquid_damage(self.body.liquid, self.body.depth) {
            self.damage += burn.damage as f32 * dt / burn.interval;
        }
        self.seconds += dt;
        if is_hurt || level.is_below_world(self.body.origin) {
            return Err(SimulationError::Hurt);
        }
        Ok(())
    }

    /// A rocket leaves a moment after the trigger is pulled, so there must be floor ahead too.
    fn has_floor_for_blast(&self) -> bool {
        let profile = &self.game.movement;
        let scene = self.machinery.scene(self.level);
        let to_floor = Vec3::Z * (profile.standing.min.z - profile.step_height);
        let origin = self.body.origin;
        let ahead = origin + flat(self.body.velocity) * COARSE_TICK_SECONDS;
        [origin, ahead]
            .into_iter()
            .all(|from| !scene.line_of_sight(from, from + to_floor))
    }

    fn shoot(&mut self, eye: Vec3, view: Angles) {
        /// Any bot is counted on to deal this much to what is in its way.
        const MIN_DAMAGE_PER_SECOND: f32 = 30.0;
        const RANGE: f32 = 4096.0;

        let end = eye + view.forward() * RANGE;
        let shot = self
            .machinery
            .scene(self.level)
            .sweep(eye, end, &Aabb::POINT, Contents::SOLID);
        self.machinery.damage_mover(
            self.level,
            shot.hit,
            MIN_DAMAGE_PER_SECOND * self.dt,
            Some(SIMULATED_PLAYER),
        );
    }
}
