//! A medic stays by a teammate and heals them.

use fragmind_nav::Goal;
use serde::{Deserialize, Serialize};

use super::job::{Job, limit_dodging};
use super::{Blackboard, THINK_DELAY_SECONDS};
use crate::Player;
use crate::behaviours::stack::{Behaviour, Transition};
use crate::context::BotContext;

const MAX_DISTANCE_TO_PATIENT: f32 = 250.0;
/// The medic gets a new route once the patient has moved this far.
const REPLAN_DISTANCE: f32 = 96.0;
/// A teammate who is all but dead counts as this much nearer than one who is unhurt.
const WOUND_PRIORITY_DISTANCE: f32 = 1500.0;

#[derive(Serialize, Deserialize)]
pub(super) struct Heal;

impl Behaviour<Blackboard> for Heal {
    fn name(&self) -> &'static str {
        "heal"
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
        let Job::Heal(patient) = job else {
            return job.start();
        };
        limit_dodging(bot);
        let distance = patient.origin.distance(bot.origin());
        let is_in_sight = bot.has_clear_line_to(patient.origin);
        if distance > MAX_DISTANCE_TO_PATIENT || !is_in_sight {
            let old_destination = blackboard
                .destination
                .filter(|old| old.distance(patient.origin) < REPLAN_DISTANCE);
            let destination = old_destination.unwrap_or(patient.origin);
            blackboard.destination = Some(destination);
            bot.travel(Goal::Place(destination));
        }
        if let Some(medigun) = bot.medigun()
            && distance < bot.venue.game.weapons[medigun].range
            && is_in_sight
        {
            bot.use_tool_on(patient.origin, medigun);
        }
        Transition::Continue
    }
}

/// Returns, for a medic, the teammate within earshot who is worst hurt or else nearest.
pub(super) fn find_patient(bot: &BotContext<'_>) -> Option<Player> {
    bot.medigun()?;
    let is_patient = |teammate: &&Player| teammate.wounds > 0.0 || !is_spy_or_medic(bot, teammate);
    let effective_distance = |teammate: &&Player| {
        let distance = teammate.origin.distance(bot.origin());
        (distance - WOUND_PRIORITY_DISTANCE * teammate.wounds) as i32
    };
    bot.memory
        .teammates
        .iter()
        .filter(is_patient)
        .min_by_key(effective_distance)
        .copied()
}

fn is_spy_or_medic(bot: &BotContext<'_>, teammate: &Player) -> bool {
    let game = &bot.venue.game;
    let Some(class) = game.class(teammate.class) else {
        return false;
    };
    class.stealth.is_some()
        || class
            .weapons
            .iter()
            .any(|&weapon| game.weapons[weapon].healing().is_some())
}
