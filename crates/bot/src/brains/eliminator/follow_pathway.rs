//! Following a pathway from waypoint to waypoint, and doing at each what its modifiers say.

use fragmind_nav::{Goal, Progress};
use fragmind_world::{Marks, Vec3, Waypoint, WaypointId};
use serde::{Deserialize, Serialize};

use super::acquire_waypoint::{self, AcquireWaypoint};
use super::camp::Camp;
use super::fetch_item::FetchItem;
use super::grab_items::GrabItems;
use super::jump::Jump;
use super::press_floor_button::PressFloorButton;
use super::state::{EliminatorState, FightTrigger};
use super::wander::Wander;
use super::waypoint_search::{better_pathway, is_endpoint};
use crate::behaviours::stack::{Behaviour, Transition};
use crate::context::BotContext;

/// A link may take this long, plus this many times what running it in a straight line would take.
const BASE_LINK_TIMEOUT_SECONDS: f32 = 10.0;
const LINK_TIMEOUT_FACTOR: f32 = 3.0;
/// Time spent waiting for a lift or a door counts towards the timeout at this rate.
const WAITING_TIME_RATE: f32 = 0.3;
/// One update counts for at most this, so that the time spent suspended is left out.
const MAX_COUNTED_UPDATE_SECONDS: f64 = 0.1;

/// A bot that is launched and moves further than this between two updates has been teleported.
const MIN_TELEPORT_DISTANCE: f32 = 96.0;
/// A bot that is teleported from this near to its waypoint has missed it, and need not come back.
const MISSED_WAYPOINT_RANGE: f32 = 96.0;
/// An arrival is reported only within this distance of the waypoint itself.
const MAX_REPORTED_ARRIVAL_DISTANCE: f32 = Waypoint::REACH_DISTANCE;

const LOOK_AROUND_INTERVAL_SECONDS: f32 = 0.1;
/// Adding up ticks is not exact, so a look that is due within this time is taken now.
const TIME_TOLERANCE_SECONDS: f64 = 1e-4;

const PATHWAY_ENDED: &str = "the pathway has ended";

/// The bot as it was at one update.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Snapshot {
    time: f64,
    origin: Vec3,
    launch_count: u8,
}

impl Snapshot {
    fn of(bot: &BotContext<'_>) -> Self {
        Self {
            time: bot.time,
            origin: bot.origin(),
            launch_count: bot.status.body.launches,
        }
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct FollowPathway {
    waypoint: WaypointId,
    seconds_left: f32,
    last_update: Snapshot,
}

impl Behaviour<EliminatorState> for FollowPathway {
    fn name(&self) -> &'static str {
        "follow pathway"
    }

    /// Arriving at a waypoint counts as passing it, which must happen once.
    fn can_linger(&self) -> bool {
        false
    }

    fn enter(&mut self, bot: &mut BotContext<'_>, state: &mut EliminatorState) {
        state.begin_behaviour(bot, FightTrigger::NearEnemy);
    }

    fn update(
        &mut self,
        bot: &mut BotContext<'_>,
        state: &mut EliminatorState,
    ) -> Transition<EliminatorState> {
        let waypoint = &bot.venue.pathways()[self.waypoint];
        let previous = self.last_update;
        self.last_update = Snapshot::of(bot);

        let progress = bot.travel(Goal::waypoint(waypoint));
        if has_reached(bot, waypoint, progress) {
            return self.arrive(bot, state);
        }
        if was_teleported_from_near(bot, waypoint, previous) {
            return Transition::change_to(GrabItems::around(bot.origin()), "has been teleported");
        }

        let rate = if progress == Progress::Waiting {
            WAITING_TIME_RATE
        } else {
            1.0
        };
        let elapsed_seconds = (bot.time - previous.time).min(MAX_COUNTED_UPDATE_SECONDS) as f32;
        self.seconds_left -= rate * elapsed_seconds;
        if progress.has_failed() || self.seconds_left < 0.0 {
            state.failed_waypoints += 1;
            state.history.avoid_waypoint(bot, self.waypoint);
            state.history.avoid_item_of(bot, waypoint);
            return Transition::change_to(AcquireWaypoint, "is stuck");
        }
        match look_around(bot, state, self.waypoint) {
            Some(Find::Item(detour)) => detour,
            Some(Find::BetterPathway(start)) => {
                *self = Self::towards(start, bot);
                Transition::Continue
            }
            None => Transition::Continue,
        }
    }
}

impl FollowPathway {
    pub fn towards(waypoint: WaypointId, bot: &BotContext<'_>) -> Self {
        let distance = bot.venue.pathways()[waypoint].origin.distance(bot.origin());
        let running_seconds = distance / bot.venue.game.movement.speed;
        Self {
            waypoint,
            seconds_left: BASE_LINK_TIMEOUT_SECONDS + LINK_TIMEOUT_FACTOR * running_seconds,
            last_update: Snapshot::of(bot),
        }
    }

