//! Behaviours that a host writes, and the adapter through which the engine runs them.

use std::sync::{Arc, PoisonError, RwLock};

use fragmind_bot::{Controls, CustomBehaviour, HostTransition};
use fragmind_nav::Goal;

use crate::handle::Handle;
use crate::{PlayerId, Vec3, Venue, internal};

const DEFAULT_THINK_DELAY_SECONDS: f32 = 0.1;
const MAX_THINK_DELAY_SECONDS: f32 = 60.0;

/// Something that a bot does. Behaviours form a stack, of which only the top one is updated.
///
/// A behaviour says where to go and whom to fight. Finding the way, dodging, choosing a weapon and
/// aiming are done for it, at the bot's skill. Run one with
/// [`Bots::interrupt`](crate::Bots::interrupt) or [`Bots::set_brain`](crate::Bots::set_brain).
///
/// ```
/// # use fragmind::{Behaviour, Bot, Transition};
/// struct StandAndShoot;
///
/// impl Behaviour for StandAndShoot {
///     fn name(&self) -> &'static str {
///         "stand and shoot"
///     }
///
///     fn update(&mut self, bot: &mut Bot) -> Transition {
///         if bot.health() < 30 {
///             return Transition::Done("is hurt");
///         }
///         bot.shoot_at(bot.enemy());
///         Transition::Continue
///     }
/// }
/// ```
pub trait Behaviour: Send {
    /// Returns the name that [`Reason`](crate::Reason)s and the viewer show.
    fn name(&self) -> &'static str;

    /// Returns the seconds between updates, which are 0.1 by default.
    fn think_delay(&self) -> f32 {
        DEFAULT_THINK_DELAY_SECONDS
    }

    /// Runs when the behaviour begins. The bot then stands still and aims at nobody.
    fn enter(&mut self, _bot: &mut Bot<'_, '_>) {}

    /// Decides what the bot does. What it asks of the bot holds until it asks for something else.
    fn update(&mut self, bot: &mut Bot<'_, '_>) -> Transition;

    /// Runs when the behaviour ends, unless that is because the bot is removed or the level
    /// changes.
    fn exit(&mut self, _bot: &mut Bot<'_, '_>) {}

    /// Returns the behaviour's own state for [`Bots::save`](crate::Bots::save).
    /// [`Bots::restore_with`](crate::Bots::restore_with) hands it back with the name.
    fn save(&self) -> Vec<u8> {
        Vec::new()
    }
}

/// What comes after an update. The text is the reason for the change.
#[non_exhaustive]
pub enum Transition {
    /// The behaviour goes on.
    Continue,
    /// The behaviour ends, and another takes its place.
    ChangeTo(Box<dyn Behaviour>, &'static str),
    /// Another behaviour runs on top of this one until it is done.
    SuspendFor(Box<dyn Behaviour>, &'static str),
    /// The behaviour ends, and the one below resumes.
    Done(&'static str),
}

/// How a bot's journey is going.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Progress {
    /// The bot is on its way.
    Underway,
    /// The bot is there.
    Arrived,
    /// The bot has got as near as it can.
    AsNearAsPossible,
    /// No route leads there.
    NoRoute,
}

/// Another player, as a bot believes them to be.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// This is who it is.
    pub player: PlayerId,
    /// This is false for a teammate.
    pub is_enemy: bool,
    /// They were last seen here, or were heard near here.
    pub position: Vec3,
    /// They were last seen or heard this many seconds ago.
    pub age: f32,
}

/// What it takes to turn the engine's slots and places into the host's handles and positions.
pub(crate) struct IdMap {
    pub venue: Venue,
    pub players_by_slot: Vec<Option<PlayerId>>,
}

pub(crate) type SharedIdMap = Arc<RwLock<IdMap>>;

/// A behaviour's view of its bot: what the bot has sensed, and what it can be made to do.
pub struct Bot<'a, 'b> {
    pub(crate) controls: Controls<'a, 'b>,
    ids: &'a IdMap,
}

impl Bot<'_, '_> {
    /// Returns the bot's handle.
    pub fn id(&self) -> PlayerId {
        self.player_in(self.controls.id())
            .unwrap_or(PlayerId::from_bits(0))
    }

    /// Returns the game time, which is the sum of all the time steps.
    pub fn time(&self) -> f64 {
        self.controls.time()
    }

    /// Returns where the bot's feet are.
    pub fn position(&self) -> Vec3 {
        self.ids.venue.feet(self.controls.status().body.origin)
    }

    /// Returns the bot's health, as you last reported it.
    pub fn health(&self) -> i32 {
        self.controls.status().inventory.health
    }

    /// Lists the living players that the bot has seen or heard.
    pub fn contacts(&self) -> impl Iterator<Item = Contact> {
        self.controls.known_players().filter_map(|belief| {
            Some(Contact {
                player: self.player_in(belief.player)?,
                is_enemy: belief.is_enemy,
                position: self.ids.venue.feet(belief.position),
                age: (self.time() - belief.time) as f32,
            })
        })
    }

    /// Returns the enemy in sight who is the most worth fighting.
    pub fn enemy(&self) -> Option<PlayerId> {
        self.player_in(self.controls.best_enemy()?)
    }

    /// Returns a number from 0 to 1. It comes from the bot's own seeded stream, so that a match can
    /// be repeated.
    pub fn random(&mut self) -> f32 {
        self.controls.random()
    }

