//! Orders from the host and the duties of a game mode, which suspend whichever brain is running.

use fragmind_nav::{Goal, Progress};
use fragmind_world::Vec3;

use crate::behaviours::enum_stack::{Behaviour, Stack, Transition};
use crate::behaviours::host_behaviour::{Controls, HostBehaviour};
use crate::behaviours::map_script::{Act, Cue};
use crate::behaviours::voice_orders::VoiceOrder;
use crate::brains::Brain;
use crate::context::{Bot, Intent};
use crate::objectives::{self, Assignment, Verdict};

/// Something that a bot is told to do. It fights nobody meanwhile.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Order {
    GoTo(Vec3),
    /// Goes to touch one of the level's pickups, whether or not it is there.
    Fetch(usize),
}

impl Order {
    /// Of the behaviour that carries it out.
    pub fn name(self) -> &'static str {
        match self {
            Self::GoTo(_) => "go to place",
            Self::Fetch(_) => "fetch pickup",
        }
    }
}

/// A layer of what a bot is doing: its brain at the bottom, and orders above.
pub(crate) enum Layer {
    Think(Box<dyn Brain>),
    Capture(Assignment),
    Obey(Order),
    VoiceOrder(VoiceOrder),
    Act(Act),
    HostBehaviour(HostBehaviour),
}

impl Behaviour for Layer {
    type Shared = PendingRequests;

    fn name(&self) -> &'static str {
        match self {
            Self::Think(brain) => brain.behaviour(),
            Self::Capture(assignment) => assignment.task.name(),
            Self::Obey(order) => order.name(),
            Self::Act(act) => act.name(),
            Self::HostBehaviour(guest) => guest.behaviour.name(),
            Self::VoiceOrder(drill) => drill.call.behaviour(),
        }
    }

    fn context(&self) -> Option<&'static str> {
        matches!(self, Self::Capture(_)).then_some("objective")
    }

    fn think_delay(&self) -> f32 {
        if let Self::HostBehaviour(guest) = self { guest.behaviour.think_delay() } else { 0.0 }
    }

    fn enter(&mut self, bot: &mut Bot<'_>, _: &mut PendingRequests) {
        if let Self::HostBehaviour(guest) = self {
            guest.enter(bot);
        }
    }

    fn exit(&mut self, bot: &mut Bot<'_>, requests: &mut PendingRequests) {
        if let Self::HostBehaviour(guest) = self {
            guest.behaviour.exit(Controls(bot));
            requests.restart = requests.restart.or(guest.is_brain.then_some("the host's brain is done"));
        }
    }

    fn update(&mut self, bot: &mut Bot<'_>, requests: &mut PendingRequests) -> Transition<Self> {
        if let (Self::Think(brain), Some(why)) = (&mut *self, requests.restart) {
            brain.restart(bot, why);
            requests.restart = None;
        }
        if matches!(self, Self::Capture(_) | Self::VoiceOrder(_) | Self::Act(_)) && requests.restart.is_some() {
            return Transition::Done("starts afresh");
        }
        if let Some(transition) = self.meet_guests(bot, requests) {
            return transition;
        }
        if bot.decision.special.is_none() && !requests.tricks.is_empty() {
            bot.decision.special = requests.tricks.remove(0).special(bot);
        }
        if let Some(act) = requests.cue.take().and_then(|cue| Act::of(cue, bot)) {
            let change = if self.name() == act.name() { Transition::ChangeTo } else { Transition::SuspendFor };
            return change(Self::Act(act), "the map's script says so");
        }
        if let Some(order) = requests.order.take() {
            let obey = Self::Obey(order);
            return if matches!(self, Self::Obey(_)) {
                Transition::ChangeTo(obey, "new order")
            } else {
                Transition::SuspendFor(obey, "ordered")
            };
        }
        if let Some(drill) = requests.drill.take() {
            let obeys = drill.objection(bot).is_none() && !matches!(self, Self::Obey(_));
            bot.decision.obeys = Some(obeys);
            match self {
                _ if !obeys => {}
                Self::VoiceOrder(_) => {
                    return Transition::ChangeTo(Self::VoiceOrder(drill), "a teammate has called out");
                }
                _ => return Transition::SuspendFor(Self::VoiceOrder(drill), "a teammate has called out"),
            }
        }
        let goal = match self {
            Self::Act(act) => return act.update(bot).map(Self::Act),
            Self::HostBehaviour(guest) => return guest.update(bot).map(Self::HostBehaviour),
            Self::VoiceOrder(drill) => return drill.carry_out(bot).map_or(Transition::Continue, Transition::Done),
            Self::Think(brain) => {
                if let Verdict::Do(task, why) = objectives::choose_task(bot)
                    && !brain.handles(task)
                {
                    return Transition::SuspendFor(Self::Capture(Assignment::new(task, bot.time)), why);
                }
                brain.think(bot);
                return Transition::Continue;
            }
            Self::Capture(assignment) => {
                return match objectives::choose_task(bot) {
                    Verdict::LeaveToBrain(why) => Transition::Done(why),
                    Verdict::Do(task, why) if task != assignment.task => {
                        Transition::ChangeTo(Self::Capture(Assignment::new(task, bot.time)), why)
                    }
                    Verdict::Do(..) => {
                        objectives::carry_out(assignment, bot);
                        Transition::Continue
                    }
                };
            }
            Self::Obey(Order::GoTo(place)) => Goal::Place(*place),
            Self::Obey(Order::Fetch(pickup)) if *pickup < bot.venue.level.pickups.len() => Goal::Pickup(*pickup),
            Self::Obey(Order::Fetch(_)) => return Transition::Done("no such pickup"),
        };
        let is_touching =
            |pickup: usize| bot.venue.game.pickups.touches(bot.origin(), bot.venue.level.pickups[pickup].origin);
        let has_fetched = matches!(goal, Goal::Pickup(pickup) if is_touching(pickup));
        *bot.intent = Intent::default();
        match bot.travel(goal) {
            _ if has_fetched => Transition::Done("arrived"),
            Progress::Arrived if matches!(goal, Goal::Place(_)) => Transition::Done("arrived"),
            progress if progress.has_failed() => Transition::Done("no way there"),
            _ => Transition::Continue,
        }
    }

    fn resume(&mut self, bot: &mut Bot<'_>, _: &mut PendingRequests) {
        *bot.intent = Intent::default();
    }
}

