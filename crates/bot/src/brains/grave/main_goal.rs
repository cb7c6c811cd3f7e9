//! Getting to the main goal: along the waypoints as far as they go, and from there by the
//! navigation mesh.

use fragmind_nav::{Goal, Progress};
use fragmind_world::{Angles, Marks, Waypoint, WaypointId, Waypoints, flat};
use serde::{Deserialize, Serialize};

use super::waypoint_router::{goal_at_waypoint, waypoint_graph};
use crate::behaviours::item_value::KnownItem;
use crate::context::{BotContext, Movement};

/// At this health or less, a bot goes for health whatever else is closer.
const CRITICAL_HEALTH: i32 = 25;

/// A goal is given up after this long, and its pickup is then left alone for as long again.
const GOAL_TIMEOUT_SECONDS: f32 = 40.0;
const WAYPOINT_TIMEOUT_SECONDS: f32 = 8.0;

/// A waypoint that asks for nothing special is passed at this distance.
const PASSING_DISTANCE: f32 = 56.0;
/// A waypoint with one of these marks must be reached more exactly.
const EXACT_MARKS: Marks = Marks::LADDER
    .union(Marks::LIFT)
    .union(Marks::JUMP)
    .union(Marks::DUCK_JUMP)
    .union(Marks::SNIPER);
const EXACT_PASSING_DISTANCE: f32 = Waypoint::HORIZONTAL_REACH;
/// The bot crouches within this distance of a waypoint that asks for it.
const CROUCH_DISTANCE: f32 = 2.0 * PASSING_DISTANCE;

const MIN_SNIPING_SECONDS: f32 = 8.0;
const MAX_SNIPING_SECONDS: f32 = 16.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Need {
    Health,
    Armour,
    /// Powerups and other special items also count as this.
    Weapon,
    Ammo,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum GoalStatus {
    Active,
    Over,
}

/// A wandering bot's stay at a sniper waypoint.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Sniping {
    facing: Angles,
    end_time: f64,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct MainGoal {
    /// This is `None` while the bot wanders.
    pub need: Option<Need>,
    pub destination: Goal,
    /// The bot's health was already critical when it chose this goal.
    pub was_health_critical: bool,
    deadline: f64,
    waypoint_deadline: f64,
    sniping: Option<Sniping>,
}

pub(super) fn is_health_critical(bot: &BotContext<'_>) -> bool {
    bot.status.inventory.health <= CRITICAL_HEALTH
}

impl MainGoal {
    pub fn new(bot: &BotContext<'_>, need: Option<Need>, destination: Goal) -> Self {
        Self {
            need,
            destination,
            was_health_critical: is_health_critical(bot),
            deadline: bot.time_after(GOAL_TIMEOUT_SECONDS),
            waypoint_deadline: bot.time_after(WAYPOINT_TIMEOUT_SECONDS),
            sniping: None,
        }
    }

    /// Tells whether the goal is health that the bot badly needs.
    pub fn is_emergency(&self) -> bool {
        self.was_health_critical && self.need == Some(Need::Health)
    }

    /// Moves towards the goal. `route` holds the waypoints that are left, with the next one last.
    pub fn pursue(&mut self, bot: &mut BotContext<'_>, route: &mut Vec<WaypointId>) -> GoalStatus {
        if let Some(sniping) = self.sniping {
            bot.intent.movement = Movement::Stand;
            bot.intent.facing = Some(sniping.facing);
            return if bot.time < sniping.end_time {
                GoalStatus::Active
            } else {
                GoalStatus::Over
            };
        }
        if let Some(graph) = waypoint_graph(bot) {
            self.follow_route(bot, graph, route);
            if !route.is_empty() || self.sniping.is_some() {
                return GoalStatus::Active;
            }
        }
        self.travel_directly(bot)
    }

    /// Heads for the next waypoint, the last in `route`, and drops those reached. A wandering bot
    /// stops to snipe at a sniper waypoint. If travel fails or a waypoint takes too long, the route
    /// is cleared and the automatic navigation takes over.
    fn follow_route(
        &mut self,
        bot: &mut BotContext<'_>,
        graph: &Waypoints,
        route: &mut Vec<WaypointId>,
    ) {
        while let Some(&id) = route.last() {
            let waypoint = &graph[id];
            let progress = bot.travel(goal_at_waypoint(waypoint));
            bot.intent.crouches = waypoint.marks.intersects(Marks::CROUCH | Marks::PRONE)
                && waypoint.origin.distance(bot.origin()) < CROUCH_DISTANCE;
            if progress.has_failed() || bot.time > self.waypoint_deadline {
                route.clear();
                return;
            }
            if progress != Progress::Arrived && !is_passing(bot, waypoint) {
                return;
            }

            route.pop();
            self.waypoint_deadline = bot.time_after(WAYPOINT_TIMEOUT_SECONDS);
            bot.decision.reached = Some(id);
            if self.need.is_none() && waypoint.marks.contains(Marks::SNIPER) {
                self.sniping = Some(start_sniping(bot, graph, id));
                return;
            }
        }
    }

    fn travel_directly(&self, bot: &mut BotContext<'_>) -> GoalStatus {
        let progress = bot.travel(self.destination);
        if progress.has_failed() || bot.time > self.deadline {
            if let Goal::Pickup(pickup) = self.destination {
                bot.ignore_item(KnownItem::Pickup(pickup), GOAL_TIMEOUT_SECONDS);
            }
            return GoalStatus::Over;
        }
        // An item goal does not end on arrival, since the bot may have to wait for the respawn.
        let has_finished_wandering = self.need.is_none() && progress == Progress::Arrived;
        if has_finished_wandering {
            GoalStatus::Over
        } else {
            GoalStatus::Active
        }
    }
}

fn is_passing(bot: &BotContext<'_>, waypoint: &Waypoint) -> bool {
    let offset = waypoint.origin - bot.origin();
    let radius = if waypoint.marks.intersects(EXACT_MARKS) {
        EXACT_PASSING_DISTANCE
    } else {
        PASSING_DISTANCE
    };
    flat(offset).length() < radius && offset.z.abs() < PASSING_DISTANCE
}

/// Faces the waypoint's aim marker if it has one, for a random time.
fn start_sniping(bot: &mut BotContext<'_>, graph: &Waypoints, id: WaypointId) -> Sniping {
    let facing = match graph.aim_marker(id) {
        Some(marker) => Angles::towards(graph[marker].origin - graph[id].origin),
        None => bot.status.body.view,
    };
    let seconds = bot.random.between(MIN_SNIPING_SECONDS, MAX_SNIPING_SECONDS);
    Sniping {
        facing,
        end_time: bot.time_after(seconds),
    }
}
