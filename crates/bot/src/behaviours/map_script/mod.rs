//! What a map's script can tell a bot. Each act suspends whichever brain the bot has.

mod act;
mod action_point;
mod attack_sentry;
mod cue;
mod despawn;
mod directives;
mod go_to_action_point;
mod taunt;

use self::act::Act;
use self::attack_sentry::AttackSentry;
pub use self::cue::{Cue, UnknownCue};
use self::despawn::Despawn;
pub use self::directives::{Focus, ScriptDirectives};
use self::go_to_action_point::GoToActionPoint;
use self::taunt::Taunt;
use super::engineer::{BuildSentry, UseTeleporter};
use super::stack::Behaviour;
use crate::context::BotContext;

crate::saving::shared_behaviours!(
    Act<AttackSentry>,
    Act<BuildSentry>,
    Act<Despawn>,
    Act<GoToActionPoint>,
    Act<Taunt>,
    Act<UseTeleporter>,
);
crate::saving::saved_types!(AttackSentry, Despawn, GoToActionPoint, Taunt);

/// Returns the behaviour that follows a cue, or `None` if it needs none or the bot cannot follow
/// it.
pub(crate) fn act_for<State>(
    cue: Cue,
    bot: &mut BotContext<'_>,
) -> Option<Box<dyn Behaviour<State>>> {
    match cue {
        Cue::GotoActionPoint => Some(Box::new(Act(GoToActionPoint::default()))),
        Cue::AttackSentry => Some(Box::new(Act(AttackSentry))),
        Cue::BuildSentry => {
            let hint = bot.directives.sentry_hint?;
            Some(Box::new(Act(BuildSentry::at_hint(bot, hint))))
        }
        Cue::Despawn => Some(Box::new(Act(Despawn))),
        Cue::Taunt => Some(Box::new(Act(Taunt::new(bot)))),
        Cue::Cloak | Cue::Uncloak | Cue::Disguise => None,
    }
}
