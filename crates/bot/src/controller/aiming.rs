//! Turning the view: to what the move needs, or else to the target, or else where the gaze goes.

use fragmind_game::Abilities;
use fragmind_nav::MoveRequest;
use fragmind_world::{Angles, Vec3};

use super::BotController;
use super::gaze::Scene;
use crate::clock::Clock;
use crate::combat::aim_solver::{AimSolution, AimSolver, ClearShot};
use crate::combat::weapon_control::AimStatus;
use crate::context::{FirePolicy, Intent};
use crate::hand::{Care, ViewGoal};
use crate::{Status, Venue};

/// Something that the route needs shot, such as a button, is fired at from within this angle.
const ROUTE_SHOT_TOLERANCE_DEGREES: f32 = 0.5;
/// With the trigger pulled, as for a stab, a bot counts as facing its target within this angle.
const FACING_TOLERANCE_DEGREES: f32 = 25.0;
const THROW_TOLERANCE_DEGREES: f32 = 1.0;

/// The more loosely a bot sprays, the later it lets go of the trigger, by this many reaction times.
const RELEASE_REACTIONS_PER_SPRAY: f32 = 0.125;
const MAX_RELEASE_SECONDS: f32 = 0.5;

/// The view for this tick, and what it is on.
pub(super) struct Aiming {
    pub view: Angles,
    pub status: AimStatus,
}

/// A shot that the bot is lining up.
struct Shot {
    solution: AimSolution,
    target_position: Vec3,
    /// The bot has had its reaction time since the target appeared.
    has_reacted: bool,
}

impl BotController {
    /// Turns the view for one tick, towards whatever matters most.
    pub(super) fn turn_view(
        &mut self,
        venue: &Venue,
        clock: Clock,
        status: &Status,
        drive: &MoveRequest,
    ) -> Aiming {
        // The command moves the body before it fires, so the bot aims from where it will be.
        let eye = status.body.eye(&venue.game.movement) + status.body.velocity * clock.dt;
        if let Some(point) = drive.look_at {
            return self.face_point(venue, clock.dt, status, eye, point, drive.shoot);
        }

        if let Some(angles) = self.intent.throws_along {
            return self.line_up_throw(clock.dt, status, angles);
        }

        let solver = self.aim_solver(venue, clock, status, eye);
        let shot = intended_shot(&solver, &self.intent, self.clear_shot);
        self.clear_shot = shot.as_ref().and_then(|shot| shot.solution.clear_shot);
        let goal = match &shot {
            Some(shot) => self.judge(&shot.solution, clock.time),
            None => self.look_around(venue, clock, status),
        };
        let view = self.hand.follow(
            status.body.view,
            &goal,
            &self.abilities,
            clock.dt,
            &mut self.random,
        );

        let solver = self.aim_solver(venue, clock, status, eye);
        let is_on_target = shot.as_ref().is_some_and(|shot| {
            shot.has_reacted
                && match self.intent.fire_policy {
                    FirePolicy::WhenFacing => {
                        view.turn_to(goal.angles).length() < FACING_TOLERANCE_DEGREES
                    }
                    FirePolicy::WhenOnTarget | FirePolicy::Hold => {
                        solver.should_fire(&shot.solution, view, goal.angles)
                    }
                }
        });
        let release_seconds =
            (self.abilities.reaction * RELEASE_REACTIONS_PER_SPRAY * self.params.spray)
                .min(MAX_RELEASE_SECONDS);
        // Where guns kill at any range, a burst must not follow the view as it turns to a sound.
        let may_run_on = shot.is_some() || !venue.favours_cover;
        let is_trigger_still_down = self
            .weapon_control
            .has_fired_within(release_seconds, clock.time)
            && may_run_on
            && solver.is_rapid_fire()
            && solver.is_harmless(view);
        Aiming {
            view,
            status: AimStatus {
                target_distance: shot.map(|shot| shot.target_position.distance(status.body.origin)),
                is_on_target,
                is_trigger_still_down,
            },
        }
    }

