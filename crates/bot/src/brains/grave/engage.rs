//! Engaging an enemy: the bot tracks them down, circles them and longjumps past them.

use fragmind_nav::{Goal, Progress};
use fragmind_world::{Vec3, flat};
use serde::{Deserialize, Serialize};

use super::circle_strafe::CircleStrafe;
use super::flee::Flee;
use super::long_jump::LongJump;
use super::rules_of_engagement::{self, Verdict};
use super::seek_goal::SeekGoal;
use super::state::{GraveState, THINK_DELAY_SECONDS};
use super::targeting;
use crate::behaviours::stack::{Behaviour, Transition};
use crate::context::{BotContext, Movement};

/// An enemy who is out of sight is tracked for this long.
const TRACKING_SECONDS: f32 = 6.0;
/// An enemy who is hidden for less than this still counts as in sight.
const SIGHT_GRACE_SECONDS: f32 = 0.3;
/// The tracking goal moves only when the enemy is at least this far from it.
const MIN_GOAL_SHIFT: f32 = 128.0;
const MAX_STRAFE_RANGE: f32 = 512.0;
/// The path to the enemy is clear if a straight walk ends within this distance of them.
const CLEAR_PATH_TOLERANCE: f32 = 96.0;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Engage {
    circle_strafe: CircleStrafe,
    tracking_goal: Option<Vec3>,
    long_jump: Option<LongJump>,
}

impl Behaviour<GraveState> for Engage {
    fn name(&self) -> &'static str {
        "engage"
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
        state: &mut GraveState,
    ) -> Transition<GraveState> {
        targeting::choose_targets(bot, TRACKING_SECONDS);
        let Some(enemy) = targeting::current_enemy(bot) else {
            state.main_goal = None;
            return Transition::change_to(SeekGoal, "the enemy is dead or lost");
        };
        let enemy_position = enemy.position;
        let is_in_sight = enemy.seconds_unseen(bot.time) < SIGHT_GRACE_SECONDS;

        let verdict = rules_of_engagement::review(bot, state);
        if verdict == Some(Verdict::Decline) {
            return Transition::change_to(
                Flee::new(bot),
                "the rules of engagement no longer favour it",
            );
        }

        self.long_jump = self.long_jump.filter(|jump| jump.is_awaiting_take_off(bot));
        if self.long_jump.is_none() && is_in_sight {
            self.long_jump = LongJump::try_start(bot, state, enemy_position);
        }
        if let Some(jump) = self.long_jump {
            bot.intent.movement = Movement::LongJump(jump.heading);
        } else if is_in_sight && can_strafe_around(bot, enemy_position) {
            self.circle_strafe.update(bot, enemy_position);
        } else {
            self.track(bot, enemy_position, is_in_sight);
        }
        Transition::Continue
    }
}

impl Engage {
    /// Goes to where the enemy was last sensed. Once the bot can get no closer, it strafes if it
    /// sees them and drops its target if not.
    fn track(&mut self, bot: &mut BotContext<'_>, enemy_position: Vec3, is_in_sight: bool) {
        let goal = match self.tracking_goal {
            Some(goal) if goal.distance(enemy_position) < MIN_GOAL_SHIFT => goal,
            _ => enemy_position,
        };
        self.tracking_goal = Some(goal);
        let progress = if bot.is_worth_going_to(goal) {
            bot.travel(Goal::Place(goal))
        } else {
            Progress::NoRoute
        };
        if progress != Progress::Arrived && !progress.has_failed() {
            return;
        }
        if is_in_sight {
            self.circle_strafe.update(bot, enemy_position);
        } else {
            bot.intent.target = None;
        }
    }
}

fn can_strafe_around(bot: &BotContext<'_>, enemy_position: Vec3) -> bool {
    if enemy_position.distance(bot.origin()) >= MAX_STRAFE_RANGE {
        return false;
    }
    let walk_end = bot.venue.nav.walk_towards(bot.origin(), enemy_position);
    flat(walk_end - enemy_position).length() < CLEAR_PATH_TOLERANCE
}
