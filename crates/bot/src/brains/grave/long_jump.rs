//! Using the longjump module in combat, to leap past the enemy and confuse them.

use std::ops::Range;

use fragmind_world::{Angles, Vec3, flat};
use serde::{Deserialize, Serialize};

use super::state::GraveState;
use crate::context::BotContext;

/// The bot jumps only when the enemy's distance is in this range.
const ENEMY_DISTANCES: Range<f32> = 128.0..540.0;
const MIN_RUN_UP_SPEED: f32 = 220.0;
/// The jump goes this far to one side of the enemy.
const OFFSET_DEGREES: f32 = 30.0;
const LEFT_FIRST_CHANCE: f32 = 0.5;
/// A jump needs this much floor ahead.
const JUMP_LENGTH: f32 = 430.0;
/// A jump that has not left the ground within this time is given up.
const TAKE_OFF_TIMEOUT_SECONDS: f32 = 0.5;

const FLIGHT_SECONDS: f32 = 0.8;
/// After the flight there is usually a short pause before the next jump, and sometimes a long one.
const SHORT_PAUSE_CHANCE: f32 = 0.9;
const SHORT_PAUSE_SECONDS: f32 = 1.0;
const MIN_LONG_PAUSE_SECONDS: f32 = 3.0;
const MAX_LONG_PAUSE_SECONDS: f32 = 10.0;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct LongJump {
    pub heading: Vec3,
    take_off_deadline: f64,
}

impl LongJump {
    /// Starts a jump past the enemy, if the bot is ready for one and either side has room.
    pub fn try_start(
        bot: &mut BotContext<'_>,
        state: &mut GraveState,
        enemy_position: Vec3,
    ) -> Option<Self> {
        let body = &bot.status.body;
        let to_enemy = flat(enemy_position - bot.origin());
        let is_ready = bot.status.inventory.has_long_jump
            && bot.time >= state.next_long_jump
            && body.ground.is_some()
            && ENEMY_DISTANCES.contains(&to_enemy.length())
            && flat(body.velocity).length() > MIN_RUN_UP_SPEED;
        if !is_ready {
            return None;
        }
        let heading = choose_heading(bot, to_enemy)?;
        state.next_long_jump = bot.time_after(FLIGHT_SECONDS) + f64::from(roll_pause_seconds(bot));
        Some(Self {
            heading,
            take_off_deadline: bot.time_after(TAKE_OFF_TIMEOUT_SECONDS),
        })
    }

    pub fn is_awaiting_take_off(&self, bot: &BotContext<'_>) -> bool {
        bot.time < self.take_off_deadline && bot.status.body.ground.is_some()
    }
}

fn choose_heading(bot: &mut BotContext<'_>, to_enemy: Vec3) -> Option<Vec3> {
    let is_left_first = bot.random.chance(LEFT_FIRST_CHANCE);
    let first_offset = if is_left_first {
        OFFSET_DEGREES
    } else {
        -OFFSET_DEGREES
    };
    let enemy_yaw = Angles::towards(to_enemy).yaw;
    [first_offset, -first_offset]
        .into_iter()
        .map(|offset| Angles::level(enemy_yaw + offset).heading())
        .find(|&heading| has_room(bot, heading))
}

fn has_room(bot: &BotContext<'_>, heading: Vec3) -> bool {
    let origin = bot.origin();
    let probe_end = origin + heading * 2.0 * JUMP_LENGTH;
    let walk_end = bot.venue.nav.walk_towards(origin, probe_end);
    flat(walk_end - origin).length() > JUMP_LENGTH
}

fn roll_pause_seconds(bot: &mut BotContext<'_>) -> f32 {
    let is_short = bot.random.chance(SHORT_PAUSE_CHANCE);
    if is_short {
        SHORT_PAUSE_SECONDS
    } else {
        bot.random
            .between(MIN_LONG_PAUSE_SECONDS, MAX_LONG_PAUSE_SECONDS)
    }
}
