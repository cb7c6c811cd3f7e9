//! What a bot remembers of the pathways that it has been on, so that it does not repeat them.

use fragmind_world::{ITEM_CODES, Waypoint, WaypointId, Waypoints};
use serde::{Deserialize, Serialize};

use super::item_pathways::{item_priority, lacks_item};
use crate::context::BotContext;

/// A waypoint or an item's pathways are avoided for this long.
const AVOID_SECONDS: f32 = 20.0;
const MAX_AVOIDED_WAYPOINTS: usize = 8;
/// When a pathway ends, this many of its last waypoints are avoided.
const MAX_PASSED_WAYPOINTS: usize = 4;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct AvoidedWaypoint {
    id: WaypointId,
    until: f64,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct PathwayHistory {
    /// The waypoints that ended a pathway or could not be reached, newest first.
    avoided_waypoints: [AvoidedWaypoint; MAX_AVOIDED_WAYPOINTS],
    /// For each item priority, the time until which its pathways are avoided.
    items_avoided_until: [f64; ITEM_CODES.len()],
    /// The last waypoints of the present pathway, newest first.
    passed_waypoints: [Option<WaypointId>; MAX_PASSED_WAYPOINTS],
    item_waypoints_in_a_row: usize,
}

impl PathwayHistory {
    pub fn start_pathway(&mut self) {
        self.item_waypoints_in_a_row = 0;
    }

    pub fn record_passing(&mut self, id: WaypointId, waypoint: &Waypoint) {
        if item_priority(waypoint).is_some() {
            self.item_waypoints_in_a_row += 1;
        } else {
            self.item_waypoints_in_a_row = 0;
        }
        self.passed_waypoints.rotate_right(1);
        self.passed_waypoints[0] = Some(id);
    }

    /// Returns the waypoint that the bot passed before the last one.
    pub fn previous_waypoint(&self) -> Option<WaypointId> {
        self.passed_waypoints[1]
    }

    /// Avoids the end of the pathway for a while. Otherwise the nearest Waypoint would lead
    /// straight back to its Endpoint.
    pub fn finish_pathway(&mut self, bot: &BotContext<'_>, endpoint: &Waypoint) {
        let passed = std::mem::take(&mut self.passed_waypoints);
        for id in passed.into_iter().flatten() {
            self.avoid_waypoint(bot, id);
        }
        self.avoid_item_of(bot, endpoint);
        self.item_waypoints_in_a_row = 0;
    }

    /// Avoids all pathways to the item that `waypoint` leads to, if it leads to one.
    pub fn avoid_item_of(&mut self, bot: &BotContext<'_>, waypoint: &Waypoint) {
        if let Some(priority) = item_priority(waypoint) {
            self.items_avoided_until[priority] = bot.time_after(AVOID_SECONDS);
        }
    }

    pub fn avoid_waypoint(&mut self, bot: &BotContext<'_>, id: WaypointId) {
        self.avoided_waypoints.rotate_right(1);
        self.avoided_waypoints[0] = AvoidedWaypoint {
            id,
            until: bot.time_after(AVOID_SECONDS),
        };
    }

    /// Tells whether a waypoint is not being avoided, and is a General one or leads to an item
    /// that the bot lacks.
    pub fn is_worth_taking(
        &self,
        bot: &BotContext<'_>,
        id: WaypointId,
        waypoint: &Waypoint,
    ) -> bool {
        if let Some(priority) = item_priority(waypoint)
            && (self.items_avoided_until[priority] > bot.time || !lacks_item(bot, priority))
        {
            return false;
        }
        !self
            .avoided_waypoints
            .iter()
            .any(|avoided| avoided.id == id && avoided.until > bot.time)
    }

    /// Tells whether the bot has passed more item waypoints in a row than the item of `current`
    /// has, which means that the pathway is a loop.
    pub fn is_looping(&self, pathways: &Waypoints, current: &Waypoint) -> bool {
        let waypoint_count = pathways
            .live()
            .filter(|(_, waypoint)| waypoint.item_code == current.item_code)
            .count();
        self.item_waypoints_in_a_row > waypoint_count
    }
}
