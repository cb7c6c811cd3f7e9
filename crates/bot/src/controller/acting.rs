//! From what the brain wants to keys, buttons and view angles.

use fragmind_game::{Abilities, Holdable, WeaponAction};
use fragmind_movement::{Command, Keys};
use fragmind_nav::{Drive, Goal, Progress, Surroundings};
use fragmind_world::{Angles, PlayerId, Vec3, flat};

use super::BotController;
use crate::combat::aim_solver::AimSolver;
use crate::combat::weapon_control::{AimSolution, Kit};
use crate::context::{Intent, Movement, Trigger};
use crate::locomotion::dodge;
use crate::locomotion::unstuck::Dash;
use crate::memory::Contact;
use crate::{Frame, Status, Venue};

/// Seconds for which a noise draws the eye.
const NOISE_ATTENTION: f64 = 1.2;
/// Degrees within which a bot counts as facing what it means to stab.
const FACING: f32 = 15.0;
/// The share of its breath after which a bot makes for the nearest air.
const BREATH_USED: f32 = 0.6;

impl BotController {
    /// Turns the intent into a command.
    pub(super) fn act(&mut self, venue: &Venue, frame: &Frame<'_>, me: &Status) {
        let profile = &venue.game.movement;
        let mut drive = self.steer(venue, frame, me);
        let enemy = self.intent.target.and_then(|id| self.memory.contact(id)).map(|enemy| enemy.position);
        let (game, weapon_ratings, time) = (&venue.game, &self.weapon_ratings, frame.time);
        let hesitation = self.figures.hesitation;
        let kit = Kit { game, weapon_ratings, me, hesitation, intent: &self.intent, memory: &self.memory, time };
        self.hands.choose(kit, drive.face.filter(|_| drive.shoot).or(self.intent.shoot_at).or(enemy));
        let (view, bead) = self.look(venue, frame, me, &drive);
        let (health, full) = (me.inventory.health, venue.game.player.full_health);
        let use_item = match me.inventory.holdable {
            Some(Holdable::Medkit) => 2 * health < full,
            Some(Holdable::Teleporter) => 3 * health < full && self.intent.target.is_some(),
            _ => false,
        };
        let mut leaps = false;
        if let (Movement::LongJump(heading), Some(_)) = (self.intent.movement, drive.face) {
            leaps = view.forward().dot(heading) > 0.995;
            drive.jump = leaps;
        }
        let keys = Keys { duck: leaps, ..drive.keys(&me.body, view, profile, frame.dt) };
        let is_at_charger = matches!(self.intent.movement, Movement::Travel(Goal::Pickup(pickup))
            if venue.item(pickup).is_some_and(|(item, _)| item.flow.is_some()) && game.pickups.touches(me.body.origin, venue.level.pickups[pickup].origin));
        let mut command = Command {
            view,
            keys,
            use_item,
            operate: drive.operate || is_at_charger || self.intent.operates,
            special: self.decision.special,
            ..Command::default()
        };
        let tool = &game.weapons[self.hands.mode];
        let is_at_work = tool.has_action(WeaponAction::Capture)
            || (self.intent.trigger == Trigger::Pulled
                && (tool.has_action(WeaponAction::Repair) || tool.healing().is_some()));
        let is_at_peace = (self.tuning.holds_fire || self.directions.suppresses_fire) && !is_at_work;
        let trigger = if drive.shoot {
            Trigger::OnTarget
        } else if is_at_peace {
            Trigger::Released
        } else {
            self.intent.trigger
        };
        let intent = Intent { trigger, ..self.intent };
        let kit = Kit {
            game,
            weapon_ratings: &self.weapon_ratings,
            me,
            hesitation,
            intent: &intent,
            memory: &self.memory,
            time,
        };
        self.hands.press(&mut command, kit, bead, &mut self.random);
        if let Movement::Blast { fires, .. } = self.intent.movement {
            command.attack = fires && !is_at_peace;
        }
        (self.decision.command, self.decision.velocity) = (command, drive.velocity);
        self.decision.is_travelling = matches!(self.intent.movement, Movement::Travel(_))
            && !matches!(self.path_follower.progress(), Progress::Waiting | Progress::Arrived);
    }

