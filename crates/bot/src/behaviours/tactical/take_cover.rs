//! Running to a place that an enemy cannot see, and ducking there.

use fragmind_nav::{Goal, PlaceQuery, PlaceTest, Progress};
use fragmind_world::Vec3;
use serde::{Deserialize, Serialize};

use super::stance::{health_share, is_magazine_low, look_for_enemy, magazine_share};
use super::threat::Threat;
use super::{NEARNESS_WEIGHT, THINK_DELAY_SECONDS, choice};
use crate::behaviours::stack::{Behaviour, Transition};
use crate::context::BotContext;

/// A bot with less than this share of its health gets out of a fight.
const HURT_SHARE: f32 = 0.7;
/// A bot does not run from an enemy who is nearer than this, since it would be shot on the way.
const MIN_RANGE: f32 = 300.0;
/// A bot gives up its cover to an enemy who has come this near.
const RUSHED_RANGE: f32 = 200.0;
/// A hurt bot runs for at most this long in an enemy's sight.
const HURT_RUN_SECONDS: f32 = 2.0;
/// A bot that cannot fire back runs for at most this long.
const UNARMED_RUN_SECONDS: f32 = 2.5;
/// A bot that has only been in sight for too long runs for at most this long.
const DUCKING_RUN_SECONDS: f32 = 0.6;
/// The run may take this much longer than expected.
const SLACK_SECONDS: f32 = 1.0;
/// The bot stays in cover for a random time of at least this long.
const MIN_DUCK_SECONDS: f32 = 0.6;
/// The bot stays in cover for at most this long.
const MAX_DUCK_SECONDS: f32 = 1.2;
/// After coming out of cover the bot fights for this long, however hurt it is.
const COOLDOWN_SECONDS: f32 = 1.5;
/// A search that has found no cover is repeated after this long.
const RETRY_SECONDS: f32 = 0.6;
/// The place query gives this weight to keeping the present distance from the enemy.
const DISTANCE_WEIGHT: f32 = 1.0;
/// The place query gives this weight to being able to fire back.
const PEEK_WEIGHT: f32 = 0.3;
/// The place query gives this weight to having cover from a second enemy.
const SECOND_ENEMY_WEIGHT: f32 = 0.5;
/// The bot avoids cover within this distance of a teammate.
const TEAMMATE_SPACING: f32 = 72.0;

#[derive(Serialize, Deserialize)]
pub(super) struct TakeCover {
    place: Vec3,
    enemy: Vec3,
    deadline: f64,
    has_arrived: bool,
}

impl TakeCover {
    /// Returns the change to this behaviour if the bot is too hurt to go on, or has nothing to fire.
    pub fn under_fire<State>(bot: &mut BotContext<'_>, enemy: Vec3) -> Option<Transition<State>> {
        let is_cooling_down = bot.time < bot.memory.firefight.next_cover_at;
        let is_too_near = enemy.distance(bot.origin()) < MIN_RANGE;
        if is_cooling_down || is_too_near {
            None
        } else if magazine_share(bot) == 0.0 || bot.status.is_reloading {
            Self::start(bot, enemy, UNARMED_RUN_SECONDS, "the magazine is empty")
        } else if health_share(bot) < HURT_SHARE && !choice::is_in_a_hurry(bot) {
            Self::start(bot, enemy, HURT_RUN_SECONDS, "is hurt")
        } else {
            None
        }
    }

    pub fn after_exposure<State>(
        bot: &mut BotContext<'_>,
        enemy: Vec3,
    ) -> Option<Transition<State>> {
        Self::start(
            bot,
            enemy,
            DUCKING_RUN_SECONDS,
            "has been in sight for too long",
        )
    }

    pub fn from_unseen_attacker<State>(
        bot: &mut BotContext<'_>,
        threat: Threat,
    ) -> Option<Transition<State>> {
        if !threat.is_unseen_attacker || bot.time < bot.memory.firefight.next_cover_at {
            return None;
        }
        Self::start(
            bot,
            threat.position,
            HURT_RUN_SECONDS,
            "is under fire from an unseen enemy",
        )
    }

    /// Returns the change to this behaviour, if there is cover within a run of `max_seconds`.
    pub fn start<State>(
        bot: &mut BotContext<'_>,
        enemy: Vec3,
        max_seconds: f32,
        reason: &'static str,
    ) -> Option<Transition<State>> {
        bot.memory.firefight.next_cover_at = bot.time_after(RETRY_SECONDS);
        let query = cover_query(bot, enemy, max_seconds);
        let cover = bot.choose_place("cover", &query)?;
        let behaviour = Self {
            place: cover.origin,
            enemy,
            deadline: bot.time_after(cover.seconds + SLACK_SECONDS),
            has_arrived: false,
        };
        Some(Transition::change_to(behaviour, reason))
    }
}

fn cover_query(bot: &BotContext<'_>, enemy: Vec3, max_seconds: f32) -> PlaceQuery {
    // The bot must not run at the enemy to reach its cover.
    let keeps_distance = PlaceTest::AwayFrom {
        from: enemy,
        distance: enemy.distance(bot.origin()),
    };
    let mut query = PlaceQuery::new(bot.origin(), max_seconds)
        .require(keeps_distance)
        .require(PlaceTest::CoverFrom(enemy))
        .prefer(keeps_distance, DISTANCE_WEIGHT)
        .prefer(PlaceTest::Nearness, NEARNESS_WEIGHT)
        .prefer(PlaceTest::PeekAt(enemy), PEEK_WEIGHT);
    if let Some(second) = bot.enemies_in_sight().find(|other| other.position != enemy) {
        query = query.prefer(PlaceTest::CoverFrom(second.position), SECOND_ENEMY_WEIGHT);
    }
    let reach = max_seconds * bot.venue.game.movement.speed;
    for teammate in &bot.memory.teammates {
        if teammate.origin.distance(bot.origin()) < reach {
            query = query.require(PlaceTest::AwayFrom {
                from: teammate.origin,
                distance: TEAMMATE_SPACING,
            });
        }
    }
    query
}

impl<State> Behaviour<State> for TakeCover {
    fn name(&self) -> &'static str {
        "take cover"
    }

    fn think_delay(&self) -> f32 {
        THINK_DELAY_SECONDS
    }

    fn can_linger(&self) -> bool {
        false
    }

    fn voice_context(&self) -> Option<&'static str> {
        Some("retreat")
    }

    fn update(&mut self, bot: &mut BotContext<'_>, _: &mut State) -> Transition<State> {
        let enemy = look_for_enemy(bot);
        bot.intent.expected_enemy_position = Some(self.enemy);
        if !self.has_arrived {
            // A wild shot on the run is better than none.
            bot.intent.fires_when_steady = false;
            let progress = bot.travel(Goal::Place(self.place));
            if progress == Progress::Arrived || progress.has_failed() {
                self.has_arrived = true;
                let seconds = bot.random.between(MIN_DUCK_SECONDS, MAX_DUCK_SECONDS);
                self.deadline = bot.time_after(seconds);
            }
        }
        bot.intent.crouches = self.has_arrived;
        // An empty gun is reloaded in cover, and not on the way there.
        bot.intent.reloads = Some(self.has_arrived && enemy.is_none() && is_magazine_low(bot));
        let is_rushed =
            enemy.is_some_and(|(_, position)| position.distance(bot.origin()) < RUSHED_RANGE);
        if bot.time < self.deadline && !is_rushed {
            return Transition::Continue;
        }
        bot.memory.firefight.next_cover_at = bot.time_after(COOLDOWN_SECONDS);
        choice::next(bot)
    }
}
