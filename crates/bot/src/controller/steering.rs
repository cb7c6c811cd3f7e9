//! Turning the movement that the brain wants into a drive, with dodging and survival laid over it.

use fragmind_game::{Abilities, Game};
use fragmind_nav::{Goal, MoveContext, MoveRequest, PathFollower, Progress, Traveller, Trick};
use fragmind_support::Random;
use fragmind_world::{Hit, PlayerId, Vec3, flat};

use super::BotController;
use crate::clock::Clock;
use crate::context::{Intent, Movement, Pace};
use crate::locomotion::dodge::Dodge;
use crate::locomotion::unstuck::Activity;
use crate::locomotion::unstuck::Escape;
use crate::locomotion::{missile_dodge, tricks};
use crate::memory::Memory;
use crate::settings::combat_params::CombatParams;
use crate::{Status, Venue};

/// A bot makes for the nearest air once it has used this fraction of its breath.
const MAX_BREATH_USED: f32 = 0.6;
/// A bot under fire expects to lose this much health on its way down a drop.
const HEALTH_RESERVE: i32 = 30;
/// A bot that means to be quiet keeps to this share of the speed at which footsteps start.
const QUIET_SPEED_MARGIN: f32 = 0.93;
/// A quiet walk that is slower than this share of a run is not worth making.
const MIN_QUIET_SPEED_SHARE: f32 = 0.2;
/// A bot that means to hop strafes on the ground with this many times its usual effort.
const HOP_RUN_UP_FACTOR: f32 = 1.8;
/// On a route, the sidestep from a missile is this many times the running speed.
const MISSILE_SIDESTEP_FACTOR: f32 = 3.0;
/// A bot that may not dodge stops once it is within this distance beyond its weapon's range.
const APPROACH_MARGIN: f32 = 48.0;
/// A bot that runs straight at a position starts to slow down this long before it would get there.
const BRAKING_SECONDS: f32 = 0.1;
/// For a rocket jump, the bot looks at a point this far ahead of its origin and this far below it.
const ROCKET_JUMP_AIM_AHEAD: f32 = 2.0;
const ROCKET_JUMP_AIM_BELOW: f32 = 32.0;
/// For a long jump, it looks at a point this far along the heading.
const LONG_JUMP_AIM_DISTANCE: f32 = 1024.0;

impl BotController {
    fn activity(&self, status: &Status) -> Activity {
        let is_waiting = matches!(self.intent.movement, Movement::Travel(_))
            && self.path_follower.progress() == Progress::Waiting
            && self.path_follower.declared_link().is_none()
            && status.body.ground == Some(Hit::World);
        if self.decision.is_travelling {
            Activity::Travelling
        } else if is_waiting {
            Activity::Waiting
        } else {
            Activity::Other
        }
    }

