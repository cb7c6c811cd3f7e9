//! Where to look, how quietly to move and whose sight to avoid, while an unseen enemy is about.

use fragmind_world::{Vec3, flat};

use super::enemy_tracker::EnemyTracker;
use super::odds::{odds_needed_to_fight, strength_ratio};
use crate::context::{BotContext, Pace};

const MIN_FINESSE: f32 = 0.3;
/// For this long after sensing an enemy, the bot may look away from its route to watch for them.
const FRESH_TRAIL_SECONDS: f64 = 1.6;
/// The enemy is imminent if they could come into sight within this time.
const IMMINENT_SECONDS: f32 = 0.3;
/// The enemy is also imminent if they may be within this distance.
const IMMINENT_DISTANCE: f32 = 170.0;
/// At a `stealth` of 1, the bot walks quietly within this distance of an enemy.
const MAX_STALKING_DISTANCE: f32 = 800.0;
/// In a game that is won from cover, it always does within this distance.
const COVER_STALKING_DISTANCE: f32 = 2000.0;
/// An enemy who has been fought within this time knows where the bot is, so quiet does not pay.
const AWARE_SECONDS: f32 = 3.0;
/// A place is along the way if the cosine of its angle to the bot's course is above this.
const MIN_ALONG_COSINE: f32 = 0.82;
const STANDING_SPEED_SHARE: f32 = 0.5;
/// For this long after sensing an enemy whom it would not fight, the bot's routes keep out of that place's sight.
const SHUNNING_SECONDS: f64 = 3.0;

pub(super) fn anticipate_enemy(bot: &mut BotContext<'_>, tracker: &EnemyTracker) {
    if bot.abilities.finesse < MIN_FINESSE {
        return;
    }
    let is_trail_fresh =
        tracker.trail_start.is_some() && bot.time - tracker.trail_time < FRESH_TRAIL_SECONDS;
    let is_near = tracker.seconds_until_seen < IMMINENT_SECONDS
        || tracker.nearest_distance < IMMINENT_DISTANCE;
    let is_imminent = is_trail_fresh && is_near;
    bot.intent.expected_enemy_position = tracker
        .expected_at
        .filter(|&place| is_imminent || is_along_the_way(bot, place));
    bot.intent.shunned_watcher = place_of_enemy_to_avoid(bot, tracker);

    // In a game that is won from cover, whoever is heard first loses.
    let stalks = bot.uses_cover && tracker.nearest_distance < COVER_STALKING_DISTANCE;
    bot.intent.pace = if stalks || (is_trail_fresh && can_creep_up(bot, tracker)) {
        Pace::Quiet
    } else if is_imminent {
        // A hop is loud, and easy to hit.
        Pace::Run
    } else {
        Pace::Fast
    };
}

/// Returns where an enemy whom the bot would rather not meet has just been. In a brawl, the way
/// round one enemy only leads to another.
fn place_of_enemy_to_avoid(bot: &BotContext<'_>, tracker: &EnemyTracker) -> Option<Vec3> {
    if bot.is_in_a_brawl() || bot.time - tracker.trail_time >= SHUNNING_SECONDS {
        return None;
    }
    let place = tracker.trail_start?;
    if strength_ratio(bot, tracker.enemy) >= odds_needed_to_fight(bot) {
        return None;
    }
    Some(place)
}

/// Tells whether the bot can watch a place without looking away from where it is going.
fn is_along_the_way(bot: &BotContext<'_>, place: Vec3) -> bool {
    let (heading, speed) = flat(bot.status.body.velocity).normalize_and_length();
    let is_standing = speed < STANDING_SPEED_SHARE * bot.venue.game.movement.speed;
    is_standing || heading.dot(flat(place - bot.origin()).normalize_or_zero()) > MIN_ALONG_COSINE
}

/// Tells whether an enemy is near who would hear the bot run, and has not just seen it.
fn can_creep_up(bot: &BotContext<'_>, tracker: &EnemyTracker) -> bool {
    let game = &bot.venue.game;
    let has_footsteps = game.player.quiet_speed < game.movement.speed;
    let is_aware = tracker
        .enemy
        .and_then(|enemy| bot.memory.contact(enemy))
        .is_some_and(|enemy| enemy.seconds_unseen(bot.time) < AWARE_SECONDS);
    let stalking_distance = MAX_STALKING_DISTANCE * bot.params.stealth * bot.abilities.finesse;
    has_footsteps && !is_aware && tracker.nearest_distance < stalking_distance
}
