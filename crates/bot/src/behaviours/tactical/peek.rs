//! Coming out of cover for a moment, with the sights on where the enemy was.

use fragmind_nav::{Goal, PlaceQuery, PlaceTest, Progress};
use fragmind_world::Vec3;
use serde::{Deserialize, Serialize};

use super::stance::{hold_angle_on, look_for_enemy};
use super::threat::Threat;
use super::{NEARNESS_WEIGHT, THINK_DELAY_SECONDS, choice};
use crate::behaviours::stack::{Behaviour, Transition};
use crate::context::BotContext;

/// The bot runs for at most this long to a place to peek from.
const MAX_RUN_SECONDS: f32 = 1.5;
/// A peek lasts for a random time of at least this long.
const MIN_LOOK_SECONDS: f32 = 1.0;
/// A peek lasts for at most this long.
const MAX_LOOK_SECONDS: f32 = 2.2;
/// The place query gives this weight to having cover from the enemy.
const COVER_WEIGHT: f32 = 1.5;

#[derive(Serialize, Deserialize)]
pub(super) struct Peek {
    position: Vec3,
    enemy: Vec3,
    deadline: f64,
    has_arrived: bool,
}

impl Peek {
    /// Returns the change to this behaviour, once for each time that an enemy has been lost from sight.
    pub fn consider<State>(bot: &mut BotContext<'_>, threat: Threat) -> Option<Transition<State>> {
        let enemy = threat.seen_at?;
        if bot.memory.firefight.has_peeked || bot.is_concealed(bot.origin(), enemy) {
            return None;
        }
        bot.memory.firefight.has_peeked = true;
        let query = PlaceQuery::new(bot.origin(), MAX_RUN_SECONDS)
            .require(PlaceTest::PeekAt(enemy))
            .prefer(PlaceTest::CoverFrom(enemy), COVER_WEIGHT)
            .prefer(PlaceTest::Nearness, NEARNESS_WEIGHT);
        let place = bot.choose_place("peek", &query)?;
        let terrain = bot.venue.terrain();
        let position = terrain.firing_position(&bot.world(), place.origin, enemy)?;
        let peek = Self {
            position,
            enemy,
            deadline: bot.time_after(place.seconds + MAX_LOOK_SECONDS),
            has_arrived: false,
        };
        Some(Transition::change_to(peek, "looks where the enemy was"))
    }
}

impl<State> Behaviour<State> for Peek {
    fn name(&self) -> &'static str {
        "peek"
    }

    fn think_delay(&self) -> f32 {
        THINK_DELAY_SECONDS
    }

    fn can_linger(&self) -> bool {
        false
    }

    fn update(&mut self, bot: &mut BotContext<'_>, _: &mut State) -> Transition<State> {
        let enemy = look_for_enemy(bot);
        if enemy.is_some() || bot.time > self.deadline {
            return choice::next(bot);
        }
        if self.has_arrived {
            hold_angle_on(bot, self.enemy);
            return Transition::Continue;
        }
        bot.intent.expected_enemy_position = Some(self.enemy);
        let progress = bot.travel(Goal::Place(self.position));
        if progress == Progress::Arrived || progress.has_failed() {
            self.has_arrived = true;
            let seconds = bot.random.between(MIN_LOOK_SECONDS, MAX_LOOK_SECONDS);
            self.deadline = bot.time_after(seconds);
        }
        Transition::Continue
    }
}
