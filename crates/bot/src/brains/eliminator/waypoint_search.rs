//! Searches among the pathways for a waypoint to go to.

use std::cmp::Reverse;

use fragmind_world::{Waypoint, WaypointId};

use super::item_pathways::item_priority;
use super::pathway_history::PathwayHistory;
use crate::context::BotContext;

pub(super) fn is_endpoint(bot: &BotContext<'_>, id: WaypointId) -> bool {
    bot.venue.pathways().successors(id).is_empty()
}

/// Tells whether the bot would start a pathway at this waypoint.
pub(super) fn is_good_start(
    bot: &BotContext<'_>,
    history: &PathwayHistory,
    id: WaypointId,
) -> bool {
    !is_endpoint(bot, id) && history.is_worth_taking(bot, id, &bot.venue.pathways()[id])
}

/// Returns the nearest waypoint in sight for which `is_suitable` holds.
pub(super) fn nearest_in_sight(
    bot: &BotContext<'_>,
    is_suitable: impl Fn(WaypointId) -> bool,
) -> Option<WaypointId> {
    let mut nearest = None;
    let mut nearest_distance = u32::MAX;
    for (id, waypoint) in bot.venue.pathways().live() {
        let distance = distance_to(bot, waypoint);
        // The sight test costs the most, so it comes last.
        if distance < nearest_distance && is_suitable(id) && is_in_sight(bot, waypoint) {
            nearest = Some(id);
            nearest_distance = distance;
        }
    }
    nearest
}

/// Returns a good Waypoint that leads to the nearest Endpoint in sight.
pub(super) fn start_before_visible_endpoint(
    bot: &BotContext<'_>,
    history: &PathwayHistory,
) -> Option<WaypointId> {
    let endpoint = nearest_in_sight(bot, |id| is_endpoint(bot, id))?;
    let mut links = bot.venue.pathways().links();
    let (start, _) =
        links.find(|&(from, to)| to == endpoint && is_good_start(bot, history, from))?;
    Some(start)
}

/// Returns the nearest good Waypoint whether it is in sight or not, or else the nearest of any.
pub(super) fn nearest_start_anywhere(
    bot: &BotContext<'_>,
    history: &PathwayHistory,
) -> Option<WaypointId> {
    bot.venue
        .pathways()
        .live()
        .filter(|&(id, _)| !is_endpoint(bot, id))
        .min_by_key(|&(id, waypoint)| {
            (!is_good_start(bot, history, id), distance_to(bot, waypoint))
        })
        .map(|(id, _)| id)
}

/// Returns the nearest Waypoint in sight of the best item pathway that has a higher priority than
/// that of `current`.
pub(super) fn better_pathway(
    bot: &BotContext<'_>,
    history: &PathwayHistory,
    current: &Waypoint,
) -> Option<WaypointId> {
    let current_priority = item_priority(current);
    bot.venue
        .pathways()
        .live()
        .filter(|&(id, waypoint)| {
            item_priority(waypoint) > current_priority
                && is_good_start(bot, history, id)
                && is_in_sight(bot, waypoint)
        })
        .min_by_key(|&(_, waypoint)| (Reverse(item_priority(waypoint)), distance_to(bot, waypoint)))
        .map(|(id, _)| id)
}

/// Returns the distance in whole units, which can be used as a sort key.
fn distance_to(bot: &BotContext<'_>, waypoint: &Waypoint) -> u32 {
    waypoint.origin.distance(bot.origin()) as u32
}

fn is_in_sight(bot: &BotContext<'_>, waypoint: &Waypoint) -> bool {
    waypoint.is_seen_from(bot.origin(), &*bot.venue.level.collision)
}
