//! A whole bot, from a frame to a command. This file holds its state and settings; `tick` has the
//! steps of a tick, and `requests` what the host and teammates can tell it between ticks.

mod acting;
mod aiming;
pub(crate) mod debug_state;
pub(crate) mod decision;
mod gaze;
mod layers;
pub(crate) mod prefetching;
mod requests;
mod steering;
pub(crate) mod tick;

use crate::CustomBehaviour;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

use fragmind_game::{Abilities, Skill};
use fragmind_nav::{Goal, PathFollower};
use fragmind_support::Random;
use fragmind_world::{PlayerId, Vec3};

use self::decision::Decision;
use self::gaze::Gaze;
use self::layers::Layers;
use crate::brains::Brain;
use crate::combat::aim_solver::ClearShot;
use crate::combat::ordnance::Ordnance;
use crate::combat::weapon_control::WeaponControl;
use crate::combat::weapon_rating::WeaponRatings;
use crate::context::{Intent, Movement};
use crate::hand::{Drift, Hand};
use crate::locomotion::beginner::BeginnerHabits;
use crate::locomotion::dodge::Dodge;
use crate::locomotion::marooned::Marooned;
use crate::locomotion::unstuck::Unstuck;
use crate::memory::{Contact, Memory};
use crate::perception::Perception;
use crate::settings::adaptive_skill::AdaptiveSkill;
use crate::settings::combat_params::CombatParams;
use crate::{BrainKind, Mission, Personality, Role, ScriptDirectives, TeamOrders, Tuning, Venue};

/// One bot: its senses, memory, brain, locomotion and aim.
#[derive(Serialize, Deserialize)]
pub struct BotController {
    id: PlayerId,
    /// This matters only in modes that have roles.
    pub role: Role,
    pub mission: Option<Mission>,
    pub team_orders: TeamOrders,
    pub directives: ScriptDirectives,
    brain_kind: BrainKind,
    skill: Skill,
    /// This is present with `--skill auto`.
    adaptive_skill: Option<AdaptiveSkill>,
    personality: &'static Personality,
    params: CombatParams,
    #[serde(skip)]
    tuning: Arc<Tuning>,
    abilities: Abilities,
    weapon_ratings: WeaponRatings,
    random: Random,
    perception: Perception,
    memory: Memory,
    layers: Layers,
    intent: Intent,
    path_follower: PathFollower,
    unstuck: Unstuck,
    marooned: Marooned,
    dodge: Dodge,
    beginner_habits: BeginnerHabits,
    gaze: Gaze,
    hand: Hand,
    drift: Drift,
    clear_shot: Option<ClearShot>,
    weapon_control: WeaponControl,
    ordnance: Ordnance,
    /// While the bot is dead, this is when it means to come back.
    respawn_at: Option<f64>,
    /// Perception sets this and the same tick's decision reads it, so it need not be saved.
    #[serde(skip)]
    has_just_respawned: bool,
    /// This lasts only from one phase of a tick to the next, so it need not be saved.
    #[serde(skip)]
    steered: tick::Steered,
    was_intermission: bool,
    seconds_submerged: f32,
    /// Holds the positions of nearby players during steering. It is kept to save allocating it.
    neighbours: Vec<Vec3>,
    queued_voice_command: QueuedVoiceCommand,
    decision: Decision,
}

/// A voice command that the bot is about to say. The text is empty if there is none.
#[derive(Default, Serialize, Deserialize)]
struct QueuedVoiceCommand {
    text: String,
    context: String,
}

impl BotController {
    /// Creates a bot with the default tuning and the balanced personality.
    pub fn new(
        id: PlayerId,
        brain: BrainKind,
        skill: Skill,
        random: Random,
        venue: &Venue,
    ) -> Self {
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
        let brain_kind = brain.kind();
        let tuning = Arc::<Tuning>::default();
        let personality = Personality::balanced();
        let abilities = brain_kind.abilities(&venue.game, skill, &tuning, &mut random);
        let params = brain_kind.params(personality, &venue.game);
        let weapon_ratings =
            brain_kind.weapon_ratings(venue, skill, abilities, personality, &tuning);
        let hand = Hand::new(&mut random);
        Self {
            id,
            role: Role::Attack,
            mission: None,
            team_orders: TeamOrders::default(),
            directives: ScriptDirectives::default(),
            brain_kind,
            skill,
            adaptive_skill: None,
            personality,
            params,
            tuning,
            abilities,
            weapon_ratings,
            random,
            perception: Perception::default(),
            memory: Memory::default(),
            layers: Layers::new(brain),
            intent: Intent::default(),
            path_follower: PathFollower::default(),
            unstuck: Unstuck::default(),
            marooned: Marooned::default(),
            dodge: Dodge::default(),
            beginner_habits: BeginnerHabits::default(),
            gaze: Gaze::default(),
            hand,
            drift: Drift::default(),
            clear_shot: None,
            weapon_control: WeaponControl::default(),
            ordnance: Ordnance::default(),
            respawn_at: None,
            has_just_respawned: false,
            steered: tick::Steered::default(),
            was_intermission: false,
            seconds_submerged: 0.0,
            neighbours: Vec::new(),
            queued_voice_command: QueuedVoiceCommand::default(),
            decision: Decision::default(),
        }
    }

