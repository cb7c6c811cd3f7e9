//! Seek get item: a detour to a nearby item or mechanism.

use fragmind_nav::Progress;

use super::agenda::{Agenda, Nearby};
use super::battle_get_item::{BattleGetItem, Previous};
use super::long_term_goal::Purpose;
use super::{Exit, Leaf};
use crate::behaviours::item_value;
use crate::context::Bot;

/// A mechanism counts for a little more than the least of items.
const MECHANISM_WEIGHT: f32 = 8.0;

/// Going to one nearby goal, for a limited time.
#[derive(Clone, Copy, Debug)]
pub(super) struct Errand {
    nearby: Nearby,
    until: f64,
}

impl Errand {
    pub fn new(nearby: Nearby) -> Self {
        Self { nearby, until: 0.0 }
    }

    pub fn start(&mut self, bot: &Bot<'_>, seconds: f32) {
        self.until = bot.after(seconds);
    }

    fn weight(&self, bot: &Bot<'_>) -> f32 {
        if let Nearby::Item(loot) = self.nearby { bot.weight_of(loot, 0.0) } else { MECHANISM_WEIGHT }
    }

    /// Why the errand is over, once it is.
    pub fn run(&self, bot: &mut Bot<'_>) -> Option<&'static str> {
        if let Nearby::Item(loot) = self.nearby {
            return item_value::Errand::new(loot, self.until).run(bot);
        }
        match bot.travel(self.nearby.goal()) {
            Progress::Arrived => Some("the mechanism has been used"),
            progress => (progress.has_failed() || bot.time > self.until).then_some("cannot get there"),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct SeekGetItem(Errand);

impl SeekGetItem {
    /// For the best nearby goal, if it is time to look and there is one that outweighs `to_beat`.
    pub fn look_for(bot: &mut Bot<'_>, agenda: &mut Agenda, to_beat: f32) -> Option<Self> {
        let settings = agenda.settings;
        let loot = agenda.looks_around(bot).then(|| bot.nearby_loot(settings.nearby_range))?;
        let item = loot.filter(|&(_, weight)| weight >= settings.least_nearby_weight && weight > to_beat);
        let to_beat = item.map_or(to_beat, |(_, weight)| weight);
        let mechanism = (to_beat < MECHANISM_WEIGHT).then(|| mechanism(bot, agenda)).flatten();
        mechanism.or(item.map(|(loot, _)| Nearby::Item(loot))).map(|nearby| Self(Errand::new(nearby)))
    }

    pub fn reason(&self) -> &'static str {
        if let Nearby::Item(_) = self.0.nearby { "a useful item is near" } else { "wants to use a mechanism" }
    }

    pub fn enter(&mut self, bot: &Bot<'_>, agenda: &mut Agenda) {
        self.0.start(bot, agenda.settings.nearby_time);
        if let Nearby::Mechanism(_) = self.0.nearby {
            agenda.next_mechanism = bot.after(agenda.settings.mechanism_interval);
        }
    }

    pub fn update(&mut self, bot: &mut Bot<'_>, agenda: &mut Agenda) -> Exit {
        if let Some(why) = self.0.run(bot) {
            return Some((Leaf::SEEK, why));
        }
        if agenda.finds_enemy(bot) {
            return Some((Leaf::BattleGetItem(BattleGetItem::new(self.0.nearby, Previous::Fight)), "found an enemy"));
        }
        let better = Self::look_for(bot, agenda, self.0.weight(bot))?;
        Some((Leaf::SeekGetItem(better), "something more interesting is in reach"))
    }
}

/// A bot wants the lifts, pads and teleporters that lead to its goal, and on a walkabout any that it passes.
fn mechanism(bot: &Bot<'_>, agenda: &Agenda) -> Option<Nearby> {
    let long_term = agenda.long_term.filter(|_| bot.time >= agenda.next_mechanism)?;
    let (nav, origin) = (&bot.venue.nav, bot.origin());

    let is_inviting = |id: &u32| {
        let link = nav.link(*id);
        link.start.distance(origin) < agenda.settings.nearby_range
            && (long_term.purpose == Purpose::Walkabout || long_term.next_link == Some(*id))
            && nav.leads_straight(origin, link.start)
            && bot.is_worth_going_to(link.end)
    };
    bot.venue.mechanisms.iter().copied().find(is_inviting).map(Nearby::Mechanism)
}
