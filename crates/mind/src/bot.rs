//! A brain's whole view of the world, and what it can ask of the body.

use fragmind_game::{Abilities, Random};
use fragmind_nav::{AreaId, Follower, Goal, Progress};
use fragmind_world::{PlayerId, Vec3};

use crate::armoury::Armoury;
use crate::behaviour::Change;
use crate::memory::{Contact, Memory};
use crate::{Role, Status, Venue};

/// What the brain wants. It holds until the brain changes it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Intent {
    pub movement: Movement,
    /// Whom to aim and fire at. Without anyone, the bot looks where it goes and at what it hears.
    pub target: Option<PlayerId>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Movement {
    #[default]
    Stand,
    Travel(Goal),
    /// Dodges about at the range that suits the weapon.
    Duel(PlayerId),
}

pub(crate) struct Bot<'a> {
    pub venue: &'a Venue,
    pub time: f64,
    pub is_intermission: bool,
    pub me: &'a Status,
    pub role: Role,
    pub abilities: &'a Abilities,
    pub armoury: &'a Armoury,
    pub legs: &'a Follower,
    pub memory: &'a mut Memory,
    pub random: &'a mut Random,
    pub intent: &'a mut Intent,
    /// What the bot says this tick.
    pub speech: &'a mut String,
    /// This tick's changes of behaviour.
    pub changes: &'a mut Vec<Change>,
}

impl Bot<'_> {
    pub fn origin(&self) -> Vec3 {
        self.me.body.origin
    }

    pub fn area(&self) -> Option<AreaId> {
        self.legs.area(&self.venue.nav).or_else(|| self.venue.nav.area_near(self.origin()))
    }

    /// The game time `seconds` from now.
    pub fn after(&self, seconds: f32) -> f64 {
        self.time + f64::from(seconds)
    }

    /// Sets off for `goal`, or keeps going, and tells how that is going.
    pub fn travel(&mut self, goal: Goal) -> Progress {
        self.intent.movement = Movement::Travel(goal);
        self.legs.progress_to(goal)
    }

    /// Whether there is floor at `place` that does no harm and that the bot could come back from.
    pub fn is_worth_going_to(&self, place: Vec3) -> bool {
        let nav = &self.venue.nav;
        let is_fit = |(here, there)| {
            nav.area(there).is_reachable && !nav.area(there).is_harmful() && !nav.is_dead_end(here, there)
        };
        self.area().zip(nav.area_near(place)).is_some_and(is_fit)
    }

    pub fn enemies_in_sight(&self) -> impl Iterator<Item = &Contact> {
        self.memory.contacts.iter().filter(|contact| contact.is_enemy && contact.is_noticed(self.time, self.abilities))
    }

    /// The enemy in sight who is the most worth fighting: near, weak, and already in the sights.
    pub fn best_enemy(&self) -> Option<PlayerId> {
        let forward = self.me.body.view.forward();
        let effort = |contact: &Contact| {
            let (direction, distance) = (contact.position - self.origin()).normalize_and_length();
            (distance + 200.0) * (contact.toughness + 50.0) * (2.0 - direction.dot(forward))
        };
        self.enemies_in_sight().min_by(|a, b| effort(a).total_cmp(&effort(b))).map(|contact| contact.id)
    }
}
