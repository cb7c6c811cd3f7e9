//! A whole bot, from a frame to a command.

use std::sync::Arc;

use fragmind_game::{Abilities, Holdable, Random, Skill};
use fragmind_movement::{Command, Keys, Special};
use fragmind_nav::{Drive, Follower, Goal, Progress, Surroundings};
use fragmind_world::{Angles, PlayerId, Vec3, WaypointId, flat};

use crate::aim::Aim;
use crate::armoury::Armoury;
use crate::behaviour::{Behaviour, Change, Transition};
use crate::bot::{Bot, Intent, Movement, Trigger};
use crate::brains::Brain;
use crate::drill::{Call, Drill};
use crate::footwork::{self, Footwork};
use crate::gunnery::Gunner;
use crate::hands::{Bead, Hands, Kit};
use crate::memory::{Contact, Memory};
use crate::order::{Duties, Duty, Prompts};
use crate::personality::{Figures, Personality};
use crate::rivalry::Rivalries;
use crate::senses::{Senses, Sensing};
use crate::{Belief, BrainKind, Cue, Directions, Frame, Insight, Mission, Order, Role, Status, Survey, Tuning, Venue};

/// Seconds for which a noise draws the eye.
const NOISE_ATTENTION: f64 = 1.2;
/// Degrees within which a bot counts as facing what it means to stab.
const FACING: f32 = 15.0;
/// How far off a place is that a teammate has described.
const CALLOUT_ERROR: f32 = 96.0;
/// The share of its breath after which a bot makes for the nearest air.
const BREATH_USED: f32 = 0.6;

/// What a bot does in one tick.
#[derive(Clone, Debug, Default)]
pub struct Decision {
    pub command: Command,
    /// A chat message; empty if there is none.
    pub speech: String,
    /// If that is a voice command, which is for its team alone, the context that it comes from.
    pub speech_context: String,
    pub changes: Vec<Change>,
    /// The voice context of the behaviour that it has changed to.
    pub context: Option<&'static str>,
    /// Whether it obeys what a teammate has just called out.
    pub obeys: Option<bool>,
    /// The level's waypoint that it has just come to, as a point on its way.
    pub reached: Option<WaypointId>,
    /// It has somewhere to go, and is not waiting for a lift, a door or an item.
    pub is_travelling: bool,
    /// The site of the action point that it has just come to, or with `false` has given up on.
    pub arrival: Option<(usize, bool)>,
    /// It has been told to leave the game.
    pub leaves: bool,
    /// On its way from the brain to the command.
    pub(crate) special: Option<Special>,
}

pub struct Mind {
    id: PlayerId,
    /// In modes that have roles.
    pub role: Role,
    pub mission: Option<Mission>,
    pub directions: Directions,
    kind: BrainKind,
    skill: Skill,
    /// With `--skill auto`.
    rivalries: Option<Rivalries>,
    personality: &'static Personality,
    figures: Figures,
    tuning: Arc<Tuning>,
    abilities: Abilities,
    armoury: Armoury,
    random: Random,
    senses: Senses,
    memory: Memory,
    /// The brain, until the first tick puts it at the bottom of the duties.
    unborn: Option<Box<dyn Brain>>,
    duties: Duties,
    prompts: Prompts,
    intent: Intent,
    legs: Follower,
    footwork: Footwork,
    aim: Aim,
    hands: Hands,
    /// When the bot means to come back, while it is dead.
    respawn_at: Option<f64>,
    was_intermission: bool,
    /// Since the last breath.
    seconds_under: f32,
    neighbours: Vec<Vec3>,
    /// A voice command and its context, for its next thought.
    line: [String; 2],
    decision: Decision,
}

impl Mind {
    pub fn new(id: PlayerId, brain: BrainKind, skill: Skill, random: Random, venue: &Venue) -> Self {
        Self::with_brain(id, brain.create(), skill, random, venue)
    }

