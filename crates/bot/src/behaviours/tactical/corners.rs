//! Clearing corners: while walking, looking at each place in turn where an enemy could be waiting.

use fragmind_nav::CoverSpot;
use fragmind_world::{Aabb, Vec3, flat};

use super::threat::Threat;
use crate::context::{BotContext, Pace};

/// Each corner is looked at for this long.
const LOOK_SECONDS: f32 = 0.7;
/// Corners are looked for around the point that is this far along the route.
const LOOK_AHEAD_DISTANCE: f32 = 300.0;
/// The search for corners reaches this far from that point, along each axis.
const SEARCH_EXTENT: Vec3 = Vec3::new(600.0, 600.0, 200.0);
/// A corner is ahead if the cosine of its angle to the route is above this.
const MIN_AHEAD_COSINE: f32 = 0.5;
/// The bot skips a corner that is nearer than this, since it would pass the corner before it had turned.
const MIN_DISTANCE: f32 = 150.0;
/// At most this many corners get a sight test.
const MAX_SIGHT_TESTS: usize = 6;
/// The bot watches for an enemy who was sensed within this time, instead of checking corners.
const FRESH_SECONDS: f32 = 3.0;

/// Sets where a travelling bot looks, if its brain uses cover.
pub(crate) fn clear_corners(bot: &mut BotContext<'_>) {
    watch(bot, |bot| {
        fresh_threat_entrance(bot).or_else(|| next_corner(bot))
    });
}

/// Makes the bot watch for an enemy who has just been heard or called out, and stop sprinting
/// meanwhile, if its brain uses cover.
pub(crate) fn mind_fresh_threat(bot: &mut BotContext<'_>) {
    watch(bot, fresh_threat_entrance);
    if bot.uses_cover && bot.memory.firefight.corner.is_some() && bot.intent.pace == Pace::Fast {
        bot.intent.pace = Pace::Run;
    }
}

/// Makes the bot look at a place, which `choose_place` picks anew every [`LOOK_SECONDS`].
fn watch(bot: &mut BotContext<'_>, choose_place: fn(&mut BotContext<'_>) -> Option<Vec3>) {
    if !bot.uses_cover {
        return;
    }
    if bot.time >= bot.memory.firefight.next_corner_at {
        bot.memory.firefight.next_corner_at = bot.time_after(LOOK_SECONDS);
        bot.memory.firefight.corner = choose_place(bot);
    }
    bot.intent.expected_enemy_position = bot.memory.firefight.corner;
}

fn fresh_threat_entrance(bot: &mut BotContext<'_>) -> Option<Vec3> {
    let threat = Threat::most_pressing(bot).filter(|threat| threat.age < FRESH_SECONDS)?;
    Some(threat.entrance(bot))
}

/// Returns a peeking place ahead that is in sight, and whose cover faces the bot.
fn next_corner(bot: &mut BotContext<'_>) -> Option<Vec3> {
    let origin = bot.origin();
    let ahead = bot
        .path_follower
        .look_ahead_point(&bot.venue.nav, origin, LOOK_AHEAD_DISTANCE)?;
    let heading = flat(ahead - origin).normalize_or_zero();
    let is_ambush_place = |spot: &&CoverSpot| {
        let (direction, distance) = flat(spot.peek - origin).normalize_and_length();
        distance > MIN_DISTANCE
            && direction.dot(heading) > MIN_AHEAD_COSINE
            && direction.dot(spot.facing) < 0.0
    };
    let region = Aabb::POINT.at(ahead).grown(SEARCH_EXTENT);
    let spots = bot
        .venue
        .terrain()
        .cover_spots_in(region)
        .filter(is_ambush_place);
    let corners: Vec<Vec3> = spots.map(|spot| spot.peek).collect();
    for _ in 0..MAX_SIGHT_TESTS {
        let &corner = bot.random.pick(&corners)?;
        if bot.has_sight(origin, corner) {
            return Some(corner);
        }
    }
    None
}
