//! The match's table of barriers.

use std::sync::Arc;

use fragmind_world::{Aabb, Collision};

use super::Bots;
use crate::barrier_collision::{BarrierCollision, ClosedBarriers, PlacedBarrier};
use crate::handle::Slots;
use crate::{Barrier, BarrierId, BarrierState, Result, Venue, internal};

/// A bot asks for a door to be opened when it is this near.
const DOOR_REACH: f32 = 48.0;

pub(super) struct BarrierTable {
    slots: Slots<BarrierId, PlacedBarrier>,
    /// Both kinds of collision read this list.
    closed: ClosedBarriers,
    /// This is the level as it stops players, with the shut doors too.
    pub solid_level: internal::Level,
    blocked_have_changed: bool,
}

impl BarrierTable {
    pub fn new(venue: &Venue) -> Self {
        let closed = ClosedBarriers::default();
        let level = &venue.built.level;
        let collision = Arc::new(BarrierCollision::for_moving(level, &closed));
        Self {
            slots: Slots::default(),
            closed,
            solid_level: internal::Level {
                collision,
                ..level.clone()
            },
            blocked_have_changed: false,
        }
    }

    /// Returns the collision by which bots see and plan. It follows this table from then on.
    pub fn collision_for_bots(&self, venue: &Venue) -> Arc<dyn Collision> {
        Arc::new(BarrierCollision::for_planning(
            &venue.built.level,
            &self.closed,
        ))
    }

    /// Returns the blocked barriers, if they have changed since the last call.
    pub fn take_changed_blocked_barriers(&mut self) -> Option<Vec<Aabb>> {
        if !std::mem::take(&mut self.blocked_have_changed) {
            return None;
        }
        Some(
            self.all()
                .filter_map(PlacedBarrier::blocked_bounds)
                .collect(),
        )
    }

    /// Tells whether a body that wants to move at `velocity` is about to run into a shut door.
    pub fn is_at_door(&self, body: Aabb, velocity: internal::Vec3) -> bool {
        let ahead = body.union(body.at(velocity.normalize_or_zero() * DOOR_REACH));
        self.all()
            .any(|barrier| barrier.state == BarrierState::Shut && barrier.bounds.overlaps(&ahead))
    }

    pub fn closed(&self) -> impl Iterator<Item = PlacedBarrier> {
        self.all()
            .filter(|barrier| barrier.state != BarrierState::Open)
    }

    fn all(&self) -> impl Iterator<Item = PlacedBarrier> {
        self.slots.iter().map(|(_, barrier)| *barrier)
    }

    fn on_change(&mut self, before: Option<PlacedBarrier>, after: Option<PlacedBarrier>) {
        let blocked_before = before.and_then(PlacedBarrier::blocked_bounds);
        let blocked_after = after.and_then(PlacedBarrier::blocked_bounds);
        self.blocked_have_changed |= blocked_before != blocked_after;
        self.closed.replace(self.closed());
    }
}

impl Bots {
    /// Puts a barrier into the level. The bots carry on with what they are doing.
    ///
    /// When the set of blocked barriers has changed, the next tick works out the routes again,
    /// which takes some milliseconds. Opening and shutting a door costs nothing.
    ///
    /// # Errors
    /// [`Error::Invalid`](crate::Error::Invalid) if a corner is no number or too far out, or there
    /// are 4,096 barriers already.
    pub fn add_barrier(&mut self, barrier: &Barrier) -> Result<BarrierId> {
        let placed = self.place_barrier(barrier)?;
        let id = self.barriers.slots.insert(placed)?;
        self.barriers.on_change(None, Some(placed));
        Ok(id)
    }

    /// Reports the current state of a barrier. You may call it in each tick.
    ///
    /// # Errors
    /// [`Error::Stale`](crate::Error::Stale) if the barrier has been removed, and otherwise as for
    /// [`add_barrier`](Self::add_barrier).
    pub fn set_barrier(&mut self, id: BarrierId, barrier: &Barrier) -> Result<()> {
        let placed = self.place_barrier(barrier)?;
        let previous = std::mem::replace(self.barriers.slots.get_mut(id)?, placed);
        self.barriers.on_change(Some(previous), Some(placed));
        Ok(())
    }

    /// Takes a barrier away, so that bots can go through its place again.
    ///
    /// # Errors
    /// [`Error::Stale`](crate::Error::Stale) if the barrier has already been removed.
    pub fn remove_barrier(&mut self, id: BarrierId) -> Result<()> {
        let removed = self.barriers.slots.remove(id)?;
        self.barriers.on_change(Some(removed), None);
        Ok(())
    }

    fn place_barrier(&self, barrier: &Barrier) -> Result<PlacedBarrier> {
        let bounds = self
            .venue
            .space
            .checked_bounds("the barrier's corner", barrier.corners)?;
        Ok(PlacedBarrier {
            bounds,
            state: barrier.state,
        })
    }
}
