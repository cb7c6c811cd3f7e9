//! Objectives that are worked by holding the use key beside them.

use fragmind_world::{Objective, ObjectiveKind};

use super::assignment::Assignment;
use crate::context::{BotContext, Movement};

/// The bot walks on to within this share of the radius, so that a small push does not interrupt its
/// work.
const APPROACH_SHARE: f32 = 0.7;

pub(super) fn work(assignment: &mut Assignment, bot: &mut BotContext<'_>, objective: &Objective) {
    let ObjectiveKind::Use { radius } = objective.kind else {
        return;
    };
    let distance = objective.place().distance(bot.origin());
    bot.intent.holds_use_key = distance < radius;
    if distance < APPROACH_SHARE * radius {
        bot.intent.movement = Movement::Stand;
        bot.intent.never_dodges = true;
    } else {
        assignment.pursue(bot, objective.place());
    }
}
