//! What a pickup is worth to a player of whom nothing is known, in about points of health.

use fragmind_game::ItemEffect;

use crate::Venue;

/// Health that cannot go above the usual limit is often of no use, and counts by this share.
const PLAIN_HEALTH_SHARE: f32 = 0.5;
const WORTH_PER_POINT_ABSORBED: f32 = 1.3;
const WEAPON_WORTH: f32 = 45.0;
const POWERUP_WORTH: f32 = 150.0;
const MINOR_ITEM_WORTH: f32 = 5.0;

pub(super) fn worth_to_anyone(venue: &Venue, pickup: usize) -> f32 {
    let Some((item, amount)) = venue.item(pickup) else {
        return 0.0;
    };
    let amount = amount as f32;
    match item.gives {
        ItemEffect::Health { limit } if limit > venue.game.player.full_health => amount,
        ItemEffect::Health { .. } => PLAIN_HEALTH_SHARE * amount,
        ItemEffect::Armour { .. } => amount,
        ItemEffect::ReplacementArmour { share } => WORTH_PER_POINT_ABSORBED * share * amount,
        ItemEffect::Weapon(_) | ItemEffect::Crate(_) => WEAPON_WORTH,
        ItemEffect::Powerup(_) => POWERUP_WORTH,
        ItemEffect::Ammo(_)
        | ItemEffect::Holdable(_)
        | ItemEffect::LongJump
        | ItemEffect::Nothing => MINOR_ITEM_WORTH,
    }
}
