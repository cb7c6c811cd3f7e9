//! Choosing what to shoot at, which Grave Bot does in every behaviour.

use crate::context::BotContext;
use crate::memory::Contact;

/// A bot that is not engaging keeps an enemy as its target for this long after losing sight of
/// them.
pub(super) const TARGET_MEMORY_SECONDS: f32 = 2.0;

/// Clears the last update's intent, and picks the enemy to shoot at.
pub(super) fn choose_targets(bot: &mut BotContext<'_>, memory_seconds: f32) {
    bot.intent.keep_only_target();
    bot.keep_or_find_target(memory_seconds);
}

/// Returns what the bot knows of the enemy who is its target.
pub(super) fn current_enemy<'a>(bot: &'a BotContext<'_>) -> Option<&'a Contact> {
    bot.memory.contact(bot.intent.target?)
}
