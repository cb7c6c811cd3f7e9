//! Battle Grounds' flags, for the brains that know nothing of them.

use super::{Assignment, Choice, Role, Task};
use crate::bot::Bot;
use crate::wants::Prospect;

pub(super) fn choose(bot: &Bot<'_>) -> Option<Choice> {
    let is_at_flag = |flag: &crate::Asset| flag.origin.distance(bot.origin()) < bot.venue.post(flag).radius;
    let to_take = bot.nearest_flag(false).filter(|_| bot.role == Role::Attack || bot.nearest_flag(true).is_none());
    match to_take {
        Some(flag) => Some((Task::TakeFlag, "a flag is there to be taken", !is_at_flag(&flag))),
        None => bot.nearest_flag(true).map(|_| (Task::HoldFlag, "its role is to defend", true)),
    }
}

impl Assignment {
    pub(super) fn stand_at_flag(&mut self, bot: &mut Bot<'_>, is_own: bool) {
        let gain = |_: &Bot<'_>, prospect: Prospect| {
            (prospect.seconds < 3.0).then_some(prospect.weight - 15.0 * prospect.seconds)
        };
        let Some(flag) = bot.nearest_flag(is_own) else { return };
        let radius = bot.venue.post(&flag).radius;
        if flag.origin.distance(bot.origin()) < radius || !self.fetches(bot, gain) {
            self.patrol(bot, flag.origin, if is_own { 2.0 } else { 0.55 } * radius);
        }
    }
}
