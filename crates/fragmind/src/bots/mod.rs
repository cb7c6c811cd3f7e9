//! The bots of one match. Each file has the methods for one part of the job.

mod console;
mod debug;
mod frames;
mod furniture;
mod objectives;
mod reports;
mod roster;
mod tick;

use std::collections::VecDeque;
use std::sync::{Arc, PoisonError, RwLock};

use self::console::Desk;
pub use self::debug::{Line, Meaning, Reason};
use self::furniture::Furniture;
use self::objectives::ObjectiveTable;
use self::roster::Member;
use self::tick::Scratch;
use crate::behaviour::{Glossary, SharedGlossary};
use crate::handle::{Handle, Slots};
use crate::{PlayerId, Venue, engine};

/// Notices that nobody takes are dropped beyond this.
const MOST_NOTICES: usize = 4096;

/// The bots of one match, and what they are told of its people and things.
pub struct Bots {
    venue: Venue,
    engine: engine::Bots,
    seed: u64,
    time: f64,
    members: Slots<PlayerId, Member>,
    furniture: Furniture,
    objectives: ObjectiveTable,
    /// The doors, lifts and triggers of a map file, as they would move in its own game.
    machinery: engine::Machinery,
    glossary: SharedGlossary,
    desk: Desk,
    scratch: Scratch,
    notices: VecDeque<Notice>,
}

/// Something for the game to act on or to show.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Notice {
    /// The console has added a bot. It is dead until you spawn it.
    Joined(PlayerId),
    /// The console has removed one.
    Left(PlayerId),
    /// A bot's chat, or a call to its team.
    Said(PlayerId, String),
    /// The console's answer to a script that has waited.
    Printed(String),
}

impl Bots {
    /// The same seed and the same calls give the same commands, on any number of threads.
    pub fn new(venue: &Venue, seed: u64) -> Self {
        Self {
            engine: engine::Bots::new(Arc::clone(&venue.built), seed),
            venue: venue.clone(),
            seed,
            time: 0.0,
            members: Slots::default(),
            furniture: Furniture::of(venue),
            objectives: ObjectiveTable::default(),
            machinery: venue.machinery(0.0),
            glossary: Arc::new(RwLock::new(Glossary { venue: venue.clone(), players: Vec::new() })),
            desk: Desk::new(seed),
            scratch: Scratch::default(),
            notices: VecDeque::new(),
        }
    }

    /// Takes everyone to another level. They keep their handles, names and teams, and are dead until you spawn them. Settings,
    /// thinkers and voice lines stay too. Items, barriers, objectives, orders and your own brains are gone.
    pub fn change_level(&mut self, venue: &Venue) {
        (self.venue, self.furniture, self.scratch) = (venue.clone(), Furniture::of(venue), Scratch::default());
        self.objectives = ObjectiveTable::default();
        self.seed = self.seed.wrapping_add(1);
        self.engine.start_over(Arc::clone(&venue.built), self.seed);
        self.machinery = venue.machinery(self.time);
        for (id, member) in self.members.iter_mut() {
            *member = Member::new(std::mem::take(&mut member.name), member.status.team, member.recruit.take(), venue);
            member.recruit.iter().for_each(|recruit| _ = self.engine.enlist(id.slot() as u16, recruit.clone()));
        }
        self.refresh_glossary();
    }

    /// Takes the oldest.
    pub fn next_notice(&mut self) -> Option<Notice> {
        self.notices.pop_front()
    }

    fn notify(&mut self, notice: Notice) {
        self.notices.extend((self.notices.len() < MOST_NOTICES).then_some(notice));
    }

    fn refresh_glossary(&self) {
        let players = (0..self.members.slots().count()).map(|slot| self.members.at(slot).map(|(id, _)| id)).collect();
        *self.glossary.write().unwrap_or_else(PoisonError::into_inner) =
            Glossary { venue: self.venue.clone(), players };
    }
}