    fn arrive(
        &mut self,
        bot: &mut BotContext<'_>,
        state: &mut EliminatorState,
    ) -> Transition<EliminatorState> {
        let id = self.waypoint;
        let waypoint = &bot.venue.pathways()[id];
        let is_close = waypoint.origin.distance(bot.origin()) < MAX_REPORTED_ARRIVAL_DISTANCE;
        bot.decision.reached = if is_close && bot.venue.has_authored_pathways() {
            Some(id)
        } else {
            None
        };
        state.history.record_passing(id, waypoint);
        state.failed_waypoints = 0;

        let wants_to_camp = Camp::roll_for(bot, waypoint);
        if wants_to_camp && is_endpoint(bot, id) {
            state.history.finish_pathway(bot, waypoint);
            return Transition::change_to(
                GrabItems::before_camping(id, waypoint),
                "the pathway ends at a camp",
            );
        }
        if wants_to_camp {
            return Camp::begin(bot, id);
        }
        if waypoint.marks.contains(Marks::PRESS) {
            return PressFloorButton::begin(bot, id);
        }
        if waypoint.jump_velocity().is_some() {
            return Jump::begin(bot, id);
        }

        match choose_next_waypoint(bot, state, id) {
            // Going on to the next waypoint is no change of behaviour.
            Some(next) if next != id => {
                *self = Self::towards(next, bot);
                bot.travel(Goal::waypoint(&bot.venue.pathways()[next]));
                Transition::Continue
            }
            Some(_) => Wander::begin(bot, id),
            None => self.end_or_chain(bot, state),
        }
    }

    /// Ends the pathway. If there is nothing to grab there and another starts in sight, the bot goes
    /// straight on to that one.
    fn end_or_chain(
        &mut self,
        bot: &mut BotContext<'_>,
        state: &mut EliminatorState,
    ) -> Transition<EliminatorState> {
        let grab_items = finish_pathway(bot, state, self.waypoint);
        let next = match grab_items.next_fetch(bot) {
            Some(_) => None,
            None => acquire_waypoint::start_next_pathway(bot, state),
        };
        let Some(next) = next else {
            return Transition::change_to(grab_items, PATHWAY_ENDED);
        };
        *self = Self::towards(next.waypoint, bot);
        bot.travel(Goal::waypoint(&bot.venue.pathways()[next.waypoint]));
        Transition::Continue
    }
}

fn has_reached(bot: &BotContext<'_>, waypoint: &Waypoint, progress: Progress) -> bool {
    let must_land_first = waypoint.jump_velocity().is_some() && bot.status.body.is_falling();
    // A waypoint in a wall or high in the air counts as reached from the floor nearest to it.
    progress == Progress::Arrived || (waypoint.is_reached_from(bot.origin()) && !must_land_first)
}

fn was_teleported_from_near(bot: &BotContext<'_>, waypoint: &Waypoint, previous: Snapshot) -> bool {
    let was_teleported = previous.launch_count != bot.status.body.launches
        && bot.origin().distance(previous.origin) > MIN_TELEPORT_DISTANCE;
    was_teleported && previous.origin.distance(waypoint.origin) < MISSED_WAYPOINT_RANGE
}

/// What a bot finds as it looks around.
pub(super) enum Find {
    Item(Transition<EliminatorState>),
    /// A pathway with a higher priority starts at this waypoint.
    BetterPathway(WaypointId),
}

/// Looks for items to take on the fly, and for a pathway with a higher priority than `current`'s.
pub(super) fn look_around(
    bot: &BotContext<'_>,
    state: &mut EliminatorState,
    current: WaypointId,
) -> Option<Find> {
    if bot.time + TIME_TOLERANCE_SECONDS < state.next_look_around || bot.status.body.is_falling() {
        return None;
    }
    state.next_look_around = bot.time_after(LOOK_AROUND_INTERVAL_SECONDS);
    if let Some(detour) = FetchItem::search_on_the_fly(bot) {
        return Some(Find::Item(detour));
    }
    better_pathway(bot, &state.history, &bot.venue.pathways()[current]).map(Find::BetterPathway)
}

/// Returns to the pathway after a jump or a wander at the waypoint `id`.
pub(super) fn continue_from(
    bot: &mut BotContext<'_>,
    state: &mut EliminatorState,
    id: WaypointId,
) -> Transition<EliminatorState> {
    match choose_next_waypoint(bot, state, id) {
        Some(next) if next != id => {
            Transition::change_to(FollowPathway::towards(next, bot), "the pathway goes on")
        }
        Some(_) => Wander::begin(bot, id),
        None => Transition::change_to(finish_pathway(bot, state, id), PATHWAY_ENDED),
    }
}

/// Picks one of the waypoints that `id` leads to. Returns `None` if the pathway ends here.
fn choose_next_waypoint(
    bot: &mut BotContext<'_>,
    state: &EliminatorState,
    id: WaypointId,
) -> Option<WaypointId> {
    let pathways = bot.venue.pathways();
    let waypoint = &pathways[id];
    let mut targets = pathways.successors(id).to_vec();
    // A generated tour uses one waypoint for the way out and the way back, and must not turn round there.
    if !bot.venue.has_authored_pathways() && targets.len() > 1 {
        targets.retain(|&target| Some(target) != state.history.previous_waypoint());
    }

    // Where the pathway may end, ending is the first branch and the targets follow it.
    let ending_count = usize::from(waypoint.marks.contains(Marks::MAY_END));
    let branch = match ending_count + targets.len() {
        2 => usize::from(bot.random.chance(bot.tuning.branch_chance)),
        branch_count => bot.random.below(branch_count),
    };
    if branch < ending_count || state.history.is_looping(pathways, waypoint) {
        return None;
    }
    targets.get(branch - ending_count).copied()
}

/// Records the end of a pathway, and returns the behaviour that grabs what lies there.
fn finish_pathway(bot: &BotContext<'_>, state: &mut EliminatorState, id: WaypointId) -> GrabItems {
    let endpoint = &bot.venue.pathways()[id];
    state.history.finish_pathway(bot, endpoint);
    // A jump may have ended far from the Endpoint.
    let centre = if endpoint.is_reached_from(bot.origin()) {
        endpoint.origin
    } else {
        bot.origin()
    };
    GrabItems::around(centre)
}
