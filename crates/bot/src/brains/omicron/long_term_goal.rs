//! Seek long term goal: to an item, on a walkabout, or to where an enemy was heard.

use fragmind_nav::{Goal, LinkId, Progress};
use fragmind_world::Vec3;

use super::agenda::Agenda;
use super::seek_get_item::SeekGetItem;
use super::stand::Stand;
use super::{Exit, Leaf, chat};
use crate::behaviours::item_value::Loot;
use crate::context::Bot;

/// Seconds that a bot will wait at an item for it to come back.
const PATIENCE: f32 = 1.5;
/// Seconds that are added to every journey when items are weighed, so that a trifle at hand does not always win.
const SETTING_OUT: f32 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Purpose {
    Item,
    Walkabout,
    Sound,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct LongTerm {
    pub purpose: Purpose,
    pub goal: Goal,
    until: f64,
    /// Where the bot goes meanwhile, having found no way to the goal.
    pub roam: Option<Vec3>,
    roams: u32,
    /// The next link on the way that is more than a walk.
    pub next_link: Option<LinkId>,
}

impl LongTerm {
    pub fn new(purpose: Purpose, goal: Goal, bot: &Bot<'_>, agenda: &Agenda) -> Self {
        Self { purpose, goal, until: bot.after(agenda.settings.long_term_time), roam: None, roams: 0, next_link: None }
    }

    fn is_valid(&self, bot: &Bot<'_>, agenda: &Agenda) -> bool {
        let is_open = match self.goal {
            Goal::Pickup(pickup) => {
                bot.weight_of(Loot::Pickup(pickup), self.seconds_left(bot, pickup) + PATIENCE + 1.0) > 0.0
            }
            goal => bot.path_follower.progress_to(goal) != Progress::Arrived,
        };
        is_open && bot.time < self.until && self.roams <= agenda.settings.most_roams
    }

    fn seconds_left(&self, bot: &Bot<'_>, pickup: usize) -> f32 {
        bot.area().and_then(|area| bot.venue.nav.seconds_to(pickup, area, bot.origin())).unwrap_or(0.0)
    }

    fn pursue(&mut self, bot: &mut Bot<'_>) {
        self.next_link = bot.path_follower.next_link_to(self.goal);
        if let Some(roam) = self.roam {
            let progress = bot.travel(Goal::Place(roam));
            self.roam = self.roam.filter(|_| progress != Progress::Arrived && !progress.has_failed());
        } else if bot.travel(self.goal).has_failed() {
            (self.roam, self.roams) = (Some(bot.roam_place()), self.roams + 1);
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct SeekLongTermGoal;

impl SeekLongTermGoal {
    pub fn update(self, bot: &mut Bot<'_>, agenda: &mut Agenda) -> Exit {
        if agenda.finds_enemy(bot) {
            return Some((Leaf::FIGHT, "found an enemy"));
        }
        if let Some(lapsed) = agenda.long_term.filter(|long_term| !long_term.is_valid(bot, agenda)) {
            agenda.long_term = None;
            if let (Goal::Pickup(pickup), true) = (lapsed.goal, lapsed.roams > 0 || bot.time >= lapsed.until) {
                bot.give_up_on(Loot::Pickup(pickup), agenda.settings.long_term_time);
            }
        }
        let mut long_term = agenda.long_term.unwrap_or_else(|| choose(bot, agenda));
        if long_term.purpose == Purpose::Walkabout {
            long_term = sound_goal(bot, agenda).unwrap_or(long_term);
        }
        long_term.pursue(bot);
        agenda.long_term = Some(long_term);
        if chat::at_random(bot, agenda) {
            return Some((Leaf::Stand(Stand::NEW), "wants to chat"));
        }
        SeekGetItem::look_for(bot, agenda, 0.0).map(|get_item| (Leaf::SeekGetItem(get_item), get_item.reason()))
    }
}

/// The item with the most weight for the time that it takes, or else a walkabout.
fn choose(bot: &mut Bot<'_>, agenda: &Agenda) -> LongTerm {
    let mut best = (agenda.settings.least_long_term_value, None);
    for pickup in bot.venue.pickups_for(bot.origin()) {
        if let Some(prospect) = bot.prospect(pickup, PATIENCE) {
            // The weights are fuzzy, which also keeps bots from all taking one route.
            let value = prospect.weight * bot.random.between(0.85, 1.15) / (prospect.seconds + SETTING_OUT);
            best = if value > best.0 { (value, Some(prospect.pickup)) } else { best };
        }
    }
    match best.1 {
        Some(pickup) => LongTerm::new(Purpose::Item, Goal::Pickup(pickup), bot, agenda),
        None => LongTerm::new(Purpose::Walkabout, Goal::Place(bot.walkabout_place()), bot, agenda),
    }
}

fn sound_goal(bot: &Bot<'_>, agenda: &Agenda) -> Option<LongTerm> {
    let noise = bot.memory.alarm(bot.time).filter(|noise| bot.time - noise.time < 0.5)?;
    let place = bot.venue.nav.floor_near(noise.position).filter(|&place| bot.is_worth_going_to(place))?;
    Some(LongTerm::new(Purpose::Sound, Goal::Place(place), bot, agenda))
}
