//! How to stand and what to do with the gun, in and between fights.

use fragmind_world::{Angles, Collision, PlayerId, Vec3, flat};

use crate::context::{BotContext, Movement};

/// An enemy who has been out of sight for less than this is still the target.
const TARGET_MEMORY_SECONDS: f32 = 0.35;
/// Within this distance dodging is worth more than accuracy.
const CLOSE_RANGE: f32 = 480.0;
/// Beyond this distance a bot crouches to aim.
const CROUCHING_RANGE: f32 = 600.0;
/// A bot with less finesse than this never crouches to aim.
const MIN_FINESSE_TO_CROUCH: f32 = 0.4;
/// Two players touch within this many body widths.
const TOUCHING_WIDTHS: f32 = 1.5;

/// A magazine with less than this share left is changed at the first chance.
const LOW_MAGAZINE_SHARE: f32 = 0.45;
/// Out of combat, a magazine is changed below this share.
const TOP_UP_SHARE: f32 = 0.8;
/// A bot is out of combat once it has neither seen an enemy nor been hit for this long.
const OUT_OF_COMBAT_SECONDS: f64 = 4.0;

/// Starts a behaviour's update. It clears the intent, and returns the enemy in sight if there is one.
pub(super) fn look_for_enemy(bot: &mut BotContext<'_>) -> Option<(PlayerId, Vec3)> {
    bot.intent.keep_only_target();
    bot.intent.fires_when_steady = true;
    let target = bot.keep_or_find_target(TARGET_MEMORY_SECONDS);
    keep_weapon_ready(bot);
    let enemy = bot.memory.contact(target?)?;
    Some((enemy.id, enemy.position))
}

/// Has the bot stand still and aim down the sights. It dodges instead if the enemy is close or out of
/// range, or while it reloads.
pub(crate) fn stand_and_aim(bot: &mut BotContext<'_>, enemy: PlayerId) {
    let Some(position) = bot.memory.contact(enemy).map(|contact| contact.position) else {
        return;
    };
    let distance = position.distance(bot.origin());
    let weapon = &bot.venue.game.weapons[bot.status.weapon];
    let must_move = distance < CLOSE_RANGE || distance > weapon.range || bot.status.is_reloading;
    bot.intent.fires_when_steady = !must_move;
    bot.intent.uses_sights = !must_move;
    bot.intent.movement = if must_move {
        Movement::Duel(enemy)
    } else {
        Movement::Stand
    };
    bot.intent.crouches =
        !must_move && distance > CROUCHING_RANGE && can_watch_crouched(bot, position);
}

/// Stands with the sights on the place where an enemy would show. A brain that does not use cover only
/// faces it.
pub(crate) fn hold_angle_on(bot: &mut BotContext<'_>, place: Vec3) {
    stand_out_of_the_way(bot);
    bot.intent.facing = Some(Angles::towards(place - bot.origin()));
    bot.intent.uses_sights = bot.uses_cover;
    bot.intent.crouches = bot.uses_cover && can_watch_crouched(bot, place);
}

/// Stands still, but backs off from a teammate who has run into the bot.
pub(super) fn stand_out_of_the_way(bot: &mut BotContext<'_>) {
    let movement = &bot.venue.game.movement;
    let touching_distance = TOUCHING_WIDTHS * movement.standing.size().x;
    let mut offsets = bot
        .memory
        .teammates
        .iter()
        .map(|teammate| bot.origin() - teammate.origin);
    let touching = offsets.find(|offset| offset.length() < touching_distance);
    bot.intent.movement = match touching {
        Some(offset) => Movement::Move(flat(offset).normalize_or_zero() * movement.speed),
        None => Movement::Stand,
    };
}

/// Tells whether crouching would help the bot's aim, and leave it a clear shot at the chest.
fn can_watch_crouched(bot: &BotContext<'_>, place: Vec3) -> bool {
    let game = &bot.venue.game;
    let movement = &game.movement;
    game.weapons[bot.status.weapon].crouched_spread < 1.0
        && bot.abilities.finesse >= MIN_FINESSE_TO_CROUCH
        && bot
            .world()
            .line_of_sight(movement.eye(bot.origin(), true), movement.eye(place, true))
}

/// Reloads when the magazine is empty or the bot is out of combat, and at no other time.
pub(crate) fn keep_weapon_ready(bot: &mut BotContext<'_>) {
    let is_recent = |time: f64| bot.time - time < OUT_OF_COMBAT_SECONDS;
    let mut enemies = bot
        .memory
        .contacts
        .iter()
        .filter(|contact| contact.is_enemy);
    let has_seen_enemy = enemies.any(|enemy| {
        enemy
            .last_sighting()
            .is_some_and(|sighting| is_recent(sighting.time))
    });
    let was_hit = bot
        .memory
        .last_noise(bot.time)
        .is_some_and(|noise| noise.is_hit && is_recent(noise.time));
    let is_out_of_combat = !has_seen_enemy && !was_hit;
    let share = magazine_share(bot);
    bot.intent.reloads = Some(share == 0.0 || (is_out_of_combat && share < TOP_UP_SHARE));
}

pub(super) fn is_magazine_low(bot: &BotContext<'_>) -> bool {
    magazine_share(bot) < LOW_MAGAZINE_SHARE
}

/// Returns how full the magazine of the gun in hand is. One that cannot be refilled counts as full.
pub(super) fn magazine_share(bot: &BotContext<'_>) -> f32 {
    let game = &bot.venue.game;
    let inventory = &bot.status.inventory;
    let weapon = bot.status.weapon;
    match game.weapons[weapon].clip_size {
        Some(size) if inventory.can_reload(game, weapon) => {
            1.0 - f32::from(inventory.spent[weapon]) / f32::from(size)
        }
        Some(_) | None => 1.0,
    }
}

pub(super) fn health_share(bot: &BotContext<'_>) -> f32 {
    let inventory = &bot.status.inventory;
    inventory.health as f32 / inventory.full_health(&bot.venue.game) as f32
}
