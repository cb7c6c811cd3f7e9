//! Going to where the enemy is likely to be, or to be going.

use fragmind_nav::{Goal, Progress};
use fragmind_world::Vec3;
use serde::{Deserialize, Serialize};

use super::guess::Guess;
use super::planner::{self, Plan};
use super::situation::Situation;
use super::{Blackboard, THINK_DELAY_SECONDS};
use crate::behaviours::stack::{Behaviour, Transition};
use crate::context::BotContext;

/// The bot cuts an enemy off at a pickup if it would get there at most this much later.
const MAX_LATENESS_SECONDS: f32 = 0.5;
const MIN_HUNT_DISTANCE: f32 = 128.0;

#[derive(Serialize, Deserialize)]
pub(super) struct Hunt {
    pub place: Vec3,
}

impl Behaviour<Blackboard> for Hunt {
    fn name(&self) -> &'static str {
        "hunt"
    }

    fn think_delay(&self) -> f32 {
        THINK_DELAY_SECONDS
    }

    fn voice_context(&self) -> Option<&'static str> {
        Some("advance")
    }

    fn update(
        &mut self,
        bot: &mut BotContext<'_>,
        blackboard: &mut Blackboard,
    ) -> Transition<Blackboard> {
        let situation = Situation::assess(bot, blackboard);
        let Situation::Quiet = situation else {
            return situation.default_response(bot, blackboard);
        };
        let progress = bot.travel(Goal::Place(self.place));
        let is_over = !matches!(progress, Progress::Underway | Progress::Waiting);
        let plan = planner::review(bot, blackboard, Plan::Hunt { place: self.place }, is_over);
        let Plan::Hunt { place } = plan else {
            return plan.start();
        };
        self.place = place;
        Transition::Continue
    }
}

/// Returns where to hunt: the pickup that the enemy is heading for if the bot would be there about
/// as soon, and else the enemy's place.
pub(super) fn intercept(bot: &BotContext<'_>, enemy: &Guess) -> Option<Vec3> {
    let is_worth_hunting_at = |place: Vec3| {
        place.distance(bot.origin()) > MIN_HUNT_DISTANCE && bot.is_worth_going_to(place)
    };
    [cut_off_point(bot, enemy), Some(enemy.place)]
        .into_iter()
        .flatten()
        .find(|&place| is_worth_hunting_at(place))
}

fn cut_off_point(bot: &BotContext<'_>, enemy: &Guess) -> Option<Vec3> {
    let nav = &bot.venue.nav;
    let pickup = enemy.goal?;
    let bot_seconds = nav.seconds_to_pickup(pickup, bot.area()?, bot.origin())?;
    let enemy_seconds = nav.seconds_to_pickup(pickup, nav.area_near(enemy.place)?, enemy.place)?;
    let is_in_time = bot_seconds < enemy_seconds + MAX_LATENESS_SECONDS;
    is_in_time.then_some(bot.venue.level.pickups[pickup].origin)
}
