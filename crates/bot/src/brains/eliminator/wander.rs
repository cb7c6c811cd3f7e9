//! Wandering aimlessly round a waypoint that leads to itself.

use fragmind_nav::{Goal, Progress};
use fragmind_world::{Vec3, WaypointId};
use serde::{Deserialize, Serialize};

use super::follow_pathway::{self, Find, FollowPathway};
use super::state::{EliminatorState, FightTrigger, THINK_DELAY_SECONDS};
use crate::behaviours::stack::{Behaviour, Transition};
use crate::context::BotContext;

const WANDER_RADIUS: f32 = 128.0;
/// After this long, the bot reads the waypoint's targets again.
const WANDER_SECONDS: f32 = 6.0;

#[derive(Serialize, Deserialize)]
pub(super) struct Wander {
    waypoint: WaypointId,
    destination: Option<Vec3>,
    end_time: f64,
}

impl Wander {
    pub fn begin(bot: &BotContext<'_>, waypoint: WaypointId) -> Transition<EliminatorState> {
        let wander = Self {
            waypoint,
            destination: None,
            end_time: bot.time_after(WANDER_SECONDS),
        };
        Transition::change_to(wander, "the point leads to itself")
    }

    fn choose_destination(&self, bot: &mut BotContext<'_>) -> Vec3 {
        let nav = &bot.venue.nav;
        let origin = bot.venue.pathways()[self.waypoint].origin;
        let centre = nav.floor_near(origin).unwrap_or(origin);
        nav.walk_towards(
            centre,
            centre + bot.random.horizontal_direction() * WANDER_RADIUS,
        )
    }
}

impl Behaviour<EliminatorState> for Wander {
    fn name(&self) -> &'static str {
        "wander"
    }

    fn think_delay(&self) -> f32 {
        THINK_DELAY_SECONDS
    }

    fn enter(&mut self, bot: &mut BotContext<'_>, state: &mut EliminatorState) {
        state.begin_behaviour(bot, FightTrigger::AnyEnemy);
    }

    fn update(
        &mut self,
        bot: &mut BotContext<'_>,
        state: &mut EliminatorState,
    ) -> Transition<EliminatorState> {
        if bot.time > self.end_time {
            return follow_pathway::continue_from(bot, state, self.waypoint);
        }
        let destination = self
            .destination
            .unwrap_or_else(|| self.choose_destination(bot));
        let progress = bot.travel(Goal::Place(destination));
        let is_under_way = progress != Progress::Arrived && !progress.has_failed();
        self.destination = if is_under_way {
            Some(destination)
        } else {
            None
        };
        match follow_pathway::look_around(bot, state, self.waypoint) {
            Some(Find::Item(detour)) => detour,
            Some(Find::BetterPathway(start)) => Transition::change_to(
                FollowPathway::towards(start, bot),
                "sees a pathway to a better item",
            ),
            None => Transition::Continue,
        }
    }

    fn resume(&mut self, _bot: &mut BotContext<'_>, state: &mut EliminatorState) {
        state.fight_trigger = FightTrigger::AnyEnemy;
    }
}
