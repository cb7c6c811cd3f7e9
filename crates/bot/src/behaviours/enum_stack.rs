//! The one mechanism behind every brain: a stack of behaviours, with a reason for each change.

use super::stack::{Change, NOTHING};
use crate::context::Bot;

/// Changes that may follow each other within one tick. More would be two behaviours handing back and forth.
const MOST_CHANGES: usize = 4;

pub enum Transition<B> {
    Continue,
    /// This behaviour ends and the other takes its place.
    ChangeTo(B, &'static str),
    /// The other runs on top of this one until it is done.
    SuspendFor(B, &'static str),
    /// This behaviour ends and the one below resumes.
    Done(&'static str),
}

impl<B> Transition<B> {
    pub fn map<C>(self, wrap: impl FnOnce(B) -> C) -> Transition<C> {
        match self {
            Self::Continue => Transition::Continue,
            Self::ChangeTo(next, why) => Transition::ChangeTo(wrap(next), why),
            Self::SuspendFor(next, why) => Transition::SuspendFor(wrap(next), why),
            Self::Done(why) => Transition::Done(why),
        }
    }
}

/// A brain's behaviours are one type, usually an enum, so that changing between them allocates nothing.
pub(crate) trait Behaviour: Sized {
    /// What the behaviours of one stack keep between them.
    type Shared;

    fn name(&self) -> &'static str;

    /// Seconds between updates.
    fn think_delay(&self) -> f32;

    /// What a bot tells its team's voice on changing to this behaviour.
    fn context(&self) -> Option<&'static str> {
        None
    }

    fn enter(&mut self, _: &mut Bot<'_>, _: &mut Self::Shared) {}

    fn update(&mut self, bot: &mut Bot<'_>, shared: &mut Self::Shared) -> Transition<Self>;

    fn exit(&mut self, _: &mut Bot<'_>, _: &mut Self::Shared) {}

    /// The behaviour that was on top of this one is done.
    fn resume(&mut self, _: &mut Bot<'_>, _: &mut Self::Shared) {}
}

/// Only the top behaviour is updated. One that has just been entered or resumed is updated in the same tick.
#[derive(Debug)]
pub(crate) struct Stack<B> {
    behaviours: Vec<B>,
    next_think: f64,
}

impl<B> Default for Stack<B> {
    fn default() -> Self {
        Self { behaviours: Vec::new(), next_think: f64::MIN }
    }
}

impl<B: Behaviour> Stack<B> {
    pub fn top(&self) -> Option<&B> {
        self.behaviours.last()
    }

    /// From the bottom up.
    pub fn all(&self) -> &[B] {
        &self.behaviours
    }

    pub fn name(&self) -> &'static str {
        self.top().map_or(NOTHING, B::name)
    }

    pub fn names(&self) -> Vec<&'static str> {
        self.behaviours.iter().map(B::name).collect()
    }

    pub fn bottom_mut(&mut self) -> Option<&mut B> {
        self.behaviours.first_mut()
    }

    /// The next update does not wait for the think delay.
    pub fn hurry(&mut self) {
        self.next_think = f64::MIN;
    }

    /// Ends all the behaviours and starts again with one.
    pub fn restart(&mut self, behaviour: B, why: &'static str, bot: &mut Bot<'_>, shared: &mut B::Shared) {
        let buried = self.behaviours.len().saturating_sub(1);
        self.apply(Transition::ChangeTo(behaviour, why), bot, shared);
        for mut behaviour in self.behaviours.drain(..buried).rev() {
            behaviour.exit(bot, shared);
        }
    }

    pub fn update(&mut self, bot: &mut Bot<'_>, shared: &mut B::Shared) {
        for _ in 0..MOST_CHANGES {
            let Some(top) = self.behaviours.last_mut().filter(|_| bot.time + 1e-4 >= self.next_think) else { return };
            self.next_think = bot.after(top.think_delay());
            match top.update(bot, shared) {
                Transition::Continue => return,
                transition => self.apply(transition, bot, shared),
            }
        }
    }

    pub fn apply(&mut self, transition: Transition<B>, bot: &mut Bot<'_>, shared: &mut B::Shared) {
        let from = self.name();
        let (ends_top, next, why) = match transition {
            Transition::Continue => return,
            Transition::ChangeTo(next, why) => (true, Some(next), why),
            Transition::SuspendFor(next, why) => (false, Some(next), why),
            Transition::Done(why) => (true, None, why),
        };
        if let Some(mut ended) = self.behaviours.pop_if(|_| ends_top) {
            ended.exit(bot, shared);
        }
        match (next, self.behaviours.last_mut()) {
            (Some(next), _) => self.behaviours.push_mut(next).enter(bot, shared),
            (None, Some(below)) => below.resume(bot, shared),
            (None, None) => {}
        }
        self.next_think = f64::MIN;
        bot.decision.context = self.top().and_then(B::context).or(bot.decision.context);
        bot.decision.changes.push(Change { from, to: self.name(), why });
    }
}
