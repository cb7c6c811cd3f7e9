//! Sizing an enemy up, and where to stand in a fight.

use fragmind_game::Powerup;
use fragmind_world::{PlayerId, Vec3};

use crate::context::Bot;

/// Points of health and armour that an enemy is taken to find in each second out of sight, and in all at most.
const RESTOCKING: [f32; 2] = [3.0, 60.0];
/// A weapon that takes longer than this to be ready is worth waiting for out of sight.
const SLOW_CYCLE: f32 = 0.7;
const SPOTS: usize = 4;

/// The bot's strength over the enemy's, each as firepower times toughness. `None` is one who has just spawned.
pub(super) fn odds(bot: &Bot<'_>, enemy: Option<PlayerId>) -> f32 {
    let (game, held) = (&bot.venue.game, &bot.me.inventory);
    let boost = |has_quad: bool| if has_quad { game.powerups.quad } else { 1.0 };
    let ours = bot.weapon_ratings.firepower(game, held) * boost(held.has(Powerup::Quad)) * held.toughness(game);
    let contact = enemy.and_then(|id| bot.memory.contact(id));
    let arsenal = contact.map_or(0, |contact| contact.arsenal);
    let known = (0..game.weapons.len()).filter(|&weapon| game.weapons[weapon].start || arsenal >> weapon & 1 != 0);
    let firepower = known.map(|weapon| bot.weapon_ratings.rating(weapon)).fold(1.0, f32::max);
    let toughness = contact.map_or(game.player.spawn_health as f32, |contact| {
        let seen = contact.last_sighting().map(|sighting| sighting.player).unwrap_or_default();
        let height = ((contact.position.z - bot.origin().z) / 600.0).clamp(-0.2, 0.3);
        (contact.toughness + (RESTOCKING[0] * contact.seconds_unseen(bot.time)).min(RESTOCKING[1]))
            * boost(seen.has_quad)
            * (1.0 + height)
    });
    let others = bot.enemies_in_sight().count().saturating_sub(1) as f32;
    ours / (firepower * toughness * (1.0 + 0.3 * others))
}

/// The odds below which it would rather not fight.
pub(super) fn least_odds(bot: &Bot<'_>) -> f32 {
    2.0 * (1.0 - bot.figures.aggression).powi(2)
}

fn spots(bot: &mut Bot<'_>, range: f32) -> [Vec3; SPOTS] {
    let origin = bot.origin();
    [(); SPOTS].map(|()| bot.venue.nav.walk_towards(origin, origin + bot.random.heading() * range))
}

fn is_hidden(bot: &Bot<'_>, spot: Vec3, enemy: Vec3) -> bool {
    !bot.venue.level.collision.line_of_sight(bot.venue.game.movement.eye(enemy, false), spot)
}

/// A place out of the enemy's sight that can be got to and back from while the weapon cycles.
pub(super) fn cover(bot: &mut Bot<'_>, enemy: Vec3) -> Option<Vec3> {
    (bot.me.reload > SLOW_CYCLE && bot.random.chance(bot.figures.cover * bot.abilities.finesse)).then_some(())?;
    spots(bot, 0.5 * bot.me.reload * bot.venue.game.movement.speed)
        .into_iter()
        .find(|&spot| is_hidden(bot, spot, enemy))
}

/// A place near by that is a good step higher, and from which the enemy is still in sight.
pub(super) fn high_ground(bot: &mut Bot<'_>, enemy: Vec3) -> Option<Vec3> {
    (enemy.z > bot.origin().z - 32.0 && bot.random.chance(0.2 * bot.figures.height * bot.abilities.finesse))
        .then_some(())?;
    spots(bot, 256.0).into_iter().find(|&spot| spot.z > bot.origin().z + 32.0 && !is_hidden(bot, spot, enemy))
}

/// The floor where an enemy has just gone out of sight, for a bot whose weapon bursts.
pub(super) fn corner_shot(bot: &Bot<'_>, enemy: PlayerId) -> Option<Vec3> {
    let (contact, weapon) = (bot.memory.contact(enemy)?, &bot.venue.game.weapons[bot.me.weapon]);
    let feet = contact.tracked(bot.time, bot.abilities.reaction)?.player.origin
        + Vec3::Z * (bot.venue.game.movement.standing.min.z + 2.0);
    let is_timely = (0.3..0.9).contains(&contact.seconds_unseen(bot.time)) && contact.was_engaged;
    let is_affordable = weapon.splash_radius() > 64.0 && bot.me.inventory.shots(&bot.venue.game, bot.me.weapon) > 4;
    (is_timely
        && is_affordable
        && feet.distance(bot.origin()) > 2.0 * weapon.splash_radius()
        && bot.has_clear_line_to(feet))
    .then_some(feet)
}
