//! Deciding to say something, and what. The message waits in the agenda while the stand leaf types it.

use super::agenda::Agenda;
use crate::context::Bot;

/// Seconds between two updates of the leaf that asks [`at_random`].
const ASKED_EVERY: f32 = 0.05;

pub(super) fn after_kill(bot: &mut Bot<'_>, agenda: &mut Agenda) -> bool {
    let chat = &agenda.settings.chat;
    draft(bot, agenda, chat.after_kill_chance, &chat.after_kill)
}

pub(super) fn at_random(bot: &mut Bot<'_>, agenda: &mut Agenda) -> bool {
    let chat = &agenda.settings.chat;
    let is_quiet = bot.memory.alarm(bot.time).is_none_or(|noise| bot.time - noise.time > 3.0);
    is_quiet && draft(bot, agenda, chat.idle_per_minute * ASKED_EVERY / 60.0, &chat.idle)
}

fn draft(bot: &mut Bot<'_>, agenda: &mut Agenda, chance: f32, lines: &[String]) -> bool {
    let is_safe = |bot: &Bot<'_>| {
        let is_on_plain_floor = bot.area().is_some_and(|area| bot.venue.nav.area(area).is_plain());
        bot.me.body.ground.is_some() && is_on_plain_floor && bot.best_enemy().is_none()
    };
    if !bot.random.chance(chance) || !is_safe(bot) {
        return false;
    }
    let Some(line) = bot.random.pick(lines) else { return false };
    for (index, piece) in line.split("{victim}").enumerate() {
        agenda.draft.extend([if index > 0 { bot.memory.last_kill.name.as_str() } else { "" }, piece]);
    }
    true
}
