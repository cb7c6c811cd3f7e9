//! Behaviours of a host's own.

use std::sync::{Arc, PoisonError, RwLock};

use fragmind_bot::{Controls, Custom};
use fragmind_nav::Goal;

use crate::handle::Handle;
use crate::{PlayerId, Vec3, Venue};

/// Something that a bot does. Behaviours form a stack, of which only the top one is updated. They say where to go and
/// whom to fight; finding the way, dodging, choosing a weapon and aiming are done for them, at the bot's skill.
pub trait Behaviour: Send {
    /// For [`Reason`](crate::Reason)s and the viewer.
    fn name(&self) -> &'static str;

    /// Seconds between updates.
    fn think_delay(&self) -> f32 {
        0.1
    }

    /// Called when it begins. The bot then stands still and aims at nobody.
    fn enter(&mut self, _bot: &mut Bot<'_, '_>) {}

    /// What it asks of the bot holds until it asks for something else.
    fn update(&mut self, bot: &mut Bot<'_, '_>) -> Transition;

    /// Called when it ends, unless that is because the bot is removed or the level changes.
    fn exit(&mut self, _bot: &mut Bot<'_, '_>) {}
}

/// What comes after an update. Each change gives its reason.
#[non_exhaustive]
pub enum Transition {
    /// The behaviour goes on.
    Continue,
    /// It ends, and another takes its place.
    ChangeTo(Box<dyn Behaviour>, &'static str),
    /// Another runs on top of it until that is done.
    SuspendFor(Box<dyn Behaviour>, &'static str),
    /// It ends, and the one below resumes.
    Done(&'static str),
}

/// How a journey is going.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Progress {
    /// It has not ended.
    Underway,
    /// The bot is there.
    Arrived,
    /// The bot has got as near as it can.
    AsNearAsPossible,
    /// Nothing leads there.
    NoRoute,
}

/// Another player, as a bot believes them to be.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// Who it is.
    pub player: PlayerId,
    /// False for a teammate.
    pub is_enemy: bool,
    /// Where they were last seen, or about where they were heard.
    pub position: Vec3,
    /// Seconds since then.
    pub age: f32,
}

/// What behaviours need to speak the host's terms.
pub(crate) struct Glossary {
    pub venue: Venue,
    /// By slot.
    pub players: Vec<Option<PlayerId>>,
}

pub(crate) type SharedGlossary = Arc<RwLock<Glossary>>;

/// A behaviour's view of its bot: what that has sensed, and what it can do.
pub struct Bot<'a, 'b> {
    pub(crate) controls: Controls<'a, 'b>,
    glossary: &'a Glossary,
}

impl Bot<'_, '_> {
    /// Which bot it is.
    pub fn id(&self) -> PlayerId {
        self.player(self.controls.id()).unwrap_or(PlayerId::from_bits(0))
    }

    /// The sum of all the time steps.
    pub fn time(&self) -> f64 {
        self.controls.time()
    }

    /// Of its feet.
    pub fn position(&self) -> Vec3 {
        self.glossary.venue.feet(self.controls.status().body.origin)
    }

    /// As last reported.
    pub fn health(&self) -> i32 {
        self.controls.status().inventory.health
    }

    /// The living players that it has seen or heard.
    pub fn contacts(&self) -> impl Iterator<Item = Contact> {
        self.controls.beliefs().filter_map(|belief| {
            let (position, age) = (self.glossary.venue.feet(belief.position), (self.time() - belief.time) as f32);
            Some(Contact { player: self.player(belief.player)?, is_enemy: belief.is_enemy, position, age })
        })
    }

    /// The enemy in sight who is the most worth fighting.
    pub fn enemy(&self) -> Option<PlayerId> {
        self.player(self.controls.enemy()?)
    }

    /// From 0 to 1, by the bot's own dice, so that a match can be repeated.
    pub fn random(&mut self) -> f32 {
        self.controls.random()
    }

    /// A place some way off that it can get to and back from.
    pub fn somewhere(&mut self) -> Vec3 {
        self.glossary.venue.feet(self.controls.somewhere())
    }

