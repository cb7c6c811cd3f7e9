//! The rules of engagement, which decide from both sides' weapons and health whether to go after
//! an enemy.

use fragmind_game::{WeaponAction, WeaponId};

use super::state::GraveState;
use super::targeting;
use crate::context::BotContext;
use crate::memory::Contact;

const REVIEW_INTERVAL_SECONDS: f32 = 0.5;
/// A worse weapon is made up for by this much health for each step of priority after the first.
const HEALTH_PER_PRIORITY_STEP: f32 = 25.0;
const MAX_PRIORITY_STEPS: f32 = 3.0;
/// A lower priority number is a better weapon. Melee, forbidden and unknown weapons have this one.
const WORST_PRIORITY: f32 = f32::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    Engage,
    Decline,
}

/// Applies the rules to the bot's target. Returns `None` without a target, or if no review is due.
pub(super) fn review(bot: &BotContext<'_>, state: &mut GraveState) -> Option<Verdict> {
    let enemy = targeting::current_enemy(bot)?;
    if bot.time < state.next_engagement_review {
        return None;
    }
    state.next_engagement_review = bot.time_after(REVIEW_INTERVAL_SECONDS);
    Some(if should_engage(bot, enemy) {
        Verdict::Engage
    } else {
        Verdict::Decline
    })
}

fn should_engage(bot: &BotContext<'_>, enemy: &Contact) -> bool {
    if bot.status.has_flag {
        return false;
    }
    let own_priority = best_weapon_priority(bot);
    let enemy_weapon = enemy
        .last_sighting()
        .and_then(|sighting| sighting.player.weapon);
    let enemy_priority = enemy_weapon.map_or(WORST_PRIORITY, |weapon| weapon_priority(bot, weapon));
    let steps_behind = own_priority - enemy_priority;
    if steps_behind <= 0.0 {
        return true;
    }
    let is_armed = own_priority < WORST_PRIORITY;
    let toughness = (bot.status.inventory.health + bot.status.inventory.armour) as f32;
    let health_margin =
        HEALTH_PER_PRIORITY_STEP * (steps_behind - 1.0).clamp(0.0, MAX_PRIORITY_STEPS);
    is_armed && toughness >= enemy.toughness + health_margin
}

fn best_weapon_priority(bot: &BotContext<'_>) -> f32 {
    let game = &bot.venue.game;
    bot.status
        .inventory
        .usable_weapons(game)
        .filter(|&weapon| !game.weapons[weapon].has_action(WeaponAction::Detonate))
        .map(|weapon| weapon_priority(bot, weapon))
        .fold(WORST_PRIORITY, f32::min)
}

fn weapon_priority(bot: &BotContext<'_>, weapon: WeaponId) -> f32 {
    let game = &bot.venue.game;
    let preference = bot.weapon_ratings.preference(game, weapon);
    let is_forbidden = preference.priority < 0.0;
    if game.weapons[weapon].is_melee_range() || is_forbidden {
        WORST_PRIORITY
    } else {
        preference.priority
    }
}
