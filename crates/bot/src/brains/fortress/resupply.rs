//! Fetching health or ammunition.

use serde::{Deserialize, Serialize};

use super::job::{Job, limit_dodging};
use super::seek_and_destroy::SeekAndDestroy;
use super::{Blackboard, THINK_DELAY_SECONDS};
use crate::behaviours::item_value::{ItemFetch, KnownItem};
use crate::behaviours::stack::{Behaviour, Transition};
use crate::context::BotContext;

/// Below this share of its health a bot fetches more, fight or no fight.
const BADLY_HURT_HEALTH_SHARE: f32 = 0.3;
const MAX_DETOUR_SECONDS_WHEN_HURT: f32 = 8.0;
const MAX_DETOUR_SECONDS_WITHOUT_ENEMY: f32 = 3.0;
const MIN_ITEM_WEIGHT: f32 = 30.0;
const TIMEOUT_SECONDS: f32 = 12.0;

#[derive(Serialize, Deserialize)]
pub(super) struct Resupply(pub ItemFetch);

impl Behaviour<Blackboard> for Resupply {
    fn name(&self) -> &'static str {
        "resupply"
    }

    fn think_delay(&self) -> f32 {
        THINK_DELAY_SECONDS
    }

    fn update(
        &mut self,
        bot: &mut BotContext<'_>,
        blackboard: &mut Blackboard,
    ) -> Transition<Blackboard> {
        let job = Job::begin_update(bot, blackboard);
        match job {
            Job::Infiltrate | Job::Attack | Job::DestroySentry => return job.start(),
            Job::Resupply(_) | Job::Heal(_) | Job::BuildNest(_) | Job::SeekAndDestroy => {}
        }
        limit_dodging(bot);
        let end_reason = self.0.update(bot);
        if end_reason.is_some()
            && let Some(next_fetch) = find_supplies(bot)
        {
            self.0 = next_fetch;
            self.0.update(bot);
            return Transition::Continue;
        }
        Transition::done_if(end_reason).followed_by(SeekAndDestroy::default())
    }
}

/// Returns the fetch to the nearest pickup that is worth a detour now.
pub(super) fn find_supplies(bot: &BotContext<'_>) -> Option<ItemFetch> {
    let max_seconds = max_detour_seconds(bot);
    let nearest = (0..bot.venue.level.pickups.len())
        .filter_map(|pickup| bot.pickup_option(pickup, 0.0))
        .filter(|option| option.seconds < max_seconds)
        .filter(|option| bot.item_value(KnownItem::Pickup(option.pickup), 0.0) > MIN_ITEM_WEIGHT)
        .min_by(|a, b| a.seconds.total_cmp(&b.seconds))?;
    Some(ItemFetch::new(
        KnownItem::Pickup(nearest.pickup),
        bot.time_after(TIMEOUT_SECONDS),
    ))
}

fn max_detour_seconds(bot: &BotContext<'_>) -> f32 {
    let inventory = &bot.status.inventory;
    let full_health = inventory.full_health(&bot.venue.game) as f32;
    if (inventory.health as f32) < BADLY_HURT_HEALTH_SHARE * full_health {
        MAX_DETOUR_SECONDS_WHEN_HURT
    } else if bot.intent.target.is_none() {
        MAX_DETOUR_SECONDS_WITHOUT_ENEMY
    } else {
        0.0
    }
}
