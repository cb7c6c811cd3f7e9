//! A task under way, and the moves that the tasks of all kinds share.

use fragmind_nav::{Goal, Progress};
use fragmind_world::Vec3;
use serde::{Deserialize, Serialize};

use super::task::Task;
use crate::behaviours::item_value::{KnownItem, PickupOption};
use crate::context::{BotContext, Movement};

/// A bot is with what it follows at this distance.
pub(super) const NEAR: f32 = 250.0;
/// A moving goal gets a new route once it is this far from the old one, or that far if the bot is
/// near.
const REPLAN_DISTANCE: f32 = 96.0;
const CLOSE_REPLAN_DISTANCE: f32 = 16.0;
const ITEM_SEARCH_INTERVAL_SECONDS: f32 = 0.4;
const UNREACHABLE_ITEM_SECONDS: f32 = 20.0;
/// A patrol draws this many spots, and takes the one furthest from the bot's teammates.
const PATROL_CANDIDATES: usize = 3;
/// A patrol's spot is given up once the centre has moved this many ranges away from it.
const PATROL_LEASH: f32 = 1.5;
const TEAMMATE_MEMORY_SECONDS: f64 = 5.0;

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Assignment {
    pub task: Task,
    pub(super) started_at: f64,
    /// The bot fetches this pickup first.
    detour: Option<usize>,
    next_item_search: f64,
    destination: Option<Vec3>,
    pub(super) waiting_since: Option<f64>,
    /// The bot is far enough inside the point that it is taking.
    pub(super) is_in_place: bool,
}

impl Assignment {
    pub fn new(task: Task, time: f64) -> Self {
        Self {
            task,
            started_at: time,
            detour: None,
            next_item_search: f64::MIN,
            destination: None,
            waiting_since: None,
            is_in_place: false,
        }
    }

    /// Heads for something that may move. It may have to be touched, so the exact place counts once
    /// the bot is close.
    pub(super) fn pursue(&mut self, bot: &mut BotContext<'_>, place: Vec3) -> Progress {
        let slack = if place.distance(bot.origin()) > NEAR {
            REPLAN_DISTANCE
        } else {
            CLOSE_REPLAN_DISTANCE
        };
        let destination = self
            .destination
            .filter(|old| old.distance(place) < slack)
            .unwrap_or(place);
        self.destination = Some(destination);
        bot.travel(Goal::Place(destination))
    }

    /// Walks from spot to spot within `range` of `centre`.
    pub(super) fn patrol(&mut self, bot: &mut BotContext<'_>, centre: Vec3, range: f32) {
        let current_spot = self
            .destination
            .filter(|spot| spot.distance(centre) < PATROL_LEASH * range);
        let spot = current_spot.unwrap_or_else(|| choose_patrol_spot(bot, centre, range));
        let progress = bot.travel(Goal::Place(spot));
        let is_over = progress == Progress::Arrived || progress.has_failed();
        self.destination = if is_over { None } else { Some(spot) };
    }

    /// Heads for the pickup with the highest `gain` above 0, if there is one.
    pub(super) fn detour_for_item(
        &mut self,
        bot: &mut BotContext<'_>,
        gain: impl Fn(&BotContext<'_>, PickupOption) -> Option<f32>,
    ) -> Detour {
        self.detour = self
            .detour
            .filter(|&pickup| bot.pickup_option(pickup, 0.0).is_some());
        if self.detour.is_none() && bot.time >= self.next_item_search {
            self.next_item_search = bot.time_after(ITEM_SEARCH_INTERVAL_SECONDS);
            let gains = (0..bot.venue.level.pickups.len())
                .filter_map(|pickup| Some((gain(bot, bot.pickup_option(pickup, 0.0)?)?, pickup)))
                .filter(|&(gain, _)| gain > 0.0);
            self.detour = gains
                .max_by(|a, b| a.0.total_cmp(&b.0))
                .map(|(_, pickup)| pickup);
        }
        let Some(pickup) = self.detour else {
            return Detour::None;
        };
        let progress = bot.travel(Goal::Pickup(pickup));
        if progress.has_failed() {
            bot.ignore_item(KnownItem::Pickup(pickup), UNREACHABLE_ITEM_SECONDS);
        }
        Detour::Taken
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
#[must_use]
pub(super) enum Detour {
    Taken,
    None,
}

pub(super) fn stand_and_fight(bot: &mut BotContext<'_>) {
    bot.intent.movement = bot.intent.target.map_or(Movement::Stand, Movement::Duel);
}

fn choose_patrol_spot(bot: &mut BotContext<'_>, centre: Vec3, range: f32) -> Vec3 {
    let nav = &bot.venue.nav;
    let centre = nav.floor_near(centre).unwrap_or(centre);
    let spots: [Vec3; PATROL_CANDIDATES] = std::array::from_fn(|_| {
        nav.walk_towards(centre, centre + bot.random.horizontal_direction() * range)
    });
    let contacts = bot.memory.contacts.iter();
    let teammates = contacts.filter(|contact| {
        !contact.is_enemy && bot.time - contact.sensed_at < TEAMMATE_MEMORY_SECONDS
    });
    let distance_to_teammate = |spot: &Vec3| {
        teammates
            .clone()
            .map(|teammate| teammate.position.distance(*spot) as u32)
            .min()
    };
    spots
        .into_iter()
        .max_by_key(distance_to_teammate)
        .unwrap_or(centre)
}