    pub(crate) fn with_brain(
        id: PlayerId,
        mut brain: Box<dyn Brain>,
        skill: Skill,
        mut random: Random,
        venue: &Venue,
    ) -> Self {
        brain.prepare(venue);
        let (kind, tuning) = (brain.kind(), Arc::<Tuning>::default());
        let abilities = kind.abilities(&venue.game, skill, &tuning, &mut random);
        Self {
            id,
            role: Role::Attack,
            mission: None,
            directions: Directions::default(),
            kind,
            skill,
            abilities,
            rivalries: None,
            personality: Personality::balanced(),
            figures: if kind == BrainKind::Tactician { Personality::balanced().figures } else { Figures::CLASSIC },
            armoury: kind.armoury(venue, skill, abilities, Personality::balanced(), &tuning),
            tuning,
            random,
            senses: Senses::default(),
            memory: Memory::default(),
            unborn: Some(brain),
            duties: Duties::default(),
            prompts: Prompts::default(),
            intent: Intent::default(),
            legs: Follower::default(),
            footwork: Footwork::default(),
            aim: Aim::default(),
            hands: Hands::default(),
            respawn_at: None,
            was_intermission: false,
            seconds_under: 0.0,
            neighbours: Vec::new(),
            line: Default::default(),
            decision: Decision::default(),
        }
    }

    /// Takes effect with the next [`Self::tune`].
    pub fn shape(&mut self, personality: &'static Personality, adapts: bool) {
        (self.personality, self.rivalries) = (personality, adapts.then(Rivalries::default));
        if self.kind == BrainKind::Tactician {
            // No two bots keep quite the same rhythm.
            self.figures = Figures {
                hesitation: personality.figures.hesitation * self.random.between(0.7, 1.5),
                ..personality.figures
            };
        }
    }

    /// A teammate has told where they saw an enemy at `time`. Only the tactician listens.
    pub fn tell_of(&mut self, enemy: PlayerId, place: Vec3, time: f64, venue: &Venue) {
        if self.kind == BrainKind::Tactician && self.unborn.is_none() {
            let (rough, contact) =
                (place + self.random.heading() * CALLOUT_ERROR, self.memory.meet(enemy, true, venue));
            if contact.sensed_at < time {
                (contact.position, contact.sensed_at) = (rough, time);
            }
        }
    }

    /// Whom the bot has in its sights, and where.
    pub fn sighting(&self) -> Option<(PlayerId, Vec3)> {
        let contact = self.memory.contact(self.intent.target?)?;
        contact.in_sight_since.map(|_| (contact.id, contact.position))
    }

    pub fn tune(&mut self, tuning: Arc<Tuning>, venue: &Venue) {
        self.abilities = self.kind.abilities(&venue.game, self.skill, &tuning, &mut self.random);
        self.armoury = self.kind.armoury(venue, self.skill, self.abilities, self.personality, &tuning);
        self.hands.think_again();
        self.tuning = tuning;
    }

    /// Replaces any earlier order.
    pub fn order(&mut self, order: Order) {
        self.prompts.order = Some(order);
    }

    pub fn cue(&mut self, cue: Cue) {
        match cue.priority() {
            None => self.prompts.tricks.push(cue),
            priority if priority >= self.prompts.cue.and_then(Cue::priority) => self.prompts.cue = Some(cue),
            Some(_) => {}
        }
    }

    /// A teammate at `place` has called out. The next decision tells whether the bot obeys.
    pub fn call_out(&mut self, call: Call, caller: PlayerId, place: Vec3) {
        self.prompts.drill = Some(Drill::new(call, caller, place));
    }

    /// Has the bot say a voice command with its next thought.
    pub fn say(&mut self, text: &str, context: &str) {
        self.line.iter_mut().zip([text, context]).for_each(|(own, words)| words.clone_into(own));
    }

    /// The result of the last [`Self::think`].
    pub fn decision(&self) -> &Decision {
        &self.decision
    }