impl Layer {
    /// Makes way for a host's behaviours, and ends them. Whatever is in the way is done first, one layer at a time.
    fn meet_guests(&mut self, bot: &mut Bot<'_>, requests: &mut PendingRequests) -> Option<Transition<Self>> {
        let is_brain = matches!(self, Self::Think(_) | Self::HostBehaviour(HostBehaviour { is_brain: true, .. }));
        let pressing = requests.guest.as_ref().map(|&(_, why)| why).or(requests.brain.as_ref().map(|_| NEW_BRAIN));
        if !is_brain {
            return pressing
                .or(requests
                    .has_respawned
                    .then_some("starts afresh")
                    .filter(|_| matches!(self, Self::HostBehaviour(_))))
                .map(Transition::Done);
        }
        if let Self::HostBehaviour(guest) = self {
            requests.restart = None;
            if requests.has_respawned {
                guest.behaviour.exit(Controls(bot));
                guest.enter(bot);
            }
        }
        requests.has_respawned = false;
        if let Some(brain) = requests.brain.take() {
            let change = if let Self::Think(_) = self { Transition::SuspendFor } else { Transition::ChangeTo };
            return Some(change(Self::HostBehaviour(brain), NEW_BRAIN));
        }
        let (guest, why) = requests.guest.take()?;
        Some(Transition::SuspendFor(Self::HostBehaviour(guest?), why))
    }
}

const NEW_BRAIN: &str = "the host has given it a brain";

/// What has come up since the last update.
#[derive(Default)]
pub(crate) struct PendingRequests {
    /// With its reason. Without a behaviour it only ends the last one.
    pub guest: Option<(Option<HostBehaviour>, &'static str)>,
    pub brain: Option<HostBehaviour>,
    pub has_respawned: bool,
    pub order: Option<Order>,
    pub drill: Option<VoiceOrder>,
    pub cue: Option<Cue>,
    /// A spy's cues, which suspend nothing.
    pub tricks: Vec<Cue>,
    /// Why the brain must start afresh.
    pub restart: Option<&'static str>,
}

pub(crate) type Layers = Stack<Layer>;
