//! Acquiring a Waypoint, from which to follow a pathway.

use fragmind_world::WaypointId;
use serde::{Deserialize, Serialize};

use super::follow_pathway::FollowPathway;
use super::get_free::GetFree;
use super::state::{EliminatorState, FightTrigger, THINK_DELAY_SECONDS};
use super::waypoint_search::{self, is_endpoint, is_good_start, nearest_in_sight};
use crate::behaviours::stack::{Behaviour, Transition};
use crate::context::BotContext;

/// After this many random jumps, a bot finds its own route to the nearest pathway.
const MAX_RANDOM_JUMPS: u32 = 3;
/// After failing to get to this many waypoints in a row, it walks elsewhere before each further
/// try.
const MAX_FAILED_WAYPOINTS: u32 = 4;

#[derive(Serialize, Deserialize)]
pub(super) struct AcquireWaypoint;

pub(super) struct Acquisition {
    pub waypoint: WaypointId,
    reason: &'static str,
}

impl Behaviour<EliminatorState> for AcquireWaypoint {
    fn name(&self) -> &'static str {
        "acquire waypoint"
    }

    fn think_delay(&self) -> f32 {
        THINK_DELAY_SECONDS
    }

    fn voice_context(&self) -> Option<&'static str> {
        Some("clear")
    }

    fn enter(&mut self, bot: &mut BotContext<'_>, state: &mut EliminatorState) {
        state.begin_behaviour(bot, FightTrigger::NearEnemy);
    }

    fn update(
        &mut self,
        bot: &mut BotContext<'_>,
        state: &mut EliminatorState,
    ) -> Transition<EliminatorState> {
        if state.failed_waypoints >= MAX_FAILED_WAYPOINTS {
            state.failed_waypoints -= 1;
            return Transition::suspend_for(GetFree::by_walking(bot), "cannot get to any waypoint");
        }
        let Some(Acquisition { waypoint, reason }) = start_next_pathway(bot, state) else {
            state.random_jumps += 1;
            return Transition::suspend_for(GetFree::by_jumping(bot), "no waypoint is in sight");
        };
        Transition::change_to(FollowPathway::towards(waypoint, bot), reason)
    }
}

/// Returns the Waypoint to follow a pathway from, unless the bot is lost.
pub(super) fn start_next_pathway(
    bot: &BotContext<'_>,
    state: &mut EliminatorState,
) -> Option<Acquisition> {
    state.history.start_pathway();
    let acquisition = find_start(bot, state)?;
    state.random_jumps = 0;
    Some(acquisition)
}

fn find_start(bot: &BotContext<'_>, state: &EliminatorState) -> Option<Acquisition> {
    let history = &state.history;
    if let Some(waypoint) = nearest_in_sight(bot, |id| is_good_start(bot, history, id)) {
        return Some(Acquisition {
            waypoint,
            reason: "a Waypoint is in sight",
        });
    }
    if let Some(waypoint) = waypoint_search::start_before_visible_endpoint(bot, history) {
        return Some(Acquisition {
            waypoint,
            reason: "only an Endpoint is in sight",
        });
    }
    // Jumping about is only for a bot that is lost, and not for one that declines what it sees.
    let should_jump = state.random_jumps < MAX_RANDOM_JUMPS
        && nearest_in_sight(bot, |id| !is_endpoint(bot, id)).is_none();
    if should_jump {
        return None;
    }
    let waypoint = waypoint_search::nearest_start_anywhere(bot, history)?;
    Some(Acquisition {
        waypoint,
        reason: "knows its way to a Waypoint",
    })
}