    fn steer(&mut self, venue: &Venue, frame: &Frame<'_>, me: &Status) -> Drive {
        let dash = self.unstuck.update(me.body.origin, self.decision.is_travelling, frame.dt, &mut self.random);

        let Self { memory, abilities, figures, random, path_follower, footwork, neighbours, .. } = self;
        neighbours.clear();
        neighbours.extend(memory.neighbours(me.body.origin, frame.time));
        let (nav, level, game) = (&venue.nav, &venue.level, &venue.game);
        let (machinery, time, dt) = (&memory.machinery, frame.time, frame.dt);
        let (body, health) = (&me.body, me.inventory.health);
        let around = Surroundings { nav, level, game, machinery, body, health, others: neighbours, time, dt };
        let speed = game.movement.speed * me.body.haste;
        let is_nimble = !self.intent.holds_steady && !self.directions.never_dodges;
        let dodge = dodge::dodge(&around, memory, abilities).filter(|_| is_nimble);
        let position_of = |id: PlayerId| memory.contact(id).map(|contact| contact.position);
        let is_in_harm = path_follower.area(nav).is_some_and(|area| nav.area(area).is_harmful());
        self.seconds_under = if me.body.depth == 3 { self.seconds_under + dt } else { 0.0 };
        let mut drive = match self.intent.movement {
            _ if self.seconds_under > BREATH_USED * game.hazards.breath => path_follower.travel(&around, Goal::Air),
            Movement::Travel(goal) if let Some(Dash { heading, is_reckless }) = dash => {
                // The journey goes on meanwhile, so that the brain hears of its failure.
                path_follower.travel(&around, goal);
                path_follower
                    .stray(&around, heading * speed)
                    .filter(|_| !is_reckless)
                    .unwrap_or(Drive { jump: true, ..Drive::at(heading * speed) })
            }
            Movement::Travel(goal) => {
                let drive = path_follower.travel(&around, goal);
                let threat = self
                    .intent
                    .target
                    .and_then(|id| memory.contact(id))
                    .filter(|contact| contact.in_sight_since.is_some() && is_nimble);
                let weave = threat.map(|threat| {
                    footwork.sidestep(&around, threat.position, (abilities, figures), random)
                        * figures.weave
                        * abilities.finesse
                });
                match dodge.map(|way| way * 3.0).or(weave) {
                    Some(sidestep) => path_follower.weave(&around, drive, sidestep * speed),
                    None if self.intent.hurries && figures.haste * abilities.finesse > 0.3 => {
                        path_follower.sprint(&around, drive)
                    }
                    None => drive,
                }
            }
            Movement::Blast { velocity, fires } => {
                let feet = body.origin + body.view.heading() * 2.0 - Vec3::Z * 32.0;
                Drive {
                    face: Some(feet + body.velocity * dt),
                    jump: fires,
                    ..path_follower.roam(&around, velocity, false)
                }
            }
            Movement::Soar(landing) => Drive::flying_to(landing, false, body, &game.movement, dt),
            Movement::Plunge(place) => Drive::at(flat(place - body.origin).clamp_length_max(0.1 * speed) * 10.0),
            _ if is_in_harm => path_follower.travel(&around, Goal::Safety),
            Movement::Duel(enemy) if let Some(position) = position_of(enemy).filter(|_| !is_nimble) => {
                let (towards, distance) = flat(position - body.origin).normalize_and_length();
                path_follower.roam(&around, towards * speed * f32::from(distance > self.hands.range + 48.0), false)
            }
            Movement::Duel(enemy) if let Some(position) = position_of(enemy) => {
                let (velocity, jump) = footwork.duel(&around, position, self.hands.range, (abilities, figures), random);
                path_follower.roam(&around, dodge.map_or(velocity, |way| way * speed), jump)
            }
            Movement::Step(velocity) => path_follower.roam(&around, dodge.map_or(velocity, |way| way * speed), false),
            Movement::LongJump(heading) => {
                let face = Some(body.eye(&game.movement) + heading * 1024.0).filter(|_| body.ground.is_some());
                Drive { face, ..path_follower.roam(&around, heading * speed, false) }
            }
            Movement::Duel(_) | Movement::Stand => path_follower.roam(&around, Vec3::ZERO, false),
        };
        // A link is taken as it was proven.
        if path_follower.is_on_plain_way() && body.ground.is_some() {
            let pace = self.tuning.speeds[self.skill.botskill() - 1];
            drive.velocity = drive
                .velocity
                .map(|velocity| if pace < 1.0 { velocity.clamp_length_max(pace * speed) } else { velocity });
            drive.crouch |= self.intent.crouches;
        }
        drive
    }