    /// Picks a place some way off that the bot can get to and back from.
    pub fn somewhere(&mut self) -> Vec3 {
        self.ids.venue.feet(self.controls.wander_destination())
    }

    /// Sets the bot off for a place, or keeps it going there. If another player has taken the
    /// place, the bot arrives beside them.
    pub fn go_to(&mut self, position: Vec3) -> Progress {
        let Ok(origin) = self.ids.venue.origin("position", position) else {
            return Progress::NoRoute;
        };
        let progress = self.travel(Goal::Place(origin));
        if progress == Progress::Arrived && !self.controls.has_floor_at(origin) {
            return Progress::AsNearAsPossible;
        }
        progress
    }

    pub(crate) fn travel(&mut self, goal: Goal) -> Progress {
        match self.controls.travel(goal) {
            fragmind_nav::Progress::Arrived => Progress::Arrived,
            fragmind_nav::Progress::AsNearAsPossible => Progress::AsNearAsPossible,
            fragmind_nav::Progress::NoRoute => Progress::NoRoute,
            fragmind_nav::Progress::Idle
            | fragmind_nav::Progress::Underway
            | fragmind_nav::Progress::Waiting => Progress::Underway,
        }
    }

    /// Makes the bot stay where it is.
    pub fn stand(&mut self) {
        self.controls.stand();
    }

    /// Makes the bot fire at an enemy whenever a shot would hit, however it is moving. `None` stops
    /// that.
    pub fn shoot_at(&mut self, enemy: Option<PlayerId>) {
        let target = enemy.and_then(|enemy| self.slot_of(enemy));
        self.controls.aim_at(target, true);
    }

    /// Makes the bot shoot at an enemy, and dodge about at the range that suits its weapon. In a game
    /// that is won from cover, it stops, takes a stance and uses its sights instead.
    pub fn fight(&mut self, enemy: PlayerId) {
        self.shoot_at(Some(enemy));
        if let Some(slot) = self.slot_of(enemy) {
            self.controls.duel(slot);
        }
    }

    /// Gives the bot a place to look at while nothing else draws its eye. With `None` it looks
    /// where it goes.
    pub fn watch(&mut self, position: Option<Vec3>) {
        let origin = position.and_then(|position| self.ids.venue.origin("position", position).ok());
        self.controls.watch(origin);
    }

    /// Makes the bot crouch wherever its way allows that, or stand up again.
    pub fn crouch(&mut self, crouches: bool) {
        self.controls.crouch(crouches);
    }

    /// Makes the bot chat. You get the text as a [`Notice::Said`](crate::Notice::Said).
    pub fn say(&mut self, text: &str) {
        self.controls.say(text);
    }

    pub(crate) fn venue(&self) -> &Venue {
        &self.ids.venue
    }

    fn player_in(&self, slot: internal::Slot) -> Option<PlayerId> {
        *self.ids.players_by_slot.get(usize::from(slot))?
    }

    /// Returns a player's slot, unless the handle is stale.
    pub(crate) fn slot_of(&self, player: PlayerId) -> Option<internal::Slot> {
        let is_current = self.player_in(player.slot()) == Some(player);
        is_current.then_some(player.slot())
    }
}

/// Wraps a host's behaviour for the engine.
pub(crate) fn adapt(behaviour: Box<dyn Behaviour>, ids: &SharedIdMap) -> Box<dyn CustomBehaviour> {
    Box::new(BehaviourAdapter {
        behaviour,
        ids: Arc::clone(ids),
    })
}

struct BehaviourAdapter {
    behaviour: Box<dyn Behaviour>,
    ids: SharedIdMap,
}

impl BehaviourAdapter {
    fn call<T>(
        &mut self,
        controls: Controls<'_, '_>,
        method: impl FnOnce(&mut dyn Behaviour, &mut Bot<'_, '_>) -> T,
    ) -> T {
        let ids = self.ids.read().unwrap_or_else(PoisonError::into_inner);
        method(
            &mut *self.behaviour,
            &mut Bot {
                controls,
                ids: &ids,
            },
        )
    }
}

impl CustomBehaviour for BehaviourAdapter {
    fn save(&self) -> Vec<u8> {
        self.behaviour.save()
    }

    fn name(&self) -> &'static str {
        self.behaviour.name()
    }

    fn think_delay(&self) -> f32 {
        let delay = self.behaviour.think_delay();
        if delay.is_nan() {
            0.0
        } else {
            delay.clamp(0.0, MAX_THINK_DELAY_SECONDS)
        }
    }

    fn enter(&mut self, controls: Controls<'_, '_>) {
        self.call(controls, |behaviour, bot| behaviour.enter(bot));
    }

    fn update(&mut self, controls: Controls<'_, '_>) -> HostTransition {
        let transition = self.call(controls, |behaviour, bot| behaviour.update(bot));
        match transition {
            Transition::Continue => HostTransition::Continue,
            Transition::ChangeTo(next, why) => {
                HostTransition::ChangeTo(adapt(next, &self.ids), why)
            }
            Transition::SuspendFor(next, why) => {
                HostTransition::SuspendFor(adapt(next, &self.ids), why)
            }
            Transition::Done(why) => HostTransition::Done(why),
        }
    }

    fn exit(&mut self, controls: Controls<'_, '_>) {
        self.call(controls, |behaviour, bot| behaviour.exit(bot));
    }
}
