//! A spy goes up to an enemy's back in disguise, and is cloaked while enemies look on from afar.

use fragmind_game::WeaponAction;
use fragmind_movement::Special;
use serde::{Deserialize, Serialize};

use super::job::{Job, limit_dodging};
use super::seek_and_destroy::search_for_enemy;
use super::{Blackboard, THINK_DELAY_SECONDS};
use crate::behaviours::stack::{Behaviour, Transition};
use crate::context::{BotContext, FirePolicy, Movement};

const CLOAK_RANGE: f32 = 1200.0;
const UNCLOAK_RANGE: f32 = 500.0;
const STAB_RANGE: f32 = 80.0;
/// The spy cloaks only with more than this share of a full charge.
const MIN_CHARGE_TO_CLOAK: f32 = 0.8;

#[derive(Serialize, Deserialize)]
pub(super) struct Infiltrate;

impl Behaviour<Blackboard> for Infiltrate {
    fn name(&self) -> &'static str {
        "infiltrate"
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
        let Job::Infiltrate = job else {
            return job.start();
        };
        limit_dodging(bot);
        let game = &bot.venue.game;
        let enemy = bot
            .intent
            .target
            .and_then(|id| bot.memory.contact(id))
            .map(|enemy| enemy.position);
        let enemy_distance = enemy.map(|enemy| enemy.distance(bot.origin()));
        if bot.decision.special.is_none() {
            bot.decision.special = choose_concealment(bot, enemy_distance);
        }

        let can_stab = enemy_distance.is_some_and(|distance| distance < STAB_RANGE);
        bot.intent.weapon = bot
            .status
            .inventory
            .usable_weapons(game)
            .find(|&weapon| game.weapons[weapon].has_action(WeaponAction::Backstab));
        bot.intent.fire_policy = if can_stab {
            FirePolicy::WhenOnTarget
        } else {
            FirePolicy::Hold
        };

        if let Some(enemy) = enemy
            && bot.venue.nav.can_walk_straight(bot.origin(), enemy)
        {
            let direction = (enemy - bot.origin()).normalize_or_zero();
            bot.intent.movement =
                Movement::Move(direction * game.movement.speed * bot.status.body.haste);
        } else {
            search_for_enemy(bot, &mut blackboard.destination);
        }
        Transition::Continue
    }
}

fn choose_concealment(bot: &mut BotContext<'_>, enemy_distance: Option<f32>) -> Option<Special> {
    let guise = bot.status.guise;
    if guise.disguise.is_none() {
        return Some(bot.random_disguise());
    }
    let distance = enemy_distance?;
    if distance < UNCLOAK_RANGE {
        return guise.is_cloaking.then_some(Special::Uncloak);
    }
    let should_cloak =
        distance < CLOAK_RANGE && !guise.is_cloaking && guise.charge > MIN_CHARGE_TO_CLOAK;
    should_cloak.then_some(Special::Cloak)
}
