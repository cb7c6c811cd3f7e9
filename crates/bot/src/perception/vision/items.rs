//! Seeing which pickups are there, and what players have dropped.

use super::eyes::Eyes;
use crate::Dropped;
use crate::perception::Senses;

/// A look at pickups takes in those within the near range, and one in so many those within the far.
const NEAR_PICKUP_RANGE: f32 = 96.0;
const FAR_PICKUP_RANGE: f32 = 1500.0;
const LOOKS_PER_FAR_LOOK: usize = 4;

const DROPPED_ITEM_RANGE: f32 = 512.0;
/// From this near, a bot notices without looking that a dropped item is gone.
const DROPPED_ITEM_TOUCH_RANGE: f32 = 36.0;
/// An item that has moved this far, as one in flight does, is no longer where the bot believes.
const MAX_DROPPED_ITEM_DRIFT: f32 = 16.0;

impl Senses<'_> {
    pub(super) fn look_at_pickups(&mut self, eyes: &Eyes<'_>, look_count: usize) {
        let venue = self.venue;
        let origin = self.origin();
        let range = if look_count.is_multiple_of(LOOKS_PER_FAR_LOOK) {
            FAR_PICKUP_RANGE
        } else {
            NEAR_PICKUP_RANGE
        };
        for pickup in venue.pickup_grid.around(origin, range) {
            let is_there = self.frame.pickups.get(pickup) == Some(&true);
            // A sight line is costly, so it is traced only if there is something to learn.
            if !self.is_news(pickup, is_there) {
                continue;
            }
            let position = venue.level.pickups[pickup].origin;
            let is_sensed = venue.game.pickups.touches(origin, position)
                || eyes.can_see_within(position, range);
            if !is_sensed {
                continue;
            }
            if is_there {
                self.memory.note_pickup_present(pickup, self.frame.time);
            } else {
                self.memory
                    .note_pickup_missing(venue, pickup, self.frame.time);
            }
        }
    }

    /// Returns whether a pickup's state differs from what the bot believes, or ends its doubt that
    /// the pickup exists.
    fn is_news(&self, pickup: usize, is_there: bool) -> bool {
        let expected_at = self.memory.pickup_expected_at[pickup];
        let is_expected = expected_at <= self.frame.time;
        let is_surprise = is_there != is_expected && expected_at.is_finite();
        let is_doubted = self.memory.pickup_absences[pickup].is_some_and(|count| count > 0);
        is_surprise || (is_there && is_doubted)
    }

    pub(super) fn look_for_dropped_items(&mut self, eyes: &Eyes<'_>) {
        let origin = self.origin();
        let all_dropped = self.frame.dropped;
        let nearby = self
            .frame_index
            .dropped
            .around(origin, DROPPED_ITEM_RANGE)
            .map(|index| &all_dropped[index]);

        self.memory.dropped.retain(|known| {
            let distance = known.origin.distance(origin);
            let is_still_there = nearby.clone().any(|dropped| is_as_known(dropped, known));
            let can_sense = || {
                eyes.can_see_within(known.origin, DROPPED_ITEM_RANGE)
                    || distance <= DROPPED_ITEM_TOUCH_RANGE
            };
            distance < DROPPED_ITEM_RANGE && (is_still_there || !can_sense())
        });

        for dropped in nearby {
            let known_items = &mut self.memory.dropped;
            let is_known = known_items.iter().any(|known| is_as_known(dropped, known));
            if !is_known && eyes.can_see_within(dropped.origin, DROPPED_ITEM_RANGE) {
                known_items.retain(|known| known.id != dropped.id);
                known_items.push(*dropped);
            }
        }
    }
}

/// Tells whether `dropped` is the known item, and still lies where it was seen.
fn is_as_known(dropped: &Dropped, known: &Dropped) -> bool {
    dropped.id == known.id && dropped.origin.distance(known.origin) < MAX_DROPPED_ITEM_DRIFT
}