    /// Returns how the body is to move in this tick.
    pub(super) fn steer(&mut self, venue: &Venue, clock: Clock, status: &Status) -> MoveRequest {
        let game = &venue.game;
        let body = &status.body;
        let activity = self.activity(status);
        let escape = self
            .unstuck
            .update(body.origin, activity, clock.dt, &mut self.random);
        let has_route_failed = self.path_follower.progress().has_failed();
        self.marooned
            .update(body.origin, clock.time, has_route_failed);
        self.seconds_submerged = if status.is_submerged() {
            self.seconds_submerged + clock.dt
        } else {
            0.0
        };
        self.neighbours.clear();
        self.memory
            .list_neighbours(body.origin, clock.time, &mut self.neighbours);
        let buildings = self
            .memory
            .buildings
            .iter()
            .filter(|building| building.blocks(self.id, status.team));
        self.neighbours
            .extend(buildings.map(|building| building.origin));

        // Nobody gets away from a grenade on their knees.
        if missile_dodge::is_grenade_near(&self.memory, game, body.origin)
            && !self.intent.never_dodges
        {
            self.intent.crouches = false;
            self.intent.uses_sights = false;
            self.intent.pace = Pace::Run;
        }

        let surroundings = MoveContext {
            nav: &venue.nav,
            level: &venue.level,
            game,
            machinery: &self.memory.machinery,
            body,
            health: self.health_to_count_on(status),
            traveller: self.traveller(venue, status),
            is_nav_outdated: venue.is_nav_outdated,
            nearby_players: &self.neighbours,
            time: clock.time,
            dt: clock.dt,
        };
        let full_speed = game.movement.speed * body.haste;
        let max_speed = self.max_walking_speed(game, full_speed);
        let may_strafe = surroundings.traveller.can_strafe_jump
            && max_speed >= full_speed
            && !self.intent.crouches;
        let needs_air = self.seconds_submerged > MAX_BREATH_USED * game.hazards.breath_seconds;
        let mut drive = if needs_air {
            self.path_follower.travel(&surroundings, Goal::Air)
        } else {
            let mut steering = Steering {
                surroundings: &surroundings,
                intent: &self.intent,
                memory: &self.memory,
                abilities: &self.abilities,
                params: &self.params,
                path_follower: &mut self.path_follower,
                dodge: &mut self.dodge,
                random: &mut self.random,
                full_speed,
                weapon_range: self.weapon_control.choice.preferred_range,
                may_strafe,
                may_dodge: !self.intent.never_dodges && !self.directives.never_dodges,
            };
            steering.follow_intent(escape)
        };

        // A link must be taken as it was proven, so only plain walking changes its pace.
        if self.path_follower.is_clear_of_traversals() && body.ground.is_some() {
            drive.crouch |= self.intent.crouches;
            if max_speed < full_speed {
                drive = drive.slowed_to(max_speed);
            }
        }
        if may_strafe && !drive.jump {
            // The run-up to a hop is made as fast as can be, since the hop keeps that speed.
            let run_up_factor = if self.intent.pace == Pace::Fast {
                HOP_RUN_UP_FACTOR
            } else {
                1.0
            };
            let effort = run_up_factor * tricks::strafing_skill(&self.abilities);
            drive = self
                .path_follower
                .add_ground_strafing(&surroundings, drive, effort);
        }
        drive
    }

    /// Returns the health that the bot can count on having at the end of a fall.
    fn health_to_count_on(&self, status: &Status) -> i32 {
        let is_under_fire = self.intent.target.is_some() || self.memory.pain > 0.0;
        let expected_loss = if is_under_fire { HEALTH_RESERVE } else { 0 };
        status.inventory.health - expected_loss
    }

    /// Returns the speed that the console and the wish for quiet allow.
    fn max_walking_speed(&self, game: &Game, full_speed: f32) -> f32 {
        let allowed_speed = full_speed * self.tuning.speed_factors[self.skill.botskill() - 1];
        match self.intent.pace {
            Pace::Quiet
                if game.player.quiet_speed > MIN_QUIET_SPEED_SHARE * game.movement.speed =>
            {
                allowed_speed.min(QUIET_SPEED_MARGIN * game.player.quiet_speed)
            }
            Pace::Quiet | Pace::Run | Pace::Fast => allowed_speed,
        }
    }

    fn traveller(&self, venue: &Venue, status: &Status) -> Traveller {
        let has_skill = tricks::has_skill_for_tricks(&self.params, &self.abilities);
        let may_fire = !self.tuning.holds_fire && !self.directives.holds_fire;
        let holds_launcher = venue
            .rocket_blast
            .is_some_and(|blast| status.weapon == blast.launcher);
        let is_under_orders = self.layers.is_under_orders();
        // A pathway's author, and a mode's objectives, may lead where there is no way back.
        let is_led = self.mission.is_some()
            || matches!(
                self.goal(),
                Some(Goal::Waypoint { .. } | Goal::FlagStand(_))
            );
        Traveller {
            rank: self.id,
            team: status.team,
            can_strafe_jump: has_skill,
            can_rocket_jump: has_skill
                && may_fire
                && tricks::can_afford(Trick::RocketJump, venue, status),
            is_rocket_ready: holds_launcher && status.reload <= 0.0,
            may_enter_traps: is_under_orders || is_led || self.marooned.is_desperate(),
            spreads_out: is_under_orders,
            shunned_watcher: self.intent.shunned_watcher,
        }
    }
}

