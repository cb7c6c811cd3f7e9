//! Long term goals: an item anywhere in the level, a walkabout, or a place where an enemy was
//! heard.

use fragmind_nav::{Goal, LinkId, Progress};
use fragmind_world::Vec3;
use serde::{Deserialize, Serialize};

use super::settings::Settings;
use crate::behaviours::item_value::KnownItem;
use crate::context::BotContext;

/// A bot chooses an item if it would wait no longer than this for it to respawn.
const MAX_RESPAWN_WAIT_SECONDS: f32 = 1.5;
/// Once it has chosen the item, it accepts this much more waiting.
const EXTRA_RESPAWN_WAIT_SECONDS: f32 = 1.0;
/// This is added to every trip when items are compared, so that a trifle close by does not always
/// win.
const TRIP_OVERHEAD_SECONDS: f32 = 2.0;
/// Item weights are fuzzy by a factor in this range, which also keeps the bots from all taking one
/// route.
const MIN_WEIGHT_FUZZ: f32 = 0.85;
const MAX_WEIGHT_FUZZ: f32 = 1.15;
const MAX_SOUND_AGE_SECONDS: f64 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum LongTermGoalKind {
    Item,
    Walkabout,
    Sound,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct LongTermGoal {
    pub kind: LongTermGoalKind,
    goal: Goal,
    deadline: f64,
    /// The bot goes here for the time being, having found no route to the goal.
    roam_goal: Option<Vec3>,
    roam_goals_used: u32,
    /// The next link on the route that is more than a walk.
    pub next_link: Option<LinkId>,
}

impl LongTermGoal {
    fn new(kind: LongTermGoalKind, goal: Goal, bot: &BotContext<'_>, settings: &Settings) -> Self {
        Self {
            kind,
            goal,
            deadline: bot.time_after(settings.long_term_time),
            roam_goal: None,
            roam_goals_used: 0,
            next_link: None,
        }
    }

    /// Chooses the best item, or a walkabout if none is worth going for.
    pub fn choose(bot: &mut BotContext<'_>, settings: &Settings) -> Self {
        match choose_pickup(bot, settings) {
            Some(pickup) => Self::new(LongTermGoalKind::Item, Goal::Pickup(pickup), bot, settings),
            None => {
                let place = bot.wander_destination();
                Self::new(
                    LongTermGoalKind::Walkabout,
                    Goal::Place(place),
                    bot,
                    settings,
                )
            }
        }
    }

    /// Returns a goal at the sound of an enemy, if the bot has just heard one that it can go to.
    pub fn from_sound(bot: &BotContext<'_>, settings: &Settings) -> Option<Self> {
        let noise = bot.memory.last_noise(bot.time)?;
        if bot.time - noise.time >= MAX_SOUND_AGE_SECONDS {
            return None;
        }
        let place = bot.venue.nav.floor_near(noise.position)?;
        if !bot.is_worth_going_to(place) {
            return None;
        }
        Some(Self::new(
            LongTermGoalKind::Sound,
            Goal::Place(place),
            bot,
            settings,
        ))
    }

    pub fn is_valid(&self, bot: &BotContext<'_>, settings: &Settings) -> bool {
        let is_outstanding = if let Goal::Pickup(pickup) = self.goal {
            is_still_wanted(bot, pickup)
        } else {
            bot.path_follower.progress_to(self.goal) != Progress::Arrived
        };
        is_outstanding
            && bot.time < self.deadline
            && self.roam_goals_used <= settings.max_roam_goals
    }

    /// Ends the goal. An item that proved hard to reach is left alone for a while.
    pub fn abandon(self, bot: &mut BotContext<'_>, settings: &Settings) {
        let was_hard_to_reach = self.roam_goals_used > 0 || bot.time >= self.deadline;
        if was_hard_to_reach && let Goal::Pickup(pickup) = self.goal {
            bot.ignore_item(KnownItem::Pickup(pickup), settings.long_term_time);
        }
    }

    /// Moves towards the goal, or towards a roam goal while there is no route to it.
    pub fn pursue(&mut self, bot: &mut BotContext<'_>) {
        self.next_link = bot.path_follower.next_traversal_to(self.goal);
        if let Some(roam_goal) = self.roam_goal {
            let progress = bot.travel(Goal::Place(roam_goal));
            if progress == Progress::Arrived || progress.has_failed() {
                self.roam_goal = None;
            }
            return;
        }
        let progress = bot.travel(self.goal);
        if progress.has_failed() {
            self.roam_goal = Some(bot.straight_walk_destination());
            self.roam_goals_used += 1;
        }
    }
}

/// Returns the pickup with the most weight for the time that it takes to fetch.
fn choose_pickup(bot: &mut BotContext<'_>, settings: &Settings) -> Option<usize> {
    let mut best_pickup = None;
    let mut best_value = settings.min_long_term_value;
    for pickup in bot.venue.pickups_to_consider(bot.origin()) {
        let Some(option) = bot.pickup_option(pickup, MAX_RESPAWN_WAIT_SECONDS) else {
            continue;
        };
        let fuzzy_weight = option.value * bot.random.between(MIN_WEIGHT_FUZZ, MAX_WEIGHT_FUZZ);
        let value = fuzzy_weight / (option.seconds + TRIP_OVERHEAD_SECONDS);
        if value > best_value {
            best_pickup = Some(pickup);
            best_value = value;
        }
    }
    best_pickup
}

/// Tells whether the pickup is of use, and is expected to be there soon after the bot is.
fn is_still_wanted(bot: &BotContext<'_>, pickup: usize) -> bool {
    let travel_seconds = bot
        .area()
        .and_then(|area| bot.venue.nav.seconds_to_pickup(pickup, area, bot.origin()))
        .unwrap_or(0.0);
    let needed_within_seconds =
        travel_seconds + MAX_RESPAWN_WAIT_SECONDS + EXTRA_RESPAWN_WAIT_SECONDS;
    bot.item_value(KnownItem::Pickup(pickup), needed_within_seconds) > 0.0
}
