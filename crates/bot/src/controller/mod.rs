//! A whole bot, from a frame to a command.

mod acting;
pub(crate) mod debug_state;

use std::hint::black_box;
use std::sync::Arc;

use fragmind_game::{Abilities, Skill};
use fragmind_movement::{Command, Special};
use fragmind_nav::{Follower, Goal};
use fragmind_support::Random;
use fragmind_world::{PlayerId, Vec3, WaypointId};

use crate::behaviours::host_behaviour::Custom;
use crate::behaviours::layers::Layers;
use crate::behaviours::stack::Change;
use crate::behaviours::voice_orders::{Call, VoiceOrder};
use crate::brains::Brain;
use crate::combat::aim::Aim;
use crate::combat::weapon_control::WeaponControl;
use crate::combat::weapon_rating::WeaponRatings;
use crate::context::{Bot, Intent, Movement};
use crate::locomotion::dodge::Dodge;
use crate::locomotion::unstuck::Unstuck;
use crate::memory::Memory;
use crate::perception::{Perception, Sensing};
use crate::settings::adaptive_skill::AdaptiveSkill;
use crate::settings::personality::{CombatParams, Personality};
use crate::{
    Belief, BrainKind, Cue, DebugState, Directions, Frame, FrameIndex, Mission, Order, Role, Status, Tuning, Venue,
};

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

pub struct BotController {
    id: PlayerId,
    /// In modes that have roles.
    pub role: Role,
    pub mission: Option<Mission>,
    pub directions: Directions,
    kind: BrainKind,
    skill: Skill,
    /// With `--skill auto`.
    adaptive_skill: Option<AdaptiveSkill>,
    personality: &'static Personality,
    figures: CombatParams,
    tuning: Arc<Tuning>,
    abilities: Abilities,
    weapon_ratings: WeaponRatings,
    random: Random,
    senses: Perception,
    memory: Memory,
    layers: Layers,
    intent: Intent,
    path_follower: Follower,
    unstuck: Unstuck,
    footwork: Dodge,
    aim: Aim,
    hands: WeaponControl,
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

impl BotController {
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
            adaptive_skill: None,
            personality: Personality::balanced(),
            figures: if kind.has_personality() {
                Personality::balanced().figures_in(&venue.game)
            } else {
                CombatParams::CLASSIC
            },
            weapon_ratings: kind.weapon_ratings(venue, skill, abilities, Personality::balanced(), &tuning),
            tuning,
            random,
            senses: Perception::default(),
            memory: Memory::default(),
            layers: Layers::new(brain),
            intent: Intent::default(),
            path_follower: Follower::default(),
            unstuck: Unstuck::default(),
            footwork: Dodge::default(),
            aim: Aim::default(),
            hands: WeaponControl::default(),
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
        (self.personality, self.adaptive_skill) = (personality, adapts.then(AdaptiveSkill::default));
        if self.kind.has_personality() {
            // No two bots keep quite the same rhythm.
            self.figures = personality.figures_in(&venue.game);
            self.figures.hesitation *= self.random.between(0.7, 1.5);
        }
    }

    /// A teammate has told where they saw an enemy at `time`. Not every brain listens.
    pub fn tell_of(&mut self, enemy: PlayerId, place: Vec3, time: f64, venue: &Venue) {
        if self.kind.listens_to_callouts() && self.layers.has_started() {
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
        self.weapon_ratings = self.kind.weapon_ratings(venue, self.skill, self.abilities, self.personality, &tuning);
        self.hands.think_again();
        self.tuning = tuning;
    }

    /// The level has changed, so that whatever the bot has planned may name things that are no more.
    pub fn adapt(&mut self, before: &Venue, venue: &Venue) {
        self.memory.adapt(before, venue);
        (self.path_follower, self.intent) =
            (Follower::default(), Intent { target: self.intent.target, ..Intent::default() });
        if self.layers.has_started() {
            let mut brain = self.kind.create();
            brain.prepare(venue);
            self.layers.renew_brain(brain, "the level has changed");
        }
    }

    /// Replaces any earlier order.
    pub fn order(&mut self, order: Order) {
        self.layers.request_order(order);
    }

    /// Runs a host's behaviour in place of any others of the host's, which `None` only ends.
    pub fn interrupt(&mut self, behaviour: Option<Box<dyn Custom>>, why: &'static str) {
        self.layers.request_host_behaviour(behaviour, why);
    }

    pub fn replace_brain(&mut self, behaviour: Box<dyn Custom>) {
        self.layers.request_host_brain(behaviour);
    }

    pub fn cue(&mut self, cue: Cue) {
        self.layers.request_cue(cue);
    }

    /// A teammate at `place` has called out. The next decision tells whether the bot obeys.
    pub fn call_out(&mut self, call: Call, caller: PlayerId, place: Vec3) {
        self.layers.request_voice_order(VoiceOrder::new(call, caller, place));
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
        self.layers.name()
    }

    pub fn insight(&self, venue: &Venue) -> DebugState {
        DebugState {
            behaviours: self.layers.names(),
            goal: self.goal().map(|goal| venue.describe(goal)),
            route: self.path_follower.route().collect(),
            target: self.intent.target,
            contacts: self.memory.contacts.iter().map(Belief::of).collect(),
            guesses: self.layers.guesses(),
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
        let duty = self.layers.name();
        black_box((
            self.path_follower.preload(&venue.nav),
            sightings.count(),
            duty,
            self.intent.target,
            self.abilities.hearing,
        ));
    }

    /// Unless it `may_deliberate`, it neither looks nor decides, but hears, and goes on moving and aiming as it meant to.
    pub fn think(
        &mut self,
        venue: &Venue,
        (frame, survey): (&Frame<'_>, &FrameIndex),
        me: &Status,
        may_deliberate: bool,
    ) {
        self.decision.speech.clear();
        self.decision.speech_context.clear();
        self.decision.changes.clear();
        (self.decision.reached, self.decision.context, self.decision.obeys) = (None, None, None);
        (self.decision.arrival, self.decision.special) = (None, None);
        self.notice_new_life(venue, frame, me);
        if let Some(skill) = self
            .adaptive_skill
            .as_mut()
            .map(|adaptive_skill| adaptive_skill.skill(self.id, self.intent.target, frame.kills))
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
        if (me.inventory.is_alive() || frame.is_intermission) && (may_deliberate || !self.layers.has_started()) {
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
            () if !self.layers.has_started() && (me.inventory.is_alive() || self.respawn_at.is_none()) => {
                "entered the game"
            }
            () if is_new_match => "new match",
            () if me.inventory.is_alive() && self.respawn_at.is_some() => "respawned",
            () => return,
        };
        if is_new_match || !self.layers.has_started() {
            self.memory = Memory::new(venue, frame.time);
        }
        self.layers.start_new_life(why);
        self.memory.lose_sight();
        self.path_follower.reset();
        (self.respawn_at, self.intent) = (None, Intent::default());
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
            weapon_ratings: &self.weapon_ratings,
            path_follower: &self.path_follower,
            memory: &mut self.memory,
            random: &mut self.random,
            intent: &mut self.intent,
            tuning: &self.tuning,
            decision: &mut self.decision,
        };
        self.layers.update(&mut bot);
        if let Some(Change { to, why, .. }) = self.decision.changes.last().filter(|_| self.tuning.says_reasons) {
            self.decision.speech = format!("{to}: {why}");
        }
    }
}
