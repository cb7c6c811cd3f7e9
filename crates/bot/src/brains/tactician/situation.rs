//! The first step of every tactic's update: picking a target, or else watching out for one.

use fragmind_world::{PlayerId, Vec3};

use super::ambush::Ambush;
use super::anticipation::anticipate_enemy;
use super::boast::boast_of_new_kill;
use super::predicted_shot::{can_fire_blind, predicted_shot};
use super::{Blackboard, fight, planner};
use crate::behaviours::stack::Transition;
use crate::behaviours::tactical::keep_weapon_ready;
use crate::context::BotContext;
use crate::memory::Contact;

/// An enemy who is behind a pillar for less than this is still being fought.
const TARGET_MEMORY_SECONDS: f32 = 0.5;
/// The bot aims at an enemy at once, but keeps to its plan until they have been in sight for this long.
const GLIMPSE_SECONDS: f32 = 0.3;
/// Outside a brawl, an expert fights an enemy within this distance at first sight, since its plan
/// would lead it into their fire.
const URGENT_DISTANCE: f32 = 600.0;
/// An enemy whom no weapon reaches is fought only from within the first distance, and until they are
/// beyond the second.
const CLOSING_IN_DISTANCE: f32 = 1000.0;
const BREAKING_OFF_DISTANCE: f32 = 1300.0;
const DOOR_WAIT_SECONDS: f32 = 1.0;

#[derive(Clone, Copy)]
pub(super) struct Enemy {
    pub id: PlayerId,
    pub position: Vec3,
}

#[derive(Clone, Copy)]
pub(super) enum Situation {
    Intermission,
    Battle(Enemy),
    /// No enemy is in sight, and a door keeps the bot from its goal.
    ShutIn,
    /// No enemy is in sight and within reach.
    Quiet,
}

impl Situation {
    /// Clears the intent, and decides whom to fire at or where to look.
    pub fn assess(bot: &mut BotContext<'_>, blackboard: &mut Blackboard) -> Self {
        bot.intent.keep_only_target();
        let target = bot.keep_or_find_target(TARGET_MEMORY_SECONDS);
        if bot.uses_cover {
            keep_weapon_ready(bot);
        }
        if bot.is_intermission {
            return Self::Intermission;
        }
        let contact = target.and_then(|id| bot.memory.contact(id));
        if let Some(contact) = contact
            && calls_for_a_fight(bot, blackboard, contact)
            && !is_out_of_reach(bot, blackboard, contact)
        {
            let enemy = Enemy {
                id: contact.id,
                position: contact.position,
            };
            if !contact.is_in_sight() && can_fire_blind(bot) {
                blackboard.tracker.update(bot);
                fire_at_prediction(bot, blackboard);
            }
            blackboard.is_in_battle = true;
            return Self::Battle(enemy);
        }
        blackboard.is_in_battle = false;
        blackboard.tracker.update(bot);
        boast_of_new_kill(bot, blackboard);
        anticipate_enemy(bot, &blackboard.tracker);
        if bot.enemies_in_sight().next().is_none() {
            fire_at_prediction(bot, blackboard);
        }
        let is_shut_in = bot.path_follower.progress().has_failed()
            && bot
                .path_follower
                .is_locked_in(&bot.venue.nav, &bot.memory.machinery);
        if is_shut_in {
            Self::ShutIn
        } else {
            Self::Quiet
        }
    }

    /// Returns what a tactic does in a situation that it is not meant for.
    pub fn default_response(
        self,
        bot: &mut BotContext<'_>,
        blackboard: &mut Blackboard,
    ) -> Transition<Blackboard> {
        match self {
            Self::Intermission => Transition::Continue,
            Self::Battle(enemy) => fight::begin(bot, blackboard, enemy),
            Self::ShutIn => {
                let wait = Ambush {
                    until: bot.time_after(DOOR_WAIT_SECONDS),
                };
                Transition::change_to(wait, "is shut in, and waits for the door")
            }
            Self::Quiet => planner::choose(bot, blackboard, None).start(),
        }
    }
}

fn calls_for_a_fight(bot: &BotContext<'_>, blackboard: &Blackboard, enemy: &Contact) -> bool {
    let urgent_distance = URGENT_DISTANCE * bot.abilities.finesse;
    let is_urgent = !bot.is_in_a_brawl() && enemy.position.distance(bot.origin()) < urgent_distance;
    blackboard.is_in_battle || is_urgent || enemy.has_been_in_sight_for(bot.time, GLIMPSE_SECONDS)
}

/// Two players who see each other across a whole level would otherwise dodge there for ever.
fn is_out_of_reach(bot: &BotContext<'_>, blackboard: &Blackboard, enemy: &Contact) -> bool {
    let max_distance = if blackboard.is_in_battle {
        BREAKING_OFF_DISTANCE
    } else {
        CLOSING_IN_DISTANCE
    };
    let distance = enemy.position.distance(bot.origin());
    let game = &bot.venue.game;
    let mut weapons = bot.status.inventory.usable_weapons(game);
    distance > max_distance && weapons.all(|weapon| game.weapons[weapon].range < distance)
}

fn fire_at_prediction(bot: &mut BotContext<'_>, blackboard: &Blackboard) {
    if let Some(shot) = predicted_shot(bot, &blackboard.tracker) {
        bot.intent.weapon = Some(shot.weapon);
        bot.intent.shoot_at = Some(shot.point);
    }
}
