//! Travel times to pickups and flag stands, read from their time fields without a search.

use fragmind_world::Vec3;

use super::{Destination, Nav};
use crate::ids::{AreaId, LinkId};

/// One step along a route, into the next area.
#[derive(Clone, Copy, Debug)]
pub struct RouteStep {
    pub area: AreaId,
    /// The point at which the area is entered.
    pub entry: Vec3,
    /// The time that it takes to get to `entry`.
    pub seconds: f32,
}

impl Nav {
    /// Estimates the travel time to a pickup from `origin`, which is in `area`.
    #[inline]
    pub fn seconds_to_pickup(&self, pickup: usize, area: AreaId, origin: Vec3) -> Option<f32> {
        self.seconds_to_destination(&self.pickups[pickup], area, origin)
    }

    /// Does the same as [`Self::seconds_to_pickup`], by way of [`Self::trick_to`].
    pub fn seconds_to_pickup_by_trick(&self, pickup: usize, area: AreaId) -> Option<f32> {
        let field = &self.pickups[pickup].trick_time_field;
        field.get(area as usize)?.seconds()
    }

    /// Estimates the travel time to a flag stand from `origin`, which is in `area`.
    pub fn seconds_to_flag_stand(
        &self,
        flag_stand: usize,
        area: AreaId,
        origin: Vec3,
    ) -> Option<f32> {
        self.seconds_to_destination(&self.flag_stands[flag_stand], area, origin)
    }

    /// Returns whether the travel time to a pickup is known from every area that has a route to it,
    /// and not only from near by.
    pub fn has_full_time_field(&self, pickup: usize) -> bool {
        self.pickups[pickup].sparse_time_field.is_empty()
    }

    /// Returns the next step towards a pickup from `origin`, which is in `area`. There is none at
    /// the pickup, or without a route.
    pub fn next_step_to_pickup(
        &self,
        pickup: usize,
        area: AreaId,
        origin: Vec3,
    ) -> Option<RouteStep> {
        if self.area_after_pickup(pickup) == Some(area) {
            return None;
        }
        let destination = &self.pickups[pickup];
        let seconds_from_here = destination.seconds_from(area)?;
        let here = self.area(area);
        let step_with_total = |&id: &LinkId| {
            let link = self.link(id);
            let max_seconds = seconds_from_here + self.area(link.to).max_centre_error_seconds();
            let seconds_left = destination
                .seconds_from(link.to)
                .filter(|&seconds| seconds < max_seconds)?;
            let offset = link.portal_offset_near(origin);
            let seconds =
                origin.distance(link.start + offset) * here.seconds_per_unit + link.cost_seconds;
            let step = RouteStep {
                area: link.to,
                entry: link.end + offset,
                seconds,
            };
            Some((step, seconds + seconds_left))
        };
        let (step, _) = here
            .exits
            .iter()
            .filter_map(step_with_total)
            .min_by(|(_, a), (_, b)| a.total_cmp(b))?;
        Some(step)
    }

    #[inline(always)]
    fn seconds_to_destination(
        &self,
        destination: &Destination,
        area: AreaId,
        origin: Vec3,
    ) -> Option<f32> {
        let seconds_from_centre = destination.seconds_from(area)?;
        let here = self.area(area);
        // The field counts from the area's centre, but near the goal the bot's position matters.
        let head_start =
            here.centre.distance(destination.position) - origin.distance(destination.position);
        Some((seconds_from_centre - head_start * here.seconds_per_unit).max(0.0))
    }
}
