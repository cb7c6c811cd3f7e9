//! The infantry of Battle Grounds. A soldier is run by one [`Thinker`] at a time, which hands over to another when the
//! [`Scan`] of its surroundings calls for that. A host can add thinkers of its own.

mod combat;
mod difficulty;
mod march;
mod musketry;
mod scan;
mod soldier;

use std::fmt;

pub use self::combat::{LongRange, MediumRange, Melee, Retreat};
pub(super) use self::difficulty::Difficulty;
pub use self::march::{Flag, Waypoint};
pub use self::musketry::{PointBlank, Reload};
pub use self::scan::{Scan, Seen};
use self::soldier::Notes;
pub use self::soldier::Soldier;
use super::{Brain, BrainKind};
use crate::behaviours::enum_stack::{Behaviour, Stack, Transition};
use crate::context::Bot;

/// A thinker to change to, and why.
pub type Handover = Option<(&'static dyn Thinker, &'static str)>;

/// One way of behaving. It holds no state, and so serves any number of soldiers at once.
pub trait Thinker: Send + Sync {
    /// For the event log and the viewer.
    fn name(&self) -> &'static str;

    /// Seconds between thoughts, each of which starts with a scan.
    fn delay(&self) -> f32;

    /// The voice context that a soldier reports on changing to this thinker.
    fn context(&self) -> &'static str;

    /// Why this thinker should take a soldier over from whichever is running. Only added thinkers are asked.
    fn claim(&self, _: &Soldier<'_, '_>) -> Option<&'static str> {
        None
    }

    /// Whether another thinker should take over. If none should, [`Self::think`] follows.
    fn check(&self, soldier: &mut Soldier<'_, '_>) -> Handover;

    /// What it asks of the soldier holds until it asks for something else.
    fn think(&self, soldier: &mut Soldier<'_, '_>);

    /// Called when it takes over.
    fn enter(&self, _: &mut Soldier<'_, '_>) {}

    /// Called when it hands over.
    fn exit(&self, _: &mut Soldier<'_, '_>) {}
}

impl fmt::Debug for dyn Thinker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl PartialEq for dyn Thinker {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

struct Thinking(&'static dyn Thinker);

impl Behaviour for Thinking {
    type Shared = Notes;

    fn name(&self) -> &'static str {
        self.0.name()
    }

    fn think_delay(&self) -> f32 {
        self.0.delay()
    }

    fn context(&self) -> Option<&'static str> {
        Some(self.0.context())
    }

    fn enter(&mut self, bot: &mut Bot<'_>, notes: &mut Notes) {
        bot.intent.keep_only_target();
        (notes.entered_at, notes.next_step) = (bot.time, bot.time);
        self.0.enter(&mut Soldier { bot, notes });
    }

    fn update(&mut self, bot: &mut Bot<'_>, notes: &mut Notes) -> Transition<Self> {
        let added = bot.tuning.thinkers.iter().copied();
        let mut soldier = Soldier { bot, notes };
        soldier.look_round();
        let mut claims =
            added.take_while(|&other| other != self.0).filter_map(|other| Some((other, other.claim(&soldier)?)));
        match claims.next().or_else(|| self.0.check(&mut soldier)).filter(|&(next, _)| next != self.0) {
            Some((next, why)) => Transition::ChangeTo(Self(next), why),
            None => {
                self.0.think(&mut soldier);
                Transition::Continue
            }
        }
    }

    fn exit(&mut self, bot: &mut Bot<'_>, notes: &mut Notes) {
        self.0.exit(&mut Soldier { bot, notes });
    }
}

#[derive(Default)]
pub(super) struct Musketeer {
    thinkers: Stack<Thinking>,
    notes: Notes,
}

impl Brain for Musketeer {
    fn kind(&self) -> BrainKind {
        BrainKind::Musketeer
    }

    fn handles(&self, task: crate::objectives::Task) -> bool {
        task.is_about_held_point()
    }

    fn restart(&mut self, bot: &mut Bot<'_>, why: &'static str) {
        self.notes = Notes::default();
        self.thinkers.restart(Thinking(&Waypoint), why, bot, &mut self.notes);
    }

    fn think(&mut self, bot: &mut Bot<'_>) {
        self.thinkers.update(bot, &mut self.notes);
    }

    fn behaviour(&self) -> &'static str {
        self.thinkers.name()
    }

    fn stack(&self) -> Vec<&'static str> {
        self.thinkers.names()
    }
}
