//! Saying one of the personality's lines after a kill.

use super::Blackboard;
use crate::context::BotContext;

pub(super) fn boast_of_new_kill(bot: &mut BotContext<'_>, blackboard: &mut Blackboard) {
    let kill = &bot.memory.last_kill;
    if !kill.is_own_kill || kill.time == blackboard.last_considered_kill {
        return;
    }
    blackboard.last_considered_kill = kill.time;
    let boasts = bot.random.chance(bot.personality.chattiness);
    if !boasts {
        return;
    }
    let line = bot.random.pick(&bot.personality.chat_lines);
    if let Some(line) = line {
        bot.decision
            .speech
            .push_str(&line.replace("{victim}", &kill.victim_name));
    }
}
