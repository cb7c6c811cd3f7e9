//! The first step of every tactic's update: picking a target, or else watching out for one.

use fragmind_world::{PlayerId, Vec3};

use super::ambush::Ambush;
use super::boast::boast_of_new_kill;
use super::corner_shot::corner_shot;
use super::fight::Fight;
use super::{Blackboard, planner};
use crate::behaviours::stack::Transition;
use crate::context::BotContext;

/// An enemy who is behind a pillar for less than this is still being fought.
const TARGET_MEMORY_SECONDS: f32 = 0.5;
const MIN_FINESSE_TO_WATCH_AHEAD: f32 = 0.3;
const DOOR_WAIT_SECONDS: f32 = 1.0;

#[derive(Clone, Copy)]
pub(super) struct Enemy {
    pub id: PlayerId,
    pub position: Vec3,
}

#[derive(Clone, Copy)]
pub(super) enum Situation {
    Intermission,
    Battle(Enemy),
    /// No enemy is in sight, and a door keeps the bot from its goal.
    ShutIn,
    /// No enemy is in sight.
    Quiet,
}

impl Situation {
    /// Clears the intent, and decides whom to fire at or where to look.
    pub fn assess(bot: &mut BotContext<'_>, blackboard: &mut Blackboard) -> Self {
        let last_target = bot.intent.target;
        bot.intent.keep_only_target();
        let target = bot.keep_or_find_target(TARGET_MEMORY_SECONDS);
        if bot.is_intermission {
            return Self::Intermission;
        }
        if let Some(contact) = target.and_then(|id| bot.memory.contact(id)) {
            return Self::Battle(Enemy {
                id: contact.id,
                position: contact.position,
            });
        }
        blackboard.tracker.update(bot);
        boast_of_new_kill(bot, blackboard);
        anticipate_enemy(bot, blackboard, last_target);
        let is_shut_in = bot.path_follower.progress().has_failed()
            && bot.path_follower.is_locked_in(&bot.venue.nav);
        if is_shut_in {
            Self::ShutIn
        } else {
            Self::Quiet
        }
    }

    /// Returns what a tactic does in a situation that it is not meant for.
    pub fn default_response(
        self,
        bot: &mut BotContext<'_>,
        blackboard: &mut Blackboard,
    ) -> Transition<Blackboard> {
        match self {
            Self::Intermission => Transition::Continue,
            Self::Battle(_) => Transition::change_to(Fight, "sees an enemy"),
            Self::ShutIn => {
                let wait = Ambush {
                    until: bot.time_after(DOOR_WAIT_SECONDS),
                };
                Transition::change_to(wait, "is shut in, and waits for the door")
            }
            Self::Quiet => planner::choose(bot, blackboard, None).start(),
        }
    }
}

fn anticipate_enemy(
    bot: &mut BotContext<'_>,
    blackboard: &Blackboard,
    last_target: Option<PlayerId>,
) {
    let tracker = &blackboard.tracker;
    if bot.abilities.finesse > MIN_FINESSE_TO_WATCH_AHEAD {
        bot.intent.expected_enemy_position = tracker.expected_at;
    }
    bot.intent.shoot_at = last_target
        .or(tracker.enemy)
        .and_then(|enemy| corner_shot(bot, enemy));
    // A strafe jump is loud, and easy to hit.
    let is_enemy_expected = tracker.enemy.is_some() && tracker.expected_at.is_some();
    bot.intent.strafe_jumps = !is_enemy_expected;
}
