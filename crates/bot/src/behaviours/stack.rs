//! The one mechanism behind everything that a bot does: a stack of behaviours, with a reason for
//! each change.

use crate::CustomBehaviour;
use crate::context::BotContext;
use crate::memory::RecentBehaviours;
use crate::saving::{BrainState, Saved};
use fragmind_support::label::{self, Label};
use serde::{Deserialize, Serialize};

/// So many changes may follow each other within one tick. More would be two behaviours handing back
/// and forth.
pub(crate) const MAX_CHANGES_PER_TICK: usize = 4;
/// Adding up ticks is not exact, so an update that is due within this time is run now.
const TIME_TOLERANCE: f64 = 1e-4;

/// A [`Change`] has this name where there is no behaviour.
pub(crate) const NOTHING: &str = "none";

/// A bot has gone from one behaviour to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[warn(missing_docs)]
pub struct Change {
    /// The name of the behaviour that the bot has left.
    #[serde(with = "label")]
    pub from: Label,
    /// The name of the behaviour that is running now.
    #[serde(with = "label")]
    pub to: Label,
    /// The reason, in a few words.
    #[serde(with = "label")]
    pub why: Label,
}

/// Something that a bot does, such as chasing an enemy or fetching an item.
///
/// `State` is what the behaviours of one brain keep between them. A behaviour that needs none of it
/// is implemented for every `State`, and any brain can then use it.
pub(crate) trait Behaviour<State>: Saved + Send {
    /// Says what the bot is doing, in logs and in the viewer. A map script's acts are also told apart
    /// by it.
    fn name(&self) -> &'static str;

    /// Returns the seconds between updates.
    fn think_delay(&self) -> f32 {
        0.0
    }

