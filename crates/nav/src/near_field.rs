//! Travel times from the few areas around one place.

use serde::{Deserialize, Serialize};

use crate::AreaId;
use crate::grid::NONE;

/// A hash table with open addressing, so that a look at it touches one cache line.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct NearField(Vec<(AreaId, u16)>);

impl NearField {
    pub fn of(times: impl ExactSizeIterator<Item = (AreaId, u16)>) -> Self {
        let mut field = Self(vec![(NONE, 0); times.len() * 3 / 2 + 1]);
        for (area, time) in times {
            let slot = field.slot(area);
            field.0[slot] = (area, time);
        }
        field
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    #[inline]
    pub fn get(&self, area: AreaId) -> Option<u16> {
        self.0.get(self.slot(area)).filter(|entry| entry.0 == area).map(|entry| entry.1)
    }

    /// The one that holds `area`, or else a free one.
    #[inline]
    fn slot(&self, area: AreaId) -> usize {
        let mut slot = ((u64::from(area.wrapping_mul(0x9E37_79B9)) * self.0.len() as u64) >> 32) as usize;
        while self.0.get(slot).is_some_and(|entry| entry.0 != area && entry.0 != NONE) {
            slot = if slot + 1 == self.0.len() { 0 } else { slot + 1 };
        }
        slot
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_has_the_times_that_it_was_made_of_and_no_others() {
        for count in [0, 1, 2, 300] {
            let field = NearField::of((0..count).map(|at| (at * 7, at as u16)));
            (0..3000).for_each(|area| {
                assert_eq!(field.get(area), (area % 7 == 0 && area / 7 < count).then_some(area as u16 / 7))
            });
        }
        assert_eq!(NearField::default().get(0), None);
    }
}
