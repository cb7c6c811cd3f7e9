//! Behaviours that a host has written.

use fragmind_nav::{Goal, Progress};
use fragmind_world::{PlayerId, Vec3};

use crate::behaviours::enum_stack::Transition;
use crate::context::{Bot, Intent, Movement, Trigger};
use crate::{Belief, Status, Venue};

/// It gets what a built-in brain gets, and so plays as fairly.
pub trait Custom: Send {
    fn name(&self) -> &'static str;
    fn think_delay(&self) -> f32;
    fn enter(&mut self, bot: Controls<'_, '_>);
    fn update(&mut self, bot: Controls<'_, '_>) -> Transition<Box<dyn Custom>>;
    fn exit(&mut self, bot: Controls<'_, '_>);
}

/// What a bot knows, and what it can be made to do. Each wish holds until it is replaced.
pub struct Controls<'a, 'b>(pub(crate) &'a mut Bot<'b>);

impl Controls<'_, '_> {
    pub fn id(&self) -> PlayerId {
        self.0.id
    }

    pub fn time(&self) -> f64 {
        self.0.time
    }

    pub fn venue(&self) -> &Venue {
        self.0.venue
    }

    pub fn status(&self) -> &Status {
        self.0.me
    }

    pub fn beliefs(&self) -> impl Iterator<Item = Belief> {
        self.0.memory.contacts.iter().map(Belief::of)
    }

    /// Where a teammate within earshot is.
    pub fn teammate(&self, id: PlayerId) -> Option<Vec3> {
        self.0.memory.teammates.iter().find(|teammate| teammate.id == id).map(|teammate| teammate.origin)
    }

    /// The enemy in sight who is the most worth fighting.
    pub fn enemy(&self) -> Option<PlayerId> {
        self.0.best_enemy()
    }

    pub fn random(&mut self) -> f32 {
        self.0.random.unit()
    }

    pub fn somewhere(&mut self) -> Vec3 {
        self.0.walkabout_place()
    }

    pub fn travel(&mut self, goal: Goal) -> Progress {
        self.0.travel(goal)
    }

    pub fn duel(&mut self, enemy: PlayerId) {
        self.0.intent.movement = Movement::Duel(enemy);
    }

    pub fn stand(&mut self) {
        self.0.intent.movement = Movement::Stand;
    }

    pub fn aim_at(&mut self, target: Option<PlayerId>, fires: bool) {
        (self.0.intent.target, self.0.intent.trigger) =
            (target, if fires { Trigger::OnTarget } else { Trigger::Released });
    }

    pub fn watch(&mut self, place: Option<Vec3>) {
        self.0.intent.watch = place;
    }

    pub fn crouch(&mut self, crouches: bool) {
        self.0.intent.crouches = crouches;
    }

    pub fn say(&mut self, text: &str) {
        text.clone_into(&mut self.0.decision.speech);
    }
}

/// A custom behaviour among a bot's duties.
pub(crate) struct HostBehaviour {
    pub behaviour: Box<dyn Custom>,
    /// It stands in for the brain, so it starts afresh after a death where another would end.
    pub is_brain: bool,
}

impl HostBehaviour {
    pub fn enter(&mut self, bot: &mut Bot<'_>) {
        *bot.intent = Intent::default();
        self.behaviour.enter(Controls(bot));
    }

    pub fn update(&mut self, bot: &mut Bot<'_>) -> Transition<Self> {
        match self.behaviour.update(Controls(bot)) {
            Transition::ChangeTo(behaviour, why) => {
                Transition::ChangeTo(Self { behaviour, is_brain: self.is_brain }, why)
            }
            transition => transition.map(|behaviour| Self { behaviour, is_brain: false }),
        }
    }
}
