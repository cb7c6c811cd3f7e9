//! A bot's brain, and the layers of behaviour that suspend it: objectives, orders, the map's script
//! and a host's own behaviours.

mod requests;
mod source;

use fragmind_world::Vec3;
use serde::{Deserialize, Serialize};

use self::requests::{HostRequest, PendingRequests};
use self::source::{LayerChange, Source};
use crate::behaviours::host_behaviour::CustomBehaviour;
use crate::behaviours::map_script::Cue;
use crate::behaviours::order::Order;
use crate::behaviours::stack::{MAX_CHANGES_PER_TICK, NOTHING, Stack, Transition};
use crate::behaviours::voice_orders::VoiceOrder;
use crate::brains::Brain;
use crate::context::{BotContext, Intent};
use crate::objectives::{self, PlayObjective, Verdict};

#[derive(Serialize, Deserialize)]
pub(crate) struct Layers {
    /// The brain thinks while the stack is empty.
    brain: Box<dyn Brain>,
    stack: Stack<()>,
    /// This has an entry for each behaviour on the stack.
    sources: Vec<Source>,
    requests: PendingRequests,
    has_started: bool,
    /// A host's brain has run since the bot's own last did.
    was_brain_replaced: bool,
}

impl Layers {
    pub fn new(brain: Box<dyn Brain>) -> Self {
        Self {
            brain,
            stack: Stack::default(),
            sources: Vec::new(),
            requests: PendingRequests::default(),
            has_started: false,
            was_brain_replaced: false,
        }
    }

    /// Tells whether there has been an update.
    pub fn has_started(&self) -> bool {
        self.has_started
    }

