//! Deciding whether to chat, and what to say. The stand leaf then types the message.

use super::settings::ChatSettings;
use super::state::THINK_DELAY_SECONDS;
use crate::context::BotContext;

const SECONDS_PER_MINUTE: f32 = 60.0;
/// A bot makes idle chat only when it has heard no enemy for this long.
const MIN_QUIET_SECONDS: f64 = 3.0;
const VICTIM_PLACEHOLDER: &str = "{victim}";

/// Returns a message about the bot's last kill, if it wants to type one.
pub(super) fn roll_kill_message(
    bot: &mut BotContext<'_>,
    settings: &ChatSettings,
) -> Option<String> {
    roll_message(bot, settings.after_kill_chance, &settings.after_kill)
}

/// Returns a random message, if the bot wants to type one. The chance is that of one update.
pub(super) fn roll_idle_message(
    bot: &mut BotContext<'_>,
    settings: &ChatSettings,
) -> Option<String> {
    let is_quiet = bot
        .memory
        .last_noise(bot.time)
        .is_none_or(|noise| bot.time - noise.time > MIN_QUIET_SECONDS);
    if !is_quiet {
        return None;
    }
    let chance_per_update = settings.idle_per_minute * THINK_DELAY_SECONDS / SECONDS_PER_MINUTE;
    roll_message(bot, chance_per_update, &settings.idle)
}

/// Returns how long a person would take to type the message.
pub(super) fn typing_seconds(message: &str, settings: &ChatSettings) -> f32 {
    message.chars().count() as f32 * SECONDS_PER_MINUTE / settings.characters_per_minute
}

fn roll_message(bot: &mut BotContext<'_>, chance: f32, lines: &[String]) -> Option<String> {
    let wants_to_chat = bot.random.chance(chance);
    if !wants_to_chat || !is_safe_to_stand(bot) {
        return None;
    }
    let line = bot.random.pick(lines)?;
    Some(line.replace(VICTIM_PLACEHOLDER, &bot.memory.last_kill.victim_name))
}

fn is_safe_to_stand(bot: &BotContext<'_>) -> bool {
    let is_on_plain_floor = bot
        .area()
        .is_some_and(|area| bot.venue.nav.area(area).is_plain());
    bot.status.body.ground.is_some() && is_on_plain_floor && bot.best_enemy().is_none()
}
