//! Which pickup to go for: the start of the route over one or two that brings the most a second.

use serde::{Deserialize, Serialize};

use super::enemy_tracker::EnemyTracker;
use super::item_worth::worth_to_anyone;
use crate::behaviours::item_value::PickupOption;
use crate::context::BotContext;

/// This is added to every route, so that a trifle at hand does not always win.
const ROUTE_OVERHEAD_SECONDS: f32 = 1.3;
/// Routes are put together from this many of the best pickups.
const SHORTLIST_LENGTH: usize = 5;
/// An item that is worth this much to anyone is timed, waited for and kept from the enemy.
const MIN_MAJOR_ITEM_WORTH: f32 = 50.0;
const MINOR_ITEM_WAIT_SECONDS: f32 = 0.3;
/// The pickup that the bot is already going for counts this many times.
const CURRENT_PICKUP_BONUS: f32 = 1.2;
/// A wary bot counts the guesses within this range of a pickup against it, by that factor.
const DANGER_RANGE: f32 = 500.0;
const DANGER_FACTOR: f32 = 3.0;
/// A second item of the same kind is worth this share of the first.
const DUPLICATE_ITEM_SHARE: f32 = 0.6;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct ItemRoute {
    pub first_pickup: usize,
    pub seconds_to_first: f32,
    /// The weight that the whole route brings for each second.
    pub rate: f32,
}

/// The best route as it was when the bot last made a plan.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct PlannedRoute {
    pub route: ItemRoute,
    pub time: f64,
}

/// The best pickups, best first.
#[derive(Default)]
struct Shortlist([Option<PickupOption>; SHORTLIST_LENGTH]);

impl Shortlist {
    fn offer(&mut self, option: PickupOption) {
        let is_worse = |entry: &Option<PickupOption>| {
            entry.is_none_or(|other| rate_of(&other) < rate_of(&option))
        };
        if let Some(index) = self.0.iter().position(is_worse) {
            self.0[index..].rotate_right(1);
            self.0[index] = Some(option);
        }
    }

    fn iter(&self) -> impl Iterator<Item = &PickupOption> {
        self.0.iter().flatten()
    }
}

/// Finds the best route. `wariness` is how much the places where the enemy may be count against a
/// pickup.
pub(super) fn best_route(
    bot: &BotContext<'_>,
    tracker: &EnemyTracker,
    wariness: f32,
    current_pickup: Option<usize>,
) -> Option<ItemRoute> {
    // Comparing options in the loop compiles to a branch on an empty option's unused bytes, which
    // Valgrind reports in C hosts.
    let current_pickup = std::hint::black_box(current_pickup.unwrap_or(usize::MAX));
    let mut shortlist = Shortlist::default();
    for pickup in bot.venue.pickups_to_consider(bot.origin()) {
        let Some(mut option) = weigh_pickup(bot, pickup) else {
            continue;
        };
        if pickup == current_pickup {
            option.value *= CURRENT_PICKUP_BONUS;
        }
        if wariness > 0.0 {
            let enemy_chance =
                tracker.share_near(bot.venue.level.pickups[pickup].origin, DANGER_RANGE);
            option.value /= 1.0 + DANGER_FACTOR * wariness * enemy_chance;
        }
        shortlist.offer(option);
    }
    shortlist
        .iter()
        .map(|first| best_route_from(bot, first, &shortlist))
        .max_by(|a, b| a.rate.total_cmp(&b.rate))
}

/// Weighs a pickup by its use to the bot and, for a major item, by what the enemy is denied.
fn weigh_pickup(bot: &BotContext<'_>, pickup: usize) -> Option<PickupOption> {
    let nav = &bot.venue.nav;
    let worth = worth_to_anyone(bot.venue, pickup);
    let is_major = worth >= MIN_MAJOR_ITEM_WORTH;
    // Whoever lingers behind a door may be shut in.
    let is_worth_waiting_for = is_major
        && !nav
            .area_after_pickup(pickup)
            .is_some_and(|area| nav.is_enclosed(area));
    let max_wait_seconds = if is_worth_waiting_for {
        bot.params.patience * bot.abilities.finesse
    } else {
        MINOR_ITEM_WAIT_SECONDS
    };
    let mut option = bot
        .pickup_option(pickup, max_wait_seconds)
        .filter(|option| option.seconds < known_travel_seconds(bot))?;
    if is_major {
        option.value += worth * bot.params.denial * bot.abilities.finesse;
    }
    Some(option)
}

/// Returns the longest travel time to a pickup that the bot considers. A beginner goes only for
/// what is near. At full finesse the result is infinite.
fn known_travel_seconds(bot: &BotContext<'_>) -> f32 {
    const BEGINNER_SECONDS: f32 = 1.5;
    const GROWTH_EXPONENT: i32 = 3;

    let lack_of_finesse = 1.0 - bot.abilities.finesse;
    BEGINNER_SECONDS / lack_of_finesse.powi(GROWTH_EXPONENT)
}

fn best_route_from(bot: &BotContext<'_>, first: &PickupOption, shortlist: &Shortlist) -> ItemRoute {
    let rate = shortlist
        .iter()
        .filter(|second| second.pickup != first.pickup)
        .filter_map(|second| rate_of_pair(bot, first, second))
        .fold(rate_of(first), f32::max);
    ItemRoute {
        first_pickup: first.pickup,
        seconds_to_first: first.seconds,
        rate,
    }
}

fn rate_of(option: &PickupOption) -> f32 {
    option.value / (option.seconds + ROUTE_OVERHEAD_SECONDS)
}

fn rate_of_pair(bot: &BotContext<'_>, first: &PickupOption, second: &PickupOption) -> Option<f32> {
    let venue = bot.venue;
    let first_area = venue.nav.area_after_pickup(first.pickup)?;
    let first_place = venue.level.pickups[first.pickup].origin;
    let seconds_between = venue
        .nav
        .seconds_to_pickup(second.pickup, first_area, first_place)?;
    // The second item may have to be waited for.
    let total_seconds = (first.seconds + seconds_between).max(second.seconds);

    let mut second_weight = second.value * bot.params.foresight * bot.abilities.finesse;
    if venue.item_id(first.pickup) == venue.item_id(second.pickup) {
        second_weight *= DUPLICATE_ITEM_SHARE;
    }
    Some((first.value + second_weight) / (total_seconds + ROUTE_OVERHEAD_SECONDS))
}