    /// Sets the bot's personality, and whether its skill adapts to each opponent. Its opinion of
    /// the weapons changes only when its tuning is next set.
    pub fn set_personality(
        &mut self,
        personality: &'static Personality,
        adapts_skill: bool,
        venue: &Venue,
    ) {
        self.personality = personality;
        self.adaptive_skill = adapts_skill.then(AdaptiveSkill::default);
        self.params = self
            .brain_kind
            .params(personality, &venue.game)
            .with_habits(&mut self.random);
    }

    /// Sets the tuning, and works out the bot's abilities and weapon ratings again.
    pub fn set_tuning(&mut self, tuning: Arc<Tuning>, venue: &Venue) {
        self.tuning = tuning;
        self.update_abilities(venue);
    }

    /// Gives a restored bot the tuning that it had when it was saved, which changes nothing else.
    pub fn restore_tuning(&mut self, tuning: Arc<Tuning>) {
        self.tuning = tuning;
    }

    /// Lists the host's behaviours that the bot has. After a restore they are only stand-ins.
    pub fn host_behaviours_mut(&mut self) -> impl Iterator<Item = &mut Box<dyn CustomBehaviour>> {
        self.layers.host_behaviours_mut()
    }

    /// Works out the bot's abilities for its skill, and what the weapons are worth with those.
    fn update_abilities(&mut self, venue: &Venue) {
        self.abilities =
            self.brain_kind
                .abilities(&venue.game, self.skill, &self.tuning, &mut self.random);
        self.weapon_ratings = self.brain_kind.weapon_ratings(
            venue,
            self.skill,
            self.abilities,
            self.personality,
            &self.tuning,
        );
        self.weapon_control.choice.invalidate();
    }

    /// Restarts the brain, whose plans may name waypoints or areas that `venue` does not have.
    pub fn start_afresh_in(&mut self, venue: &Venue) {
        self.path_follower = PathFollower::default();
        self.intent.keep_only_target();
        self.memory.passing_fetch = None;
        if self.layers.has_started() {
            let mut brain = self.brain_kind.create();
            brain.prepare(venue);
            self.layers.renew_brain(brain, "the level has changed");
        }
    }

    /// Forgets what the bot knew of the pickups that have changed. `is_unchanged` has an entry for
    /// each pickup. The bot carries on with what it is doing.
    pub fn on_pickups_changed(&mut self, venue: &Venue, is_unchanged: &[bool]) {
        self.memory.forget_changed_pickups(venue, is_unchanged);
        let has_changed = |goal: Goal| {
            let Goal::Pickup(pickup) = goal else {
                return false;
            };
            is_unchanged.get(pickup) != Some(&true)
        };
        self.memory
            .passing_fetch
            .take_if(|fetch| has_changed(fetch.goal()));
        if self.goal().is_some_and(has_changed) {
            self.path_follower.reset();
        }
    }

    /// Has the bot look for a new route to where it is going, within the next few ticks.
    pub fn on_nav_rebuilt(&mut self) {
        /// The bots' searches are spread over this many ticks.
        const REPLAN_TICKS: u16 = 16;

        self.path_follower.on_nav_rebuilt(self.id % REPLAN_TICKS);
        // The link's id may stand for another link now.
        if let Some(Goal::Link(_)) = self.goal() {
            self.intent.keep_only_target();
        }
    }

    /// Tells the bot that a way may have opened to a goal that it could not reach.
    pub fn on_level_changed(&mut self) {
        self.path_follower.on_level_changed();
    }

    /// Returns the result of the last [`Self::think`].
    pub fn decision(&self) -> &Decision {
        &self.decision
    }

    /// Returns the name of what the bot is doing.
    pub fn behaviour_name(&self) -> &'static str {
        self.layers.name()
    }

    /// Tells whether the bot goes where somebody has told it to, and not where it has chosen.
    pub fn is_under_orders(&self) -> bool {
        self.layers.is_under_orders()
    }

    /// Returns the player whom the bot is fighting.
    pub fn target(&self) -> Option<PlayerId> {
        self.intent.target
    }

    /// Returns the bot's target and their position, while they are in sight.
    pub fn visible_target(&self) -> Option<(PlayerId, Vec3)> {
        let target = self.target_contact()?;
        target.is_in_sight().then_some((target.id, target.position))
    }

    fn target_contact(&self) -> Option<&Contact> {
        self.memory.contact(self.intent.target?)
    }

    /// Tells whether the bot has found no way to the place that it is trying to get to.
    pub fn has_found_no_way(&self) -> bool {
        let Some(goal @ Goal::Place(_)) = self.goal() else {
            return false;
        };
        self.path_follower.progress_to(goal).has_failed()
    }

    /// Returns where the bot is going, if anywhere.
    pub fn goal(&self) -> Option<Goal> {
        let Movement::Travel(goal) = self.intent.movement else {
            return None;
        };
        Some(goal)
    }
}
