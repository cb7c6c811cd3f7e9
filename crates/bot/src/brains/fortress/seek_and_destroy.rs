//! Looking for an enemy, which is what the bot does when it has no other job.

use fragmind_nav::{Goal, Progress};
use fragmind_world::Vec3;
use serde::{Deserialize, Serialize};

use super::job::{Job, limit_dodging};
use super::teleport::Teleport;
use super::{Blackboard, THINK_DELAY_SECONDS};
use crate::behaviours::engineer::{TeleporterSearch, UseTeleporter};
use crate::behaviours::stack::{Behaviour, Transition};
use crate::context::BotContext;

/// The bot hunts an enemy whom it has sensed within this time.
const HUNT_MEMORY_SECONDS: f64 = 8.0;
/// A sign of an enemy is followed if it is this far from both the bot and its destination.
const MIN_LEAD_DISTANCE: f32 = 200.0;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct SeekAndDestroy {
    destination: Option<Vec3>,
    teleporter_search: TeleporterSearch,
}

impl Behaviour<Blackboard> for SeekAndDestroy {
    fn name(&self) -> &'static str {
        "seek and destroy"
    }

    fn think_delay(&self) -> f32 {
        THINK_DELAY_SECONDS
    }

    fn voice_context(&self) -> Option<&'static str> {
        Some("clear")
    }

    fn update(
        &mut self,
        bot: &mut BotContext<'_>,
        blackboard: &mut Blackboard,
    ) -> Transition<Blackboard> {
        let job = Job::begin_update(bot, blackboard);
        let Job::SeekAndDestroy = job else {
            return job.start();
        };
        limit_dodging(bot);
        let goal = search_for_enemy(bot, &mut self.destination);
        match self.teleporter_search.find_shortcut(bot, goal) {
            Some(shortcut) => Transition::change_to(Teleport(shortcut), UseTeleporter::REASON),
            None => Transition::Continue,
        }
    }
}

/// Travels towards the last sign of an enemy, or else wanders. Returns the place that it heads for.
pub(super) fn search_for_enemy(bot: &mut BotContext<'_>, destination: &mut Option<Vec3>) -> Vec3 {
    let goal = new_lead(bot, *destination)
        .or(*destination)
        .unwrap_or_else(|| bot.wander_destination());
    let progress = bot.travel(Goal::Place(goal));
    let is_over = progress == Progress::Arrived || progress.has_failed();
    *destination = if is_over { None } else { Some(goal) };
    goal
}

/// Returns the place where an enemy was last sensed, if it is worth changing course for.
fn new_lead(bot: &BotContext<'_>, destination: Option<Vec3>) -> Option<Vec3> {
    let contacts = bot.memory.contacts.iter();
    let latest_enemy = contacts
        .filter(|contact| contact.is_enemy && bot.time - contact.sensed_at < HUNT_MEMORY_SECONDS)
        .max_by(|a, b| a.sensed_at.total_cmp(&b.sensed_at))?;
    let lead = latest_enemy.position;
    let is_new =
        destination.is_none_or(|destination| destination.distance(lead) > MIN_LEAD_DISTANCE);
    let is_worth_following =
        is_new && lead.distance(bot.origin()) > MIN_LEAD_DISTANCE && bot.is_worth_going_to(lead);
    is_worth_following.then_some(lead)
}
