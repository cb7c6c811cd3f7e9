//! The steps of one tick, in order: perceive, decide, speak, steer and act.

use std::cell::OnceCell;

use fragmind_movement::Command;
use fragmind_nav::MoveRequest;
use fragmind_world::Vec3;

use super::BotController;
use super::decision::RESPAWN_REASON;
use crate::clock::Clock;
use crate::combat::ordnance::Ordnance;
use crate::context::{BotContext, Intent, Movement};
use crate::memory::Memory;
use crate::perception::{self, Senses};
use crate::{Frame, FrameIndex, Kill, Status, Venue};

/// A dead bot asks to respawn after a random time within these limits.
const MIN_RESPAWN_DELAY_SECONDS: f32 = 1.0;
const MAX_RESPAWN_DELAY_SECONDS: f32 = 2.0;

/// What one bot is given for one tick.
#[derive(Clone, Copy)]
pub struct TickInput<'a> {
    pub venue: &'a Venue,
    pub frame: &'a Frame<'a>,
    pub frame_index: &'a FrameIndex,
    pub status: &'a Status,
    /// Without this the bot neither looks nor decides, but it still hears, and goes on moving and
    /// aiming as it meant to.
    pub may_deliberate: bool,
}

/// What steering leaves for the last phase of the same tick.
#[derive(Default)]
pub(super) struct Steered {
    drive: MoveRequest,
    /// This is the intent without the reflexes, which hold for one tick only.
    brain_intent: Intent,
}

/// The parts of a tick. Several bots think faster if all run one phase before any runs the next,
/// since the code of a whole tick does not fit the processor's cache.
#[derive(Clone, Copy, Debug)]
pub enum TickPhase {
    Perceive,
    Decide,
    Steer,
    Act,
}

impl TickPhase {
    pub const IN_ORDER: [Self; 4] = [Self::Perceive, Self::Decide, Self::Steer, Self::Act];
}

impl BotController {
    /// Runs one tick, whose result is in [`Self::decision`].
    pub fn think(&mut self, input: TickInput<'_>) {
        for phase in TickPhase::IN_ORDER {
            self.run_phase(phase, input);
        }
    }

    /// Runs one part of [`Self::think`].
    pub fn run_phase(&mut self, phase: TickPhase, input: TickInput<'_>) {
        let clock = perception::read_clock(input.frame);
        match phase {
            TickPhase::Perceive => self.run_perception(input, clock),
            TickPhase::Decide => self.run_decision(input, clock),
            TickPhase::Steer => self.run_steering(input.venue, clock, input.status),
            TickPhase::Act => self.run_action(input.venue, clock, input.status),
        }
    }

    fn run_perception(&mut self, input: TickInput<'_>, clock: Clock) {
        self.decision.clear_events();
        let was_dead = self.respawn_at.is_some();
        self.notice_new_life(input.venue, clock, input.status);
        self.has_just_respawned = was_dead && self.respawn_at.is_none();
        self.adapt_skill(input.venue, perception::announced_kills(input.frame));
        self.perceive(input);
    }

    fn run_decision(&mut self, input: TickInput<'_>, clock: Clock) {
        let is_alive = input.status.inventory.is_alive();
        self.decision.command = Command {
            view: input.status.body.view,
            ..Command::default()
        };
        self.decision.velocity = Some(Vec3::ZERO);
        self.decision.is_travelling &= is_alive && !clock.is_intermission;
        let has_its_turn = input.may_deliberate || !self.layers.has_started();
        if (is_alive || clock.is_intermission) && has_its_turn {
            self.decide(input.venue, clock, input.status);
        }
        if self.has_just_respawned {
            self.decision.report_new_life(self.layers.name());
        }
        self.say_queued_voice_command();
    }

    #[inline(never)]
    fn run_steering(&mut self, venue: &Venue, clock: Clock, status: &Status) {
        if clock.is_intermission || !status.inventory.is_alive() {
            return;
        }
        self.steered.brain_intent = self.intent;
        self.add_reflexes(venue, clock.time, status);
        self.steered.drive = self.steer(venue, clock, status);
    }

    fn run_action(&mut self, venue: &Venue, clock: Clock, status: &Status) {
        if clock.is_intermission {
            return;
        }
        if status.inventory.is_alive() {
            self.act(venue, clock, status, self.steered.drive);
            self.intent = self.steered.brain_intent;
        } else {
            self.wait_to_respawn(clock.time);
        }
    }

    /// Starts the bot afresh if it has just entered the game or respawned, or a match has begun.
    fn notice_new_life(&mut self, venue: &Venue, clock: Clock, status: &Status) {
        let is_new_match = self.was_intermission && !clock.is_intermission;
        self.was_intermission = clock.is_intermission;
        let is_first_life = !self.layers.has_started();
        let is_alive = status.inventory.is_alive();
        let was_dead = self.respawn_at.is_some();

        let reason = if is_first_life && (is_alive || !was_dead) {
            "entered the game"
        } else if is_new_match {
            "new match"
        } else if is_alive && was_dead {
            RESPAWN_REASON
        } else {
            return;
        };
        if is_new_match || is_first_life {
            self.memory = Memory::new(venue, clock.time);
        }
        self.layers.start_new_life(reason);
        self.memory.forget_surroundings();
        self.memory.passed_flank = None;
        self.memory.pursued_prey = None;
        self.path_follower.reset();
        self.respawn_at = None;
        self.intent = Intent::default();
    }

