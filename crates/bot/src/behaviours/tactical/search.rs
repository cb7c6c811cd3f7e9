//! Looking for a lost enemy: where they were last sensed, and then in the hiding places around that.

use fragmind_nav::{Goal, PlaceQuery, PlaceTest, Progress};
use fragmind_world::Vec3;
use serde::{Deserialize, Serialize};

use super::corners::clear_corners;
use super::stance::look_for_enemy;
use super::threat::Threat;
use super::{NEARNESS_WEIGHT, THINK_DELAY_SECONDS, choice};
use crate::behaviours::stack::{Behaviour, Transition};
use crate::context::{BotContext, Pace};

const SEARCH_SECONDS: f32 = 14.0;
/// Hiding places are looked for within this travel time of where the enemy was.
const HIDING_SECONDS: f32 = 4.0;
/// A place has been checked once the bot sees it from this near.
const CHECKING_DISTANCE: f32 = 300.0;
/// Within this distance of the place that it is checking, the bot walks quietly.
const QUIET_DISTANCE: f32 = 1100.0;

#[derive(Serialize, Deserialize)]
pub(super) struct Search {
    last_sensed: Vec3,
    place: Vec3,
    checked: Vec<Vec3>,
    deadline: f64,
}

impl Search {
    pub fn new(bot: &BotContext<'_>, threat: Threat) -> Self {
        Self {
            last_sensed: threat.position,
            place: threat.position,
            checked: Vec::new(),
            deadline: bot.time_after(SEARCH_SECONDS),
        }
    }

    /// Returns the hidden, unchecked place that is nearest to the enemy's last known position.
    fn next_hiding_place(&self, bot: &mut BotContext<'_>) -> Option<Vec3> {
        let mut query = PlaceQuery::new(self.last_sensed, HIDING_SECONDS)
            .require(PlaceTest::CoverFrom(bot.origin()))
            .prefer(PlaceTest::Nearness, NEARNESS_WEIGHT);
        for &from in &self.checked {
            query = query.require(PlaceTest::AwayFrom {
                from,
                distance: CHECKING_DISTANCE,
            });
        }
        let place = bot.choose_place("search", &query)?;
        Some(place.origin)
    }
}

impl<State> Behaviour<State> for Search {
    fn name(&self) -> &'static str {
        "search"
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
        if bot.time > self.deadline || choice::is_in_a_hurry(bot) {
            return choice::end_firefight(bot, "has not found the enemy");
        }
        if Threat::most_pressing(bot).is_some_and(|threat| threat.is_worth_waiting_for(bot)) {
            return choice::next(bot);
        }
        choice::throw_at_recent_threat(bot);
        let progress = bot.travel(Goal::Place(self.place));
        let distance = self.place.distance(bot.origin());
        if distance < QUIET_DISTANCE {
            bot.intent.pace = Pace::Quiet;
        }
        clear_corners(bot);
        let is_checked = distance < CHECKING_DISTANCE && bot.has_sight(bot.origin(), self.place);
        if is_checked || progress == Progress::Arrived || progress.has_failed() {
            self.checked.push(self.place);
            let next_place = self.next_hiding_place(bot);
            let Some(place) = next_place else {
                return choice::end_firefight(bot, "has looked everywhere");
            };
            self.place = place;
        }
        Transition::Continue
    }
}
