//! A plain order from a host or a tool: go to a place, or fetch a pickup.

use fragmind_nav::{Goal, Progress};
use fragmind_world::Vec3;
use serde::{Deserialize, Serialize};

use super::stack::{Behaviour, Transition};
use crate::context::{BotContext, Intent};

/// Something that a bot is told to do. It fights nobody meanwhile.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Order {
    /// The bot goes to this place.
    GoTo(Vec3),
    /// The bot goes to touch one of the level's pickups, whether or not its item is there.
    Fetch(usize),
}

impl Order {
    /// Returns the name of the behaviour that carries the order out.
    pub fn name(self) -> &'static str {
        match self {
            Self::GoTo(_) => "go to place",
            Self::Fetch(_) => "fetch pickup",
        }
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct ObeyOrder(pub Order);

impl<State> Behaviour<State> for ObeyOrder {
    fn name(&self) -> &'static str {
        self.0.name()
    }

    fn update(&mut self, bot: &mut BotContext<'_>, _: &mut State) -> Transition<State> {
        let venue = bot.venue;
        let goal = match self.0 {
            Order::GoTo(place) => Goal::Place(place),
            Order::Fetch(pickup) if pickup < venue.level.pickups.len() => Goal::Pickup(pickup),
            Order::Fetch(_) => return Transition::Done("no such pickup"),
        };
        *bot.intent = Intent::default();
        let progress = bot.travel(goal);
        let has_arrived = match self.0 {
            Order::GoTo(place) => progress == Progress::Arrived && venue.has_floor_at(place),
            Order::Fetch(pickup) => venue
                .game
                .pickups
                .touches(bot.origin(), venue.level.pickups[pickup].origin),
        };
        let is_short_of_place = progress == Progress::Arrived && matches!(self.0, Order::GoTo(_));
        if has_arrived {
            Transition::Done("arrived")
        } else if progress.has_failed() || is_short_of_place {
            Transition::Done("no way there")
        } else {
            Transition::Continue
        }
    }
}
