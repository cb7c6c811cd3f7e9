//! What all of a script's acts share: the bot fires at enemies while it carries one out.

use serde::{Deserialize, Serialize};

use crate::behaviours::stack::{Behaviour, Transition};
use crate::context::BotContext;
use crate::saving::Saved;

const TARGET_MEMORY_SECONDS: f32 = 0.5;

/// Runs a behaviour, and picks the bot's target before each of its updates.
#[derive(Serialize, Deserialize)]
pub(super) struct Act<B>(pub B);

impl<State, B: Behaviour<State>> Behaviour<State> for Act<B>
where
    Self: Saved,
{
    fn name(&self) -> &'static str {
        self.0.name()
    }

    fn think_delay(&self) -> f32 {
        self.0.think_delay()
    }

    fn voice_context(&self) -> Option<&'static str> {
        self.0.voice_context()
    }

    fn enter(&mut self, bot: &mut BotContext<'_>, state: &mut State) {
        self.0.enter(bot, state);
    }

    fn update(&mut self, bot: &mut BotContext<'_>, state: &mut State) -> Transition<State> {
        bot.intent.keep_only_target();
        bot.keep_or_find_target(TARGET_MEMORY_SECONDS);
        // A spy who fired would give the disguise away.
        if bot.status.guise.is_undercover() {
            bot.intent.target = None;
        }
        self.0.update(bot, state)
    }

    fn exit(&mut self, bot: &mut BotContext<'_>, state: &mut State) {
        self.0.exit(bot, state);
    }

    fn resume(&mut self, bot: &mut BotContext<'_>, state: &mut State) {
        self.0.resume(bot, state);
    }
}
