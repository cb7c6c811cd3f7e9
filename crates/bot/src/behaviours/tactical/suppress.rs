//! Firing at where an enemy was last seen, to keep their head down.

use fragmind_world::{Vec3, flat};
use serde::{Deserialize, Serialize};

use super::stance::{is_magazine_low, look_for_enemy, magazine_share};
use super::threat::Threat;
use super::{THINK_DELAY_SECONDS, choice};
use crate::behaviours::stack::{Behaviour, Transition};
use crate::context::BotContext;

const SUPPRESSION_SECONDS: f32 = 1.2;
const COOLDOWN_SECONDS: f32 = 8.0;
/// The bot does not suppress an enemy who was last seen longer ago than this.
const MAX_SECONDS_UNSEEN: f32 = 2.0;
/// The bot starts firing only if at least this share of its magazine is left.
const MIN_MAGAZINE_SHARE: f32 = 0.6;
/// A teammate within this distance is given covering fire.
const TEAMMATE_RANGE: f32 = 600.0;
/// A teammate is on the move above this share of the running speed.
const MOVING_SPEED_SHARE: f32 = 0.5;

#[derive(Serialize, Deserialize)]
pub(super) struct Suppress {
    point: Vec3,
    deadline: f64,
}

impl Suppress {
    /// Returns the change to this behaviour if the enemy has gone into smoke, or a teammate is on the move.
    pub fn consider<State>(bot: &mut BotContext<'_>, threat: Threat) -> Option<Transition<State>> {
        let last_seen = threat.seen_at?;
        let movement = &bot.venue.game.movement;
        let point = movement.eye(last_seen, true);
        let can_fire = bot.time >= bot.memory.firefight.next_suppression_at
            && threat.seconds_unseen < MAX_SECONDS_UNSEEN
            && magazine_share(bot) >= MIN_MAGAZINE_SHARE
            && bot.has_clear_line_to(point);
        if !can_fire {
            return None;
        }
        let is_teammate_moving = bot.memory.teammates.iter().any(|teammate| {
            teammate.origin.distance(bot.origin()) < TEAMMATE_RANGE
                && flat(teammate.velocity).length() > MOVING_SPEED_SHARE * movement.speed
        });
        let reason = if bot.is_concealed(bot.origin(), last_seen) {
            "the enemy is behind smoke"
        } else if is_teammate_moving {
            "covers a teammate who is on the move"
        } else {
            return None;
        };
        bot.memory.firefight.next_suppression_at = bot.time_after(COOLDOWN_SECONDS);
        let suppress = Self {
            point,
            deadline: bot.time_after(SUPPRESSION_SECONDS),
        };
        Some(Transition::change_to(suppress, reason))
    }
}

impl<State> Behaviour<State> for Suppress {
    fn name(&self) -> &'static str {
        "suppress"
    }

    fn think_delay(&self) -> f32 {
        THINK_DELAY_SECONDS
    }

    fn can_linger(&self) -> bool {
        false
    }

    fn update(&mut self, bot: &mut BotContext<'_>, _: &mut State) -> Transition<State> {
        let enemy = look_for_enemy(bot);
        if enemy.is_some() || bot.time > self.deadline || is_magazine_low(bot) {
            return choice::next(bot);
        }
        bot.intent.shoot_at = Some(self.point);
        bot.intent.uses_sights = true;
        Transition::Continue
    }
}
