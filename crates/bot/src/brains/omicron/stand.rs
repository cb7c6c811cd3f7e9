//! Stand: for a moment after spawning, or for as long as a chat message takes to type.

use super::agenda::Agenda;
use super::{Exit, Leaf};
use crate::context::Bot;

#[derive(Clone, Copy, Debug)]
pub(super) struct Stand {
    until: f64,
}

impl Stand {
    pub const NEW: Self = Self { until: 0.0 };

    pub fn enter(&mut self, bot: &Bot<'_>, agenda: &Agenda) {
        let typing = agenda.draft.chars().count() as f32 * 60.0 / agenda.settings.chat.characters_per_minute;
        self.until = bot.after(agenda.settings.spawn_pause + typing);
    }

    pub fn update(self, bot: &mut Bot<'_>, agenda: &mut Agenda) -> Exit {
        if agenda.finds_enemy(bot) {
            return Some((Leaf::FIGHT, "found an enemy"));
        }
        if bot.time + 1e-4 < self.until {
            return None;
        }
        bot.decision.speech.push_str(&agenda.draft);
        Some((Leaf::SEEK, if agenda.draft.is_empty() { "has found its feet" } else { "has typed its message" }))
    }
}
