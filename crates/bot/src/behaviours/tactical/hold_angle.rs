//! Waiting with the sights on the place from which an enemy would come.

use fragmind_nav::{Goal, PlaceQuery, PlaceTest, Progress};
use fragmind_world::Vec3;
use serde::{Deserialize, Serialize};

use super::stance::{hold_angle_on, look_for_enemy};
use super::threat::Threat;
use super::{NEARNESS_WEIGHT, THINK_DELAY_SECONDS, choice};
use crate::behaviours::stack::{Behaviour, Transition};
use crate::context::BotContext;

const HOLD_SECONDS: f32 = 7.0;
/// The bot updates the place that it watches at this interval.
const LOOK_SECONDS: f32 = 0.5;
/// The bot runs for at most this long to a better place to wait at.
const MAX_RUN_SECONDS: f32 = 2.5;
/// The bot prefers to wait at this range, at which a still player outshoots a moving one.
const WANTED_RANGE: f32 = 900.0;
/// The place query gives this weight to being at the wanted range.
const RANGE_WEIGHT: f32 = 3.0;
/// The place query gives this weight to having cover to duck behind.
const COVER_WEIGHT: f32 = 1.5;

#[derive(Serialize, Deserialize)]
pub(super) struct HoldAngle {
    watched: Vec3,
    /// The bot is on its way to wait at this place.
    better_place: Option<Vec3>,
    next_look: f64,
    deadline: f64,
}

impl HoldAngle {
    /// Has the bot wait where it stands.
    pub fn new(bot: &BotContext<'_>, threat: Threat) -> Self {
        Self {
            watched: threat.entrance(bot),
            better_place: None,
            next_look: bot.time_after(LOOK_SECONDS),
            deadline: bot.time_after(HOLD_SECONDS),
        }
    }

    /// Has the bot wait at the best place that is a few steps away.
    pub fn from_best_place(bot: &mut BotContext<'_>, threat: Threat) -> Self {
        let hold = Self::new(bot, threat);
        let range = PlaceTest::Distance {
            from: hold.watched,
            wanted: WANTED_RANGE,
        };
        let query = PlaceQuery::new(bot.origin(), MAX_RUN_SECONDS)
            .require(PlaceTest::SightOf(hold.watched))
            .prefer(range, RANGE_WEIGHT)
            .prefer(PlaceTest::CoverFrom(hold.watched), COVER_WEIGHT)
            .prefer(PlaceTest::Nearness, NEARNESS_WEIGHT);
        let best = bot.choose_place("hold angle", &query);
        Self {
            better_place: best.map(|place| place.origin),
            ..hold
        }
    }
}

impl<State> Behaviour<State> for HoldAngle {
    fn name(&self) -> &'static str {
        "hold angle"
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
            return choice::end_firefight(bot, "the enemy has not come");
        }
        if let Some(place) = self.better_place {
            bot.intent.expected_enemy_position = Some(self.watched);
            let progress = bot.travel(Goal::Place(place));
            if progress == Progress::Arrived || progress.has_failed() {
                self.better_place = None;
            }
            return Transition::Continue;
        }
        if bot.time >= self.next_look
            && let Some(threat) = Threat::most_pressing(bot)
        {
            self.next_look = bot.time_after(LOOK_SECONDS);
            self.watched = threat.entrance(bot);
        }
        hold_angle_on(bot, self.watched);
        Transition::Continue
    }
}
