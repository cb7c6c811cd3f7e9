//! Firing a splash weapon at the corner that an enemy has just gone round.

use std::ops::Range;

use fragmind_world::{PlayerId, Vec3};

use crate::context::BotContext;

/// The shot is taken while the enemy has been out of sight for this long.
const UNSEEN_SECONDS: Range<f32> = 0.3..0.9;
const MIN_SPLASH_RADIUS: f32 = 64.0;
/// The bot keeps this many shots for enemies that it can see.
const RESERVED_SHOTS: i32 = 4;
/// The bot fires only at a spot that is this many splash radii away.
const MIN_DISTANCE_IN_RADII: f32 = 2.0;
const AIM_HEIGHT_ABOVE_FLOOR: f32 = 2.0;

/// Returns the floor where the enemy went out of sight, if it is worth a shot.
pub(super) fn corner_shot(bot: &BotContext<'_>, enemy: PlayerId) -> Option<Vec3> {
    let game = &bot.venue.game;
    let contact = bot.memory.contact(enemy)?;
    let last_seen_at = contact
        .lagged_sighting(bot.time, bot.abilities.reaction)?
        .player
        .origin;
    let floor = last_seen_at + Vec3::Z * (game.movement.standing.min.z + AIM_HEIGHT_ABOVE_FLOOR);
    let splash_radius = game.weapons[bot.status.weapon].splash_radius();

    let is_timely =
        UNSEEN_SECONDS.contains(&contact.seconds_unseen(bot.time)) && contact.was_engaged;
    let has_spare_shot = splash_radius > MIN_SPLASH_RADIUS
        && bot.status.inventory.shots_left(game, bot.status.weapon) > RESERVED_SHOTS;
    let is_safe = floor.distance(bot.origin()) > MIN_DISTANCE_IN_RADII * splash_radius;
    let is_worth_a_shot = is_timely && has_spare_shot && is_safe && bot.has_clear_line_to(floor);
    is_worth_a_shot.then_some(floor)
}
