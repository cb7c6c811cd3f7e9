//! Deciding where a bot looks: at what its move needs, at its target, at a danger, or ahead.

use fragmind_nav::MoveRequest;
use fragmind_world::{Angles, Vec3, flat};

use super::BotController;
use crate::clock::{Clock, TIME_TOLERANCE_SECONDS};
use crate::combat::aim_solver::{AimSolution, AimSolver};
use crate::combat::weapon_control::AimStatus;
use crate::context::{FirePolicy, Intent};
use crate::{Status, Venue};

/// These are fractions of the bot's highest turn rate.
const FULL_URGENCY: f32 = 1.0;
const IDLE_URGENCY: f32 = 0.55;

/// Something that the route needs shot, such as a button, is fired at from within this angle.
const ROUTE_SHOT_TOLERANCE_DEGREES: f32 = 0.5;
/// With the trigger pulled, as for a stab, a bot counts as facing its target within this angle.
const FACING_TOLERANCE_DEGREES: f32 = 15.0;

/// A noise, and the place where the target was last seen, hold the bot's attention for this long.
const NOISE_ATTENTION_SECONDS: f64 = 1.2;
const LOST_TARGET_ATTENTION_SECONDS: f64 = 2.0;

/// A point on the route that is nearer than this is not worth turning to.
const MIN_LOOK_AHEAD_DISTANCE: f32 = 24.0;
/// A bot looks up or down its route by this fraction of the slope, which counts up to the limit.
const ROUTE_PITCH_FRACTION: f32 = 0.4;
const MAX_ROUTE_SLOPE_DEGREES: f32 = 50.0;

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
        if let Some(aiming) = self.aim_at_target(venue, clock, status, eye) {
            return aiming;
        }
        let view = self.look_around(venue, clock, status, eye);
        Aiming {
            view,
            status: AimStatus::default(),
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
            .aim
            .turn(status.body.view, wanted, FULL_URGENCY, &self.abilities, dt);

        let fire_mode = self
            .weapon_control
            .choice
            .fire_mode_in_hand(&venue.game, status);
        let is_clear_of_splash =
            venue.game.weapons[fire_mode].splash_radius() < point.distance(eye);
        let is_on_target =
            is_clear_of_splash && view.turn_to(wanted).length() < ROUTE_SHOT_TOLERANCE_DEGREES;
        let target_distance = shoots.then(|| point.distance(status.body.origin));
        Aiming {
            view,
            status: AimStatus {
                target_distance,
                is_on_target,
            },
        }
    }

    /// Aims at what the brain wants shot. Returns `None` if there is nothing that can be aimed at.
    fn aim_at_target(
        &mut self,
        venue: &Venue,
        clock: Clock,
        status: &Status,
        eye: Vec3,
    ) -> Option<Aiming> {
        let game = &venue.game;
        let fire_mode = self.weapon_control.choice.fire_mode_in_hand(game, status);
        let fires_missiles = game.weapons[fire_mode].projectile.is_some();
        let solver = AimSolver {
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
        };
        let Shot {
            solution,
            target_position,
            has_reacted,
        } = intended_shot(&solver, &self.intent)?;

        let error_degrees = self.abilities.aim_error * (1.0 + self.intent.extra_aim_error);
        let perceived = self.aim.add_error(
            solution.angles,
            solution.difficulty,
            error_degrees,
            clock.time,
            &mut self.random,
        );
        let view = self.aim.turn(
            status.body.view,
            perceived,
            FULL_URGENCY,
            &self.abilities,
            clock.dt,
        );

        let is_on_target = has_reacted
            && match self.intent.fire_policy {
                FirePolicy::WhenFacing => {
                    view.turn_to(perceived).length() < FACING_TOLERANCE_DEGREES
                }
                FirePolicy::WhenOnTarget | FirePolicy::Hold => {
                    solver.should_fire(&solution, view, perceived)
                }
            };
        let target_distance = Some(target_position.distance(status.body.origin));
        Some(Aiming {
            view,
            status: AimStatus {
                target_distance,
                is_on_target,
            },
        })
    }

    /// Turns towards a danger, or else where the brain wants, or else along the route.
    fn look_around(&mut self, venue: &Venue, clock: Clock, status: &Status, eye: Vec3) -> Angles {
        let body = &status.body;
        if let Some(danger) = self.danger_position(clock.time) {
            let wanted = Angles::towards(danger - body.origin);
            return self
                .aim
                .turn(body.view, wanted, FULL_URGENCY, &self.abilities, clock.dt);
        }
        let wanted = self
            .intent
            .facing
            .or_else(|| self.view_along_route(venue, body.origin, eye))
            .unwrap_or(Angles::level(body.view.yaw));
        self.aim
            .turn(body.view, wanted, IDLE_URGENCY, &self.abilities, clock.dt)
    }

    /// Returns where a recent noise came from, or else where the target was last seen, or else
    /// where the brain expects an enemy.
    fn danger_position(&self, time: f64) -> Option<Vec3> {
        let lag_seconds = f64::from(self.abilities.tracking_lag) - TIME_TOLERANCE_SECONDS;
        if let Some(noise) = self.memory.last_noise(time - lag_seconds)
            && time - noise.time < NOISE_ATTENTION_SECONDS
        {
            return Some(noise.position);
        }
        if let Some(target) = self.target_contact()
            && let Some(sighting) = target.lagged_sighting(time, self.abilities.tracking_lag)
            && time - sighting.time < LOST_TARGET_ATTENTION_SECONDS
        {
            return Some(sighting.player.origin);
        }
        self.intent.expected_enemy_position
    }

    fn view_along_route(&self, venue: &Venue, origin: Vec3, eye: Vec3) -> Option<Angles> {
        let point = self.path_follower.look_ahead_point(&venue.nav, origin)?;
        if flat(point - eye).length() <= MIN_LOOK_AHEAD_DISTANCE {
            return None;
        }
        let direct = Angles::towards(point - origin);
        let slope_degrees = direct
            .pitch
            .clamp(-MAX_ROUTE_SLOPE_DEGREES, MAX_ROUTE_SLOPE_DEGREES);
        Some(Angles {
            pitch: ROUTE_PITCH_FRACTION * slope_degrees,
            ..direct
        })
    }
}

/// Returns the shot at the point that the brain wants fired at, or else at its target.
fn intended_shot(solver: &AimSolver<'_>, intent: &Intent) -> Option<Shot> {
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
        solution: solver.solve_for_player(target)?,
        target_position: target.position,
        has_reacted: target.has_been_in_sight_for(solver.time, solver.abilities.reaction),
    })
}
