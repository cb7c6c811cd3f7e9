//! Where a bot's team wants it to stand or to come from, and doing so.

use fragmind_nav::{Goal, Progress};
use fragmind_world::Vec3;
use serde::{Deserialize, Serialize};

use super::SquadOrder;
use super::assignment::{Assignment, Detour, NEAR, stand_and_fight};
use crate::context::{BotContext, Pace};

/// A bot waits for the other attackers for at most this long in one attack.
const MAX_WAIT_SECONDS: f64 = 12.0;

/// A bot within this distance of its post is at it.
const POST_RADIUS: f32 = 40.0;
/// In a fight, a bot may dodge this far from its post.
const FIGHTING_POST_RADIUS: f32 = 200.0;

/// A bot's part in the attack on one objective, or in its defence.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TeamOrders {
    /// This is the id of the objective that the orders are about.
    pub site: Option<u32>,
    pub post: Option<Post>,
    /// The bot attacks by way of this place.
    pub flank: Option<Vec3>,
    /// The bot is ahead of the other attackers, and should wait for them.
    pub waits: bool,
    /// In a round of bomb defusal, this stands in for all the rest.
    pub squad: Option<SquadOrder>,
}

/// Where a defender stands, and the way in that it watches.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Post {
    pub place: Vec3,
    pub watched: Vec3,
}

impl Assignment {
    /// Goes round by the flank and waits for the others, as far as the team asks for that.
    pub(super) fn join_assault(&mut self, bot: &mut BotContext<'_>) -> Detour {
        let orders = bot.team_orders;
        if orders.waits {
            let waiting_since = *self.waiting_since.get_or_insert(bot.time);
            if bot.time < waiting_since + MAX_WAIT_SECONDS {
                stand_and_fight(bot);
                return Detour::Taken;
            }
        }
        let Some(flank) = orders
            .flank
            .filter(|&flank| bot.memory.passed_flank != Some(flank))
        else {
            return Detour::None;
        };
        let progress = bot.travel(Goal::Place(flank));
        if progress.has_failed()
            || progress == Progress::Arrived
            || flank.distance(bot.origin()) < NEAR
        {
            bot.memory.passed_flank = Some(flank);
        }
        Detour::Taken
    }

    /// Keeps watch from the bot's post. Without one, it patrols within `range` of `centre`.
    pub(super) fn keep_watch(&mut self, bot: &mut BotContext<'_>, centre: Vec3, range: f32) {
        let Some(post) = bot.team_orders.post else {
            return self.patrol(bot, centre, range);
        };
        let leash = if bot.intent.target.is_some() {
            FIGHTING_POST_RADIUS
        } else {
            POST_RADIUS
        };
        if post.place.distance(bot.origin()) < leash {
            stand_and_fight(bot);
        } else {
            bot.travel(Goal::Place(post.place));
        }
        if post.place.distance(bot.origin()) < NEAR {
            bot.intent.expected_enemy_position = Some(post.watched);
            bot.intent.pace = Pace::Run;
        }
    }
}
