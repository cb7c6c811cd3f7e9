//! Orders, which are behaviours like any that a host writes.

use fragmind_nav::Goal;

use crate::{Behaviour, Bot, PlayerId, Progress, Transition, Vec3};

/// A follower keeps this near, in the engine's units.
const CLOSE_ENOUGH: f32 = 128.0;

/// Something that a bot is told to do, in place of any earlier order. It fires at enemies meanwhile, and forgets the order
/// when it dies.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Order {
    /// Goes there, and is then left to itself.
    GoTo(Vec3),
    /// Goes there, and stays.
    Guard(Vec3),
    /// Keeps near a player, for as long as it knows where they are.
    Follow(PlayerId),
}

impl Behaviour for Order {
    fn name(&self) -> &'static str {
        match self {
            Self::GoTo(_) => "go to place",
            Self::Guard(_) => "guard place",
            Self::Follow(_) => "follow player",
        }
    }

    fn update(&mut self, bot: &mut Bot<'_, '_>) -> Transition {
        bot.shoot_at(bot.enemy());
        let progress = match *self {
            Self::GoTo(place) | Self::Guard(place) => bot.go_to(place),
            Self::Follow(leader) => {
                let Some(leader) = bot.slot(leader) else { return Transition::Done("the player has left") };
                let believed =
                    || bot.controls.beliefs().find(|belief| belief.player == leader).map(|belief| belief.position);
                let Some(place) = bot.controls.teammate(leader).or_else(believed) else {
                    return Transition::Done("has lost the player");
                };
                if place.distance(bot.controls.status().body.origin) < CLOSE_ENOUGH {
                    bot.stand();
                } else {
                    bot.travel(Goal::Place(place));
                }
                Progress::Underway
            }
        };
        match progress {
            Progress::Arrived if matches!(self, Self::GoTo(_)) => Transition::Done("arrived"),
            Progress::AsNearAsPossible | Progress::NoRoute => Transition::Done("no way there"),
            _ => Transition::Continue,
        }
    }
}