/// What steering works with in one tick.
struct Steering<'a> {
    surroundings: &'a MoveContext<'a>,
    intent: &'a Intent,
    memory: &'a Memory,
    abilities: &'a Abilities,
    params: &'a CombatParams,
    path_follower: &'a mut PathFollower,
    dodge: &'a mut Dodge,
    random: &'a mut Random,
    full_speed: f32,
    weapon_range: f32,
    may_dodge: bool,
    may_strafe: bool,
}

impl Steering<'_> {
    fn follow_intent(&mut self, escape: Option<Escape>) -> MoveRequest {
        let surroundings = self.surroundings;
        match self.intent.movement {
            Movement::Travel(goal) => match escape {
                Some(escape) => self.get_unstuck(goal, escape),
                None => self.travel(goal),
            },
            Movement::RocketJump { velocity, fires } => self.rocket_jump(velocity, fires),
            Movement::SteerInAir(landing) => MoveRequest::air_steer_to(
                landing,
                false,
                surroundings.body,
                &surroundings.game.movement,
                surroundings.dt,
            ),
            Movement::RunStraightTo(position) => self.run_straight_to(position),
            Movement::Duel(_) | Movement::Move(_) | Movement::LongJump(_) | Movement::Stand
                if self.is_in_hazard() =>
            {
                self.path_follower.travel(surroundings, Goal::Safety)
            }
            Movement::Duel(enemy) => self.duel(enemy),
            Movement::Move(velocity) => self.move_or_dodge(velocity, self.intent.jumps),
            Movement::LongJump(heading) => self.long_jump(heading),
            Movement::Stand => self.stand(),
        }
    }

    fn is_in_hazard(&self) -> bool {
        let nav = self.surroundings.nav;
        self.path_follower
            .area(nav)
            .is_some_and(|area| nav.area(area).is_harmful())
    }

    fn get_unstuck(&mut self, goal: Goal, escape: Escape) -> MoveRequest {
        // The journey goes on meanwhile, so that the brain hears of its failure.
        self.path_follower.travel(self.surroundings, goal);
        let velocity = escape.heading * self.full_speed;
        if !escape.is_reckless
            && let Some(safe_drive) = self
                .path_follower
                .move_off_path(self.surroundings, velocity)
        {
            return safe_drive;
        }
        MoveRequest {
            jump: true,
            ..MoveRequest::with_velocity(velocity)
        }
    }

    /// Follows the route, and sidesteps a missile or an enemy's fire on the way.
    fn travel(&mut self, goal: Goal) -> MoveRequest {
        let drive = self.path_follower.travel(self.surroundings, goal);
        let skill = tricks::strafing_skill(self.abilities);
        if let Some(hop) = self.path_follower.steer_hop(self.surroundings, skill) {
            return hop;
        }
        let has_stopped = matches!(
            self.path_follower.progress(),
            Progress::Arrived | Progress::Waiting
        );
        if self.path_follower.is_clear_of_traversals() {
            // The bot leaves its route for a grenade, but for other fire only once it has stopped.
            let mut escape = self.grenade_escape_direction();
            if escape.is_none() && has_stopped {
                escape = self
                    .missile_escape_direction()
                    .or_else(|| self.weave_under_fire());
            }
            // The goal is kept, so that the brain still learns that the bot has arrived.
            if let Some(direction) = escape
                && let Some(request) = self
                    .path_follower
                    .move_off_path(self.surroundings, direction * self.full_speed)
            {
                return request;
            }
        }
        let weave = self.weave_under_fire();
        let missile_sidestep = self
            .missile_escape_direction()
            .map(|direction| direction * MISSILE_SIDESTEP_FACTOR);
        if let Some(sidestep) = missile_sidestep.or(weave) {
            return self.path_follower.add_sidestep(
                self.surroundings,
                drive,
                sidestep * self.full_speed,
            );
        }
        if self.intent.pace == Pace::Fast
            && self.may_strafe
            && let Some(hop) = self.path_follower.try_hop(self.surroundings, drive, skill)
        {
            return hop;
        }
        drive
    }

    /// Returns a sidestep, as a multiple of the running speed, while the target is in sight.
    fn weave_under_fire(&mut self) -> Option<Vec3> {
        let enemy = self.memory.contact(self.intent.target?)?;
        if !self.may_dodge || !enemy.is_in_sight() {
            return None;
        }
        let direction = self.dodge.sidestep(
            self.surroundings,
            enemy.position,
            self.abilities,
            self.params,
            self.random,
        );
        Some(direction * self.params.weave * self.abilities.finesse)
    }

    fn missile_escape_direction(&self) -> Option<Vec3> {
        if !self.may_dodge {
            return None;
        }
        missile_dodge::escape_direction(self.surroundings, self.memory, self.abilities)
    }

    fn grenade_escape_direction(&self) -> Option<Vec3> {
        if !self.may_dodge {
            return None;
        }
        missile_dodge::away_from_grenade(self.surroundings, self.memory, self.abilities)
    }

    fn duel(&mut self, enemy: PlayerId) -> MoveRequest {
        let Some(enemy) = self.memory.contact(enemy) else {
            return self.stand();
        };
        if !self.may_dodge {
            return self.approach(enemy.position);
        }
        let step = self.dodge.duel(
            self.surroundings,
            enemy.position,
            self.weapon_range,
            self.abilities,
            self.params,
            self.random,
        );
        self.move_or_dodge(step.velocity, step.jumps)
    }

    /// Walks straight at the enemy until they are within the weapon's range.
    fn approach(&mut self, enemy: Vec3) -> MoveRequest {
        let (direction, distance) =
            flat(enemy - self.surroundings.body.origin).normalize_and_length();
        let speed = if distance > self.weapon_range + APPROACH_MARGIN {
            self.full_speed
        } else {
            0.0
        };
        self.path_follower
            .move_freely(self.surroundings, direction * speed, false)
    }

    /// Moves at `velocity`, unless there is a missile to dodge.
    fn move_or_dodge(&mut self, velocity: Vec3, jumps: bool) -> MoveRequest {
        let dodge_velocity = self
            .grenade_escape_direction()
            .or_else(|| self.missile_escape_direction())
            .map(|direction| direction * self.full_speed);
        self.path_follower
            .move_freely(self.surroundings, dodge_velocity.unwrap_or(velocity), jumps)
    }

    fn rocket_jump(&mut self, velocity: Vec3, fires: bool) -> MoveRequest {
        let body = self.surroundings.body;
        let floor = body.origin + body.view.heading() * ROCKET_JUMP_AIM_AHEAD
            - Vec3::Z * ROCKET_JUMP_AIM_BELOW;
        let floor_after_move = floor + body.velocity * self.surroundings.dt;
        let drive = self
            .path_follower
            .move_freely(self.surroundings, velocity, false);
        MoveRequest {
            look_at: Some(floor_after_move),
            jump: fires,
            ..drive
        }
    }

    fn long_jump(&mut self, heading: Vec3) -> MoveRequest {
        let body = self.surroundings.body;
        let point_ahead =
            body.eye(&self.surroundings.game.movement) + heading * LONG_JUMP_AIM_DISTANCE;
        let drive =
            self.path_follower
                .move_freely(self.surroundings, heading * self.full_speed, false);
        MoveRequest {
            look_at: body.ground.is_some().then_some(point_ahead),
            ..drive
        }
    }

    fn run_straight_to(&self, position: Vec3) -> MoveRequest {
        let offset = flat(position - self.surroundings.body.origin);
        let braking_distance = BRAKING_SECONDS * self.full_speed;
        MoveRequest::with_velocity(
            offset.clamp_length_max(braking_distance) * BRAKING_SECONDS.recip(),
        )
    }

    fn stand(&mut self) -> MoveRequest {
        self.move_or_dodge(Vec3::ZERO, false)
    }
}