    fn line_up_throw(&mut self, dt: f32, status: &Status, angles: Angles) -> Aiming {
        let goal = ViewGoal::fixed(angles, Care::Aiming);
        let view = self.hand.follow(
            status.body.view,
            &goal,
            &self.abilities,
            dt,
            &mut self.random,
        );
        let tolerance = THROW_TOLERANCE_DEGREES.max(self.abilities.aim_error);
        Aiming {
            view,
            status: AimStatus {
                target_distance: Some(0.0),
                is_on_target: view.turn_to(angles).length() < tolerance,
                is_trigger_still_down: false,
            },
        }
    }

    /// Faces a point that the move needs faced, without any aim error.
    fn face_point(
        &mut self,
        venue: &Venue,
        dt: f32,
        status: &Status,
        eye: Vec3,
        point: Vec3,
        shoots: bool,
    ) -> Aiming {
        let wanted = Angles::towards(point - eye);
        let view = self
            .hand
            .turn_exactly(status.body.view, wanted, &self.abilities, dt);

        let fire_mode = self
            .weapon_control
            .choice
            .fire_mode_in_hand(&venue.game, status);
        let is_clear_of_splash =
            venue.game.weapons[fire_mode].splash_radius() < point.distance(eye);
        let is_on_target =
            is_clear_of_splash && view.turn_to(wanted).length() < ROUTE_SHOT_TOLERANCE_DEGREES;
        Aiming {
            view,
            status: AimStatus {
                target_distance: shoots.then(|| point.distance(status.body.origin)),
                is_on_target,
                is_trigger_still_down: false,
            },
        }
    }

    fn aim_solver<'a>(
        &'a self,
        venue: &'a Venue,
        clock: Clock,
        status: &'a Status,
        eye: Vec3,
    ) -> AimSolver<'a> {
        let game = &venue.game;
        let fire_mode = self.weapon_control.choice.fire_mode_in_hand(game, status);
        let fires_missiles = game.weapons[fire_mode].projectile.is_some();
        AimSolver {
            venue,
            scene: self.memory.machinery.scene(&venue.level),
            status,
            fire_mode,
            abilities: &self.abilities,
            params: &self.params,
            memory: &self.memory,
            time: clock.time,
            shot_origin: eye - Vec3::Z * game.player.muzzle_drop,
            shot_delay: if fires_missiles {
                clock.launch_delay
            } else {
                clock.shot_delay
            },
        }
    }

    /// Returns the goal of a shot as the bot judges it, which is never quite right.
    fn judge(&mut self, solution: &AimSolution, time: f64) -> ViewGoal {
        let abilities = Abilities {
            aim_error: self.abilities.aim_error * (1.0 + self.intent.extra_aim_error),
            ..self.abilities
        };
        let angles = self.drift.misjudge(
            &solution.goal,
            &abilities,
            solution.disturbance,
            time,
            &mut self.random,
        );
        ViewGoal {
            angles,
            ..solution.goal
        }
    }

    fn look_around(&mut self, venue: &Venue, clock: Clock, status: &Status) -> ViewGoal {
        self.gaze.choose(&Scene {
            venue,
            body: &status.body,
            time: clock.time,
            dt: clock.dt,
            memory: &self.memory,
            intent: &self.intent,
            abilities: &self.abilities,
            path_follower: &self.path_follower,
            resting_pitch: self.hand.resting_pitch,
        })
    }
}

/// Returns the shot at the point that the brain wants fired at, or else at its target.
fn intended_shot(
    solver: &AimSolver<'_>,
    intent: &Intent,
    last_clear_shot: Option<ClearShot>,
) -> Option<Shot> {
    if let Some(point) = intent.shoot_at {
        let solution = solver.solve_for_point(point, Vec3::ZERO);
        return Some(Shot {
            solution,
            target_position: point,
            has_reacted: true,
        });
    }
    let target = solver.memory.contact(intent.target?)?;
    Some(Shot {
        solution: solver.solve_for_player(target, last_clear_shot)?,
        target_position: target.position,
        has_reacted: target.has_been_in_sight_for(solver.time, solver.abilities.reaction),
    })
}
