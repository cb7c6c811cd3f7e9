//! The host's orders, which are behaviours like any that a host writes.

use fragmind_nav::Goal;
use serde::{Deserialize, Serialize};

use crate::{Behaviour, Bot, PlayerId, Progress, Transition, Vec3};

/// A follower stops this near to its leader, in fragmind's internal units.
const FOLLOW_DISTANCE: f32 = 128.0;

/// Something that a bot is told to do, in place of any earlier order. The bot fires at enemies
/// meanwhile, and forgets the order when it dies.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Order {
    /// The bot goes there, and is then left to itself.
    GoTo(Vec3),
    /// The bot goes there, and stays.
    Guard(Vec3),
    /// The bot keeps near a player, for as long as it knows where they are.
    Follow(PlayerId),
}

impl Order {
    /// Returns `None` unless the behaviour that was saved is an order.
    pub(crate) fn restore(name: &str, bytes: &[u8]) -> Option<Self> {
        postcard::from_bytes(bytes)
            .ok()
            .filter(|order: &Self| order.name() == name)
    }
}

impl Behaviour for Order {
    fn name(&self) -> &'static str {
        match self {
            Self::GoTo(_) => "go to place",
            Self::Guard(_) => "guard place",
            Self::Follow(_) => "follow player",
        }
    }

    fn save(&self) -> Vec<u8> {
        postcard::to_stdvec(self).expect("plain data always serialises")
    }

    fn update(&mut self, bot: &mut Bot<'_, '_>) -> Transition {
        bot.shoot_at(bot.enemy());
        match *self {
            Self::GoTo(place) => go_to(bot, place, Transition::Done("arrived")),
            Self::Guard(place) => go_to(bot, place, Transition::Continue),
            Self::Follow(leader) => follow(bot, leader),
        }
    }
}

fn go_to(bot: &mut Bot<'_, '_>, place: Vec3, on_arrival: Transition) -> Transition {
    match bot.go_to(place) {
        Progress::Underway => Transition::Continue,
        Progress::Arrived => on_arrival,
        Progress::AsNearAsPossible | Progress::NoRoute => Transition::Done("no way there"),
    }
}

fn follow(bot: &mut Bot<'_, '_>, leader: PlayerId) -> Transition {
    let Some(leader) = bot.slot_of(leader) else {
        return Transition::Done("the player has left");
    };
    let last_sensed = || {
        bot.controls
            .known_players()
            .find(|belief| belief.player == leader)
            .map(|belief| belief.position)
    };
    let Some(place) = bot.controls.teammate_position(leader).or_else(last_sensed) else {
        return Transition::Done("has lost the player");
    };
    if place.distance(bot.controls.status().body.origin) < FOLLOW_DISTANCE {
        bot.stand();
    } else {
        bot.travel(Goal::Place(place));
    }
    Transition::Continue
}
