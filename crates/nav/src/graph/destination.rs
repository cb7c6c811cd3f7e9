//! Pickups and flag stands as places to route to: how each is touched, and how far away it is.

use std::sync::Arc;

use fragmind_game::Game;
use fragmind_world::{Aabb, Level, MoverId, Vec3};
use serde::{Deserialize, Serialize};

use super::{Centiseconds, Nav, SparseTimeField, Trick};
use crate::ids::{AreaId, CellId, LinkId, NO_AREA};

/// How a player touches a goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Access {
    /// The player stands in this cell.
    Standing(CellId),
    /// The player passes through the goal while taking this link.
    Passing(LinkId),
}

/// Why no route leads to a pickup.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum UnreachableReason {
    #[error("it is inside a wall or player clip")]
    InsideSolid,
    #[error("it lies in lava, slime or a trigger that hurts")]
    InHazard,
    #[error("it is behind a door that could not be opened in time")]
    BehindLockedDoor(MoverId),
    /// There is floor at the pickup, but no link leads onto it.
    #[error("no walk, jump, pad or lift leads to the floor that it is on")]
    CutOff,
    #[error("it is too high: no stair, ramp, jump, pad or lift gets up to it")]
    TooHigh,
    #[error("no floor near it can be reached")]
    NoFloorNear,
    #[error("a botclip brush or a forbidden volume keeps bots from it")]
    Forbidden,
    #[error("it is new, and the routes to it are still being worked out")]
    Pending,
}

impl UnreachableReason {
    /// Gives the reason as a clause, which names the door if there is one.
    pub fn describe(self, level: &Level) -> String {
        if let Self::BehindLockedDoor(door) = self {
            format!("it is behind {}", level.describe_door(door))
        } else {
            self.to_string()
        }
    }
}

/// Where the route to a goal leads.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Approach {
    /// The area to route to.
    pub area: AreaId,
    /// The point in that area at which to stand, or at which the last link starts.
    pub position: Vec3,
    /// The area that the player is in after touching the goal.
    pub area_after: AreaId,
}

/// What is precomputed for one pickup or flag stand.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Destination {
    /// A player whose origin is in this box touches the pickup.
    pub touch_box: Aabb,
    pub access: Result<Access, UnreachableReason>,
    /// The trick without which no route leads here from a spawn point.
    pub trick_needed: Option<Trick>,
    /// If none is needed, this is the trick without which no route leads here from some other places.
    pub helpful_trick: Option<Trick>,
    /// This and `area_after` are copied from the [`Approach`], if there is access. They spare a
    /// look at the grid for each pickup that a bot rates.
    pub position: Vec3,
    pub area_after: AreaId,
    /// For each area, the travel time from its centre.
    pub time_field: Arc<[Centiseconds]>,
    /// If a trick is needed or helpful, this holds the times for a bot that can make it.
    pub trick_time_field: Arc<[Centiseconds]>,
    /// This replaces `time_field` on a huge level, where most pickups are known only from near by.
    pub sparse_time_field: SparseTimeField,
}

impl Destination {
    /// Creates a destination that has no travel times yet.
    pub fn new(touch_box: Aabb, access: Result<Access, UnreachableReason>) -> Self {
        Self {
            touch_box,
            access,
            trick_needed: None,
            helpful_trick: None,
            position: Vec3::ZERO,
            area_after: NO_AREA,
            time_field: Arc::default(),
            trick_time_field: Arc::default(),
            sparse_time_field: SparseTimeField::default(),
        }
    }

    /// Returns the travel time from the centre of an area, if a route is known.
    #[inline]
    pub fn seconds_from(&self, area: AreaId) -> Option<f32> {
        let time = self
            .time_field
            .get(area as usize)
            .copied()
            .or_else(|| self.sparse_time_field.get(area))?;
        time.seconds()
    }
}

impl Nav {
    /// Returns why no route leads to a pickup from any spawn point, or `None` if one does.
    pub fn unreachable_reason(&self, pickup: usize) -> Option<UnreachableReason> {
        self.pickups[pickup].access.err()
    }

    /// Returns the trick without which no route leads to a pickup from any spawn point.
    #[inline]
    pub fn trick_needed(&self, pickup: usize) -> Option<Trick> {
        self.pickups[pickup].trick_needed
    }

    /// Returns the trick that [`Self::seconds_to_pickup_by_trick`] counts on.
    #[inline]
    pub fn trick_to(&self, pickup: usize) -> Option<Trick> {
        let destination = &self.pickups[pickup];
        destination.trick_needed.or(destination.helpful_trick)
    }

    /// Gives the navigation an entry for each of the pickups of `level`. Those in a place that it
    /// knows keep their routes, and the others have none until the next [`Rebuild`](crate::Rebuild).
    pub fn match_pickups(&mut self, level: &Level, game: &Game) {
        let entry_for = |index: usize| {
            let touch_box = game.pickups.touch.at(level.pickups[index].origin);
            // Most pickups keep their index, so the search starts there.
            let mut known = self.pickups.iter().skip(index).chain(&self.pickups);
            match known.find(|known| known.touch_box == touch_box) {
                Some(known) => known.clone(),
                None => Destination::new(touch_box, Err(UnreachableReason::Pending)),
            }
        };
        self.pickups = (0..level.pickups.len()).map(entry_for).collect();
        self.index_landmarks();
    }

    pub fn has_pending_pickups(&self) -> bool {
        self.pickups
            .iter()
            .any(|pickup| pickup.access == Err(UnreachableReason::Pending))
    }

    /// Returns the area in which the route to a pickup leaves a bot.
    pub fn area_after_pickup(&self, pickup: usize) -> Option<AreaId> {
        let destination = &self.pickups[pickup];
        destination.access.is_ok().then_some(destination.area_after)
    }

    pub fn area_after_flag_stand(&self, stand: usize) -> Option<AreaId> {
        let destination = &self.flag_stands[stand];
        destination.access.is_ok().then_some(destination.area_after)
    }

    pub(crate) fn approach(&self, access: Access) -> Approach {
        match access {
            Access::Standing(cell) => {
                let cell = &self.grid[cell];
                Approach {
                    area: cell.area,
                    position: cell.origin,
                    area_after: cell.area,
                }
            }
            Access::Passing(link) => {
                let link = self.link(link);
                Approach {
                    area: link.from,
                    position: link.start,
                    area_after: link.to,
                }
            }
        }
    }
}