    /// Sets off for a place, or keeps going.
    pub fn go_to(&mut self, position: Vec3) -> Progress {
        self.glossary.venue.origin("", position).map_or(Progress::NoRoute, |origin| self.travel(Goal::Place(origin)))
    }

    pub(crate) fn travel(&mut self, goal: Goal) -> Progress {
        match self.controls.travel(goal) {
            fragmind_nav::Progress::Arrived => Progress::Arrived,
            fragmind_nav::Progress::AsNearAsPossible => Progress::AsNearAsPossible,
            fragmind_nav::Progress::NoRoute => Progress::NoRoute,
            _ => Progress::Underway,
        }
    }

    /// Stays where it is.
    pub fn stand(&mut self) {
        self.controls.stand();
    }

    /// Fires at an enemy whenever a shot would hit, however the bot is moving. `None` stops that.
    pub fn shoot_at(&mut self, enemy: Option<PlayerId>) {
        self.controls.aim_at(enemy.and_then(|enemy| self.slot(enemy)), true);
    }

    /// Shoots at an enemy, and dodges about at the range that suits its weapon.
    pub fn fight(&mut self, enemy: PlayerId) {
        self.shoot_at(Some(enemy));
        self.slot(enemy).into_iter().for_each(|enemy| self.controls.duel(enemy));
    }

    /// Where to look while nothing else draws its eye. With `None` it looks where it goes.
    pub fn watch(&mut self, position: Option<Vec3>) {
        self.controls.watch(position.and_then(|position| self.glossary.venue.origin("", position).ok()));
    }

    /// Wherever the way allows it.
    pub fn crouch(&mut self, crouches: bool) {
        self.controls.crouch(crouches);
    }

    /// It comes out as a [`Notice::Said`](crate::Notice::Said).
    pub fn say(&mut self, text: &str) {
        self.controls.say(text);
    }

    fn player(&self, slot: u16) -> Option<PlayerId> {
        *self.glossary.players.get(usize::from(slot))?
    }

    pub(crate) fn slot(&self, player: PlayerId) -> Option<u16> {
        Some(player.slot() as u16).filter(|&slot| self.player(slot) == Some(player))
    }
}

/// A host's behaviour as the engine takes it.
pub(crate) struct Hosted {
    pub behaviour: Box<dyn Behaviour>,
    pub glossary: SharedGlossary,
}

impl Hosted {
    fn with<T>(
        &mut self,
        controls: Controls<'_, '_>,
        call: impl FnOnce(&mut dyn Behaviour, &mut Bot<'_, '_>) -> T,
    ) -> T {
        let glossary = self.glossary.read().unwrap_or_else(PoisonError::into_inner);
        call(&mut *self.behaviour, &mut Bot { controls, glossary: &glossary })
    }
}

impl Custom for Hosted {
    fn name(&self) -> &'static str {
        self.behaviour.name()
    }

    fn think_delay(&self) -> f32 {
        Some(self.behaviour.think_delay()).filter(|&delay| delay > 0.0).map_or(0.0, |delay| delay.min(60.0))
    }

    fn enter(&mut self, controls: Controls<'_, '_>) {
        self.with(controls, |behaviour, bot| behaviour.enter(bot));
    }

    fn update(&mut self, controls: Controls<'_, '_>) -> fragmind_bot::Transition<Box<dyn Custom>> {
        let transition = self.with(controls, |behaviour, bot| behaviour.update(bot));
        let host =
            |behaviour| -> Box<dyn Custom> { Box::new(Self { behaviour, glossary: Arc::clone(&self.glossary) }) };
        match transition {
            Transition::Continue => fragmind_bot::Transition::Continue,
            Transition::ChangeTo(next, why) => fragmind_bot::Transition::ChangeTo(host(next), why),
            Transition::SuspendFor(next, why) => fragmind_bot::Transition::SuspendFor(host(next), why),
            Transition::Done(why) => fragmind_bot::Transition::Done(why),
        }
    }

    fn exit(&mut self, controls: Controls<'_, '_>) {
        self.with(controls, |behaviour, bot| behaviour.exit(bot));
    }
}
