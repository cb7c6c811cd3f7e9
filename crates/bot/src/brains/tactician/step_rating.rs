//! What one step in a fight is worth: for its range, its room, its cover and its height, and for how
//! hard it is to follow.

use fragmind_world::{Vec3, flat};

use super::odds::strength_ratio;
use super::situation::Enemy;
use crate::context::BotContext;

/// A step is judged by where a run of this long would end.
const STEP_SECONDS: f32 = 0.4;

/// A whole step towards the wanted range is worth this much, if the bot is far from that range.
const RANGE_WORTH: f32 = 3.5;
/// The bot is far from the wanted range once it is off by this share of it.
const FULL_RANGE_ERROR: f32 = 0.4;
/// An expert judges the range from where an enemy who comes or goes will be after this long.
const APPROACH_SECONDS: f32 = 0.5;
/// A charging enemy is expected to cover at most this share of the distance in that time.
const MAX_APPROACH_SHARE: f32 = 0.7;
/// A step that no wall cuts short is worth this much.
const ROOM_WORTH: f32 = 1.3;
/// A step straight across the enemy's aim is worth this much.
const SIDEWAYS_WORTH: f32 = 0.4;
/// A step up by this much has the whole worth of the personality's `height`.
const FULL_RISE: f32 = 32.0;

/// A hit is assumed to push the bot this far.
const KNOCKBACK_DISTANCE: f32 = 220.0;
/// A place costs this much if such a push would send the bot over a deadly edge.
const DEADLY_EDGE_COST: f32 = 3.0;
/// A step onto a lift costs this much, since that may carry the bot off or crush it.
const MOVER_COST: f32 = 3.0;

/// With a weapon that is ready, a step out of the enemy's sight costs this much.
const LOST_SIGHT_COST: f32 = 0.5;
/// The bot seeks cover while its weapon needs longer than this to be ready.
const MIN_RELOAD_SECONDS_TO_HIDE: f32 = 0.3;
/// A step into cover is then worth this many times the personality's `cover`.
const COVER_WORTH_FACTOR: f32 = 2.0;
/// Cover that the bot is already running for is worth this share more, so that it gets there.
const ONWARD_COVER_SHARE: f32 = 0.4;
/// At hopeless odds it is worth this much more, and at overwhelming ones as much less.
const COVER_WORTH_BY_ODDS: f32 = 0.3;

/// Even a weapon that is best close by is fought with from this far, times the personality's `range`.
const MIN_SUITABLE_RANGE: f32 = 400.0;
/// The bot keeps within this share of its weapon's reach.
const MAX_REACH_SHARE: f32 = 0.9;
/// In a brawl a slow kill goes to someone else, so the bot fights from this share of its usual range.
const BRAWL_RANGE_SHARE: f32 = 0.75;
/// At hopeless odds the bot stays further off by this share.
const MAX_RANGE_INCREASE: f32 = 0.5;

/// What is known of a step before its cover and its risks have been looked at.
pub(super) struct StepEstimate {
    end: Vec3,
    pub worth: f32,
    /// The step is worth this much more if it ends out of the enemy's sight.
    cover_worth: f32,
}

impl StepEstimate {
    pub fn max_worth(&self) -> f32 {
        self.worth + self.cover_worth.max(0.0)
    }
}

/// Rates the steps of one choice.
pub(super) struct StepRating<'a, 'b> {
    bot: &'a BotContext<'b>,
    enemy: Vec3,
    /// The range is measured to this place, which as a rule is where the enemy is about to be.
    range_centre: Vec3,
    wanted_range: f32,
    cover_worth: f32,
    pub step_length: f32,
}

impl<'a, 'b> StepRating<'a, 'b> {
    pub fn new(bot: &'a BotContext<'b>, enemy: Enemy) -> Self {
        let odds = strength_ratio(bot, Some(enemy.id));
        let advantage = (odds - 1.0) / (odds + 1.0);
        let cover_worth = if bot.status.reload > MIN_RELOAD_SECONDS_TO_HIDE {
            COVER_WORTH_FACTOR * bot.params.cover
        } else {
            -LOST_SIGHT_COST
        };
        Self {
            bot,
            enemy: enemy.position,
            range_centre: place_after_approach(bot, enemy),
            wanted_range: wanted_range(bot, advantage),
            cover_worth: (cover_worth - COVER_WORTH_BY_ODDS * advantage) * bot.abilities.finesse,
            step_length: STEP_SECONDS * bot.venue.game.movement.speed,
        }
    }

    /// Values distance from `place` instead of the range to the enemy. On a perch the wanted range
    /// is out of reach, and seeking it would press the bot into one corner.
    pub fn keep_away_from(&mut self, place: Vec3) {
        /// This is far more than a step, so every step away is a gain.
        const WANTED_DISTANCE: f32 = 400.0;

        self.range_centre = place;
        self.wanted_range = WANTED_DISTANCE;
    }

