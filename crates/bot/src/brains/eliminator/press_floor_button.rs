//! Hopping on the spot at a waypoint with a `jump_flag`, to press a button in the floor under it.

use fragmind_movement::Special;
use fragmind_nav::{Goal, Progress};
use fragmind_world::WaypointId;
use serde::{Deserialize, Serialize};

use super::follow_pathway;
use super::jump::Jump;
use super::state::{EliminatorState, FightTrigger};
use crate::behaviours::stack::{Behaviour, Transition};
use crate::context::{BotContext, Movement};

const TIMEOUT_SECONDS: f32 = 7.0;

#[derive(Serialize, Deserialize)]
pub(super) struct PressFloorButton {
    waypoint: WaypointId,
    deadline: f64,
    has_hopped: bool,
}

impl PressFloorButton {
    pub fn begin(bot: &BotContext<'_>, waypoint: WaypointId) -> Transition<EliminatorState> {
        let press = Self {
            waypoint,
            has_hopped: false,
            deadline: bot.time_after(TIMEOUT_SECONDS),
        };
        Transition::change_to(press, "the point has a jump_flag")
    }
}

impl Behaviour<EliminatorState> for PressFloorButton {
    fn name(&self) -> &'static str {
        "press floor button"
    }

    fn enter(&mut self, bot: &mut BotContext<'_>, state: &mut EliminatorState) {
        // The hop is seen through before any fight.
        state.begin_behaviour(bot, FightTrigger::Never);
    }

    fn update(
        &mut self,
        bot: &mut BotContext<'_>,
        state: &mut EliminatorState,
    ) -> Transition<EliminatorState> {
        let waypoint = &bot.venue.pathways()[self.waypoint];
        let is_on_floor = bot.status.body.ground.is_some();
        let is_over = (self.has_hopped && is_on_floor) || bot.time > self.deadline;
        if !self.has_hopped {
            let progress = bot.travel(Goal::Place(waypoint.origin));
            if is_on_floor && (progress == Progress::Arrived || progress.has_failed()) {
                bot.decision.special = Some(Special::Hop);
                bot.intent.movement = Movement::Stand;
                self.has_hopped = true;
            }
        }
        if !is_over {
            Transition::Continue
        } else if waypoint.jump_velocity().is_some() {
            Jump::begin(bot, self.waypoint)
        } else {
            follow_pathway::continue_from(bot, state, self.waypoint)
        }
    }
}
