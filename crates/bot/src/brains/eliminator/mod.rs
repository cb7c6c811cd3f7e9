//! Cameron Newham's Eliminator bot, which is as cunning as the pathways that a mapper has laid out for it.
//!
//! ```text
//! spawn -> grab items -> acquire waypoint -> follow pathway -> jump, wander, camp
//!              ^            ^      |             |    |
//!              |            |   get free         |   fetch item
//!              |          fight                  |
//!              +---------- at an Endpoint -------+
//! ```

mod acquire;
mod follow;
mod halts;
mod items;
#[cfg(test)]
mod tests;
mod trail;

use self::acquire::GetFree;
use self::follow::{Follow, Jump};
use self::halts::{Camp, Wander};
use self::items::Grab;
use self::trail::Trail;
use super::{Brain, BrainKind};
use crate::Venue;
use crate::behaviours::enum_stack::{Behaviour, Stack, Transition};
use crate::behaviours::item_value::Errand;
use crate::context::{Bot, Movement};

/// Seconds.
const THINK_INTERVAL: f32 = 0.1;
/// Seconds out of sight after which a fight is over.
const FIGHT_LINGERS: f32 = 0.8;

/// An enemy who is further off is fired at without leaving the pathway.
const FIGHT_RANGE: f32 = 512.0;

type Next = Transition<Step>;

#[derive(Clone, Copy, Debug)]
enum Step {
    Grab(Grab),
    Fetch(Errand),
    Acquire,
    GetFree(GetFree),
    Follow(Follow),
    Jump(Jump),
    Wander(Wander),
    Camp(Camp),
    Fight,
}

impl Behaviour for Step {
    type Shared = Trail;

    fn name(&self) -> &'static str {
        match self {
            Self::Grab(_) => "grab items",
            Self::Fetch(_) => "fetch item",
            Self::Acquire => "acquire waypoint",
            Self::GetFree(_) => "get free",
            Self::Follow(_) => "follow pathway",
            Self::Jump(jump) => jump.name(),
            Self::Wander(_) => "wander",
            Self::Camp(_) => "camp",
            Self::Fight => "fight",
        }
    }

    fn context(&self) -> Option<&'static str> {
        match self {
            Self::Fight => Some("default"),
            Self::Acquire => Some("clear"),
            _ => None,
        }
    }

    /// Arrivals are watched for in every tick, so that a bot does not halt at each point.
    fn think_delay(&self) -> f32 {
        if matches!(self, Self::Follow(_) | Self::Jump(_)) { 0.0 } else { THINK_INTERVAL }
    }

    fn enter(&mut self, bot: &mut Bot<'_>, _: &mut Trail) {
        bot.intent.keep_only_target();
    }

    fn update(&mut self, bot: &mut Bot<'_>, trail: &mut Trail) -> Next {
        match self {
            Self::Grab(grab) => grab.update(bot),
            Self::Fetch(errand) => errand.run(bot).map_or(Next::Continue, Next::Done),
            Self::Acquire => acquire::acquire(bot, trail),
            Self::GetFree(get_free) => get_free.update(bot),
            Self::Follow(follow) => follow.update(bot, trail),
            Self::Jump(jump) => jump.update(bot, trail),
            Self::Wander(wander) => wander.update(bot, trail),
            Self::Camp(camp) => camp.update(bot),
            Self::Fight => fight(bot),
        }
    }
}

fn fight(bot: &mut Bot<'_>) -> Next {
    let Some(enemy) = bot.intent.target else {
        return Next::ChangeTo(Step::Acquire, "the fight is over");
    };
    bot.intent.movement = Movement::Duel(enemy);
    Next::Continue
}

#[derive(Default)]
pub(super) struct Eliminator {
    steps: Stack<Step>,
    trail: Trail,
}

impl Brain for Eliminator {
    fn kind(&self) -> BrainKind {
        BrainKind::Eliminator
    }
    fn prepare(&mut self, venue: &Venue) {
        venue.pathways();
    }

    fn restart(&mut self, bot: &mut Bot<'_>, why: &'static str) {
        self.trail = Trail::default();
        self.steps.restart(Grab::around(bot.origin()), why, bot, &mut self.trail);
    }

    fn think(&mut self, bot: &mut Bot<'_>) {
        let enemy = bot.keep_or_find_target(FIGHT_LINGERS).and_then(|enemy| bot.memory.contact(enemy));
        let distance =
            enemy.filter(|enemy| enemy.in_sight_since.is_some()).map(|enemy| enemy.position.distance(bot.origin()));
        let stops = match self.steps.top() {
            // A jump is seen through first.
            Some(Step::Fight | Step::Jump(_)) => false,
            Some(Step::Camp(_) | Step::Wander(_)) => distance.is_some(),
            _ => distance.is_some_and(|distance| distance < FIGHT_RANGE),
        };
        if stops {
            self.steps.restart(Step::Fight, "sees an enemy", bot, &mut self.trail);
        }
        self.steps.update(bot, &mut self.trail);
    }

    fn behaviour(&self) -> &'static str {
        self.steps.name()
    }

    fn stack(&self) -> Vec<&'static str> {
        self.steps.names()
    }
}