    /// The view for this tick, and what it is on.
    fn look(&mut self, venue: &Venue, frame: &Frame<'_>, me: &Status, drive: &Drive) -> (Angles, AimSolution) {
        let (game, abilities, time, dt) = (&venue.game, &self.abilities, frame.time, frame.dt);
        let eye = me.body.eye(&venue.game.movement) + me.body.velocity * dt;
        let mode = self.hands.in_use(&venue.game, me);
        if let Some(point) = drive.face {
            let wanted = Angles::towards(point - eye);
            let view = self.aim.turn(me.body.view, wanted, 1.0, abilities, dt);
            let is_safe = venue.game.weapons[mode].splash_radius() < point.distance(eye);
            let distance = drive.shoot.then(|| point.distance(me.body.origin));
            return (view, AimSolution { distance, is_on_target: is_safe && view.turn_to(wanted).length() < 0.5 });
        }
        let scene = frame.machinery.scene(&venue.level);
        let shot_delay =
            if venue.game.weapons[mode].projectile.is_some() { frame.launch_delay } else { frame.shot_delay };
        let gunner = AimSolver {
            venue,
            scene,
            me,
            mode,
            abilities,
            figures: &self.figures,
            memory: &self.memory,
            time,
            eye: eye - Vec3::Z * game.player.muzzle_drop,
            shot_delay,
        };
        let target = self.intent.target.and_then(|id| self.memory.contact(id));
        let at_quarry = self.intent.shoot_at.map(|point| (gunner.solve_for(point, Vec3::ZERO), point, true));
        let at_target = |contact: &Contact| {
            Some((gunner.solve(contact)?, contact.position, contact.has_been_in_sight_for(time, abilities.reaction)))
        };
        if let Some((solution, place, has_reacted)) = at_quarry.or_else(|| at_target(target?)) {
            let sway = Abilities { aim_error: abilities.aim_error * (1.0 + self.intent.carelessness), ..*abilities };
            let perceived = self.aim.perceive(solution.angles, solution.difficulty, &sway, time, &mut self.random);
            let view = self.aim.turn(me.body.view, perceived, 1.0, abilities, dt);
            let is_on_target = has_reacted
                && match self.intent.trigger {
                    Trigger::Pulled => view.turn_to(perceived).length() < FACING,
                    _ => gunner.should_fire(&solution, view, perceived),
                };
            return (view, AimSolution { distance: Some(place.distance(me.body.origin)), is_on_target });
        }
        let lag = f64::from(abilities.tracking_lag) - 1e-4;
        let alarm = self
            .memory
            .alarm(time - lag)
            .filter(|noise| time - noise.time < NOISE_ATTENTION)
            .map(|noise| noise.position);
        let last_seen = target
            .and_then(|contact| contact.tracked(time, abilities.tracking_lag))
            .filter(|sighting| time - sighting.time < 2.0);
        let danger = alarm.or(last_seen.map(|sighting| sighting.player.origin)).or(self.intent.watch);
        let wanted = match (danger, self.path_follower.ahead(&venue.nav, me.body.origin)) {
            (Some(point), _) => Angles::towards(point - me.body.origin),
            (None, _) if let Some(facing) = self.intent.facing => facing,
            (None, Some(point)) if flat(point - eye).length() > 24.0 => {
                let way = Angles::towards(point - me.body.origin);
                Angles { pitch: 0.4 * way.pitch.clamp(-50.0, 50.0), ..way }
            }
            _ => Angles::level(me.body.view.yaw),
        };
        (
            self.aim.turn(me.body.view, wanted, if danger.is_some() { 1.0 } else { 0.55 }, abilities, dt),
            AimSolution::default(),
        )
    }
}