    /// Returns the name of the behaviour that is running.
    pub fn name(&self) -> &'static str {
        if !self.has_started {
            NOTHING
        } else if self.sources.is_empty() {
            self.brain.behaviour_name()
        } else {
            self.stack.name()
        }
    }

    pub fn prefetch_brain(&self) {
        fragmind_support::prefetch(&*self.brain);
    }

    /// Lists the behaviours' names, from the brain's up to the one that is running.
    pub fn names(&self) -> Vec<&'static str> {
        let mut names = self
            .active_brain()
            .map(Brain::behaviour_names)
            .unwrap_or_default();
        names.extend(self.stack.names());
        names
    }

    /// Lists the places where the brain thinks an unseen enemy may be.
    pub fn guesses(&self) -> Vec<Vec3> {
        self.active_brain()
            .map(Brain::enemy_guesses)
            .unwrap_or_default()
    }

    /// Returns the bot's own brain, unless it has yet to start or a host's stands in for it.
    fn active_brain(&self) -> Option<&dyn Brain> {
        let is_active = self.has_started && !self.sources.contains(&Source::HostBrain);
        is_active.then_some(&*self.brain)
    }

    /// Has the brain start afresh, as when the bot enters the game or respawns.
    pub fn start_new_life(&mut self, reason: &'static str) {
        self.requests.restart = Some(reason);
        self.requests.has_respawned = self.has_started;
        self.stack.hurry();
    }

    /// Swaps the bot's own brain for one that has made no plans.
    pub fn renew_brain(&mut self, brain: Box<dyn Brain>, reason: &'static str) {
        self.brain = brain;
        self.requests.restart = Some(reason);
    }

    /// Runs a host's behaviour in place of any others of the host's. `None` only ends those.
    pub fn request_host_behaviour(
        &mut self,
        behaviour: Option<Box<dyn CustomBehaviour>>,
        reason: &'static str,
    ) {
        self.requests.host_request = Some(match behaviour {
            Some(behaviour) => HostRequest::Interrupt { behaviour, reason },
            None => HostRequest::Resume { reason },
        });
        self.stack.hurry();
    }

    pub fn request_host_brain(&mut self, behaviour: Box<dyn CustomBehaviour>) {
        self.requests.host_brain = Some(behaviour);
        self.stack.hurry();
    }

    /// Lists the host's behaviours that are running, suspended, or about to start.
    pub fn host_behaviours_mut(&mut self) -> impl Iterator<Item = &mut Box<dyn CustomBehaviour>> {
        let interruption = match &mut self.requests.host_request {
            Some(HostRequest::Interrupt { behaviour, .. }) => Some(behaviour),
            Some(HostRequest::Resume { .. }) | None => None,
        };
        let running = self.stack.host_behaviours_mut();
        running
            .chain(&mut self.requests.host_brain)
            .chain(interruption)
    }

    pub fn request_order(&mut self, order: Order) {
        self.requests.order = Some(order);
    }

    pub fn request_voice_order(&mut self, order: VoiceOrder) {
        self.requests.voice_order = Some(order);
    }

    pub fn request_cue(&mut self, cue: Cue) {
        self.requests.add_cue(cue);
    }

    pub fn update(&mut self, bot: &mut BotContext<'_>) {
        self.has_started = true;
        for _ in 0..MAX_CHANGES_PER_TICK {
            if !self.stack.is_due(bot) {
                return;
            }
            self.stack.schedule_next_update(bot);
            self.restart_brain_if_due(bot);
            let requested = self
                .requests
                .arbitrate(self.top_source(), self.stack.name(), bot);
            let change = requested.unwrap_or_else(|| self.update_top(bot));
            if matches!(change.transition, Transition::Continue) {
                return;
            }
            self.apply(change, bot);
        }
    }

    /// Tells whether the bot goes where somebody has told it to, and not where it has chosen.
    pub fn is_under_orders(&self) -> bool {
        match self.top_source() {
            Source::Brain | Source::Objective => false,
            Source::HostBrain
            | Source::VoiceOrder
            | Source::MapScript
            | Source::Order
            | Source::Host => true,
        }
    }

    fn top_source(&self) -> Source {
        self.sources.last().copied().unwrap_or(Source::Brain)
    }

    /// Restarts the bot's own brain or the host's, once it is on top.
    fn restart_brain_if_due(&mut self, bot: &mut BotContext<'_>) {
        match self.top_source() {
            Source::Brain => {
                let handed_back = self
                    .was_brain_replaced
                    .then_some("the host's brain is done");
                if let Some(reason) = self.requests.restart.or(handed_back) {
                    self.brain.restart(bot, reason);
                }
                self.was_brain_replaced = false;
            }
            Source::HostBrain => {
                if self.requests.has_respawned {
                    self.stack.reenter_top(bot, &mut ());
                }
                self.was_brain_replaced = true;
            }
            Source::Objective
            | Source::VoiceOrder
            | Source::MapScript
            | Source::Order
            | Source::Host => return,
        }
        self.requests.restart = None;
        self.requests.has_respawned = false;
    }

    fn update_top(&mut self, bot: &mut BotContext<'_>) -> LayerChange {
        let mut transition = match self.stack.top_mut() {
            Some(top) => top.update(bot, &mut ()),
            None => self.update_brain(bot),
        };
        // An order is obeyed at once, but a task is the bot's own decision.
        // A firefight from cover is decided in its first moments, so it never waits.
        let starts_firefight = bot.uses_cover && matches!(transition, Transition::Done(_));
        if self.top_source() == Source::Objective
            && !starts_firefight
            && self
                .stack
                .would_dither(self.brain.behaviour_name(), &transition, bot)
        {
            transition = Transition::Continue;
        }
        LayerChange::made_by(self.top_source(), transition)
    }

    fn update_brain(&mut self, bot: &mut BotContext<'_>) -> Transition<()> {
        if let Verdict::Do(task, reason) =
            objectives::choose_task(bot, objectives::BATTLE_END_RANGE)
            && !self.brain.handles(task)
        {
            let transition = Transition::suspend_for(PlayObjective::new(task, bot.time), reason);
            if !self.stack.would_dither(NOTHING, &transition, bot) {
                return transition;
            }
        }
        self.brain.think(bot);
        Transition::Continue
    }

    fn apply(&mut self, change: LayerChange, bot: &mut BotContext<'_>) {
        let resumes_layer_below = matches!(change.transition, Transition::Done(_));
        match change.transition {
            Transition::Continue | Transition::ChangeTo(..) => {}
            Transition::SuspendFor(..) => self.sources.push(change.source),
            Transition::Done(_) => self.sources.truncate(self.sources.len() - 1),
        }
        self.stack
            .apply_over(self.brain.behaviour_name(), change.transition, bot, &mut ());
        if resumes_layer_below {
            *bot.intent = Intent::default();
        }
    }
}
