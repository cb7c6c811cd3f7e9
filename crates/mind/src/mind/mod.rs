//! A whole bot, from a frame to a command.

mod acting;

use std::hint::black_box;
use std::sync::Arc;

use fragmind_game::{Abilities, Random, Skill};
use fragmind_movement::{Command, Special};
use fragmind_nav::{Follower, Goal};
use fragmind_world::{PlayerId, Vec3, WaypointId};

use crate::aim::Aim;
use crate::armoury::Armoury;
use crate::behaviour::{Behaviour, Change, Transition};
use crate::bot::{Bot, Intent, Movement};
use crate::brains::Brain;
use crate::custom::{Custom, Guest};
use crate::drill::{Call, Drill};
use crate::footwork::Footwork;
use crate::hands::Hands;
use crate::memory::Memory;
use crate::order::{Duties, Duty, Prompts};
use crate::personality::{Figures, Personality};
use crate::restlessness::Restlessness;
use crate::rivalry::Rivalries;
use crate::senses::{Senses, Sensing};
use crate::{Belief, BrainKind, Cue, Directions, Frame, Insight, Mission, Order, Role, Status, Survey, Tuning, Venue};

/// How far off a place is that a teammate has described.
const CALLOUT_ERROR: f32 = 96.0;

/// What a bot does in one tick.
#[derive(Clone, Debug, Default)]
#[warn(missing_docs)]
pub struct Decision {
    /// For the game to apply.
    pub command: Command,
    /// What the keys are meant to bring about. `None` to coast.
    pub velocity: Option<Vec3>,
    /// A chat message; empty if there is none.
    pub speech: String,
    /// If that is a voice command, which is for its team alone, the context that it comes from.
    pub speech_context: String,
    /// Of behaviour, in order.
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
    restlessness: Restlessness,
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
            figures: if kind == BrainKind::Tactician {
                Personality::balanced().figures_in(&venue.game)
            } else {
                Figures::CLASSIC
            },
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
            restlessness: Restlessness::default(),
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
    pub fn shape(&mut self, personality: &'static Personality, adapts: bool, venue: &Venue) {
        (self.personality, self.rivalries) = (personality, adapts.then(Rivalries::default));
        if self.kind == BrainKind::Tactician {
            // No two bots keep quite the same rhythm.
            self.figures = personality.figures_in(&venue.game);
            self.figures.hesitation *= self.random.between(0.7, 1.5);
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

    /// The level has changed, so that whatever the bot has planned may name things that are no more.
    pub fn adapt(&mut self, before: &Venue, venue: &Venue) {
        self.memory.adapt(before, venue);
        (self.legs, self.intent) = (Follower::default(), Intent { target: self.intent.target, ..Intent::default() });
        if let Some(Duty::Think(brain)) = self.duties.bottom_mut() {
            *brain = self.kind.create();
            brain.prepare(venue);
            self.prompts.restart = Some("the level has changed");
        }
    }

    /// Replaces any earlier order.
    pub fn order(&mut self, order: Order) {
        self.prompts.order = Some(order);
    }

    /// Runs a host's behaviour in place of any others of the host's, which `None` only ends.
    pub fn interrupt(&mut self, behaviour: Option<Box<dyn Custom>>, why: &'static str) {
        self.prompts.guest = Some((behaviour.map(|behaviour| Guest { behaviour, is_brain: false }), why));
        self.duties.hurry();
    }

    pub fn replace_brain(&mut self, behaviour: Box<dyn Custom>) {
        self.prompts.brain = Some(Guest { behaviour, is_brain: true });
        self.duties.hurry();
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

    pub fn insight(&self, venue: &Venue) -> Insight {
        let names = |duty: &Duty| if let Duty::Think(brain) = duty { brain.stack() } else { vec![duty.name()] };
        let duties = self.duties.all();
        let first = duties.iter().position(|duty| matches!(duty, Duty::Guest(guest) if guest.is_brain)).unwrap_or(0);
        Insight {
            behaviours: duties[first..].iter().flat_map(names).collect(),
            goal: self.goal().map(|goal| venue.describe(goal)),
            route: self.legs.route().collect(),
            target: self.intent.target,
            contacts: self.memory.contacts.iter().map(Belief::of).collect(),
            guesses: if let Some(Duty::Think(brain)) = duties.get(first) { brain.guesses() } else { Vec::new() },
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

    /// Brings what [`Self::think`] reads first into the processor's cache. In a crowd all of that has left it since the last
    /// tick, and when this is called for several bots in a row their waits for memory overlap.
    pub fn preload(&self, venue: &Venue) {
        let sightings = self
            .memory
            .contacts
            .iter()
            .filter(|contact| contact.in_sight_since.is_some() && contact.last_sighting().is_some());
        let duty = self.duties.top().map(Duty::name);
        black_box((self.legs.preload(&venue.nav), sightings.count(), duty, self.intent.target, self.abilities.hearing));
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
        (self.decision.command, self.decision.velocity) = (idle, Some(Vec3::ZERO));
        self.decision.is_travelling &= me.inventory.is_alive() && !frame.is_intermission;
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
            () if self.unborn.is_some() && (me.inventory.is_alive() || self.respawn_at.is_none()) => "entered the game",
            () if is_new_match => "new match",
            () if me.inventory.is_alive() && self.respawn_at.is_some() => "respawned",
            () => return,
        };
        if is_new_match || self.unborn.is_some() {
            self.memory = Memory::new(venue, frame.time);
        }
        self.prompts.has_respawned = self.unborn.is_none();
        self.duties.hurry();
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
}
