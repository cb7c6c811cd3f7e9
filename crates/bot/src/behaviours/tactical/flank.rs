//! Going round to the side of an enemy who is in cover, by a way that they cannot see.

use fragmind_nav::{Goal, PlaceQuery, PlaceTest, Progress};
use fragmind_world::Vec3;
use serde::{Deserialize, Serialize};

use super::stance::look_for_enemy;
use super::threat::Threat;
use super::{NEARNESS_WEIGHT, THINK_DELAY_SECONDS, choice};
use crate::behaviours::stack::{Behaviour, Transition};
use crate::context::{BotContext, Pace};

/// The straight way to the flanking place takes at most this long.
const MAX_RUN_SECONDS: f32 = 7.0;
/// The bot gives up once its hidden route has taken this many times as long as the direct one.
const DETOUR_FACTOR: f32 = 2.0;
/// The best flanking place is this far from the enemy.
const WANTED_DISTANCE: f32 = 450.0;
const DISTANCE_WEIGHT: f32 = 1.0;
/// The place query gives this weight to being at the side of the enemy, or behind them.
const ANGLE_WEIGHT: f32 = 1.5;
/// Within this distance of the enemy, the bot walks quietly.
const QUIET_DISTANCE: f32 = 600.0;
/// A bot with less finesse than this only ever goes straight at an enemy.
const MIN_FINESSE: f32 = 0.4;

#[derive(Serialize, Deserialize)]
pub(super) struct Flank {
    place: Vec3,
    enemy: Vec3,
    deadline: f64,
}

impl Flank {
    /// Returns the change to this behaviour, once for each time that an enemy has been lost from sight.
    pub fn consider<State>(bot: &mut BotContext<'_>, threat: Threat) -> Option<Transition<State>> {
        let carries_objective = bot.status.has_flag;
        if threat.seen_at.is_none()
            || bot.memory.firefight.has_flanked
            || carries_objective
            || bot.abilities.finesse < MIN_FINESSE
        {
            return None;
        }
        bot.memory.firefight.has_flanked = true;
        let enemy = threat.position;
        let angle = PlaceTest::Flank {
            enemy,
            front: bot.origin(),
        };
        let distance = PlaceTest::Distance {
            from: enemy,
            wanted: WANTED_DISTANCE,
        };
        let query = PlaceQuery::new(bot.origin(), MAX_RUN_SECONDS)
            .require(angle)
            .require(PlaceTest::SightOf(enemy))
            .prefer(angle, ANGLE_WEIGHT)
            .prefer(distance, DISTANCE_WEIGHT)
            .prefer(PlaceTest::Nearness, NEARNESS_WEIGHT);
        let place = bot.choose_place("flank", &query)?;
        let flank = Self {
            place: place.origin,
            enemy,
            deadline: bot.time_after(DETOUR_FACTOR * place.seconds),
        };
        Some(Transition::change_to(flank, "the enemy keeps to cover"))
    }
}

impl<State> Behaviour<State> for Flank {
    fn name(&self) -> &'static str {
        "flank"
    }

    fn think_delay(&self) -> f32 {
        THINK_DELAY_SECONDS
    }

    fn can_linger(&self) -> bool {
        false
    }

    fn update(&mut self, bot: &mut BotContext<'_>, _: &mut State) -> Transition<State> {
        let enemy = look_for_enemy(bot);
        if enemy.is_some() {
            return choice::next(bot);
        }
        bot.intent.shunned_watcher = Some(self.enemy);
        if self.enemy.distance(bot.origin()) < QUIET_DISTANCE {
            bot.intent.pace = Pace::Quiet;
            bot.intent.expected_enemy_position = Some(self.enemy);
        }
        let progress = bot.travel(Goal::Place(self.place));
        let is_over =
            progress == Progress::Arrived || progress.has_failed() || bot.time > self.deadline;
        if is_over || choice::is_in_a_hurry(bot) {
            return choice::next(bot);
        }
        Transition::Continue
    }
}
