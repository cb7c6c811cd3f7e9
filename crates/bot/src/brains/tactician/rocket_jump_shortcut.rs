//! A rocket jump on the way to a pickup. An enemy interrupts it only before the take-off.

use serde::{Deserialize, Serialize};

use super::Blackboard;
use super::collect::Collect;
use super::fight::Fight;
use super::situation::Situation;
use crate::behaviours::rocket_jump::RocketJump;
use crate::behaviours::stack::{Behaviour, Transition};
use crate::context::BotContext;

#[derive(Serialize, Deserialize)]
pub(super) struct RocketJumpShortcut(pub RocketJump);

impl Behaviour<Blackboard> for RocketJumpShortcut {
    fn name(&self) -> &'static str {
        RocketJump::NAME
    }

    fn update(
        &mut self,
        bot: &mut BotContext<'_>,
        blackboard: &mut Blackboard,
    ) -> Transition<Blackboard> {
        let situation = Situation::assess(bot, blackboard);
        let jump = &mut self.0;
        match situation {
            Situation::Quiet => match jump.update(bot, blackboard) {
                Transition::Done(reason) => {
                    let pickup = jump.pickup();
                    blackboard.set_out_at = bot.time;
                    Transition::change_to(Collect { pickup }, reason)
                }
                other => other,
            },
            Situation::Battle(_) if jump.is_in_flight() => {
                jump.update(bot, blackboard).followed_by(Fight)
            }
            Situation::Battle(_) | Situation::ShutIn | Situation::Intermission => {
                situation.default_response(bot, blackboard)
            }
        }
    }
}
