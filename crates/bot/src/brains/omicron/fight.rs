//! Battle fight, and battle suicidal fight: the same for a bot that would retreat but cannot.

use super::agenda::Agenda;
use super::battle::{self, Battle};
use super::battle_get_item::Previous;
use super::{Exit, Leaf};
use crate::context::{Bot, Movement};

#[derive(Clone, Copy, Debug)]
pub(super) struct Fight {
    pub is_suicidal: bool,
}

impl Fight {
    pub fn update(self, bot: &mut Bot<'_>, agenda: &mut Agenda) -> Exit {
        let battle = match Battle::review(bot, agenda) {
            Ok(battle) => battle,
            Err(exit) => return exit,
        };
        bot.intent.movement = Movement::Duel(agenda.enemy);
        let previous = if self.is_suicidal { Previous::SuicidalFight } else { Previous::Fight };
        battle::for_nearby_item(bot, agenda, previous).or(match (self.is_suicidal, battle.is_in_sight()) {
            (true, _) if !battle.wants_to_retreat() => Some((Leaf::FIGHT, "no longer wants to retreat")),
            (true, false) => Some((Leaf::SEEK, "the enemy is out of sight")),
            (false, _) if battle.wants_to_retreat() => Some((Leaf::RETREAT, "wants to retreat")),
            (false, false) if battle.wants_to_chase() => {
                Some((Leaf::CHASE, "the enemy is out of sight, and it wants to chase"))
            }
            (false, false) => Some((Leaf::SEEK, "the enemy is out of sight, and it does not want to chase")),
            (_, true) => None,
        })
    }
}
