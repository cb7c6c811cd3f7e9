//! The match's table of smoke and foliage.

use std::ops::RangeInclusive;

use super::Bots;
use crate::{Concealment, ConcealmentId, Result, internal};

const RADIUS_METRES: RangeInclusive<f32> = 0.0..=500.0;
const SIGHT_DEPTH_METRES: RangeInclusive<f32> = 0.0..=1e4;

impl Bots {
    /// Adds smoke or foliage, which bots cannot see through from the next tick on.
    ///
    /// # Errors
    /// [`Error::Invalid`](crate::Error::Invalid) if one of its figures is out of range.
    pub fn add_concealment(&mut self, concealment: &Concealment) -> Result<ConcealmentId> {
        let converted = self.convert_concealment(concealment)?;
        self.concealments.insert(converted)
    }

    /// Moves or resizes smoke or foliage. It costs next to nothing, so a cloud may drift and grow.
    ///
    /// # Errors
    /// [`Error::Stale`](crate::Error::Stale) if it has been removed, and those of [`Self::add_concealment`].
    pub fn set_concealment(&mut self, id: ConcealmentId, concealment: &Concealment) -> Result<()> {
        let converted = self.convert_concealment(concealment)?;
        *self.concealments.get_mut(id)? = converted;
        Ok(())
    }

    /// Removes smoke or foliage.
    ///
    /// # Errors
    /// [`Error::Stale`](crate::Error::Stale) if it has been removed already.
    pub fn remove_concealment(&mut self, id: ConcealmentId) -> Result<()> {
        self.concealments.remove(id)?;
        Ok(())
    }

    fn convert_concealment(&self, concealment: &Concealment) -> Result<internal::Concealment> {
        let space = self.venue.space;
        Ok(internal::Concealment::new(
            space.checked_vector("the concealment's centre", concealment.centre)?,
            space.checked_length(
                "the concealment's radius",
                concealment.radius,
                RADIUS_METRES,
            )?,
            space.checked_length("sight_depth", concealment.sight_depth, SIGHT_DEPTH_METRES)?,
        ))
    }
}
