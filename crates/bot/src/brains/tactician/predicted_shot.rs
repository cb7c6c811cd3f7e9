//! Firing a splash weapon at where an unseen enemy is likely to be: the corner that they have gone
//! round, or the doorway that they are heard coming to.

use fragmind_game::{Projectile, WeaponId};
use fragmind_world::{Aabb, Contents, Vec3, flat};

use super::enemy_tracker::EnemyTracker;
use crate::combat::aim_solver::would_survive_own_splash;
use crate::context::BotContext;

/// A sign of an enemy is fired on for this long.
const MAX_TRAIL_SECONDS: f32 = 2.0;
const MIN_SPLASH_RADIUS: f32 = 64.0;
/// A weapon is changed to for such a shot only if that takes less than this.
const MAX_SWITCH_SECONDS: f32 = 0.2;
/// The bot fires only at a spot that is this many splash radii away.
const MIN_DISTANCE_IN_RADII: f32 = 1.4;
/// A shot is aimed this far above the floor, and bursts as far in front of a wall.
const SURFACE_OFFSET: f32 = 2.0;
const PLACE_COUNT: usize = 5;
/// The bot keeps this many shots for enemies that it can see.
const RESERVED_SHOTS: i32 = 3;
/// Each second since the last sign of the enemy adds this much doubt.
const DOUBT_PER_SECOND: f32 = 0.7;
/// At a `prefire` of 1, a shot must be expected to do this share of its full splash damage.
const MIN_SPLASH_SHARE: f32 = 0.1;

#[derive(Clone, Copy)]
pub(super) struct PredictedShot {
    pub weapon: WeaponId,
    pub point: Vec3,
}

/// Returns the shot with the most damage to be expected, if that is worth the ammunition.
pub(super) fn predicted_shot(
    bot: &BotContext<'_>,
    tracker: &EnemyTracker,
) -> Option<PredictedShot> {
    let trail_age = (bot.time - tracker.trail_time) as f32;
    if !(bot.abilities.reaction..MAX_TRAIL_SECONDS).contains(&trail_age) {
        return None;
    }
    let (weapon, projectile) = splash_weapon(bot)?;
    // A bot on the move may hit the corner that it is passing.
    if !would_survive_own_splash(&bot.venue.game, &bot.status.inventory, projectile) {
        return None;
    }
    let places = likely_places(bot, tracker, trail_age, projectile)?;
    let certainty = bot.abilities.finesse / (1.0 + DOUBT_PER_SECOND * trail_age);
    let (point, damage) = places
        .iter()
        .filter_map(|&place| burst_point(bot, place, projectile))
        .map(|point| (point, mean_splash(bot, point, &places, projectile)))
        .max_by(|(_, a), (_, b)| a.total_cmp(b))?;
    let is_worth_it =
        damage * certainty * bot.params.prefire > MIN_SPLASH_SHARE * projectile.splash as f32;
    is_worth_it.then_some(PredictedShot { weapon, point })
}

pub(super) fn can_fire_blind(bot: &BotContext<'_>) -> bool {
    splash_weapon(bot).is_some()
}

fn splash_weapon<'a>(bot: &BotContext<'a>) -> Option<(WeaponId, &'a Projectile)> {
    let game = &bot.venue.game;
    let inventory = &bot.status.inventory;
    let can_switch = game.player.weapon_switch.total_seconds() < MAX_SWITCH_SECONDS;
    inventory
        .usable_weapons(game)
        .filter(|&weapon| can_switch || weapon == bot.status.weapon)
        .filter(|&weapon| inventory.shots_left(game, weapon) > RESERVED_SHOTS)
        .filter(|&weapon| bot.weapon_ratings.preference(game, weapon).is_enabled())
        .filter_map(|weapon| Some((weapon, game.weapons[weapon].projectile.as_ref()?)))
        .find(|(_, projectile)| projectile.radius > MIN_SPLASH_RADIUS && projectile.gravity == 0.0)
}

/// Returns where the enemy may be when a shot arrives: where they were, further along their way, or
/// on the way to where they would come into sight.
fn likely_places(
    bot: &BotContext<'_>,
    tracker: &EnemyTracker,
    trail_age: f32,
    projectile: &Projectile,
) -> Option<[Vec3; PLACE_COUNT]> {
    let nav = &bot.venue.nav;
    let start = nav.floor_near(tracker.trail_start?)?;
    let contact = tracker.enemy.and_then(|id| bot.memory.contact(id));
    let sighting = contact
        .and_then(|contact| contact.last_sighting())
        .filter(|sighting| sighting.time == tracker.trail_time);
    let was_only_glimpsed =
        sighting.is_some() && contact.is_some_and(|contact| !contact.was_engaged);
    if was_only_glimpsed {
        return None;
    }
    let seconds = trail_age + start.distance(bot.origin()) / projectile.speed;
    let onward = sighting.map_or(Vec3::ZERO, |sighting| flat(sighting.player.velocity)) * seconds;
    let doorway = tracker.expected_at.unwrap_or(start);
    let reach = bot.venue.game.movement.speed * seconds;
    Some([
        start,
        nav.walk_towards(start, start + 0.5 * onward),
        nav.walk_towards(start, start + onward),
        start.move_towards(doorway, 0.5 * reach),
        start.move_towards(doorway, reach),
    ])
}

/// Returns where a shot at the feet of a player at `place` would burst, if that is safe for the bot.
fn burst_point(bot: &BotContext<'_>, place: Vec3, projectile: &Projectile) -> Option<Vec3> {
    let movement = &bot.venue.game.movement;
    let eye = bot.status.body.eye(movement);
    let feet = place + Vec3::Z * (movement.standing.min.z + SURFACE_OFFSET);
    let beyond = feet + (feet - eye).normalize_or_zero() * projectile.radius;
    let shot = bot
        .venue
        .level
        .collision
        .sweep(eye, beyond, &Aabb::POINT, Contents::SOLID);
    let is_safe = shot.end.distance(eye) > MIN_DISTANCE_IN_RADII * projectile.radius;
    (shot.hit.is_some() && is_safe).then(|| shot.end.move_towards(eye, SURFACE_OFFSET))
}

fn mean_splash(bot: &BotContext<'_>, burst: Vec3, places: &[Vec3], projectile: &Projectile) -> f32 {
    let collision = &bot.venue.level.collision;
    let splash_at = |&place: &Vec3| {
        let share = 1.0 - place.distance(burst) / projectile.radius;
        if share > 0.0 && collision.line_of_sight(burst, place) {
            share * projectile.splash as f32
        } else {
            0.0
        }
    };
    places.iter().map(splash_at).sum::<f32>() / places.len() as f32
}
