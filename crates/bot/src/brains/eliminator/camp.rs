//! Camping: standing motionless at a waypoint's camping position, waiting for an enemy.

use std::ops::RangeInclusive;

use fragmind_nav::{Goal, Progress};
use fragmind_world::{Angles, Marks, Waypoint, WaypointId};
use serde::{Deserialize, Serialize};

use super::acquire_waypoint::AcquireWaypoint;
use super::item_pathways::ItemPriority;
use super::state::{EliminatorState, FightTrigger, THINK_DELAY_SECONDS};
use crate::behaviours::stack::{Behaviour, Transition};
use crate::context::{BotContext, Movement};

/// A bot camps only with one of the weapons from the super nailgun to the rocket launcher.
const CAMPING_WEAPONS: RangeInclusive<ItemPriority> = 2..=5;
const MIN_CAMPING_ARMOUR: i32 = 41;
const MIN_CAMPING_HEALTH: i32 = 71;
const CAMPING_CHANCE: f32 = 0.6;
const MIN_CAMPING_SECONDS: f32 = 120.0;
const MAX_CAMPING_SECONDS: f32 = 210.0;

#[derive(Serialize, Deserialize)]
pub(super) struct Camp {
    waypoint: WaypointId,
    end_time: f64,
    has_arrived: bool,
}

impl Camp {
    /// Decides at random whether to camp, if the waypoint has a camp and the bot is fit for it.
    pub fn roll_for(bot: &mut BotContext<'_>, waypoint: &Waypoint) -> bool {
        let has_camp = waypoint.marks.contains(Marks::CAMP) && waypoint.camp.is_some();
        if !has_camp || !is_fit_to_camp(bot) {
            return false;
        }
        bot.random.chance(CAMPING_CHANCE)
    }

    pub fn begin(bot: &mut BotContext<'_>, waypoint: WaypointId) -> Transition<EliminatorState> {
        let seconds = bot.random.between(MIN_CAMPING_SECONDS, MAX_CAMPING_SECONDS);
        let camp = Self {
            waypoint,
            end_time: bot.time_after(seconds),
            has_arrived: false,
        };
        Transition::change_to(camp, "is fit to camp")
    }
}

impl Behaviour<EliminatorState> for Camp {
    fn name(&self) -> &'static str {
        "camp"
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
        _state: &mut EliminatorState,
    ) -> Transition<EliminatorState> {
        let waypoint = &bot.venue.pathways()[self.waypoint];
        if self.has_arrived {
            bot.intent.movement = Movement::Stand;
            bot.intent.facing = Some(Angles::level(waypoint.angle.unwrap_or(0.0)));
        } else {
            let position = waypoint.camp.unwrap_or(waypoint.origin);
            let progress = bot.travel(Goal::Place(position));
            if progress.has_failed() {
                return Transition::change_to(AcquireWaypoint, "cannot get to the camp");
            }
            self.has_arrived = progress == Progress::Arrived;
        }
        if bot.time >= self.end_time {
            return Transition::change_to(AcquireWaypoint, "nobody came");
        }
        Transition::Continue
    }
}

fn is_fit_to_camp(bot: &BotContext<'_>) -> bool {
    let game = &bot.venue.game;
    let inventory = &bot.status.inventory;
    let has_camping_weapon = bot.venue.pathway_items[CAMPING_WEAPONS]
        .iter()
        .flatten()
        .filter_map(|&item| game.items[item].gives.weapon())
        .any(|weapon| {
            inventory
                .usable_weapons(game)
                .any(|usable| usable == weapon)
        });
    has_camping_weapon
        && inventory.armour >= MIN_CAMPING_ARMOUR
        && inventory.health >= MIN_CAMPING_HEALTH
}