    fn adapt_skill(&mut self, venue: &Venue, kills: &[Kill]) {
        let Some(adaptive_skill) = &mut self.adaptive_skill else {
            return;
        };
        let skill = adaptive_skill.update(self.id, self.intent.target, kills);
        if skill != self.skill {
            self.skill = skill;
            self.update_abilities(venue);
        }
    }

    fn perceive(&mut self, input: TickInput<'_>) {
        let senses = Senses {
            venue: input.venue,
            frame: input.frame,
            frame_index: input.frame_index,
            id: self.id,
            status: input.status,
            abilities: &self.abilities,
            tuning: &self.tuning,
            directives: &self.directives,
            memory: &mut self.memory,
            random: &mut self.random,
        };
        self.perception
            .update(senses, self.intent.target, input.may_deliberate);
    }

    /// Runs the bot's behaviours, which set its intent.
    fn decide(&mut self, venue: &Venue, clock: Clock, status: &Status) {
        let mut bot = BotContext {
            venue,
            time: clock.time,
            is_intermission: clock.is_intermission,
            status,
            id: self.id,
            skill: self.skill,
            uses_cover: self.brain_kind.uses_cover_in(venue),
            role: self.role,
            mission: self.mission,
            team_orders: self.team_orders,
            directives: &mut self.directives,
            abilities: &self.abilities,
            personality: self.personality,
            params: &self.params,
            weapon_ratings: &self.weapon_ratings,
            known_firepower: OnceCell::new(),
            path_follower: &self.path_follower,
            memory: &mut self.memory,
            random: &mut self.random,
            intent: &mut self.intent,
            tuning: &self.tuning,
            decision: &mut self.decision,
        };
        self.layers.update(&mut bot);
        bot.update_throw();
        if self.layers.is_under_orders() {
            self.ordnance = Ordnance::default();
            bot.memory.passing_fetch = None;
        } else {
            bot.update_passing_fetch();
            bot.drop_futile_errand();
            self.ordnance.update(&mut bot);
        }
        if self.tuning.says_reasons
            && let Some(change) = self.decision.changes.last()
        {
            self.decision.speech = format!("{}: {}", change.to, change.why);
        }
    }

    /// Lays over the brain's intent what the bot does without a change of behaviour.
    fn add_reflexes(&mut self, venue: &Venue, time: f64, status: &Status) {
        self.intent = self.ordnance.adjust(self.intent, status);
        let is_in_rocket_jump = matches!(
            self.intent.movement,
            Movement::RocketJump { .. } | Movement::SteerInAir(_)
        );
        if let Some(fetch) = self.memory.passing_fetch
            && !is_in_rocket_jump
        {
            self.intent.movement = Movement::Travel(fetch.goal());
        }
        if let Some(throw) = self.memory.throw {
            throw.override_intent(&mut self.intent);
        }
        let pauses = self.pauses_as_beginner(venue, time, status);
        if pauses {
            self.intent.movement = Movement::Stand;
        }
    }

    /// Returns whether a beginner stands still now. That is only on plain floor, and never against
    /// orders. A classic brain is left to play its own lowest skill.
    fn pauses_as_beginner(&mut self, venue: &Venue, time: f64, status: &Status) -> bool {
        let is_aiming =
            self.visible_target().is_some() && !venue.game.weapons[status.weapon].is_melee_range();
        let wants_to_stand =
            self.beginner_habits
                .stands_still(is_aiming, &self.abilities, time, &mut self.random);
        let is_on_plain_floor = || {
            let area = self.path_follower.area(&venue.nav);
            status.body.ground.is_some() && area.is_some_and(|area| venue.nav.area(area).is_plain())
        };
        wants_to_stand
            && self.brain_kind.has_personality()
            && !self.layers.is_under_orders()
            && self.path_follower.is_clear_of_traversals()
            && is_on_plain_floor()
    }

    /// Says the queued voice command, unless the brain has something to say in this tick.
    fn say_queued_voice_command(&mut self) {
        let queued = &mut self.queued_voice_command;
        if !queued.text.is_empty() && self.decision.speech.is_empty() {
            // The swap also empties the queue, and keeps both buffers.
            std::mem::swap(&mut self.decision.speech, &mut queued.text);
            std::mem::swap(&mut self.decision.speech_context, &mut queued.context);
        }
    }

    /// Presses fire after a pause, as a dead player does to come back.
    fn wait_to_respawn(&mut self, time: f64) {
        if self.respawn_at.is_none() {
            self.decision.report_death(self.layers.name());
            let delay_seconds = self
                .random
                .between(MIN_RESPAWN_DELAY_SECONDS, MAX_RESPAWN_DELAY_SECONDS);
            self.respawn_at = Some(time + f64::from(delay_seconds));
        }
        self.decision.command.attack = self.respawn_at.is_some_and(|respawn_at| time >= respawn_at);
    }
}
