//! Objectives that are carried to a drop-off: taking, delivering, escorting and guarding them.

use fragmind_game::WeaponAction;
use fragmind_world::{Objective, ObjectiveState, Team, Vec3, standing_at};

use super::assignment::{Assignment, NEAR, stand_and_fight};
use crate::context::BotContext;

/// The bot draws the capture weapon within this distance of the objective.
const DRAW_RANGE: f32 = 220.0;
/// The bot swings it within this distance.
const SWING_RANGE: f32 = 64.0;
/// The swing is aimed a little beyond its target, so that the aim stays steady when the bot is
/// right on top of that.
const SWING_FOLLOW_THROUGH: f32 = 16.0;
const ESCORT_RANGE: f32 = 800.0;
/// An escort that is this far ahead of the carrier waits.
const MAX_ESCORT_LEAD: f32 = 0.7 * ESCORT_RANGE;
const DROPPED_GUARD_RANGE: f32 = 160.0;
const AMBUSH_RANGE: f32 = 300.0;
const CARRIER_MEMORY_SECONDS: f64 = 3.0;

pub(super) fn take(assignment: &mut Assignment, bot: &mut BotContext<'_>, objective: &Objective) {
    let place = objective.place();
    assignment.pursue(bot, place);

    let needs_melee_hit = objective.state == ObjectiveState::Home
        && objective
            .carry()
            .is_some_and(|carry| carry.needs_capture_weapon);
    let distance = place.distance(bot.origin());
    if needs_melee_hit && distance < DRAW_RANGE && bot.has_clear_line_to(place) {
        let game = &bot.venue.game;
        let head = place + Vec3::Z * game.movement.eye_standing;
        let aim_point = head + bot.status.body.view.heading() * SWING_FOLLOW_THROUGH;
        bot.intent.weapon = bot
            .status
            .inventory
            .usable_weapons(game)
            .find(|&weapon| game.weapons[weapon].has_action(WeaponAction::Capture));
        bot.intent.shoot_at = (distance < SWING_RANGE).then_some(aim_point);
        bot.intent.target = None;
    }
}

/// Heads for the team's nearest drop-off. An escort does so too, as long as it is not far ahead of
/// the objective.
pub(super) fn deliver(
    assignment: &mut Assignment,
    bot: &mut BotContext<'_>,
    objective: &Objective,
) {
    let (Some(team), Some(carry)) = (bot.status.team, objective.carry()) else {
        return;
    };
    let Some(drop_off) = carry
        .drop_offs(team)
        .min_by_key(|place| place.distance(bot.origin()) as u32)
    else {
        return;
    };
    let lead = drop_off.distance(objective.place()) - drop_off.distance(bot.origin());
    if bot.status.has_flag {
        assignment.run_to(bot, drop_off);
    } else if lead > MAX_ESCORT_LEAD {
        stand_and_fight(bot);
    } else {
        assignment.pursue(bot, drop_off);
    }
}

pub(super) fn escort(assignment: &mut Assignment, bot: &mut BotContext<'_>, objective: &Objective) {
    if objective.place().distance(bot.origin()) < ESCORT_RANGE {
        // By going the same way, the escort does not meet the carrier head on in a passage.
        deliver(assignment, bot, objective);
    } else {
        assignment.pursue(
            bot,
            standing_at(objective.place(), &*bot.venue.level.collision),
        );
    }
}

pub(super) fn guard_dropped(
    assignment: &mut Assignment,
    bot: &mut BotContext<'_>,
    objective: &Objective,
) {
    assignment.patrol(bot, objective.place(), DROPPED_GUARD_RANGE);
}

/// Hunts the enemy who carries an objective, or else waits where they have to bring it.
pub(super) fn intercept(
    assignment: &mut Assignment,
    bot: &mut BotContext<'_>,
    objective: &Objective,
) {
    let Some(carrier) = known_carrier_position(bot, objective) else {
        let enemy_team = bot.status.team.map(Team::opponent);
        let drop_off = objective
            .carry()
            .zip(enemy_team)
            .and_then(|(carry, team)| carry.drop_offs(team).next());
        return assignment.patrol(bot, drop_off.unwrap_or(objective.home), AMBUSH_RANGE);
    };
    let is_in_sight = bot.aim_at_carrier(carrier);
    if is_in_sight && carrier.distance(bot.origin()) < NEAR {
        stand_and_fight(bot);
    } else {
        assignment.pursue(bot, standing_at(carrier, &*bot.venue.level.collision));
    }
}

fn known_carrier_position(bot: &BotContext<'_>, objective: &Objective) -> Option<Vec3> {
    let ObjectiveState::Carried(Some(carrier)) = objective.state else {
        return objective.position;
    };
    let contact = bot.memory.contact(carrier)?;
    (bot.time - contact.sensed_at < CARRIER_MEMORY_SECONDS).then_some(contact.position)
}
