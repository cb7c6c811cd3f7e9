//! Choosing what to shoot at, which Grave Bot does in every behaviour.

use crate::context::BotContext;
use crate::memory::Contact;

/// A bot that is not engaging keeps an enemy as its target for this long after losing sight of
/// them.
pub(super) const TARGET_MEMORY_SECONDS: f32 = 2.0;

/// Snarks and mines are shot within this range.
const SNARK_RANGE: f32 = 1000.0;
/// Within this range a snark goes before any enemy, and a mine is too near to set off.
const URGENT_SNARK_RANGE: f32 = 256.0;

/// Clears the last update's intent, and picks the enemy and the snark or mine to shoot at.
pub(super) fn choose_targets(bot: &mut BotContext<'_>, memory_seconds: f32) {
    bot.intent.keep_only_target();
    bot.keep_or_find_target(memory_seconds);
    bot.aim_at_shootable_missile(SNARK_RANGE, URGENT_SNARK_RANGE);
}

/// Returns what the bot knows of the enemy who is its target.
pub(super) fn current_enemy<'a>(bot: &'a BotContext<'_>) -> Option<&'a Contact> {
    bot.memory.contact(bot.intent.target?)
}
