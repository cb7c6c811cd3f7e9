//! Battle retreat: as far from the enemy as it can get, firing as it goes.

use fragmind_nav::Goal;

use super::agenda::Agenda;
use super::battle::{self, Battle};
use super::battle_get_item::Previous;
use super::{Exit, Leaf};
use crate::behaviours::item_value::Loot;
use crate::context::Bot;

#[derive(Clone, Copy, Debug)]
pub(super) struct Retreat {
    goal: Option<Goal>,
    since: f64,
}

impl Retreat {
    pub const NEW: Self = Self { goal: None, since: 0.0 };

    pub fn enter(&mut self, bot: &Bot<'_>) {
        *self = Self { goal: None, since: bot.time };
    }

    pub fn update(&mut self, bot: &mut Bot<'_>, agenda: &mut Agenda) -> Exit {
        let battle = match Battle::review(bot, agenda) {
            Ok(battle) => battle,
            Err(exit) => return exit,
        };
        if !battle.is_in_sight() && agenda.finds_enemy(bot) {
            return Some((Leaf::RETREAT, "retreats from another enemy"));
        }
        if battle.seconds_unseen > agenda.settings.retreat_unseen_time {
            return Some((Leaf::SEEK, "the enemy has been out of sight for a while"));
        }
        if battle.wants_to_chase() {
            return Some((Leaf::CHASE, "feels better"));
        }
        self.goal = bot.keep_or_find_refuge(self.goal, battle.position);
        let is_cornered = self.goal.is_none_or(|goal| bot.travel(goal).has_failed());
        let is_too_long = bot.time - self.since > f64::from(agenda.settings.retreat_time);
        if let (true, Some(Goal::Pickup(pickup))) = (is_cornered, self.goal) {
            bot.give_up_on(Loot::Pickup(pickup), agenda.settings.long_term_time);
        }
        match (is_cornered, is_too_long, battle.is_in_sight()) {
            (true, _, true) => Some((Leaf::SUICIDAL_FIGHT, "cannot get away")),
            (true, _, false) => Some((Leaf::SEEK, "cannot get further away")),
            (_, true, true) => Some((Leaf::SUICIDAL_FIGHT, "the retreat is taking too long")),
            (_, true, false) => Some((Leaf::SEEK, "the retreat is taking too long")),
            _ => battle::for_nearby_item(bot, agenda, Previous::Retreat),
        }
    }
}
