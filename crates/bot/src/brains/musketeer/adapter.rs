//! The adapter that runs a thinker on the behaviour stack.

use super::soldier::{Blackboard, Soldier};
use super::thinker::{Handover, Thinker};
use super::{Flag, LongRange, MediumRange, Melee, PointBlank, Reload, Retreat, Waypoint};
use crate::behaviours::stack::{Behaviour, Transition};
use crate::context::BotContext;
use serde::{Deserialize, Serialize};

/// A thinker has no state, so its name is all that is saved.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub(super) struct ThinkerBehaviour(pub &'static dyn Thinker);

impl From<ThinkerBehaviour> for String {
    fn from(behaviour: ThinkerBehaviour) -> Self {
        behaviour.0.name().to_owned()
    }
}

/// A thinker that a host has added is not known here. It claims the soldier again at the next thought.
impl From<String> for ThinkerBehaviour {
    fn from(name: String) -> Self {
        let built_in: [&'static dyn Thinker; 7] = [
            &Flag,
            &LongRange,
            &MediumRange,
            &Melee,
            &PointBlank,
            &Reload,
            &Retreat,
        ];
        let named = built_in.into_iter().find(|thinker| thinker.name() == name);
        Self(named.unwrap_or(&Waypoint))
    }
}

impl Behaviour<Blackboard> for ThinkerBehaviour {
    fn name(&self) -> &'static str {
        self.0.name()
    }

    fn think_delay(&self) -> f32 {
        self.0.delay()
    }

    fn voice_context(&self) -> Option<&'static str> {
        Some(self.0.context())
    }

    fn enter(&mut self, bot: &mut BotContext<'_>, blackboard: &mut Blackboard) {
        bot.intent.keep_only_target();
        blackboard.entered_at = bot.time;
        blackboard.next_step = bot.time;
        self.0.enter(&mut Soldier { bot, blackboard });
    }

    fn update(
        &mut self,
        bot: &mut BotContext<'_>,
        blackboard: &mut Blackboard,
    ) -> Transition<Blackboard> {
        let mut soldier = Soldier { bot, blackboard };
        soldier.start_thought();
        let handover = self
            .first_claim(&soldier)
            .or_else(|| self.0.check(&mut soldier));
        if let Some((next, reason)) = handover
            && next != self.0
        {
            return Transition::change_to(Self(next), reason);
        }
        self.0.think(&mut soldier);
        Transition::Continue
    }

    fn exit(&mut self, bot: &mut BotContext<'_>, blackboard: &mut Blackboard) {
        self.0.exit(&mut Soldier { bot, blackboard });
    }
}

impl ThinkerBehaviour {
    /// Asks the thinkers that a host has added. One of those gives way only to those added before
    /// it.
    fn first_claim(&self, soldier: &Soldier<'_, '_>) -> Handover {
        let added = soldier.bot.tuning.thinkers.iter().copied();
        added
            .take_while(|&other| other != self.0)
            .find_map(|other| Some((other, other.claim(soldier)?)))
    }
}
