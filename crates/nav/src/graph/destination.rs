//! Pickups and flag stands as places to route to: how each is touched, and how far away it is.

use fragmind_world::Vec3;
use serde::{Deserialize, Serialize};

use super::{Centiseconds, Nav, SparseTimeField};
use crate::ids::{AreaId, CellId, LinkId};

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
    BehindLockedDoor,
    /// There is floor at the pickup, but no link leads onto it.
    #[error("no walk, jump, pad or lift leads to the floor that it is on")]
    CutOff,
    #[error("it is too high: no stair, ramp, jump, pad or lift gets up to it")]
    TooHigh,
    #[error("no floor near it can be reached")]
    NoFloorNear,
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
    pub access: Result<Access, UnreachableReason>,
    /// This and `area_after` are copied from the [`Approach`], if there is access. They spare a
    /// look at the grid for each pickup that a bot rates.
    pub position: Vec3,
    pub area_after: AreaId,
    /// For each area, the travel time from its centre.
    pub time_field: Vec<Centiseconds>,
    /// This replaces `time_field` on a huge level, where most pickups are known only from near by.
    pub sparse_time_field: SparseTimeField,
}

impl Destination {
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

    /// Returns the area in which the route to a pickup leaves a bot.
    pub fn area_after_pickup(&self, pickup: usize) -> Option<AreaId> {
        let destination = &self.pickups[pickup];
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
