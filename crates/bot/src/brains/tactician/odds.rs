//! Sizing an enemy up. A player's strength is their firepower times their toughness.

use fragmind_world::PlayerId;

use crate::context::BotContext;
use crate::memory::Contact;

/// An enemy out of sight is taken to find this much health and armour a second, up to that much.
const RESTOCK_PER_SECOND: f32 = 3.0;
const MAX_RESTOCK: f32 = 60.0;
/// An enemy who has not been seen yet is credited with at most this much health and armour from
/// pickups that were heard, since several enemies may have shared those.
const MAX_STRANGER_GAIN: f32 = 150.0;
/// An enemy this far above the bot would count double, were it not for the limits below.
const HEIGHT_SCALE: f32 = 600.0;
const MIN_HEIGHT_BONUS: f32 = -0.2;
const MAX_HEIGHT_BONUS: f32 = 0.3;
/// Each further enemy in sight adds this share to the first one's strength.
const EXTRA_ENEMY_SHARE: f32 = 0.3;
/// Two players without any firepower are a match for each other.
const MIN_FIREPOWER: f32 = 1.0;
/// A bot with no aggression at all wants these odds.
const MAX_ODDS_NEEDED: f32 = 2.0;

/// Returns the bot's strength over the enemy's. `None` stands for an enemy who has not been seen yet.
pub(super) fn strength_ratio(bot: &BotContext<'_>, enemy: Option<PlayerId>) -> f32 {
    let game = &bot.venue.game;
    let inventory = &bot.status.inventory;
    let firepower = bot.firepower().max(MIN_FIREPOWER) * inventory.damage_dealt_scale(game);
    let strength = firepower * inventory.effective_health(game);

    let contact = enemy.and_then(|id| bot.memory.contact(id));
    let stranger_toughness =
        game.player.spawn_health as f32 + bot.memory.stranger.toughness.min(MAX_STRANGER_GAIN);
    let enemy_toughness = contact.map_or(stranger_toughness, |contact| {
        effective_toughness(bot, contact)
    });
    let extra_enemies = bot.enemies_in_sight().count().saturating_sub(1) as f32;
    let enemy_strength =
        enemy_firepower(bot, contact) * enemy_toughness * (1.0 + EXTRA_ENEMY_SHARE * extra_enemies);
    strength / enemy_strength
}

/// Returns the odds below which the bot would rather not fight.
pub(super) fn odds_needed_to_fight(bot: &BotContext<'_>) -> f32 {
    let caution = 1.0 - bot.params.aggression;
    MAX_ODDS_NEEDED * caution.powi(2)
}

/// Rates the best of the weapons that the enemy spawned with or is known to have.
fn enemy_firepower(bot: &BotContext<'_>, enemy: Option<&Contact>) -> f32 {
    let weapons = &bot.venue.game.weapons;
    let known_weapon_bits =
        enemy.map_or(bot.memory.stranger.weapons, |contact| contact.known_weapons);
    (0..weapons.len())
        .filter(|&weapon| {
            weapons[weapon].is_starting_weapon || (known_weapon_bits >> weapon) & 1 != 0
        })
        .map(|weapon| bot.weapon_ratings.rating(weapon))
        .fold(MIN_FIREPOWER, f32::max)
}

/// Returns the enemy's likely toughness, scaled by their quad damage and their height.
fn effective_toughness(bot: &BotContext<'_>, enemy: &Contact) -> f32 {
    let restock = (RESTOCK_PER_SECOND * enemy.seconds_unseen(bot.time)).min(MAX_RESTOCK);
    let has_quad = enemy
        .last_sighting()
        .is_some_and(|sighting| sighting.player.has_quad);
    let height_above_bot = enemy.position.z - bot.origin().z;
    let height_bonus = (height_above_bot / HEIGHT_SCALE).clamp(MIN_HEIGHT_BONUS, MAX_HEIGHT_BONUS);
    (enemy.toughness + restock) * quad_factor(bot, has_quad) * (1.0 + height_bonus)
}

fn quad_factor(bot: &BotContext<'_>, has_quad: bool) -> f32 {
    if has_quad {
        bot.venue.game.powerups.quad
    } else {
        1.0
    }
}
