//! The match's table of volumes.

use std::ops::RangeInclusive;

use fragmind_world::NavVolume;

use super::Bots;
use crate::error::within;
use crate::turned_box::TurnedBox;
use crate::{Result, Volume, VolumeId, VolumeRule};

const COST_FACTORS: RangeInclusive<f32> = 1.0..=60.0;

pub(super) struct PlacedVolume {
    pub volume: Volume,
    pub converted: NavVolume,
}

impl Bots {
    /// Makes the floor in a box cost more, or forbids it. It takes effect once the navigation there
    /// has been [rebuilt](Self::is_rebuilding).
    ///
    /// # Errors
    /// [`Error::Invalid`](crate::Error::Invalid) if a value is out of range, or there are 4,096
    /// volumes already.
    pub fn add_volume(&mut self, volume: &Volume) -> Result<VolumeId> {
        let placed = self.place_volume(volume)?;
        let bounds = placed.converted.shape.bounds();
        let id = self.volumes.insert(placed)?;
        self.rebuilding.request_in(bounds);
        Ok(id)
    }

    /// Reports the current state of a volume. You may call it in each tick.
    ///
    /// # Errors
    /// [`Error::Stale`](crate::Error::Stale) if the volume has been removed, and otherwise as for
    /// [`add_volume`](Self::add_volume).
    pub fn set_volume(&mut self, id: VolumeId, volume: &Volume) -> Result<()> {
        if self.volumes.get(id)?.volume == *volume {
            return Ok(());
        }
        let placed = self.place_volume(volume)?;
        self.rebuilding.request_in(placed.converted.shape.bounds());
        let previous = std::mem::replace(self.volumes.get_mut(id)?, placed);
        self.rebuilding
            .request_in(previous.converted.shape.bounds());
        Ok(())
    }

    /// Takes a volume away.
    ///
    /// # Errors
    /// [`Error::Stale`](crate::Error::Stale) if the volume has already been removed.
    pub fn remove_volume(&mut self, id: VolumeId) -> Result<()> {
        let removed = self.volumes.remove(id)?;
        self.rebuilding.request_in(removed.converted.shape.bounds());
        Ok(())
    }

    pub(super) fn place_volume(&self, volume: &Volume) -> Result<PlacedVolume> {
        /// This allows for a body that stands higher than the floor under its middle.
        const SLOPE_ALLOWANCE: f32 = 12.0;

        let name = "the volume's corner";
        let place = TurnedBox::new(self.venue.space, name, volume.corners, volume.rotation)?;
        let rule = match volume.rule {
            VolumeRule::Cost(factor) => {
                fragmind_world::VolumeRule::Cost(within("the volume's cost", factor, COST_FACTORS)?)
            }
            VolumeRule::Forbidden => fragmind_world::VolumeRule::Forbidden,
        };
        // Navigation tests a body from the ankles up, and a host's volume may be a mere puddle.
        let ankle_height = self.venue.built.game.movement.step_height + SLOPE_ALLOWANCE;
        let shape = place.heightened(ankle_height).solid();
        Ok(PlacedVolume {
            volume: *volume,
            converted: NavVolume { shape, rule },
        })
    }
}
