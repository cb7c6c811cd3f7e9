//! Hopping on the spot at a waypoint with a `jump_flag`, to press a button in the floor under it.

use fragmind_nav::{Goal, Progress};
use fragmind_world::{Vec3, WaypointId};

use super::follow_pathway;
use super::jump::Jump;
use super::state::{EliminatorState, FightTrigger};
use crate::behaviours::stack::{Behaviour, Transition};
use crate::context::BotContext;

const TIMEOUT_SECONDS: f32 = 7.0;

pub(super) struct PressFloorButton {
    waypoint: WaypointId,
    deadline: f64,
}

impl PressFloorButton {
    pub fn begin(bot: &BotContext<'_>, waypoint: WaypointId) -> Transition<EliminatorState> {
        let press = Self {
            waypoint,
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
        let velocity = Vec3::Z * bot.venue.game.movement.jump_speed;
        let progress = bot.travel(Goal::AuthoredJump {
            from: waypoint.origin,
            velocity,
        });
        let is_over =
            progress == Progress::Arrived || progress.has_failed() || bot.time > self.deadline;
        if !is_over {
            Transition::Continue
        } else if waypoint.jump_velocity().is_some() {
            Jump::begin(bot, self.waypoint)
        } else {
            follow_pathway::continue_from(bot, state, self.waypoint)
        }
    }
}
