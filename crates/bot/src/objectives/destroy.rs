//! Objectives that are shot until they break.

use fragmind_nav::Progress;
use fragmind_world::{Objective, ObjectiveKind, Vec3};

use super::assignment::Assignment;
use crate::context::{BotContext, Movement};

const FIRING_RANGE: f32 = 400.0;
/// Shots are aimed this far inside the box, so that they do not graze its edge.
const AIM_INSET: f32 = 4.0;
/// The line of fire is tested up to this far short of the aim point, since the objective is solid
/// itself.
const LINE_OF_FIRE_MARGIN: f32 = 16.0;

pub(super) fn attack(assignment: &mut Assignment, bot: &mut BotContext<'_>, objective: &Objective) {
    let ObjectiveKind::Destroy { bounds } = objective.kind else {
        return;
    };
    let eye = bot.status.body.eye(&bot.venue.game.movement);
    let aim_point = bounds.grown(Vec3::splat(-AIM_INSET)).nearest(eye);
    let has_shot = aim_point.distance(eye) < FIRING_RANGE
        && bot.has_clear_line_to(aim_point.move_towards(eye, LINE_OF_FIRE_MARGIN));
    if !has_shot {
        let progress = assignment.pursue(bot, objective.place());
        if progress != Progress::Arrived {
            return;
        }
    }
    bot.intent.movement = Movement::Stand;
    // An enemy in sight comes first.
    bot.intent.shoot_at = bot.intent.target.is_none().then_some(aim_point);
}
