//! Sampling the places that a bot could step to in a fight.

use fragmind_world::Vec3;

use crate::context::BotContext;

const SPOT_COUNT: usize = 4;

/// Returns spots in random directions that are a straight walk of at most `range` away.
pub(super) fn random_spots(bot: &mut BotContext<'_>, range: f32) -> [Vec3; SPOT_COUNT] {
    let origin = bot.origin();
    std::array::from_fn(|_| {
        bot.venue
            .nav
            .walk_towards(origin, origin + bot.random.horizontal_direction() * range)
    })
}

pub(super) fn is_hidden_from(bot: &BotContext<'_>, spot: Vec3, enemy: Vec3) -> bool {
    let enemy_eye = bot.venue.game.movement.eye(enemy, false);
    !bot.venue.level.collision.line_of_sight(enemy_eye, spot)
}
