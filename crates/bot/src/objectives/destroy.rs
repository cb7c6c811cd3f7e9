//! Objectives that are shot until they break.

use fragmind_nav::Progress;
use fragmind_world::{Objective, ObjectiveKind, ObjectiveState, Vec3};

use super::assignment::{Assignment, stand_and_fight};
use super::task::{Task, TaskChoice};
use crate::context::BotContext;

const FIRING_RANGE: f32 = 400.0;
/// A bot that has only a melee weapon goes this near.
const MELEE_RANGE: f32 = 40.0;
const THREAT_RANGE: f32 = 600.0;
const PREY_HEARING_RANGE: f32 = 500.0;
const PREY_SIGHT_RANGE: f32 = 1500.0;
const PURSUIT_SECONDS: f32 = 8.0;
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
    let game = &bot.venue.game;
    let has_gun = bot
        .status
        .inventory
        .usable_weapons(game)
        .any(|weapon| !game.weapons[weapon].is_melee_range());
    let range = if has_gun { FIRING_RANGE } else { MELEE_RANGE };
    let nearest_point = bounds.grown(Vec3::splat(-AIM_INSET)).nearest(eye);
    let is_clear =
        |point: Vec3| bot.has_clear_line_to(point.move_towards(eye, LINE_OF_FIRE_MARGIN));
    let aim_point = if has_gun && is_clear(bounds.centre()) {
        bounds.centre()
    } else {
        nearest_point
    };
    let has_shot = nearest_point.distance(eye) < range && is_clear(aim_point);
    if !has_shot {
        let progress = assignment.pursue(bot, objective.place());
        if progress != Progress::Arrived {
            return;
        }
    }
    stand_and_fight(bot);
    // An enemy who is near enough to stop the work comes first.
    let enemy = bot.intent.target.and_then(|id| bot.memory.contact(id));
    if enemy.is_none_or(|enemy| enemy.position.distance(eye) > THREAT_RANGE) {
        bot.intent.shoot_at = Some(aim_point);
    }
}

fn is_in_sight(bot: &BotContext<'_>, prey: &Objective) -> bool {
    prey.place().distance(bot.origin()) < PREY_SIGHT_RANGE && bot.has_clear_line_to(prey.place())
}

/// Returns one of the objectives that anyone may destroy: the one that the bot is after, or else the nearest
/// that it sees or hears.
fn current_prey<'a>(bot: &'a BotContext<'_>) -> Option<&'a Objective> {
    let objectives = bot.memory.objectives.all().iter();
    let alive = objectives
        .filter(|objective| objective.is_prey() && objective.state == ObjectiveState::Home);
    let is_pursued = |prey: &&Objective| {
        bot.memory
            .pursued_prey
            .is_some_and(|(id, until)| id == prey.id && bot.time < until)
    };
    let distance = |prey: &Objective| prey.place().distance(bot.origin());
    let is_sensed =
        |prey: &&Objective| distance(prey) < PREY_HEARING_RANGE || is_in_sight(bot, prey);
    let nearest_sensed = || {
        alive
            .clone()
            .filter(is_sensed)
            .min_by_key(|prey| distance(prey) as u32)
    };
    alive.clone().find(is_pursued).or_else(nearest_sensed)
}

pub(super) fn choose_prey(bot: &BotContext<'_>) -> Option<TaskChoice> {
    let prey = current_prey(bot)?;
    Some(TaskChoice {
        task: Task::Hunt,
        reason: "prey is near",
        can_wait: !bot.has_clear_line_to(prey.place()),
    })
}

pub(super) fn hunt(assignment: &mut Assignment, bot: &mut BotContext<'_>) {
    let Some(prey) = current_prey(bot).cloned() else {
        return;
    };
    // The way to it may lead out of earshot first.
    let is_new = bot
        .memory
        .pursued_prey
        .is_none_or(|(id, until)| id != prey.id || bot.time >= until);
    if is_new {
        bot.memory.pursued_prey = Some((prey.id, bot.time_after(PURSUIT_SECONDS)));
    }
    attack(assignment, bot, &prey);
}
