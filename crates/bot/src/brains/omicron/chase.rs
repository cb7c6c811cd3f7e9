//! Battle chase: after an enemy who is out of sight.

use fragmind_nav::{Goal, Progress};
use fragmind_world::Vec3;

use super::agenda::Agenda;
use super::battle::{self, Battle};
use super::battle_get_item::Previous;
use super::{Exit, Leaf};
use crate::context::Bot;

/// The enemy must be heard this far from the chase goal for it to move.
const NEW_SCENT: f32 = 200.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Chase {
    goal: Option<Vec3>,
    until: f64,
}

impl Chase {
    pub const NEW: Self = Self { goal: None, until: 0.0 };

    pub fn enter(&mut self, bot: &Bot<'_>, agenda: &Agenda) {
        *self = Self { goal: None, until: bot.after(agenda.settings.chase_time) };
    }

    pub fn update(&mut self, bot: &mut Bot<'_>, agenda: &mut Agenda) -> Exit {
        let Ok(battle) = Battle::review(bot, agenda) else {
            agenda.draft.clear();
            return Some((Leaf::SEEK, "the enemy died"));
        };
        if bot.enemies_in_sight().any(|enemy| enemy.id == agenda.enemy) {
            return Some((Leaf::FIGHT, "sees the enemy again"));
        }
        if agenda.finds_enemy(bot) {
            return Some((Leaf::FIGHT, "found another enemy"));
        }
        if battle.wants_to_retreat() {
            return Some((Leaf::SEEK, "no longer wants to chase"));
        }
        let goal = *self
            .goal
            .insert(self.goal.filter(|goal| goal.distance(battle.position) < NEW_SCENT).unwrap_or(battle.position));
        let progress = if bot.is_worth_going_to(goal) { bot.travel(Goal::Place(goal)) } else { Progress::NoRoute };
        if progress == Progress::Arrived || progress.has_failed() || bot.time > self.until {
            return Some((Leaf::SEEK, "lost track of the enemy"));
        }
        battle::for_nearby_item(bot, agenda, Previous::Chase)
    }
}
