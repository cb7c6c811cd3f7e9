//! The match's table of barriers.

use std::sync::Arc;

use fragmind_world::{Aabb, Collision, Contents};

use super::Bots;
use crate::handle::Slots;
use crate::obstacles::{Obstacle, ObstacleKind};
use crate::turned_box::TurnedBox;
use crate::{Barrier, BarrierId, BarrierState, Result, internal};

/// A bot asks for a door to be opened when it is this near.
const DOOR_REACH: f32 = 48.0;

/// A barrier in fragmind's internal units.
#[derive(Clone)]
pub(super) struct PlacedBarrier {
    pub place: TurnedBox,
    solid: Arc<dyn Collision>,
    state: BarrierState,
}

impl PlacedBarrier {
    fn blocked_place(&self) -> Option<TurnedBox> {
        (self.state == BarrierState::Blocked).then_some(self.place)
    }

    pub fn obstacle(&self) -> Option<Obstacle> {
        let kind = match self.state {
            BarrierState::Open => return None,
            BarrierState::Shut => ObstacleKind::ShutDoor,
            BarrierState::Blocked => ObstacleKind::BlockedBarrier,
        };
        Some(Obstacle {
            shape: Arc::clone(&self.solid),
            bounds: self.solid.bounds(),
            kind,
        })
    }
}

pub(super) type SavedBarriers = Slots<BarrierId, (TurnedBox, BarrierState)>;

#[derive(Default)]
pub(super) struct BarrierTable {
    slots: Slots<BarrierId, PlacedBarrier>,
}

impl BarrierTable {
    pub fn save(&self) -> SavedBarriers {
        self.slots.map(|_, barrier| (barrier.place, barrier.state))
    }

    pub fn restore(saved: &SavedBarriers) -> Self {
        let slots = saved.map(|_, &(place, state)| PlacedBarrier {
            place,
            solid: place.solid(),
            state,
        });
        Self { slots }
    }

    /// Tells whether a body that wants to move at `velocity` is about to run into a shut door.
    pub fn is_at_door(&self, body: Aabb, velocity: internal::Vec3) -> bool {
        let ahead = body.union(body.at(velocity.normalize_or_zero() * DOOR_REACH));
        self.closed().any(|barrier| {
            barrier.state == BarrierState::Shut
                && barrier
                    .solid
                    .overlaps(internal::Vec3::ZERO, &ahead, Contents::SOLID)
        })
    }

    pub fn closed(&self) -> impl Iterator<Item = &PlacedBarrier> {
        let barriers = self.slots.iter().map(|(_, barrier)| barrier);
        barriers.filter(|barrier| barrier.state != BarrierState::Open)
    }
}

impl Bots {
    /// Puts a barrier into the level. The bots carry on with what they are doing.
    ///
    /// Where a barrier is blocked or stops being so, the navigation is
    /// [rebuilt](Self::is_rebuilding). Opening and shutting a door costs nothing.
    ///
    /// # Errors
    /// [`Error::Invalid`](crate::Error::Invalid) if a corner is no number or too far out, the
    /// rotation is none, or there are 4,096 barriers already.
    pub fn add_barrier(&mut self, barrier: &Barrier) -> Result<BarrierId> {
        let place = self.place_of_barrier(barrier)?;
        let placed = PlacedBarrier {
            place,
            solid: place.solid(),
            state: barrier.state,
        };
        let blocked = placed.blocked_place();
        let id = self.barriers.slots.insert(placed)?;
        self.on_barrier_changed(None, blocked);
        Ok(id)
    }

    /// Reports the current state of a barrier. You may call it in each tick.
    ///
    /// # Errors
    /// [`Error::Stale`](crate::Error::Stale) if the barrier has been removed, and otherwise as for
    /// [`add_barrier`](Self::add_barrier).
    pub fn set_barrier(&mut self, id: BarrierId, barrier: &Barrier) -> Result<()> {
        let place = self.place_of_barrier(barrier)?;
        let placed = self.barriers.slots.get_mut(id)?;
        if placed.place == place && placed.state == barrier.state {
            return Ok(());
        }
        let blocked_before = placed.blocked_place();
        if placed.place != place {
            placed.place = place;
            placed.solid = place.solid();
        }
        placed.state = barrier.state;
        let blocked = placed.blocked_place();
        self.on_barrier_changed(blocked_before, blocked);
        Ok(())
    }

    /// Takes a barrier away, so that bots can go through its place again.
    ///
    /// # Errors
    /// [`Error::Stale`](crate::Error::Stale) if the barrier has already been removed.
    pub fn remove_barrier(&mut self, id: BarrierId) -> Result<()> {
        let removed = self.barriers.slots.remove(id)?;
        self.on_barrier_changed(removed.blocked_place(), None);
        Ok(())
    }

    fn place_of_barrier(&self, barrier: &Barrier) -> Result<TurnedBox> {
        let name = "the barrier's corner";
        TurnedBox::new(self.venue.space, name, barrier.corners, barrier.rotation)
    }

    fn on_barrier_changed(
        &mut self,
        blocked_before: Option<TurnedBox>,
        blocked: Option<TurnedBox>,
    ) {
        self.refresh_obstacles();
        if blocked_before != blocked {
            for place in [blocked_before, blocked].into_iter().flatten() {
                self.rebuilding.request_in(place.bounds());
            }
        }
    }
}