    /// Rates going straight to `end`, as far as that takes no sight line and no walk.
    pub fn estimate(&self, end: Vec3) -> StepEstimate {
        let origin = self.bot.origin();
        let step = flat(end - origin) / self.step_length;
        let across = flat(self.enemy - origin).normalize_or_zero().cross(Vec3::Z);
        let rise = ((end.z - origin.z) / FULL_RISE).clamp(-1.0, 1.0);
        let onward = step.dot(self.bot.status.body.velocity) * STEP_SECONDS / self.step_length;
        StepEstimate {
            end,
            worth: RANGE_WORTH * self.range_gain(end)
                + ROOM_WORTH * step.length()
                + SIDEWAYS_WORTH * step.dot(across).abs()
                + self.bot.params.height * rise,
            cover_worth: self.cover_worth + ONWARD_COVER_SHARE * self.cover_worth.max(0.0) * onward,
        }
    }

    /// Returns the whole worth of a step, which is at most its [`StepEstimate::max_worth`].
    /// The risks of a step that does not get above `worth_to_beat` are not looked at.
    pub fn rate(&self, estimate: &StepEstimate, worth_to_beat: f32) -> f32 {
        let end = estimate.end;
        let cover = if is_hidden_from(self.bot, end, self.enemy) {
            estimate.cover_worth
        } else {
            0.0
        };
        let worth = estimate.worth + cover;
        if worth <= worth_to_beat {
            return worth;
        }
        worth - self.knockback_risk(end) - self.footing_risk(end)
    }

    fn footing_risk(&self, place: Vec3) -> f32 {
        let nav = &self.bot.venue.nav;
        let is_on_mover = |area| nav.area(area).is_on_mover();
        let has_movers = !self.bot.venue.level.movers.is_empty();
        if has_movers && nav.area_near(place).is_some_and(is_on_mover) {
            MOVER_COST
        } else {
            0.0
        }
    }

    fn knockback_risk(&self, place: Vec3) -> f32 {
        let push = flat(place - self.enemy).normalize_or_zero() * KNOCKBACK_DISTANCE;
        if self.bot.venue.nav.is_deadly_push(place, push) {
            DEADLY_EDGE_COST * self.bot.abilities.finesse
        } else {
            0.0
        }
    }

    /// Returns how much nearer a step brings the bot to the wanted range, from -1 to 1. The result
    /// is scaled down when the bot is almost at that range already.
    fn range_gain(&self, end: Vec3) -> f32 {
        let error_at = |place: Vec3| (place.distance(self.range_centre) - self.wanted_range).abs();
        let error = error_at(self.bot.origin());
        let urgency = (error / (FULL_RANGE_ERROR * self.wanted_range)).min(1.0);
        urgency * (error - error_at(end)) / self.step_length
    }
}

/// `advantage` is from -1, at hopeless odds, to 1.
fn wanted_range(bot: &BotContext<'_>, advantage: f32) -> f32 {
    let game = &bot.venue.game;
    let weapon = bot.status.weapon;
    let suitable = bot
        .weapon_ratings
        .preferred_range(weapon)
        .max(MIN_SUITABLE_RANGE);
    let brawl_factor = if bot.is_in_a_brawl() {
        BRAWL_RANGE_SHARE
    } else {
        1.0
    };
    let max_range = MAX_REACH_SHARE * game.weapons[weapon].range;
    let usual_range = (suitable * bot.params.range * brawl_factor).min(max_range);
    if advantage > 0.0 {
        usual_range * (1.0 - bot.params.closing * advantage)
    } else {
        usual_range * (1.0 + MAX_RANGE_INCREASE * advantage.abs())
    }
}

/// Returns where the enemy will soon be on the line to the bot. A bot that waited for a charging
/// enemy to be too near could never win the distance back. In a brawl there is no room to give.
fn place_after_approach(bot: &BotContext<'_>, enemy: Enemy) -> Vec3 {
    if bot.is_in_a_brawl() {
        return enemy.position;
    }
    let Some(sighting) = bot.lagged_sighting_of(enemy.id) else {
        return enemy.position;
    };
    let (towards_bot, distance) = (bot.origin() - enemy.position).normalize_and_length();
    let foresight_seconds = APPROACH_SECONDS * bot.abilities.finesse;
    let approach = sighting.player.velocity.dot(towards_bot) * foresight_seconds;
    enemy.position + towards_bot * approach.min(MAX_APPROACH_SHARE * distance)
}

pub(super) fn is_hidden_from(bot: &BotContext<'_>, spot: Vec3, enemy: Vec3) -> bool {
    let enemy_eye = bot.venue.game.movement.eye(enemy, false);
    !bot.venue.level.collision.line_of_sight(enemy_eye, spot)
}
