//! Going to an action point, staying there for its time, and going on to the next.

use fragmind_nav::{Goal, Progress};
use fragmind_world::Vec3;
use serde::{Deserialize, Serialize};

use super::act::Act;
use super::action_point::{ActionPoint, NO_ACTION_POINT};
use crate::behaviours::engineer::{TeleporterSearch, UseTeleporter};
use crate::behaviours::stack::{Behaviour, Transition};
use crate::context::{BotContext, Movement};

/// A point is passed over after this long without a route, or after that long in all.
const MAX_SECONDS_WITHOUT_ROUTE: f64 = 12.0;
const MAX_TRAVEL_SECONDS: f64 = 120.0;
/// A waiting bot that is this far out of range has been teleported.
const DISPLACED_DISTANCE: f32 = 256.0;
/// A point this far below the nearest floor is in a pit, and is meant to be fallen into.
const MIN_PIT_DEPTH: f32 = 64.0;
/// The bot leaves the navigation for such a point once it is this near to the pit's edge.
const PIT_EDGE_RANGE: f32 = 64.0;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct GoToActionPoint {
    visit: Option<Visit>,
}

impl<State> Behaviour<State> for GoToActionPoint {
    fn name(&self) -> &'static str {
        "goto action point"
    }

    fn update(&mut self, bot: &mut BotContext<'_>, _: &mut State) -> Transition<State> {
        let Some(point) = ActionPoint::current(bot) else {
            return Transition::Done(NO_ACTION_POINT);
        };
        // The script may name another point at any time.
        let visit = match &mut self.visit {
            Some(visit) if visit.site == point.site => visit,
            outdated => outdated.insert(Visit::new(bot, point)),
        };
        visit.update(bot, point)
    }
}

/// The progress towards one action point.
#[derive(Serialize, Deserialize)]
struct Visit {
    site: usize,
    started_at: f64,
    /// There last seemed to be a route at this time.
    last_route_time: f64,
    /// This is set on arriving.
    stays_until: Option<f64>,
    teleporter_search: TeleporterSearch,
    nearest_floor: Vec3,
    is_jumping_into_pit: bool,
}

impl Visit {
    fn new(bot: &BotContext<'_>, point: ActionPoint) -> Self {
        Self {
            site: point.site,
            started_at: bot.time,
            last_route_time: bot.time,
            stays_until: None,
            teleporter_search: TeleporterSearch::default(),
            nearest_floor: bot
                .venue
                .nav
                .nearest_floor(point.place)
                .unwrap_or(point.place),
            is_jumping_into_pit: false,
        }
    }

    fn update<State>(&mut self, bot: &mut BotContext<'_>, point: ActionPoint) -> Transition<State> {
        if let Some(stays_until) = self.stays_until {
            return stay(bot, point, stays_until);
        }
        if point.distance < point.range {
            self.stays_until = Some(bot.time_after(point.stay_seconds));
            bot.decision.arrival = Some((point.site, true));
            return Transition::Continue;
        }
        let deadline = (self.last_route_time + MAX_SECONDS_WITHOUT_ROUTE)
            .min(self.started_at + MAX_TRAVEL_SECONDS);
        if bot.time > deadline {
            bot.decision.arrival = Some((point.site, false));
            return move_on(bot, point, "cannot get within range of the action point");
        }
        self.approach(bot, point.place)
    }

    fn approach<State>(&mut self, bot: &mut BotContext<'_>, place: Vec3) -> Transition<State> {
        let is_in_pit = place.z < self.nearest_floor.z - MIN_PIT_DEPTH;
        self.is_jumping_into_pit |=
            is_in_pit && self.nearest_floor.distance(bot.origin()) < PIT_EDGE_RANGE;
        if self.is_jumping_into_pit {
            bot.intent.movement = Movement::RunStraightTo(place);
            return Transition::Continue;
        }
        let progress = bot.travel(Goal::Place(self.nearest_floor));
        if matches!(progress, Progress::Underway | Progress::Waiting) {
            self.last_route_time = bot.time;
        }
        let Some(shortcut) = self.teleporter_search.find_shortcut(bot, place) else {
            return Transition::Continue;
        };
        self.last_route_time = bot.time_after(UseTeleporter::MAX_SECONDS);
        Transition::suspend_for(Act(shortcut), UseTeleporter::REASON)
    }
}

fn stay<State>(bot: &mut BotContext<'_>, point: ActionPoint, until: f64) -> Transition<State> {
    if point.distance > point.range + DISPLACED_DISTANCE {
        move_on(bot, point, "has been taken away from the action point")
    } else if bot.time > until {
        move_on(bot, point, "has stayed for long enough")
    } else {
        Transition::Continue
    }
}

/// Sets off for the point after this one, if there is any.
fn move_on<State>(
    bot: &mut BotContext<'_>,
    point: ActionPoint,
    reason: &'static str,
) -> Transition<State> {
    bot.directives.action_point = point.next_site;
    match point.next_site {
        Some(_) => Transition::change_to(Act(GoToActionPoint::default()), reason),
        None => Transition::Done(reason),
    }
}