    /// The name of what the bot is doing.
    pub fn behaviour(&self) -> &'static str {
        self.duties.name()
    }

    pub fn insight(&self) -> Insight {
        let belief = |contact: &Contact| Belief {
            player: contact.id,
            is_enemy: contact.is_enemy,
            position: contact.position,
            time: contact.sensed_at,
            toughness: contact.toughness,
        };
        Insight {
            behaviours: self.duties.all().iter().map(Behaviour::name).collect(),
            goal: None,
            route: self.legs.route().collect(),
            target: self.intent.target,
            contacts: self.memory.contacts.iter().map(belief).collect(),
            guesses: if let Some(Duty::Think(brain)) = self.duties.all().first() {
                brain.guesses()
            } else {
                Vec::new()
            },
            view_cone: self.abilities.view_cone,
        }
    }

    /// Whom the bot is fighting.
    pub fn target(&self) -> Option<PlayerId> {
        self.intent.target
    }

    /// Where the bot is going, if anywhere.
    pub fn goal(&self) -> Option<Goal> {
        if let Movement::Travel(goal) = self.intent.movement { Some(goal) } else { None }
    }

    /// Unless it `may_deliberate`, it neither looks nor decides, but hears, and goes on moving and aiming as it meant to.
    pub fn think(&mut self, venue: &Venue, (frame, survey): (&Frame<'_>, &Survey), me: &Status, may_deliberate: bool) {
        self.decision.speech.clear();
        self.decision.speech_context.clear();
        self.decision.changes.clear();
        (self.decision.reached, self.decision.context, self.decision.obeys) = (None, None, None);
        (self.decision.arrival, self.decision.special) = (None, None);
        self.notice_new_life(venue, frame, me);
        if let Some(skill) = self
            .rivalries
            .as_mut()
            .map(|rivalries| rivalries.skill(self.id, self.intent.target, frame.kills))
            .filter(|&skill| skill != self.skill)
        {
            (self.skill, self.abilities) =
                (skill, self.kind.abilities(&venue.game, skill, &self.tuning, &mut self.random));
        }
        let Self { id, abilities, tuning, directions, memory, random, .. } = self;
        self.senses.update(
            Sensing { venue, frame, survey, id: *id, me, abilities, tuning, directions, memory, random },
            self.intent.target,
            may_deliberate,
        );
        let idle = Command { view: me.body.view, ..Command::default() };
        (self.decision.command, self.decision.is_travelling) = (idle, false);
        if (me.inventory.is_alive() || frame.is_intermission) && (may_deliberate || self.unborn.is_some()) {
            self.decide(venue, frame, me);
        }
        if !self.line[0].is_empty() && self.decision.speech.is_empty() {
            std::mem::swap(&mut self.decision.speech, &mut self.line[0]);
            std::mem::swap(&mut self.decision.speech_context, &mut self.line[1]);
        }
        if frame.is_intermission {
            return;
        }
        if me.inventory.is_alive() {
            self.act(venue, frame, me);
        } else {
            let due = *self.respawn_at.get_or_insert_with(|| frame.time + f64::from(self.random.between(1.0, 2.0)));
            self.decision.command.attack = frame.time >= due;
        }
    }

    fn notice_new_life(&mut self, venue: &Venue, frame: &Frame<'_>, me: &Status) {
        let is_new_match =
            std::mem::replace(&mut self.was_intermission, frame.is_intermission) && !frame.is_intermission;
        let why = match () {
            () if self.unborn.is_some() => "entered the game",
            () if is_new_match => "new match",
            () if me.inventory.is_alive() && self.respawn_at.is_some() => "respawned",
            () => return,
        };
        if is_new_match || self.unborn.is_some() {
            self.memory = Memory::new(venue, frame.time);
        }
        self.memory.lose_sight();
        self.legs.reset();
        (self.prompts.restart, self.respawn_at, self.intent) = (Some(why), None, Intent::default());
    }

    fn decide(&mut self, venue: &Venue, frame: &Frame<'_>, me: &Status) {
        let mut bot = Bot {
            venue,
            time: frame.time,
            is_intermission: frame.is_intermission,
            me,
            id: self.id,
            skill: self.skill,
            role: self.role,
            mission: self.mission,
            directions: &mut self.directions,
            abilities: &self.abilities,
            personality: self.personality,
            figures: &self.figures,
            armoury: &self.armoury,
            legs: &self.legs,
            memory: &mut self.memory,
            random: &mut self.random,
            intent: &mut self.intent,
            tuning: &self.tuning,
            decision: &mut self.decision,
        };
        if let Some(brain) = self.unborn.take() {
            self.duties.apply(Transition::ChangeTo(Duty::Think(brain), ""), &mut bot, &mut self.prompts);
            bot.decision.changes.clear();
        }
        self.duties.update(&mut bot, &mut self.prompts);
        if let Some(Change { to, why, .. }) = self.decision.changes.last().filter(|_| self.tuning.says_reasons) {
            self.decision.speech = format!("{to}: {why}");
        }
    }

    /// Turns the intent into a command.
    fn act(&mut self, venue: &Venue, frame: &Frame<'_>, me: &Status) {
        let profile = &venue.game.movement;
        let mut drive = self.steer(venue, frame, me);
        let enemy = self.intent.target.and_then(|id| self.memory.contact(id)).map(|enemy| enemy.position);
        let (game, armoury, time) = (&venue.game, &self.armoury, frame.time);
        let hesitation = self.figures.hesitation;
        let kit = Kit { game, armoury, me, hesitation, intent: &self.intent, memory: &self.memory, time };
        self.hands.choose(kit, drive.face.filter(|_| drive.shoot).or(self.intent.quarry).or(enemy));
        let (view, bead) = self.look(venue, frame, me, &drive);
        let (health, full) = (me.inventory.health, venue.game.player.full_health);
        let use_item = match me.inventory.holdable {
            Some(Holdable::Medkit) => 2 * health < full,
            Some(Holdable::Teleporter) => 3 * health < full && self.intent.target.is_some(),
            None => false,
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
            operate: drive.operate || is_at_charger,
            special: self.decision.special,
            ..Command::default()
        };
        let tool = &game.weapons[self.hands.mode];
        let is_at_work = tool.captures || (self.intent.trigger == Trigger::Pulled && (tool.repairs || tool.heals > 0));
        let is_at_peace = (self.tuning.holds_fire || self.directions.suppresses_fire) && !is_at_work;
        let trigger = if drive.shoot {
            Trigger::OnTarget
        } else if is_at_peace {
            Trigger::Released
        } else {
            self.intent.trigger
        };
        let intent = Intent { trigger, ..self.intent };
        let kit = Kit { game, armoury: &self.armoury, me, hesitation, intent: &intent, memory: &self.memory, time };
        self.hands.press(&mut command, kit, bead, &mut self.random);
        if let Movement::Blast { fires, .. } = self.intent.movement {
            command.attack = fires && !is_at_peace;
        }
        self.decision.command = command;
        self.decision.is_travelling = matches!(self.intent.movement, Movement::Travel(_))
            && !matches!(self.legs.progress(), Progress::Waiting | Progress::Arrived);
    }

    fn steer(&mut self, venue: &Venue, frame: &Frame<'_>, me: &Status) -> Drive {
        let Self { memory, abilities, figures, random, legs, footwork, neighbours, .. } = self;
        neighbours.clear();
        neighbours.extend(memory.neighbours(me.body.origin, frame.time));
        let Venue { nav, level, game, .. } = venue;
        let (machinery, time, dt) = (&memory.machinery, frame.time, frame.dt);
        let (body, health) = (&me.body, me.inventory.health);
        let around = Surroundings { nav, level, game, machinery, body, health, others: neighbours, time, dt };
        let speed = game.movement.speed * me.body.haste;
        let is_nimble = !self.intent.holds_steady && !self.directions.never_dodges;
        let dodge = footwork::dodge(&around, memory, abilities).filter(|_| is_nimble);
        let position_of = |id: PlayerId| memory.contact(id).map(|contact| contact.position);
        let is_in_harm = legs.area(nav).is_some_and(|area| nav.area(area).is_harmful());
        self.seconds_under = if me.body.depth == 3 { self.seconds_under + dt } else { 0.0 };
        let mut drive = match self.intent.movement {
            _ if self.seconds_under > BREATH_USED * game.hazards.breath => legs.travel(&around, Goal::Air),
            Movement::Travel(goal) => {
                let drive = legs.travel(&around, goal);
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
                    Some(sidestep) => legs.weave(&around, drive, sidestep * speed),
                    None if self.intent.hurries && figures.haste * abilities.finesse > 0.3 => {
                        legs.sprint(&around, drive)
                    }
                    None => drive,
                }
            }
            Movement::Blast { velocity, fires } => {
                let feet = body.origin + body.view.heading() * 2.0 - Vec3::Z * 32.0;
                Drive { face: Some(feet + body.velocity * dt), jump: fires, ..legs.roam(&around, velocity, false) }
            }
            Movement::Soar(landing) => Drive::flying_to(landing, false, body, &game.movement, dt),
            Movement::Plunge(place) => Drive::at(flat(place - body.origin).clamp_length_max(0.1 * speed) * 10.0),
            _ if is_in_harm => legs.travel(&around, Goal::Safety),
            Movement::Duel(enemy) if let Some(position) = position_of(enemy).filter(|_| !is_nimble) => {
                let (towards, distance) = flat(position - body.origin).normalize_and_length();
                legs.roam(&around, towards * speed * f32::from(distance > self.hands.range + 48.0), false)
            }
            Movement::Duel(enemy) if let Some(position) = position_of(enemy) => {
                let (velocity, jump) = footwork.duel(&around, position, self.hands.range, (abilities, figures), random);
                legs.roam(&around, dodge.map_or(velocity, |way| way * speed), jump)
            }
            Movement::Step(velocity) => legs.roam(&around, dodge.map_or(velocity, |way| way * speed), false),
            Movement::LongJump(heading) => {
                let face = Some(body.eye(&game.movement) + heading * 1024.0).filter(|_| body.ground.is_some());
                Drive { face, ..legs.roam(&around, heading * speed, false) }
            }
            Movement::Duel(_) | Movement::Stand => legs.roam(&around, Vec3::ZERO, false),
        };
        // A link is taken as it was proven.
        if legs.is_on_plain_way() && body.ground.is_some() {
            let pace = self.tuning.speeds[self.skill.botskill() - 1];
            drive.velocity = drive
                .velocity
                .map(|velocity| if pace < 1.0 { velocity.clamp_length_max(pace * speed) } else { velocity });
            drive.crouch |= self.intent.crouches;
        }
        drive
    }

    /// The view for this tick, and what it is on.
    fn look(&mut self, venue: &Venue, frame: &Frame<'_>, me: &Status, drive: &Drive) -> (Angles, Bead) {
        let (abilities, time, dt) = (&self.abilities, frame.time, frame.dt);
        let eye = me.body.eye(&venue.game.movement) + me.body.velocity * dt;
        let mode = self.hands.in_use(&venue.game, me);
        if let Some(point) = drive.face {
            let wanted = Angles::towards(point - eye);
            let view = self.aim.turn(me.body.view, wanted, 1.0, abilities, dt);
            let is_safe = venue.game.weapons[mode].splash_radius() < point.distance(eye);
            let distance = drive.shoot.then(|| point.distance(me.body.origin));
            return (view, Bead { distance, is_on_target: is_safe && view.turn_to(wanted).length() < 0.5 });
        }
        let scene = frame.machinery.scene(&venue.level);
        let shot_delay =
            if venue.game.weapons[mode].projectile.is_some() { frame.launch_delay } else { frame.shot_delay };
        let gunner = Gunner {
            venue,
            scene,
            me,
            mode,
            abilities,
            figures: &self.figures,
            memory: &self.memory,
            time,
            eye,
            shot_delay,
        };
        let target = self.intent.target.and_then(|id| self.memory.contact(id));
        let at_quarry = self.intent.quarry.map(|point| (gunner.solve_for(point, Vec3::ZERO), point, true));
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
            return (view, Bead { distance: Some(place.distance(me.body.origin)), is_on_target });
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
        let wanted = match (danger, self.legs.ahead(&venue.nav, me.body.origin)) {
            (Some(point), _) => Angles::towards(point - me.body.origin),
            (None, _) if let Some(facing) = self.intent.facing => facing,
            (None, Some(point)) if flat(point - eye).length() > 24.0 => {
                let way = Angles::towards(point - me.body.origin);
                Angles { pitch: 0.4 * way.pitch.clamp(-50.0, 50.0), ..way }
            }
            _ => Angles::level(me.body.view.yaw),
        };
        (self.aim.turn(me.body.view, wanted, if danger.is_some() { 1.0 } else { 0.55 }, abilities, dt), Bead::default())
    }
}