    /// Returns the voice context that a bot reports to its team on changing to this behaviour.
    fn voice_context(&self) -> Option<&'static str> {
        None
    }

    /// Tells whether the stack may ignore a transition that this behaviour returns, and update it
    /// again. The stack does so if the transition leads back to a behaviour that the bot has only
    /// just left. Return `false` if `update` must not be repeated once it has asked for a change.
    fn can_linger(&self) -> bool {
        true
    }

    /// Returns the host's behaviour that this one runs, if it is such an adapter.
    fn host_behaviour_mut(&mut self) -> Option<&mut Box<dyn CustomBehaviour>> {
        None
    }

    /// Runs when the behaviour is pushed, and again after `exit` if it is entered anew.
    fn enter(&mut self, _bot: &mut BotContext<'_>, _state: &mut State) {}

    /// Sets the bot's intent, and says what is to run next.
    fn update(&mut self, bot: &mut BotContext<'_>, state: &mut State) -> Transition<State>;

    /// Runs when the behaviour ends, but not when it is only suspended.
    fn exit(&mut self, _bot: &mut BotContext<'_>, _state: &mut State) {}

    /// Runs when the behaviour that had suspended this one is done.
    fn resume(&mut self, _bot: &mut BotContext<'_>, _state: &mut State) {}
}

/// What a behaviour wants to happen after its update. The text is the reason.
pub(crate) enum Transition<State> {
    Continue,
    /// This behaviour ends and the other takes its place.
    ChangeTo(Box<dyn Behaviour<State>>, &'static str),
    /// The other runs on top of this one until it is done.
    SuspendFor(Box<dyn Behaviour<State>>, &'static str),
    /// This behaviour ends and the one below resumes.
    Done(&'static str),
}

impl<State> Transition<State> {
    pub fn change_to(next: impl Behaviour<State> + 'static, reason: &'static str) -> Self {
        Self::ChangeTo(Box::new(next), reason)
    }

    pub fn suspend_for(next: impl Behaviour<State> + 'static, reason: &'static str) -> Self {
        Self::SuspendFor(Box::new(next), reason)
    }

    /// Ends the behaviour if there is a reason to, and else continues it.
    pub fn done_if(reason: Option<&'static str>) -> Self {
        reason.map_or(Self::Continue, Self::Done)
    }

    /// Turns the end of a behaviour into a change to `next`, for the same reason.
    pub fn followed_by(self, next: impl Behaviour<State> + 'static) -> Self {
        match self {
            Self::Done(reason) => Self::change_to(next, reason),
            Self::Continue | Self::ChangeTo(..) | Self::SuspendFor(..) => self,
        }
    }
}

/// Only the top behaviour is updated. One that has just been entered or resumed is updated in the
/// same tick.
#[derive(Serialize, Deserialize)]
#[serde(bound = "State: BrainState")]
pub(crate) struct Stack<State> {
    behaviours: Vec<Box<dyn Behaviour<State>>>,
    next_update: f64,
}

impl<State> Default for Stack<State> {
    fn default() -> Self {
        Self {
            behaviours: Vec::new(),
            next_update: f64::MIN,
        }
    }
}

impl<State> Stack<State> {
    /// Returns the name of the behaviour that is running.
    pub fn name(&self) -> &'static str {
        self.name_or(NOTHING)
    }

    fn name_or(&self, name_if_empty: &'static str) -> &'static str {
        self.behaviours
            .last()
            .map_or(name_if_empty, |top| top.name())
    }

    pub(crate) fn top_mut(&mut self) -> Option<&mut Box<dyn Behaviour<State>>> {
        self.behaviours.last_mut()
    }

    pub(crate) fn host_behaviours_mut(
        &mut self,
    ) -> impl Iterator<Item = &mut Box<dyn CustomBehaviour>> {
        let behaviours = self.behaviours.iter_mut();
        behaviours.filter_map(|behaviour| behaviour.host_behaviour_mut())
    }

    /// Tells whether the top behaviour's think delay is over.
    pub(crate) fn is_due(&self, bot: &BotContext<'_>) -> bool {
        bot.time + TIME_TOLERANCE >= self.next_update
    }

    pub(crate) fn schedule_next_update(&mut self, bot: &BotContext<'_>) {
        let delay = self.behaviours.last().map_or(0.0, |top| top.think_delay());
        self.next_update = bot.time_after(delay);
    }

    /// Has the top behaviour exit and enter again. This is not reported as a change.
    pub(crate) fn reenter_top(&mut self, bot: &mut BotContext<'_>, state: &mut State) {
        if let Some(top) = self.behaviours.last_mut() {
            top.exit(bot, state);
            top.enter(bot, state);
        }
    }

    /// Lists the behaviours' names from the bottom up.
    pub fn names(&self) -> Vec<&'static str> {
        self.behaviours
            .iter()
            .map(|behaviour| behaviour.name())
            .collect()
    }

    /// Lets the next update run without waiting for the think delay.
    pub fn hurry(&mut self) {
        self.next_update = f64::MIN;
    }

    /// Ends all the behaviours and starts again with one.
    pub fn restart(
        &mut self,
        first: impl Behaviour<State> + 'static,
        reason: &'static str,
        bot: &mut BotContext<'_>,
        state: &mut State,
    ) {
        let suspended_count = self.behaviours.len().saturating_sub(1);
        self.apply(Transition::change_to(first, reason), bot, state);
        // Starting afresh in the behaviour that was running already is no change to report.
        bot.decision
            .changes
            .pop_if(|change| change.from == change.to);
        // After a restart the bot may go straight back to a behaviour that it has just left.
        bot.memory.recent_behaviours = RecentBehaviours::default();
        for mut suspended in self.behaviours.drain(..suspended_count).rev() {
            suspended.exit(bot, state);
        }
    }

    pub fn update(&mut self, bot: &mut BotContext<'_>, state: &mut State) {
        for _ in 0..MAX_CHANGES_PER_TICK {
            if !self.is_due(bot) {
                return;
            }
            let Some(top) = self.behaviours.last_mut() else {
                return;
            };
            self.next_update = bot.time_after(top.think_delay());
            let movement = bot.intent.movement;
            let transition = top.update(bot, state);
            if matches!(transition, Transition::Continue) {
                return;
            }
            if top.can_linger() && self.would_dither(NOTHING, &transition, bot) {
                bot.intent.movement = movement;
                return;
            }
            self.apply(transition, bot, state);
        }
    }

    /// Tells whether a transition leads back to a behaviour that the bot has only just left. `base` is
    /// what runs while the stack is empty.
    pub(crate) fn would_dither(
        &self,
        base: &'static str,
        transition: &Transition<State>,
        bot: &BotContext<'_>,
    ) -> bool {
        let next = match transition {
            Transition::Continue => return false,
            Transition::ChangeTo(next, _) | Transition::SuspendFor(next, _) => next.name(),
            Transition::Done(_) => self
                .behaviours
                .iter()
                .nth_back(1)
                .map_or(base, |below| below.name()),
        };
        bot.memory.recent_behaviours.has_just_left(next, bot.time)
    }

    pub fn apply(
        &mut self,
        transition: Transition<State>,
        bot: &mut BotContext<'_>,
        state: &mut State,
    ) {
        self.apply_over(NOTHING, transition, bot, state);
    }

    /// Applies a transition to a stack that lies over something called `base`, which runs while the
    /// stack is empty.
    pub(crate) fn apply_over(
        &mut self,
        base: &'static str,
        transition: Transition<State>,
        bot: &mut BotContext<'_>,
        state: &mut State,
    ) {
        let from = self.name_or(base);
        let why = match transition {
            Transition::Continue => return,
            Transition::ChangeTo(next, reason) => {
                self.end_top(bot, state);
                self.behaviours.push_mut(next).enter(bot, state);
                reason
            }
            Transition::SuspendFor(next, reason) => {
                self.behaviours.push_mut(next).enter(bot, state);
                reason
            }
            Transition::Done(reason) => {
                self.end_top(bot, state);
                if let Some(below) = self.behaviours.last_mut() {
                    below.resume(bot, state);
                }
                reason
            }
        };
        self.hurry();
        bot.memory.recent_behaviours.note_left(from, bot.time);
        if let Some(context) = self.behaviours.last().and_then(|top| top.voice_context()) {
            bot.decision.context = Some(context);
        }
        bot.decision.changes.push(Change {
            from,
            to: self.name_or(base),
            why,
        });
    }

    fn end_top(&mut self, bot: &mut BotContext<'_>, state: &mut State) {
        if let Some(mut ended) = self.behaviours.pop() {
            ended.exit(bot, state);
        }
    }
}
