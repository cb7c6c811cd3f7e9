//! Giving up on a pickup that the level promises and the game does not deliver. A real game's rules
//! differ a little from any description of them, so a jump may fall short or an item be out of reach.

use fragmind_nav::{Goal, Progress};
use fragmind_world::Vec3;
use serde::{Deserialize, Serialize};

use super::KnownItem;
use crate::context::{BotContext, Movement};

/// An errand is futile if in this time the bot has neither gained anything nor got this far.
const MAX_SECONDS: f64 = 4.0;
const MIN_DISTANCE: f32 = 96.0;
/// If the next errand leaves the bot at the same place, that one gets only this long.
const RETRY_SECONDS: f64 = 1.5;
const IGNORE_SECONDS: f32 = 60.0;

/// The bot's last sign of getting anywhere.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Headway {
    place: Vec3,
    /// A charger adds to these.
    health_and_armour: i32,
    deadline: f64,
}

impl BotContext<'_> {
    /// Has the bot ignore the pickup that it is going for, if that is getting it nowhere.
    pub fn drop_futile_errand(&mut self) {
        let Some(pickup) = self.pickup_being_fetched() else {
            self.memory.headway = None;
            return;
        };
        let inventory = &self.status.inventory;
        let now = Headway {
            place: self.origin(),
            health_and_armour: inventory.health + inventory.armour,
            deadline: self.time + MAX_SECONDS,
        };
        let last = self.memory.headway.get_or_insert(now);
        if now.place.distance(last.place) > MIN_DISTANCE
            || now.health_and_armour > last.health_and_armour
        {
            *last = now;
        } else if self.time > last.deadline {
            last.deadline = self.time + RETRY_SECONDS;
            self.ignore_item(KnownItem::Pickup(pickup), IGNORE_SECONDS);
        }
    }

    /// Waiting for a lift, or for the item to come back, does not count.
    fn pickup_being_fetched(&self) -> Option<usize> {
        let Movement::Travel(Goal::Pickup(pickup)) = self.intent.movement else {
            return None;
        };
        let is_there = self.memory.pickup_expected_at[pickup] <= self.time;
        (is_there && self.path_follower.progress() != Progress::Waiting).then_some(pickup)
    }
}
